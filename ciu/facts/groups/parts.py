"""A group split by the values of an input, and the parts of it in which a figure is most extreme."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from ciu.facts.groups.records import Condition
from ciu.facts.groups.selection import Group
from ciu.facts.model import ExplainedModel

MOST_CATEGORIES = 20
# A quantity with no more values than this is split by each, and any other into fifths.
FEW_VALUES = 8
FIFTHS = (0.2, 0.4, 0.6, 0.8)
# A smaller segment would top the list by luck.
SMALLEST_SEGMENT, SMALLEST_SHARE = 20, 0.02


@dataclass(frozen=True)
class Part:
    conditions: tuple[Condition, ...]
    group: Group


def parts_by(group: Group, *names: str) -> list[Part]:
    """In each input's order, without the empty ones. The rarest of very many categories are in none."""
    parts = [Part((), group)]
    for splits in (_splits(group.model, name) for name in names):
        parts = [Part(part.conditions + each, part.group.where((each,))) for part in parts for each in splits]
        parts = [part for part in parts if len(part.group)]
    return parts


def _splits(model: ExplainedModel, name: str) -> list[tuple[Condition, ...]]:
    """They come from all the reference data, so that two groups are split alike."""
    if name not in model.space.position:
        return [((name, "=", each),) for each in model.classes]
    space, described = model.space, model.space[name]
    index = space.position[name]
    codes = model.runner.reference[:, index]
    amounts = codes[described.is_amount(codes)]
    seen, counts = np.unique(amounts, return_counts=True)

    def value(code: float) -> Any:
        found = space.value(index, code)
        return found.isoformat() if described.kind == "date" else found

    splits: list[tuple[Condition, ...]]
    if described.is_category or len(seen) <= FEW_VALUES:
        splits = [((name, "=", value(code)),) for code in np.sort(seen[np.argsort(-counts)[:MOST_CATEGORIES]])]
    else:
        cuts = np.quantile(amounts, FIFTHS, method="nearest")
        spread = np.subtract(*np.quantile(amounts, [0.9, 0.1])) or np.ptp(amounts)
        cuts = np.unique(cuts.round(min(described.decimals, 1 - int(np.floor(np.log10(spread))))))
        ends = [value(cut) for cut in cuts if cut > seen[0]] or [value(seen[1])]
        between = (((name, ">=", low), (name, "<", high)) for low, high in pairwise(ends))
        splits = [((name, "<", ends[0]),), *between, ((name, ">=", ends[-1]),)]
    return [*splits, *(((name, "=", code),) for code in (*described.special, None))]


def segments(group: Group, figure: Callable[[Group], float], most: int) -> tuple[list[Part], Part | None]:
    """Where `figure` is highest: a part for each of `most` inputs, and the overlap of two, if that beats them."""
    space, least = group.model.space, smallest_segment(group)
    best = []
    for name in (name for name in space.shown if not space[name].is_like_names):
        parts = [part for part in parts_by(group, name) if len(part.group) < len(group)]
        best += _highest(parts, figure, least)[:1]
    singles = [part for part in _highest(best, figure, least)[:most] if figure(part.group) > figure(group)]
    overlaps = [
        Part(one.conditions + other.conditions, one.group.only(np.isin(one.group.positions, other.group.positions)))
        for one, other in combinations(singles, 2)
    ]
    pair = next(iter(_highest(overlaps, figure, least)), None)
    return singles, pair if pair and figure(pair.group) > figure(singles[0].group) else None


def smallest_segment(group: Group) -> int:
    return max(SMALLEST_SEGMENT, round(SMALLEST_SHARE * len(group)))


def _highest(parts: Sequence[Part], figure: Callable[[Group], float], least: int) -> list[Part]:
    scored = [(figure(part.group), part) for part in parts if len(part.group) >= least]
    return [part for score, part in sorted((each for each in scored if not np.isnan(each[0])), key=lambda e: -e[0])]
