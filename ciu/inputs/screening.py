"""Tells the columns that can be no input: ids, names, free text and constants."""

import pandas as pd

# With more different values than this, long texts are prose and not categories.
MOST_PHRASES = 50


def reason_to_leave_out(column: pd.Series, *, is_named_as_id: bool) -> str | None:
    present, distinct = column.count(), column.nunique()
    if not present:
        return "empty"
    if distinct == 1 and present == len(column):
        return "the same in every row"
    if pd.api.types.is_numeric_dtype(column):
        is_whole = present > 10 and bool((column.dropna().astype(float) % 1 == 0).all())
        is_counter = is_whole and distinct == len(column) and column.max() - column.min() == distinct - 1
        is_id = (is_whole and is_named_as_id and distinct > 0.9 * present) or (is_counter and _is_sorted(column))
        return "an id" if is_id else None
    if pd.api.types.is_datetime64_any_dtype(column):
        return None
    if distinct == present > 10 or (distinct > 20 and distinct > present / 2):
        return "an id" if is_named_as_id else "free text or a name"
    is_prose = distinct > MOST_PHRASES and column.dropna().astype(str).str.count(" ").mean() > 5
    return "free text or a name" if is_prose else None


def _is_sorted(column: pd.Series) -> bool:
    return column.is_monotonic_increasing or column.is_monotonic_decreasing
