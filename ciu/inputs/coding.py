"""Translates one column's values to codes and back."""

import re
import threading
from abc import ABC, abstractmethod
from datetime import date, datetime
from typing import Any

import numpy as np
import pandas as pd
from dateutil import parser

from ciu.errors import CaseError, nearest
from ciu.inputs.description import EPOCH, Input, Kind, to_days
from ciu.inputs.values import YES_OR_NO, plain, spelling

# Cases may bring categories that the reference data lacks. This bounds what a long-running server keeps.
MAX_NEW_CATEGORIES = 100_000

# Whole numbers that span this much are amounts, which may have cents. Others are counts.
WIDE_SPAN = 200

_NEW_CATEGORY = threading.Lock()


class Codec(ABC):
    def __init__(self, described: Input, reference: pd.DataFrame) -> None:
        self.described = described
        self.name = described.name
        self.dtype: Any = reference[described.columns[0]].dtype

    def code(self, value: Any) -> float:
        if (value := plain(value)) is None:
            return np.nan
        if not pd.api.types.is_scalar(value):
            raise CaseError(f"{self.name!r} needs a single value, not a {type(value).__name__}.")
        return self._code(value)

    def encode(self, column: pd.Series) -> np.ndarray:
        try:
            positions, distinct = pd.factorize(column)
        except TypeError:
            raise CaseError(f"{self.name!r} needs a single value in each row.") from None
        codes = np.full(len(distinct) + 1, np.nan)
        for place, value in enumerate(distinct):
            try:
                codes[place] = self.code(value)
            except CaseError as error:
                raise CaseError(f"Row {column.index[int(np.argmax(positions == place))]}: {error}") from None
        return codes[positions]

    @abstractmethod
    def _code(self, value: Any) -> float: ...

    @abstractmethod
    def value(self, code: float) -> Any:
        """`code` is never NaN."""

    @abstractmethod
    def decode(self, codes: np.ndarray) -> dict[str, Any]:
        """The input's columns, with the reference data's dtypes."""


class NumberCodec(Codec):
    def _code(self, value: Any) -> float:
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            raise CaseError(f"{self.name!r} needs a number, not {value!r}.") from None
        if np.isinf(number):
            raise CaseError(f"{self.name!r} needs a finite number, not {value!r}.")
        is_count = self.described.high - self.described.low < WIDE_SPAN
        if number % 1 > 0 and pd.api.types.is_integer_dtype(self.dtype) and is_count:
            raise CaseError(f"{self.name!r} needs a whole number, not {value!r}. Its column holds integers.")
        return number

    def encode(self, column: pd.Series) -> np.ndarray:
        if pd.api.types.is_numeric_dtype(column) and (column.dtype == self.dtype or self.dtype.kind == "f"):
            numbers = column.to_numpy(dtype=float, na_value=np.nan)
            if not np.isinf(numbers).any():
                return numbers
        return super().encode(column)

    def value(self, code: float) -> Any:
        return int(code) if self.described.is_whole and code % 1 == 0 else float(code)

    def decode(self, codes: np.ndarray) -> dict[str, Any]:
        return {self.name: _as_dtype(codes, self.dtype)}


class DateCodec(Codec):
    def __init__(self, described: Input, reference: pd.DataFrame) -> None:
        super().__init__(described, reference)
        self.kept_as = next((type(value) for value in reference[self.name].dropna().head(1)), datetime)
        self.zone = getattr(self.dtype, "tz", None)

    def _code(self, value: Any) -> float:
        try:
            moment = pd.Timestamp(value if isinstance(value, date) else self._parsed(value.strip()))
        except CaseError:
            raise
        except (AttributeError, ValueError, OverflowError):
            raise CaseError(f"{self.name!r} needs a date such as 2024-03-31, not {value!r}.") from None
        if moment.tz is not None and self.zone is not None:
            moment = moment.tz_convert(self.zone)
        return float(to_days(pd.Series([moment]))[0])

    def _parsed(self, text: str) -> datetime:
        """Any whole date that can mean only one day."""
        if re.match(r"\d{4}-?\d\d-?\d\d", text):
            return datetime.fromisoformat(text)
        first, second = (
            parser.parse(
                text,
                dayfirst=is_day_first and not text[:4].isdecimal(),
                default=datetime(2000 + is_day_first, 1 + is_day_first, 1 + is_day_first),
            )
            for is_day_first in (True, False)
        )
        if re.fullmatch(r"\d\d?\.\d\d?\.\d{4}", text):
            return first
        if first != second and (first.year, first.day) == (second.year, second.month):
            either = " or ".join(f"{each.day} {each:%B %Y}" for each in (first, second))
            raise CaseError(f"In {self.name!r}, {text!r} could be {either}. Write it as year-month-day.")
        if first != second or not re.search(r"\d{4}", text):
            raise ValueError(text)
        return first

    def encode(self, column: pd.Series) -> np.ndarray:
        is_same = column.dtype == self.dtype and pd.api.types.is_datetime64_any_dtype(column)
        return to_days(column) if is_same else super().encode(column)

    def value(self, code: float) -> Any:
        return EPOCH + pd.Timedelta(round(code * 86_400), unit="s")

    def decode(self, codes: np.ndarray) -> dict[str, Any]:
        dates = pd.Series(pd.to_datetime(np.rint(codes * 86_400_000), unit="ms"))
        if self.kept_as is str:
            dates = dates.dt.strftime("%Y-%m-%d")
        elif self.kept_as is date:
            dates = dates.dt.date
        elif self.zone is not None:
            dates = dates.dt.tz_localize(self.zone, ambiguous=np.ones(len(dates), bool), nonexistent="shift_forward")
        return {self.name: dates.astype(self.dtype)}


class CategoryCodec(Codec):
    def __init__(self, described: Input, reference: pd.DataFrame) -> None:
        super().__init__(described, reference)
        self.categories = list(described.categories)
        self.codes = {value: code for code, value in enumerate(self.categories)}
        self.spelled = {spelling(value): code for value, code in reversed(self.codes.items())}
        self.trained = {spelling(value): value for value in described.trained}
        answers = [(YES_OR_NO[text], code) for text, code in self.spelled.items() if text in YES_OR_NO]
        is_question = sorted(answer for answer, _ in answers) == [0, 1] and (
            len(self.spelled) == 2 or "yes" in self.spelled
        )
        self.answers = dict(answers) if is_question else {}
        """The codes for no and yes, where the input has them."""
        # To an encoder None and NaN are different categories, so a gap goes back as the data had it.
        column = reference[described.columns[0]]
        is_kept = described.has_missing and self.dtype == np.object_
        self.gap = column[column.isna()].iloc[0] if is_kept else getattr(self.dtype, "na_value", np.nan)

    def _code(self, value: Any) -> float:
        described, text = self.described, spelling(value)
        if value in self.codes:
            return self.codes[value]
        if value in described.trained:
            return self._add(value)
        if text in self.spelled:
            return self.spelled[text]
        if text in self.trained:
            return self._add(self.trained[text])
        if YES_OR_NO.get(text) in self.answers:
            return self.answers[YES_OR_NO[text]]
        if described.has_missing and text == "none":
            return np.nan
        needs_number = pd.api.types.is_numeric_dtype(self.dtype) and not isinstance(value, int | float)
        is_fraction = pd.api.types.is_integer_dtype(self.dtype) and not text.lstrip("-").isdecimal()
        if described.is_flag or described.one_hot or needs_number or is_fraction:
            raise CaseError(f"{self.name!r} can't be {value!r}. {nearest(value, described.categories)}")
        return self._add(value)

    def _add(self, value: Any) -> float:
        with _NEW_CATEGORY:
            if value not in self.codes:
                if len(self.categories) - len(self.described.categories) >= MAX_NEW_CATEGORIES:
                    raise CaseError(f"{self.name!r} has had over {MAX_NEW_CATEGORIES:,} values that the data lacks.")
                self.categories.append(value)
                self.codes[value] = len(self.categories) - 1
        return self.codes[value]

    def value(self, code: float) -> Any:
        return self.categories[int(code)]

    def decode(self, codes: np.ndarray) -> dict[str, Any]:
        positions = np.where(np.isnan(codes), -1, codes).astype(np.intp)
        if isinstance(self.dtype, pd.CategoricalDtype):
            # The model knows the dtype's categories by position, so a new one can only be missing.
            known = np.append(self.dtype.categories.get_indexer(pd.Index(self.categories)), -1)
            return {self.name: pd.Categorical.from_codes(known[positions], dtype=self.dtype)}
        if pd.api.types.is_numeric_dtype(self.dtype):
            return {self.name: _as_dtype(np.array([*self.categories, np.nan], dtype=float)[positions], self.dtype)}
        choices = pd.Series([*self.categories, self.gap], dtype=self.dtype).array
        return {self.name: pd.Series(choices.take(positions), dtype=self.dtype, copy=False)}


class OneHotCodec(CategoryCodec):
    """One category, kept as a column of 0 and 1 for each of its values."""

    def __init__(self, described: Input, reference: pd.DataFrame) -> None:
        super().__init__(described, reference)
        self.dtypes = {column: reference[column].dtype for column in described.columns}
        self.dtype = np.dtype(object)

    def encode_flags(self, flags: pd.DataFrame) -> np.ndarray:
        group = self.described
        numbers = flags.apply(pd.to_numeric, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        chosen = (numbers == 1).sum(axis=1)
        may_be_none = None in group.one_hot
        valid = np.isin(numbers, (0, 1)).all(axis=1) & ((chosen == 1) | (chosen == 0) & may_be_none)
        if not valid.all():
            how_many = "at most" if may_be_none else "exactly"
            rule = f"{how_many} one of the columns for {self.name!r} must be 1 and the others 0"
            rule = f"Row {flags.index[int(np.argmin(valid))]}: {rule}" if len(flags) > 1 else rule[0].upper() + rule[1:]
            raise CaseError(f"{rule} ({', '.join(group.columns)}).")
        codes = np.array([group.one_hot.index(column) for column in group.columns])[numbers.argmax(axis=1)]
        return np.where(chosen == 0, group.one_hot.index(None) if may_be_none else 0, codes)

    def decode(self, codes: np.ndarray) -> dict[str, Any]:
        return {
            column: _as_dtype((codes == code).astype(float), self.dtypes[column])
            for code, column in enumerate(self.described.one_hot)
            if column is not None
        }


def codec_for(described: Input, reference: pd.DataFrame) -> Codec:
    if described.is_category:
        return (OneHotCodec if described.one_hot else CategoryCodec)(described, reference)
    return (DateCodec if described.kind is Kind.DATE else NumberCodec)(described, reference)


def _as_dtype(numbers: np.ndarray, dtype: Any) -> Any:
    """Numbers that the dtype can't hold, such as a missing integer, stay floats."""
    if pd.api.types.is_integer_dtype(dtype) and (numbers % 1 > 0).any():
        return numbers
    if not isinstance(dtype, np.dtype):
        return pd.Series(numbers).astype(dtype)
    if dtype.kind in "iub" and np.isnan(numbers).any():
        return numbers
    if dtype.kind in "iu" and len(numbers):
        limits = np.iinfo(dtype)
        if numbers.min() < limits.min or numbers.max() > limits.max:
            return numbers
    return numbers.astype(dtype)
