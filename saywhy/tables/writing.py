"""Writes a copy of a table with more columns, a few rows at a time, as CSV, Excel or Parquet."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ciu.errors import SaywhyError
from ciu.extras import require
from saywhy.tables.cells import COMMA, POINT, number_readings
from saywhy.tables.column_types import Column, Layout
from saywhy.tables.lines import Line
from saywhy.tables.sheet import PARQUET

EXCEL_ROWS, EXCEL_CHARACTERS = 1_048_575, 32_767
_PERCENTAGE = re.compile(r"-?[0-9]+(?:\.([0-9]+))?%")

Append = Callable[[Sequence[Line], Sequence[Sequence[Any]]], None]
"""Takes some of the table's lines, and the cells that are added to each."""


@dataclass(frozen=True)
class Copy:
    source: Path
    layout: Layout
    added: Sequence[Column]

    @property
    def names(self) -> list[str]:
        return [each.name for each in (*self.layout.columns, *self.added)]

    def own_cells(self, line: Line) -> Iterator[tuple[Column, str]]:
        return zip(self.layout.columns, line.cells, strict=True)


def writer_for(path: Path) -> Callable[[Path, Copy], AbstractContextManager[Append]]:
    writers = {".csv": _csv, ".tsv": _csv, ".xlsx": _excel} | dict.fromkeys(PARQUET, _parquet)
    if path.suffix.lower() not in writers:
        raise SaywhyError(f"{path}: the file's name must end in .csv, .tsv, .xlsx or .parquet.")
    return writers[path.suffix.lower()]


def never_a_formula(cell: Any) -> Any:
    """For a CSV file, which a spreadsheet may open."""
    is_risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_risky and not (cell[0] == "-" and (cell == "-" or number_readings(cell))) else cell


@contextmanager
def _csv(path: Path, copy: Copy) -> Iterator[Append]:
    """It keeps the table's separator and decimal mark, which are those that its owner's spreadsheet takes."""
    own = copy.layout.delimiter
    delimiter = "\t" if path.suffix.lower() == ".tsv" else ";" if own == ";" else ","
    mark = COMMA if copy.layout.mark == COMMA and own else POINT

    def text(cell: Any) -> Any:
        return repr(cell).replace(POINT, mark) if isinstance(cell, float) else never_a_formula(cell)

    # Excel takes a file for UTF-8 only by its byte order mark.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(map(text, copy.names))
        yield lambda lines, added: writer.writerows(
            map(text, (*line.cells, *cells)) for line, cells in zip(lines, added, strict=True)
        )


@contextmanager
def _excel(path: Path, copy: Copy) -> Iterator[Append]:
    openpyxl = require("openpyxl", "excel", "Writing an Excel file")
    if copy.layout.rows > EXCEL_ROWS:
        raise SaywhyError(f"A sheet holds {EXCEL_ROWS:,} rows, and there are {copy.layout.rows:,}. Write CSV instead.")
    book, texts = openpyxl.Workbook(write_only=True), _text_columns(copy.source)
    sheet = book.create_sheet("Cases")
    sheet.freeze_panes = "A2"
    for place, column in enumerate((*copy.layout.columns, *copy.added), 1):
        is_long = column in copy.added[2:]
        width = 120 if column is copy.added[-1] else 36 if is_long else min(30, max(12, len(column.name) + 2))
        sheet.column_dimensions[openpyxl.utils.get_column_letter(place)].width = width

    def cell(value: Any) -> Any:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        if len(value) > EXCEL_CHARACTERS:
            raise SaywhyError(f"A cell has over {EXCEL_CHARACTERS:,} characters, Excel's limit. Write CSV instead.")
        made = openpyxl.cell.WriteOnlyCell(sheet, openpyxl.cell.cell.ILLEGAL_CHARACTERS_RE.sub(" ", value))
        made.data_type = "s"  # or one that starts with = would be a formula
        return made

    def own(column: Column, text: str) -> Any:
        if column.name in texts:
            return cell(text)
        if not (share := _PERCENTAGE.fullmatch(text)):
            return cell(copy.layout.typed(column, text))
        made = openpyxl.cell.WriteOnlyCell(sheet, float(f"{text[:-1]}e-2"))
        made.number_format = f"0.{'0' * len(share[1])}%" if share[1] else "0%"
        return made

    def append(lines: Sequence[Line], added: Sequence[Sequence[Any]]) -> None:
        for line, cells in zip(lines, added, strict=True):
            sheet.append([*(own(*each) for each in copy.own_cells(line)), *map(cell, cells)])

    sheet.append([cell(name) for name in copy.names])
    try:
        yield append
    finally:
        book.save(path)  # which also closes the sheet's temporary file


@contextmanager
def _parquet(path: Path, copy: Copy) -> Iterator[Append]:
    arrow, parquet = (require(name, "parquet", "Writing a Parquet file") for name in ("pyarrow", "pyarrow.parquet"))
    types = {"integer": arrow.int64(), "number": arrow.float64(), "date": arrow.date32(), "flag": arrow.bool_()}

    def field(column: Column) -> Any:
        is_typed = column.holds in types and not column.has_other_text
        return arrow.field(column.name or "__index_level_0__", types[column.holds] if is_typed else arrow.string())

    def typed(column: Column, text: str) -> Any:
        if column.holds == "text" or column.has_other_text:
            return text or None
        return None if isinstance(value := copy.layout.typed(column, text), str) else value

    stored = _StoredRows(arrow, parquet.ParquetFile(copy.source)) if copy.source.suffix.lower() in PARQUET else None
    schema = stored.schema if stored else arrow.schema(map(field, copy.layout.columns))
    whole = arrow.schema([*schema, *map(field, copy.added)], schema.metadata)

    def append(lines: Sequence[Line], added: Sequence[Sequence[Any]]) -> None:
        if stored:
            own = stored.take([line.number - 1 for line in lines]).columns
        else:
            own = zip(*([typed(*each) for each in copy.own_cells(line)] for line in lines), strict=True)
        writer.write_table(arrow.Table.from_arrays([*own, *zip(*added, strict=True)], schema=whole))

    with parquet.ParquetWriter(path, whole) as writer:
        yield append


def _text_columns(source: Path) -> set[str]:
    """Parquet says which columns are text, whatever their cells look like."""
    if source.suffix.lower() not in PARQUET:
        return set()
    schema = require("pyarrow.parquet", "parquet", "Reading a Parquet file").read_schema(source)
    return {each.name for each in schema if "string" in str(each.type)}


class _StoredRows:
    """A Parquet file's rows with their own types, taken in order."""

    def __init__(self, arrow: Any, file: Any) -> None:
        self._arrow, self._batches, self.schema = arrow, file.iter_batches(), file.schema_arrow
        self._held, self._first = self.schema.empty_table(), 0

    def take(self, positions: list[int]) -> Any:
        while self._first + len(self._held) <= positions[-1]:
            self._held = self._arrow.concat_tables([self._held, self._arrow.table(next(self._batches))])
        found = self._held.take([each - self._first for each in positions])
        self._held, self._first = self._held.slice(positions[-1] + 1 - self._first), positions[-1] + 1
        return found
