"""Gives reference data the values and dtypes that the model was trained on, which a CSV file doesn't keep."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ciu.inputs.values import in_order, plain, spelling

# What training data may have held where the reference data has a gap.
_GAPS = ("?", "na", "n/a", "", "nan", "null")


def conform(inputs: pd.DataFrame, categories: Mapping[str, Sequence[Any]], *, category_dtype: bool) -> pd.DataFrame:
    changed = {}
    for name, known in categories.items():
        column = _respelled(inputs[name], known) if len(known) else inputs[name]
        if category_dtype and not isinstance(column.dtype, pd.CategoricalDtype):
            others = in_order({plain(value) for value in column.dropna().unique()} - set(known))
            column = column.astype(pd.CategoricalDtype([*known, *others]))
        changed[name] = column
    return inputs.assign(**changed)


def _respelled(column: pd.Series, known: Sequence[Any]) -> pd.Series:
    """The number 3 becomes "3", and "own" becomes " own", where that is how the model knows them."""
    present = {value for value in known if plain(value) is not None}
    spelled = {spelling(value): value for value in present}
    knows_gaps = len(present) < len(known)
    spelled.setdefault("none", np.nan)  # pandas reads None in a file as missing
    unknown = [value for value in column.dropna().unique() if value not in present]
    changes = {value: spelled[spelling(value)] for value in unknown if spelling(value) in spelled}
    gap = next((spelled[text] for text in _GAPS if text in spelled and not knows_gaps and column.hasnans), None)
    if not changes and gap is None:
        return column
    values = column.astype(object).map(lambda value: changes.get(value, value))
    return values if gap is None else values.astype(object).mask(column.isna(), gap)
