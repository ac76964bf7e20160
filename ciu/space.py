"""The inputs of one model, and the translation between its DataFrames and rows of codes.

Inside the product a case is a row of floats, one for each input: a number as itself, a date in days,
a category as its position, and a missing value as NaN. Only the model sees a DataFrame.
"""

import threading
from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np
import pandas as pd

from ciu.errors import CaseError, SaywhyError, nearest
from ciu.formula import Formula
from ciu.inputs import EPOCH, Declared, Input, Kind, describe_input, plain, to_days

MAX_CONCEPT_DEPTH = 20
_YES_OR_NO = {"true": 1, "yes": 1, "1": 1, "false": 0, "no": 0, "0": 0}
_NEW_CATEGORY = threading.Lock()


class Space:
    def __init__(
        self,
        reference: pd.DataFrame,
        declared: Mapping[str, Declared] | None = None,
        concepts: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        declared = declared or {}
        self.dtypes: dict[str, Any] = reference.dtypes.to_dict()
        group_of = {column: name for name, each in declared.items() for column in each.one_hot.values()}
        names = dict.fromkeys(group_of.get(column, column) for column in reference.columns)
        self.inputs = tuple(describe_input(name, reference, declared.get(name, Declared())) for name in names)
        self.names = tuple(names)
        self.position = {name: index for index, name in enumerate(names)}
        self.concepts = {name: tuple(parts) for name, parts in (concepts or {}).items()}
        self._members = self._resolve_concepts()
        self.derived = self._derivation_order()
        self.has_rules = any(each.floor or each.ceiling for each in self.inputs)
        # These grow when a case brings a category that the reference data lacks.
        self._categories = [list(each.categories) for each in self.inputs]
        self._codes = [{value: code for code, value in enumerate(each.categories)} for each in self.inputs]
        self._columns = pd.Index(list(self.dtypes))
        self._is_all_floats = all(dtype == np.float64 for dtype in self.dtypes.values()) and not any(
            each.is_category for each in self.inputs
        )

    def __getitem__(self, name: str) -> Input:
        return self.inputs[self.position[name]]

    def members(self, name: str) -> tuple[int, ...]:
        """The positions of the inputs that a column or concept stands for."""
        if name not in self._members:
            raise SaywhyError(f"There is no input or concept called {name!r}. {nearest(name, self._members)}")
        return self._members[name]

    def code(self, index: int, value: Any) -> float:
        described, value = self.inputs[index], plain(value)
        if value is None:
            return np.nan
        if not pd.api.types.is_scalar(value):
            raise CaseError(f"{described.name!r} needs a single value, not a {type(value).__name__}.")
        if described.is_category:
            return self._category_code(index, value)
        try:
            if described.kind is Kind.DATE:
                return float(to_days(pd.Series([pd.Timestamp(value)]))[0])
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            wanted = "a date" if described.kind is Kind.DATE else "a number"
            raise CaseError(f"{described.name!r} needs {wanted}, not {value!r}.") from None
        if np.isinf(number):
            raise CaseError(f"{described.name!r} needs a finite number, not {value!r}.")
        if number % 1 > 0 and pd.api.types.is_integer_dtype(self.dtypes[described.name]):
            raise CaseError(f"{described.name!r} needs a whole number, not {value!r}.")
        return number

    def value(self, index: int, code: float) -> Any:
        """A code as the data has it, with None for a missing value."""
        described = self.inputs[index]
        if np.isnan(code):
            return None
        if described.is_category:
            return self._categories[index][int(code)]
        if described.kind is Kind.DATE:
            return (EPOCH + pd.Timedelta(days=code)).round("s")
        return int(code) if described.is_whole and code % 1 == 0 else float(code)

    def values(self, row: np.ndarray) -> dict[str, Any]:
        return {name: self.value(index, row[index]) for index, name in enumerate(self.names)}

    def encode_case(self, case: Mapping[Any, Any]) -> np.ndarray:
        """One row. Columns may come in any order or letter case, and extra ones are passed over."""
        keys = self.find_columns(list(case.keys()))
        row = np.full(len(self.inputs), np.nan)
        for index, each in enumerate(self.inputs):
            if each.name in keys:
                row[index] = self.code(index, case[keys[each.name]])
            elif each.one_hot:
                flags = pd.DataFrame([{column: case[keys[column]] for column in each.columns}])
                row[index] = self._one_hot_codes(each, flags)[0]
        absent = [index for index in self.derived if self.names[index] not in keys]
        row[absent] = self.settle(row[None].copy())[0, absent]
        return row

    def encode(self, cases: pd.DataFrame) -> np.ndarray:
        keys = self.find_columns(list(cases.columns))
        rows = np.full((len(cases), len(self.inputs)), np.nan)
        for index, each in enumerate(self.inputs):
            if each.name in keys:
                rows[:, index] = self._encode_column(index, cases[keys[each.name]])
            elif each.one_hot:
                rows[:, index] = self._one_hot_codes(each, cases[[keys[name] for name in each.columns]])
        if absent := [index for index in self.derived if self.names[index] not in keys]:
            rows[:, absent] = self.settle(rows.copy())[:, absent]
        return rows

    def decode(self, rows: np.ndarray) -> pd.DataFrame:
        """The rows with the columns and dtypes of the reference data."""
        if self._is_all_floats:
            return pd.DataFrame(rows, columns=self._columns)
        columns: dict[str, Any] = {}
        for index, each in enumerate(self.inputs):
            for code, column in enumerate(each.one_hot):
                if column is not None:
                    columns[column] = self._as_dtype((rows[:, index] == code).astype(float), column)
            if not each.one_hot:
                columns[each.name] = self._decode_column(index, rows[:, index])
        return pd.DataFrame({name: columns[name] for name in self.dtypes}, copy=False)

    def settle(self, rows: np.ndarray) -> np.ndarray:
        """Recompute the derived inputs from their sources, in place."""
        for index in self.derived:
            each = self.inputs[index]
            assert each.formula is not None
            result = self._apply(each.formula, rows)
            result = np.where(np.isinf(result), np.nan, result)
            rows[:, index] = np.rint(result) if each.is_whole else result
        return rows

    def vary(self, rows: np.ndarray, case: np.ndarray) -> np.ndarray:
        """Let derived inputs follow, in place, in those variants of a case that moved one of their sources."""
        for index in self.derived:
            formula = self.inputs[index].formula
            assert formula is not None
            sources = [self.position[name] for name in formula.sources]
            moved = differs(rows[:, sources], case[..., sources]).any(axis=1)
            rows[:, index] = np.where(moved, self.settle(rows.copy())[:, index], case[..., index])
        return rows

    def possible(self, rows: np.ndarray, case: np.ndarray) -> np.ndarray:
        """Which variants keep every range rule that the case itself keeps."""
        allowed = np.ones(len(rows), dtype=bool)
        cases = np.atleast_2d(case)
        for index, each in enumerate(self.inputs):
            for limit, breaks in ((each.floor, np.less), (each.ceiling, np.greater)):
                if limit is not None:
                    broken = breaks(rows[:, index], self._apply(limit, rows))
                    allowed &= ~broken | breaks(cases[:, index], self._apply(limit, cases))
        return allowed

    def _apply(self, formula: Formula, rows: np.ndarray) -> np.ndarray:
        return formula({name: rows[:, self.position[name]] for name in formula.sources})

    def find_columns(self, given: Sequence[Any]) -> dict[str, Any]:
        """Match the names that a case uses to the model's own."""
        loose: dict[str, list[Any]] = {}
        for key in given:
            loose.setdefault(str(key).strip().casefold(), []).append(key)
        keys = {}
        for name in dict.fromkeys((*self.names, *self.dtypes)):
            found = loose.get(str(name).strip().casefold(), [])
            found = [key for key in found if key == name] or [key for key in found if key not in self.dtypes]
            if len(found) > 1:
                raise CaseError(f"The column {name!r} is given more than once.")
            if found:
                keys[name] = found[0]
        needed = [c for each in self.inputs if each.name not in keys and not each.formula for c in each.columns]
        if absent := [column for column in needed if column not in keys]:
            listed = ", ".join(map(repr, absent[:8])) + (f" and {len(absent) - 8} more" * (len(absent) > 8))
            unused = [key for key in given if key not in keys.values()]
            hint = nearest(absent[0], unused)
            typo = f" It has {hint.removeprefix('Did you mean ')[:-1]} instead." if "?" in hint[-1:] else ""
            raise CaseError(f"The case lacks {listed}, which the model needs.{typo}")
        return keys

    def _category_code(self, index: int, value: Any) -> float:
        codes, described = self._codes[index], self.inputs[index]
        if value in codes:
            return codes[value]
        text = str(value).strip().casefold()
        if described.is_flag and text in _YES_OR_NO:
            return codes[_YES_OR_NO[text]]
        for code, category in enumerate(described.categories):
            if text in (str(category).strip().casefold(), str(category).removesuffix(".0")):
                return code
        if described.is_flag or described.one_hot:
            raise CaseError(f"{described.name!r} can't be {value!r}. {nearest(value, described.categories)}")
        if pd.api.types.is_numeric_dtype(self.dtypes[described.name]) and not isinstance(value, int | float):
            raise CaseError(f"{described.name!r} can't be {value!r}. {nearest(value, described.categories)}")
        with _NEW_CATEGORY:
            if value not in codes:
                self._categories[index].append(value)
                codes[value] = len(self._categories[index]) - 1
        return codes[value]

    def _encode_column(self, index: int, column: pd.Series) -> np.ndarray:
        described = self.inputs[index]
        if described.kind is Kind.DATE and pd.api.types.is_datetime64_any_dtype(column):
            return to_days(column)
        if described.kind in (Kind.NUMBER, Kind.INTEGER) and column.dtype == self.dtypes[described.name]:
            numbers = column.to_numpy(dtype=float, na_value=np.nan)
            if not np.isinf(numbers).any():
                return numbers
        positions, distinct = pd.factorize(column)
        codes = np.full(len(distinct) + 1, np.nan)
        for place, value in enumerate(distinct):
            try:
                codes[place] = self.code(index, value)
            except CaseError as error:
                raise CaseError(f"Row {column.index[np.argmax(positions == place)]}: {error}") from None
        return codes[positions]

    def _one_hot_codes(self, group: Input, flags: pd.DataFrame) -> np.ndarray:
        numbers = flags.apply(pd.to_numeric, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        chosen = (numbers == 1).sum(axis=1)
        valid = np.isin(numbers, (0, 1)).all(axis=1) & ((chosen == 1) | (chosen == 0) & (None in group.one_hot))
        if not valid.all():
            where = f"Row {flags.index[np.argmin(valid)]}: e" if len(flags) > 1 else "E"
            raise CaseError(
                f"{where}xactly one of the columns for {group.name!r} must be 1 and the others 0 "
                f"({', '.join(group.columns)})."
            )
        codes = np.array([group.one_hot.index(column) for column in group.columns])[numbers.argmax(axis=1)]
        return np.where(chosen == 0, group.one_hot.index(None) if None in group.one_hot else 0, codes)

    def _decode_column(self, index: int, codes: np.ndarray) -> Any:
        described = self.inputs[index]
        dtype = self.dtypes[described.name]
        if described.kind is Kind.DATE:
            dates = pd.Series((EPOCH + pd.to_timedelta(codes, unit="D")).round("ms"))
            return dates.dt.tz_localize(getattr(dtype, "tz", None), nonexistent="shift_forward").astype(dtype)
        if not described.is_category:
            return self._as_dtype(codes, described.name)
        categories = self._categories[index]
        positions = np.nan_to_num(codes, nan=-1).astype(np.intp)
        if isinstance(dtype, pd.CategoricalDtype):
            # The model knows the dtype's categories by position, so a new one can only be missing.
            known = np.append(dtype.categories.get_indexer(categories), -1)
            return pd.Categorical.from_codes(known[positions], dtype=dtype)
        if pd.api.types.is_numeric_dtype(dtype):
            return self._as_dtype(np.array([*categories, np.nan], dtype=float)[positions], described.name)
        choices = pd.Series([*categories, np.nan], dtype=dtype).array
        return pd.Series(choices.take(positions), dtype=dtype, copy=False)

    def _as_dtype(self, numbers: np.ndarray, column: str) -> Any:
        dtype = self.dtypes[column]
        if not isinstance(dtype, np.dtype):
            return pd.Series(numbers).astype(dtype)
        if dtype.kind in "iub" and np.isnan(numbers).any():
            return numbers
        if dtype.kind in "iu" and len(numbers):
            limits = np.iinfo(dtype)
            if numbers.min() < limits.min or numbers.max() > limits.max:
                return numbers
        return numbers.astype(dtype)

    def _resolve_concepts(self) -> dict[str, tuple[int, ...]]:
        members = {column: (index,) for index, each in enumerate(self.inputs) for column in each.columns}
        members |= {name: (index,) for name, index in self.position.items()}
        depth = dict.fromkeys(members, 0)
        for name, parts in self.concepts.items():
            if name in members:
                raise SaywhyError(f"The concept {name!r} has the name of a column. Give it another.")
            if not parts:
                raise SaywhyError(f"The concept {name!r} has no members.")
            for part in parts:
                if part not in members and part not in self.concepts:
                    hint = nearest(part, [*members, *self.concepts])
                    raise SaywhyError(f"The concept {name!r} names {part!r}, which isn't an input. {hint}")
        for name in _in_dependency_order(self.concepts, "concepts"):
            if name in self.concepts:
                parts = self.concepts[name]
                members[name] = tuple(sorted({index for part in parts for index in members[part]}))
                depth[name] = 1 + max(depth[part] for part in parts)
                if depth[name] > MAX_CONCEPT_DEPTH:
                    raise SaywhyError(f"Concepts may nest {MAX_CONCEPT_DEPTH} deep; {name!r} goes deeper.")
        return members

    def _derivation_order(self) -> tuple[int, ...]:
        numeric = [each.name for each in self.inputs if not each.is_category]
        for each in self.inputs:
            for formula in filter(None, (each.formula, each.floor, each.ceiling)):
                for source in formula.sources:
                    if source not in numeric:
                        raise SaywhyError(
                            f"The formula for {each.name!r} uses {source!r}, which isn't a numeric input. "
                            f"{nearest(source, numeric)}"
                        )
        sources = {each.name: each.formula.sources for each in self.inputs if each.formula}
        return tuple(self.position[name] for name in _in_dependency_order(sources, "formulas") if name in sources)


def differs(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Where two sets of codes differ, with one missing value equal to another."""
    return (first != second) & ~(np.isnan(first) & np.isnan(second))


def _in_dependency_order(needs: Mapping[str, Sequence[str]], what: str) -> list[str]:
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        raise SaywhyError(f"These {what} go round in a circle: {' -> '.join(error.args[1])}.") from None
