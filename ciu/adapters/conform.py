"""Gives reference data the values and dtypes that the model was trained on, which a CSV file doesn't keep."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ciu.adapters.base import Adapter
from ciu.adapters.calling import Caller
from ciu.adapters.trying import spelled_by_trying
from ciu.inputs.values import GAP_WORDS, in_order, plain, spelling

Categories = Mapping[str, Sequence[Any]]

# What training data may have held where the reference data has a gap.
_GAPS = ("?", "na", "n/a", "", "nan", "null")


def conform(inputs: pd.DataFrame, adapter: Adapter, *, is_from_file: bool = False) -> tuple[pd.DataFrame, Categories]:
    """The table, and the categories that the model keeps. From a file, words such as `NA` come in as text."""
    categories = adapter.categories(inputs)
    settled = {name: _respelled(inputs[name], known, is_from_file) for name, known in categories.items() if len(known)}
    inputs = inputs.assign(**settled)

    def typed(table: pd.DataFrame) -> pd.DataFrame:
        wanted = categories if adapter.needs_category_dtype else {}
        return table.assign(**{name: _as_category(table[name], known) for name, known in wanted.items()})

    if is_from_file:
        caller = Caller(adapter, {})
        inputs = spelled_by_trying(inputs, lambda rows: caller.unexplained(typed(rows)), settled)
        adapter.learn_gaps(inputs)
    return typed(inputs), categories


def _as_category(column: pd.Series, known: Sequence[Any]) -> pd.Series:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column
    others = in_order({plain(value) for value in column.dropna().unique()} - set(known))
    return column.astype(pd.CategoricalDtype([*known, *others]))


def _respelled(column: pd.Series, known: Sequence[Any], is_from_file: bool) -> pd.Series:
    """The number 3 becomes "3", and "own" becomes " own", where that is how the model knows them."""
    present = {value for value in known if plain(value) is not None}
    spelled = {spelling(value): value for value in present}
    knows_gaps = len(present) < len(known)
    spelled.setdefault("none", np.nan)  # pandas reads None in a file as missing
    spelled = dict.fromkeys(GAP_WORDS if is_from_file else (), np.nan) | spelled
    unknown = [value for value in column.dropna().unique() if value not in present]
    changes = {value: spelled[spelling(value)] for value in unknown if spelling(value) in spelled}
    gap = next((e for e in map(spelled.get, _GAPS) if isinstance(e, str) and not knows_gaps and column.hasnans), None)
    # Beside a word such as NA, an empty cell is a gap of its own.
    gap = None if is_from_file and gap is not None and column.map(spelling).eq(spelling(gap)).any() else gap
    if not changes and gap is None:
        return column
    values = column.astype(object).map(lambda value: changes.get(value, value))
    return values.infer_objects() if gap is None else values.astype(object).mask(column.isna(), gap)
