"""The inputs of one model, and the translation between its DataFrames and rows of codes.

Inside the product a case is a row of floats, one for each input: a number as itself, a date in days,
a category as its position, and a missing value as NaN. Only the model sees a DataFrame.
"""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from ciu.errors import CaseError, SaywhyError, nearest
from ciu.inputs.coding import OneHotCodec, codec_for
from ciu.inputs.concepts import members_by_name
from ciu.inputs.description import Declared, Input, Kind, describe_input
from ciu.inputs.rules import Rules, differs

__all__ = ["Space", "differs"]


class Space:
    def __init__(
        self,
        reference: pd.DataFrame,
        declared: Mapping[str, Declared] | None = None,
        concepts: Mapping[str, Sequence[str]] | None = None,
        sets: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        """`sets` can be measured by name, as concepts can, and are not told of as one thing."""
        declared = declared or {}
        self.dtypes: dict[str, Any] = dict(zip(reference.columns, reference.dtypes, strict=True))
        group_of = {column: name for name, each in declared.items() for column in each.one_hot.values()}
        self.names = tuple(dict.fromkeys(group_of.get(column, column) for column in reference.columns))
        self.inputs = tuple(describe_input(name, reference, declared.get(name, Declared())) for name in self.names)
        self.position = {name: index for index, name in enumerate(self.names)}
        self._rules = Rules(self.inputs)
        hidden = {each.name: self.sources(each.name) for each in self.inputs if each.is_hidden}
        self.concepts = {
            name: tuple(dict.fromkeys(each for part in parts for each in hidden.get(part, (part,))))
            for name, parts in (concepts or {}).items()
        }
        """Each one's parts, with a hidden input's sources in its place."""
        self.sets = tuple(sets or ())
        self._members = members_by_name(self.inputs, {**self.concepts, **(sets or {})})
        self.shown = tuple(each.name for each in self.inputs if not each.is_hidden)
        """The inputs that readers hear of."""
        self.used = tuple(name for name in self.shown if not self[name].is_unused)
        """Of those, the ones that the model does anything with."""
        self.derived = tuple(self._rules.formulas)
        self.has_rules = bool(self._rules.limits)
        self._codecs = [codec_for(each, reference) for each in self.inputs]
        self._given = [name for name in self.dtypes if not declared.get(name, Declared()).is_only_a_source]
        self._columns = pd.Index(self._given)
        self._last_columns: tuple[list[Any] | None, dict[str, Any]] = None, {}
        is_plain = self._given == list(self.names) and not any(each.is_category for each in self.inputs)
        self._is_all_floats = is_plain and all(dtype == np.float64 for dtype in self.dtypes.values())

    def __getitem__(self, name: str) -> Input:
        return self.inputs[self.position[name]]

    def members(self, name: str) -> tuple[int, ...]:
        """The positions of the inputs that a column or concept stands for."""
        if name not in self._members:
            raise SaywhyError(f"There is no input or concept called {name!r}. {nearest(name, self._members)}")
        return self._members[name]

    def code(self, index: int, value: Any) -> float:
        return self._codecs[index].code(value)

    def needs_whole_number(self, index: int) -> bool:
        """Whether the model's column can't hold a fraction, which is more than that the data has none."""
        return self.inputs[index].kind is Kind.INTEGER and pd.api.types.is_integer_dtype(self._codecs[index].dtype)

    def value(self, index: int, code: float) -> Any:
        """A code as the data has it, with None for a missing value."""
        return None if np.isnan(code) else self._codecs[index].value(code)

    def column(self, index: int, codes: np.ndarray) -> np.ndarray:
        """`value` for many codes at once, as an array of objects."""
        if self.inputs[index].kind is Kind.NUMBER:
            return np.where(np.isnan(codes), np.array(None), codes)
        distinct, places = np.unique(codes, return_inverse=True)
        return np.fromiter((self.value(index, code) for code in distinct), object, len(distinct))[places]

    def values(self, row: np.ndarray) -> dict[str, Any]:
        return {name: self.value(index, row[index]) for index, name in enumerate(self.names)}

    def as_columns(self, changes: Mapping[str, Any], case: Mapping[str, Any]) -> dict[str, Any]:
        """Changes by the data's own columns: a one-hot input's new column becomes 1, and the case's old one 0."""
        columns: dict[str, Any] = {}
        for name, value in changes.items():
            if name not in self.position or not self[name].one_hot:
                columns[name] = value
                continue
            column_of = dict(zip(self[name].categories, self[name].one_hot, strict=True))
            turned_off = [column_of.get(case.get(name))] if column_of[value] else self[name].columns
            columns |= dict.fromkeys(filter(None, turned_off), 0) | dict.fromkeys(filter(None, [column_of[value]]), 1)
        return columns

    def encode_case(self, case: Mapping[Any, Any]) -> np.ndarray:
        """One row. Columns may come in any order or letter case, and extra ones are passed over."""
        given, keys = self._last_columns
        if given != list(case.keys()):  # the rows of one file all have the same
            self._last_columns = given, keys = list(case.keys()), self.find_columns(list(case.keys()))
        row = np.full(len(self.inputs), np.nan)
        for index, codec in enumerate(self._codecs):
            if codec.name in keys:
                row[index] = codec.code(case[keys[codec.name]])
            elif isinstance(codec, OneHotCodec):
                flags = pd.DataFrame([{column: case[keys[column]] for column in codec.dtypes}])
                row[index] = codec.encode_flags(flags)[0]
        return self._completed(row[None], keys)[0]

    def encode(self, cases: pd.DataFrame) -> np.ndarray:
        keys = self.find_columns(list(cases.columns))
        rows = np.full((len(cases), len(self.inputs)), np.nan)
        for index, codec in enumerate(self._codecs):
            if codec.name in keys:
                rows[:, index] = codec.encode(cases[keys[codec.name]])
            elif isinstance(codec, OneHotCodec):
                rows[:, index] = codec.encode_flags(cases[[keys[column] for column in codec.dtypes]])
        return self._completed(rows, keys)

    def decode(self, rows: np.ndarray) -> pd.DataFrame:
        """The rows as the model takes them, with the dtypes of the reference data."""
        if self._is_all_floats:
            return pd.DataFrame(rows, columns=self._columns, copy=True)
        columns: dict[str, Any] = {}
        for index, codec in enumerate(self._codecs):
            columns |= codec.decode(rows[:, index])
        return pd.DataFrame({name: columns[name] for name in self._given}, copy=False)

    def settle(self, rows: np.ndarray) -> np.ndarray:
        """Recompute the derived inputs from their sources, in place."""
        return self._rules.fill(rows, self.derived)

    def vary(self, rows: np.ndarray, case: np.ndarray) -> np.ndarray:
        """Let derived inputs follow, in place, in those variants of a case that moved one of their sources."""
        return self._rules.vary(rows, case)

    def varying(self, members: Collection[int]) -> "Space":
        """For varying these together. A derived one takes its own values, unless all of its sources are among them."""
        names = {self.names[index] for index in members}
        loose = [at for at in self.derived if at in members and not names.issuperset(self.sources(self.names[at]))]
        if not loose:
            return self
        space = copy(self)
        space._rules = self._rules.without(loose)  # noqa: SLF001 - its own copy
        return space

    def possible(self, rows: np.ndarray, case: np.ndarray) -> np.ndarray:
        """Which variants keep every range rule that the case itself keeps."""
        return self._rules.possible(rows, case)

    def contradictions(self, rows: np.ndarray) -> dict[int, np.ndarray]:
        return self._rules.contradictions(rows)

    def sources(self, name: str) -> tuple[str, ...]:
        """The inputs with no formula that this one is worked out from, or else itself."""
        formula = self[name].formula
        return (
            tuple(dict.fromkeys(each for part in formula.sources for each in self.sources(part)))
            if formula
            else (name,)
        )

    def told_as(self, name: str) -> tuple[str, ...]:
        """The inputs that readers hear of for a column or concept: a hidden one's sources stand for it."""
        members = (self.inputs[index] for index in self.members(name))
        found = (self.sources(each.name) if each.is_hidden else (each.name,) for each in members)
        return tuple(dict.fromkeys(name for names in found for name in names))

    def amounts(self, rows: np.ndarray) -> np.ndarray:
        """The rows with NaN in place of each special code."""
        if not any(each.special for each in self.inputs):
            return rows
        is_special = np.stack([each.is_special(rows[..., at]) for at, each in enumerate(self.inputs)], axis=-1)
        return np.where(is_special, np.nan, rows)

    def find_columns(self, given: Sequence[Any]) -> dict[str, Any]:
        """Match the names that a case uses to the model's own."""
        loose: dict[str, list[Any]] = {}
        for key in given:
            loose.setdefault(_loosely(key), []).append(key)
        keys = {}
        for name in dict.fromkeys((*self.names, *self.dtypes)):
            found = loose.get(_loosely(name), [])
            found = [key for key in found if key == name or key not in self.dtypes]
            if len(found) > 1:
                raise CaseError(f"The column {name!r} is given more than once: {', '.join(map(repr, found))}.")
            if found:
                keys[name] = found[0]
        needed = [c for each in self.inputs if each.name not in keys and not each.formula for c in each.columns]
        if absent := [column for column in needed if column not in keys]:
            raise _lacking(absent, [str(key) for key in given if key not in keys.values()])
        return keys

    def _completed(self, rows: np.ndarray, given: Mapping[str, Any]) -> np.ndarray:
        return self._rules.fill(rows, [index for index in self.derived if self.names[index] not in given])


def _loosely(column: Any) -> str:
    return str(column).strip().casefold().replace(" ", "_")


def _lacking(absent: list[str], unused: list[str]) -> CaseError:
    listed = ", ".join(map(repr, absent[:8])) + (f" and {len(absent) - 8} more" * (len(absent) > 8))
    typo = "".join(f" It has {name!r} instead." for name in get_close_matches(absent[0], unused, n=1))
    return CaseError(f"The case lacks {listed}, which the model needs.{typo}")
