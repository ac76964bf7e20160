"""Reads a file of cases for a model, one row at a time."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from typing import Any

import numpy as np

from ciu.errors import CaseError, SaywhyError
from ciu.inputs.description import Input, Kind
from ciu.inputs.space import Space
from saywhy.tables import cells
from saywhy.tables.extra_rows import SUMS_UP, RunningTotals
from saywhy.tables.lines import Line
from saywhy.tables.sheet import ROW_ID, FileOptions, Sheet, open_sheet

# The rows that are looked at to learn the file's decimal mark and date order.
_SAMPLE = 1000
_REMEMBERED_CELLS = 50_000


@dataclass(frozen=True)
class CaseRow:
    number: int
    """Counted from 0, without the header and empty rows."""
    values: Mapping[str, Any]
    """Every column: the model's typed and under its own names, the others as text. All text if there is an error."""
    error: str | None = None
    id: str | None = None
    """What an unnamed first column holds."""
    line: Line | None = field(default=None, compare=False)
    """As the file has it."""
    codes: np.ndarray | None = field(default=None, compare=False)


def open_cases(path: str | os.PathLike[str], space: Space, options: FileOptions) -> Sheet:
    def is_header(names: list[str]) -> bool:
        try:
            return bool(space.find_columns(list(dict.fromkeys(names))))
        except CaseError:
            return False

    return open_sheet(path, options, is_header=is_header)


def read_cases(path: str | os.PathLike[str], space: Space, options: FileOptions | None = None) -> Iterator[CaseRow]:
    """A fault of the whole file, such as a missing column, raises at once. A row's fault is that row's `error`."""
    sheet = open_cases(path, space, options or FileOptions())
    try:
        own_names = {given: name for name, given in space.find_columns(sheet.names).items()}
    except CaseError as error:
        raise SaywhyError(f"{sheet.path}: {str(error).replace('The case', 'the file', 1)}") from None
    sample = list(islice(sheet.rows, _SAMPLE))
    reader = _Reader(sheet, space, own_names, sample)
    return (reader.row(number, line) for number, line in enumerate(chain(sample, sheet.rows)))


class _Reader:
    def __init__(self, sheet: Sheet, space: Space, own_names: dict[str, str], sample: list[Line]) -> None:
        self.sheet, self.space, self.own_names = sheet, space, own_names
        self.inputs = {given: space.inputs[space.members(name)[0]] for given, name in own_names.items()}
        self.known = {
            each.name: {value.strip(): value for value in (*each.trained, *each.categories) if isinstance(value, str)}
            for each in space.inputs
        }

        def texts(*kinds: Kind) -> set[str]:
            places = [sheet.names.index(given) for given, each in self.inputs.items() if each.kind in kinds]
            return {line.cells[place] for line in sample if not line.problem for place in places}

        self.mark = cells.convention(map(cells.number_readings, texts(Kind.NUMBER, Kind.INTEGER)))
        self.date_order = cells.convention(map(cells.date_readings, texts(Kind.DATE)))
        self.shares = {
            each.name
            for given, each in self.inputs.items()
            if _holds_shares(each, [line.cells[sheet.names.index(given)] for line in sample if not line.problem])
        }
        self.are_figures = np.array([each.kind in (Kind.NUMBER, Kind.INTEGER) for each in space.inputs])
        self.totals = RunningTotals(int(self.are_figures.sum()))
        self._value = lru_cache(_REMEMBERED_CELLS)(self._read)

    def row(self, number: int, line: Line) -> CaseRow:
        texts = dict(zip(self.sheet.names, line.cells, strict=True))
        row_id = texts.pop(ROW_ID, None)
        try:
            if line.problem:
                raise CaseError(f"{line.problem}.")
            values = {self.own_names.get(given, given): self._value(given, text) for given, text in texts.items()}
            codes = self.space.encode_case({name: values[name] for name in self.own_names.values()})
            self._require_a_case(codes, line)
        except CaseError as error:
            return CaseRow(number, texts, f"Row {number} (line {line.number}): {error}", row_id, line)
        return CaseRow(number, values, None, row_id, line, codes)

    def _require_a_case(self, codes: np.ndarray, line: Line) -> None:
        if np.isnan(codes).all():
            raise CaseError("it has no value for any input, so it is no case.")
        filled = sum(map(bool, line.cells))
        if self.totals.are_given_by(codes[self.are_figures], filled):
            raise CaseError(f"{SUMS_UP}.")
        self.totals.add(codes[None, self.are_figures], np.array([filled]))

    def _read(self, given: str, text: str) -> Any:
        if given not in self.inputs:
            return text
        described, name = self.inputs[given], self.own_names[given]
        if cells.is_error(text):
            raise CaseError(f"{name!r} holds the spreadsheet's error {text}.")
        if name == described.name and text in self.known[name]:
            return self.known[name][text]
        if name == described.name and text.upper() in self.known[name]:  # such as "na" for the region NA
            return self.known[name][text.upper()]
        if cells.is_missing(text) or (not described.is_category and text.lower() in cells.NO_NUMBER):
            return None
        if name != described.name:
            return cells.BOOLEANS.get(text.lower(), self._number(described, text))
        index = self.space.position[name]
        if described.kind is Kind.DATE:
            value = cells.serial_date(text) or _one_of(name, text, cells.date_readings(text), self.date_order, "a date")
        elif described.is_category and any(isinstance(each, str) for each in described.categories):
            value = text
        else:
            value = self._number(described, text)
        return self.space.value(index, self.space.code(index, value))

    def _number(self, described: Input, text: str) -> Any:
        readings = cells.number_readings(text)
        if not readings and described.is_category:
            return text
        mark = self.mark or cells.usual_mark(self.sheet.delimiter, text)
        number = _one_of(described.name, text, readings, mark, "a number")
        return float(f"{number / 100:.15g}") if text.endswith("%") and described.name in self.shares else number


def _holds_shares(described: Input, texts: list[str]) -> bool:
    """Whether the model takes 13.2% as 0.132: whichever way more of a column's percentages lie within its range."""
    found = [max(each.values()) for text in texts if text.endswith("%") and (each := cells.number_readings(text))]
    if not found or described.high <= 1:
        return described.low >= -1 and described.high <= 1
    # Every percentage fits a range from 0 once it is a fraction, so fitting its lowest twentieth doesn't count.
    least = described.low + (described.high - described.low) / 20 * (described.low >= 0)
    whole, shares = np.array(found), np.array(found) / 100
    return bool(((shares >= least) & (shares <= described.high)).sum() > (whole <= described.high * 1.5).sum()) or (
        described.high <= 3 and np.median(whole) > 2 * described.high
    )


def _one_of(name: str, text: str, readings: dict[str, Any], convention: str | None, wanted: str) -> Any:
    if not readings:
        raise CaseError(f"{name!r} needs {wanted}, not {text!r}.")
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    if convention not in readings:
        raise CaseError(f"in {name!r}, {cells.ambiguity(text, readings)}.")
    return readings[convention]
