"""Cases and reference data as users pass them."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

import pandas as pd

from ciu.errors import CaseError, SaywhyError
from ciu.extras import extra
from ciu.inputs.values import plain

Case = Mapping[Any, Any] | pd.Series | pd.DataFrame
T = TypeVar("T")


def as_pandas(table: T) -> T:
    """A table of polars or Arrow as a DataFrame, and anything else as it is."""
    if type(table).__module__.partition(".")[0] not in ("polars", "pyarrow"):
        return table
    whole: Any = table.collect() if hasattr(table, "collect") else table
    with extra("parquet", "A polars table"):
        return whole.to_pandas() if hasattr(whole, "to_pandas") else table


def as_mapping(case: Case) -> Mapping[Any, Any]:
    case = as_pandas(case)
    if isinstance(case, pd.DataFrame):
        if len(case) != 1:
            raise CaseError(f"One case is needed, and this DataFrame has {len(case)} rows.")
        return {column: values.iloc[0] for column, values in case.items()}
    if not isinstance(case, Mapping | pd.Series):
        raise CaseError(f"A case is a mapping, a Series or a one-row DataFrame, not a {type(case).__name__}.")
    return dict(case.items())


def label_of(case: Case) -> int | str | None:
    """What a case is called in the table that it came from, if it came from one."""
    label = plain(
        case.index[0] if isinstance(case, pd.DataFrame) else case.name if isinstance(case, pd.Series) else None
    )
    return label if isinstance(label, int | str) else None


def as_id(value: Any) -> int | str | None:
    """The same for 17, 17.0 and "17", since a file and a row of a DataFrame each type an id in their own way."""
    value = plain(value)
    text = (
        "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
    )
    return int(text) if re.fullmatch("0|[1-9][0-9]{0,14}", text) else text or None


def with_text_names(reference: pd.DataFrame, source: Any) -> tuple[pd.DataFrame, Any]:
    """Columns such as 0, 1 and 2 are named by their text, except to a function, which gets them as they were."""
    if not isinstance(reference := as_pandas(reference), pd.DataFrame):
        raise SaywhyError(
            f"The reference data must be a DataFrame, not a {type(reference).__name__}. "
            "For an array, use pd.DataFrame(array, columns=[...])."
        )
    if reference.empty:
        raise SaywhyError("The reference data needs at least one row and one column.")
    renamed = reference.set_axis([str(name) for name in reference], axis=1)
    if renamed.columns.has_duplicates:
        name = renamed.columns[renamed.columns.duplicated()][0]
        raise SaywhyError(f"The reference data has more than one column called {name!r}.")
    original = {str(name): name for name in reference if not isinstance(name, str)}
    if original and callable(source) and not hasattr(source, "predict"):
        return renamed, lambda cases: source(cases.rename(columns=original))
    return renamed, source
