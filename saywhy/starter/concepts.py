"""Proposes concepts: inputs whose names share a noun and whose values go together."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd

from nlg.realisers.english.inflection import lemmas, singular

# The mean size of the rank correlation between a concept's members.
RELATED = 0.5
ROWS_COMPARED = 5000
# These say how an input is measured, and not of what.
_MEASURES = {
    "amount",
    "average",
    "count",
    "error",
    "level",
    "mean",
    "number",
    "rate",
    "ratio",
    "total",
    "value",
    "year",
}


def related_inputs(quantities: pd.DataFrame, labels: Mapping[str, str]) -> dict[str, list[str]]:
    """`labels` has every input's. An input joins one concept at most, and the closest groups are formed first."""
    by_noun = defaultdict(list)
    for name in map(str, quantities.columns):
        for noun in dict.fromkeys(map(singular, labels[name].lower().split())):
            if noun not in _MEASURES and len(noun) > 2 and "NOUN" in lemmas(noun):
                by_noun[noun].append(name)
    rows = quantities.head(ROWS_COMPARED)
    closeness = {noun: _closeness(rows[names]) for noun, names in by_noun.items() if 1 < len(names) < len(labels)}
    concepts: dict[str, list[str]] = {}
    taken = {words.lower() for words in (*labels, *labels.values())}
    for noun in sorted(closeness, key=lambda each: -closeness[each]):
        members = [name for name in by_noun[noun] if not any(name in each for each in concepts.values())]
        if len(members) > 1 and _closeness(rows[members]) >= RELATED:
            concepts[f"{noun} overall" if noun in taken else noun] = members
    return concepts


def _closeness(columns: pd.DataFrame) -> float:
    sizes = np.nan_to_num(np.abs(columns.corr("spearman").to_numpy()))
    return float(sizes[np.triu_indices(len(sizes), 1)].mean())
