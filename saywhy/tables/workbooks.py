"""Reads one sheet of an Excel workbook as lines of text cells."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse

from ciu.errors import SaywhyError, nearest
from ciu.extras import require
from nlg.lexicon.language import listed
from saywhy.tables.lines import Line, as_text

# The rows that are looked at to tell a table from a cover sheet.
_SAMPLE = 100
_LITERALS = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')

logger = logging.getLogger(__name__)

IsHeader = Callable[[list[str]], bool]


def excel_lines(path: Path, name: str | None, is_header: IsHeader | None, *, as_shown: bool) -> Iterator[Line]:
    """`as_shown` gives 13.2% and 02139 where a cell shows those. Otherwise they are as stored: 0.132 and 2139."""
    openpyxl = require("openpyxl", "excel", "Reading an Excel file")
    # One reading gives the values that were last worked out, and the other shows which cells are formulas.
    book, as_typed = (openpyxl.load_workbook(path, read_only=True, data_only=each) for each in (True, False))
    with closing(book), closing(as_typed):
        for sheet in (*book.worksheets, *as_typed.worksheets):
            sheet.reset_dimensions()  # some programs record a wrong size, which would cut the table short
        if (sheet := _chosen(book, path, name, is_header)) is None:
            return
        merged, above = _merged_downward(sheet, openpyxl), list[str]()
        for number, (row, typed) in enumerate(zip(sheet.rows, as_typed[sheet.title].rows, strict=True), 1):
            cells = [_shown(cell) if as_shown else as_text(cell.value) for cell in row]
            for column in (each for each in merged.get(number, ()) if each < len(above)):
                cells += [""] * (column + 1 - len(cells))
                cells[column] = above[column]
            yield Line(number, list(above := cells), _unworked_formula(row, typed))


def _chosen(book: Any, path: Path, name: str | None, is_header: IsHeader | None) -> Any:
    if name is not None:
        if name not in book.sheetnames:
            raise SaywhyError(f"{path} has no sheet called {name!r}. {nearest(name, book.sheetnames)}")
        return book[name]
    visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    tops = {
        s.title: [list(map(as_text, row)) for row in islice(s.iter_rows(values_only=True), _SAMPLE)] for s in visible
    }
    tables = {title: rows for title, rows in tops.items() if sum(sum(map(bool, row)) > 1 for row in rows) > 1}
    fitting = [title for title, rows in tables.items() if is_header and any(map(is_header, rows))]
    if len(fitting) > 1:
        raise SaywhyError(
            f"{path} has cases on the sheets {_quoted(fitting)}. Name one with --sheet, and run each in turn."
        )
    sizes = {title: sum(sum(map(bool, row)) for row in rows) for title, rows in tables.items()}
    # A cover sheet is far smaller than the table.
    title = next(iter(fitting or [each for each, size in sizes.items() if size * 5 >= max(sizes.values())]), None)
    widths = {title: max(sum(map(bool, row)) for row in rows) for title, rows in tables.items()}
    if others := [each for each in tables if each != title and (not fitting or widths[each] >= widths[fitting[0]] - 1)]:
        logger.warning("%s: read the sheet “%s”, and not %s. --sheet names another.", path, title, _quoted(others))
    return title and book[title]


def _quoted(titles: list[str]) -> str:
    return listed([f"“{title}”" for title in titles])


def _shown(cell: Any) -> str:
    if isinstance(cell.value, bool) or not isinstance(cell.value, int | float):
        return as_text(cell.value)
    pattern = _LITERALS.sub("", cell.number_format.partition(";")[0])
    if "%" in pattern:
        return f"{Decimal(f'{cell.value:.15g}').scaleb(2):f}%"
    if "%" in cell.number_format.partition(";")[0]:  # in quotes, it is shown after the number as that stands
        return f"{as_text(cell.value)}%"
    is_padded = re.fullmatch("00+", pattern) and cell.value % 1 == 0 and cell.value >= 0
    return f"{cell.value:.0f}".zfill(len(pattern)) if is_padded else as_text(cell.value)


def _merged_downward(sheet: Any, openpyxl: Any) -> dict[int, list[int]]:
    """For each row, the columns in which it shares a cell with the row above. A streamed sheet doesn't list them."""
    merged: dict[int, list[int]] = {}
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            if element.tag.endswith("}mergeCell"):
                left, top, right, bottom = openpyxl.utils.range_boundaries(element.get("ref"))
                for row in range(top + 1, bottom + 1) if left == right else ():
                    merged.setdefault(row, []).append(left - 1)
            element.clear()
    return merged


def _unworked_formula(row: Sequence[Any], typed: Sequence[Any]) -> str | None:
    """A file that a program wrote may hold formulas with no values. A formula that gave "" has the type "str"."""
    for cell, source in zip(row, typed, strict=True):
        if source.data_type == "f" and cell.value is None and cell.data_type == "n":
            return f"{source.coordinate} holds a formula with no value; open the file in a spreadsheet and save it"
    return None
