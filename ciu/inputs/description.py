"""What kind of thing each input is, and the values that it can take."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

import numpy as np
import pandas as pd

from ciu.errors import SaywhyError
from ciu.inputs.formula import Formula
from ciu.inputs.values import in_order, plain

# A value further than this many central spreads from the bulk of the data doesn't stretch the range.
OUTLIER_SPREADS = 10
FEW_CATEGORIES, MANY_CATEGORIES = 10, 100
RARE_ROWS = 4
EPOCH = pd.Timestamp("1970-01-01")

_PROSE_OR_ADDRESS = re.compile(r"(?:[^\W\d]\S*\s+){5}\S|\w@\w")
_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")


class Kind(StrEnum):
    NUMBER = "number"
    INTEGER = "integer"
    DATE = "date"
    CATEGORY = "category"


@dataclass(frozen=True)
class Declared:
    """What the model's owner says about an input. The rest is read from the reference data."""

    low: float | Formula | None = None
    high: float | Formula | None = None
    order: Sequence[Any] = ()
    categories: Sequence[Any] = ()
    is_category: bool = False
    """Set where a column's numbers are codes, although no category is named."""
    trained: Sequence[Any] = ()
    one_hot: Mapping[Any, str | None] = field(default_factory=dict)
    formula: Formula | None = None
    special: Sequence[float] = ()
    is_hidden: bool = False
    is_unused: bool = False
    is_only_a_source: bool = False
    """Set for a column that the model is not given, and that a formula needs."""


@dataclass(frozen=True)
class Input:
    """One thing that can vary. It is a column, or several one-hot columns that vary as one category."""

    name: str
    kind: Kind
    low: float = np.nan
    high: float = np.nan
    categories: tuple[Any, ...] = ()
    ordered: int = 0
    """How many of the leading categories run from least to most."""
    has_missing: bool = False
    decimals: int = 0
    """How finely the reference data records the value."""
    one_hot: tuple[str | None, ...] = ()
    """The column that stands for each category; None for the category that has all of them at 0."""
    formula: Formula | None = None
    floor: Formula | None = None
    ceiling: Formula | None = None
    is_like_names: bool = False
    """Whether its categories are so varied that listing them would tell of other people."""
    trained: tuple[Any, ...] = ()
    """The categories that the model was trained on, where it keeps them."""
    special: tuple[float, ...] = ()
    """Numbers that are codes. Like a missing value, each is a value that the input can have, and no amount."""
    is_hidden: bool = False
    """Whether readers hear only of its formula's sources."""
    is_unused: bool = False
    """Whether the model is given it and drops it."""

    @property
    def is_category(self) -> bool:
        return self.kind is Kind.CATEGORY

    @property
    def is_whole(self) -> bool:
        return self.kind is not Kind.NUMBER

    @property
    def is_flag(self) -> bool:
        """Whether the input is a yes or a no kept as a boolean or as 0 and 1."""
        return self.is_category and len(self.categories) == 2 and set(self.categories) == {0, 1}

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(column for column in self.one_hot if column is not None) or (self.name,)

    def has_seen(self, value: Any) -> bool:
        """Whether the model knows a category. Where it doesn't say, the data does, unless this is free text."""
        return value in (self.trained or self.categories) or (self.is_like_names and not self.trained)

    def in_range(self, codes: np.ndarray) -> np.ndarray:
        is_inside = (codes >= self.low) & (codes <= self.high)
        return is_inside | (np.isnan(codes) & self.has_missing) | self.is_special(codes)

    def is_special(self, codes: Any) -> np.ndarray:
        return np.isin(codes, self.special) if self.special else np.zeros(np.shape(codes), dtype=bool)

    def is_amount(self, codes: Any) -> np.ndarray:
        """Which codes are neither missing nor special."""
        return ~(np.isnan(codes) | self.is_special(codes))

    def is_ranked(self, codes: Any) -> np.ndarray:
        """Which codes can be called more or less than another. A category left out of the order can't."""
        return self.is_amount(codes) & (codes < (self.ordered or np.inf))

    def ordinary(self, codes: np.ndarray) -> np.ndarray:
        """The amounts among these that lie in range."""
        return codes[(codes >= self.low) & (codes <= self.high) & ~self.is_special(codes)]


def to_days(dates: pd.Series) -> np.ndarray:
    days = (pd.to_datetime(dates).dt.tz_localize(None) - EPOCH) / pd.Timedelta(days=1)
    return days.to_numpy(dtype=float, na_value=np.nan)


def describe_input(name: str, reference: pd.DataFrame, declared: Declared) -> Input:
    described = _described(name, reference, declared)
    if declared.special and described.kind not in (Kind.NUMBER, Kind.INTEGER):
        raise SaywhyError(f"{name!r} holds no amounts, so it can't have `special` codes. Did you mean `values`?")
    if declared.is_hidden and not declared.formula:
        raise SaywhyError(f"{name!r} can't be hidden without a `formula`, as its effect would then go untold.")
    return replace(described, is_hidden=declared.is_hidden, is_unused=declared.is_unused)


def _described(name: str, reference: pd.DataFrame, declared: Declared) -> Input:
    if declared.one_hot:
        count = len(declared.one_hot)
        columns = tuple(declared.one_hot.values())
        return Input(name, Kind.CATEGORY, 0, count - 1, tuple(declared.one_hot), one_hot=columns)
    column = reference[name]
    content = pd.api.types.infer_dtype(column)
    is_declared_category = declared.order or declared.categories or declared.is_category
    if not is_declared_category and _holds_dates(column, content):
        return _quantity(name, to_days(column), declared, Kind.DATE)
    if is_declared_category or not (pd.api.types.is_numeric_dtype(column) or content in _NUMBERS):
        return _category(name, column, declared)
    values = column.to_numpy(dtype=float, na_value=np.nan)
    present = values[~np.isnan(values)]
    if np.isinf(present).any():
        raise SaywhyError(f"The column {name!r} holds an infinite value. Replace it, or leave it empty.")
    unbounded = declared.low is None and declared.high is None and declared.formula is None and not declared.special
    # Floats of only 0 and 1 with a declared range are the corners of a continuous input, not a yes or no.
    if pd.api.types.is_bool_dtype(column) or (unbounded and set(np.unique(present)) == {0.0, 1.0}):
        return _category(name, column, declared)
    whole = content == "integer" or (
        declared.formula is None and len(np.unique(present)) > 2 and bool((present % 1 == 0).all())
    )
    return _quantity(name, values, declared, Kind.INTEGER if whole else Kind.NUMBER)


def _holds_dates(column: pd.Series, content: str) -> bool:
    if content != "string":
        return content in ("datetime64", "datetime", "date")
    texts = pd.Series(column.dropna().unique())
    is_dated = len(texts) > 0 and texts.str.fullmatch(r"\d{4}-\d\d-\d\d").all()
    return bool(is_dated and pd.to_datetime(texts, format="%Y-%m-%d", errors="coerce").notna().all())


def _category(name: str, column: pd.Series, declared: Declared) -> Input:
    if declared.formula or declared.low is not None or declared.high is not None:
        raise SaywhyError(f"{name!r} holds categories, so it can't have a range or a formula. Did you mean `order`?")
    order = list(dict.fromkeys(declared.order))
    if isinstance(column.dtype, pd.CategoricalDtype) and column.dtype.ordered and not order:
        order = [plain(value) for value in column.dtype.categories]
    try:
        seen = [False, True] if pd.api.types.is_bool_dtype(column) else map(plain, column.dropna().unique())
    except TypeError:
        raise SaywhyError(f"The column {name!r} holds lists or mappings. An input has one value a row.") from None
    categories = (*order, *in_order({*seen, *declared.categories} - set(order)))
    is_like_names = len(categories) > np.clip(len(column) // 2, FEW_CATEGORIES, MANY_CATEGORIES)
    is_like_names |= not (declared.order or declared.categories) and _tells_of_single_cases(column)
    trained = tuple(each for each in map(plain, declared.trained) if each is not None)
    last, has_missing = len(categories) - 1, bool(column.isna().any())
    return Input(
        name, Kind.CATEGORY, 0, last, categories, len(order), has_missing, is_like_names=is_like_names, trained=trained
    )


def _tells_of_single_cases(column: pd.Series) -> bool:
    """Notes may be empty or boilerplate in most rows, and one person may have several rows."""
    counts = column.value_counts()
    rare = [str(value) for value in counts.index[counts.between(1, min(RARE_ROWS, len(column) / 20))]]
    return len(rare) > max(2 * FEW_CATEGORIES, 0.8 * len(counts)) or any(map(_PROSE_OR_ADDRESS.search, rare))


def _quantity(name: str, values: np.ndarray, declared: Declared, kind: Kind) -> Input:
    present = values[~np.isnan(values) & ~np.isin(values, declared.special)]
    low, high = _range_without_outliers(present) if len(present) else (np.nan, np.nan)
    if isinstance(declared.low, int | float):
        low = declared.low
    if isinstance(declared.high, int | float):
        high = declared.high
    if kind is Kind.INTEGER:
        low, high = np.ceil(low), np.floor(high)
    if low > high:
        raise SaywhyError(f"The range of {name!r} is empty: it runs from {low:g} to {high:g}.")
    return Input(
        name,
        kind,
        float(low),
        float(high),
        has_missing=bool(np.isnan(values).any()),
        special=tuple(sorted(map(float, declared.special))),
        decimals=_decimals(present, high - low) if kind is Kind.NUMBER else 0,
        formula=declared.formula,
        floor=declared.low if isinstance(declared.low, Formula) else None,
        ceiling=declared.high if isinstance(declared.high, Formula) else None,
    )


def _range_without_outliers(values: np.ndarray) -> tuple[float, float]:
    bottom = np.quantile(values, 0.02, method="higher")
    top = np.quantile(values, 0.98, method="lower")
    if top > bottom:
        reach = OUTLIER_SPREADS * (top - bottom)
        values = values[(values >= bottom - reach) & (values <= top + reach)]
    return float(values.min()), float(values.max())


def _decimals(values: np.ndarray, span: float) -> int:
    """The data's own precision, kept between a tenth and a thousandth of the range."""
    if not span > 0:
        return 2
    finest = max(0, int(np.ceil(3 - np.log10(span))))
    for decimals in range(max(0, finest - 2), finest):
        if np.allclose(values, values.round(decimals), rtol=1e-6, atol=0):
            return decimals
    return finest
