"""What each column of a file holds, so that a copy in a typed format can keep numbers as numbers and text as text."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any, Literal

from saywhy.tables import cells
from saywhy.tables.sheet import Sheet

Holds = Literal["text", "integer", "number", "date", "flag"]

# A leading zero or plus belongs to a code or a telephone number, and a spreadsheet keeps only 15 digits.
_CODE = re.compile(r"0[0-9]+|\+.*|[0-9]{16,}|[0-9]+[Ee][0-9]+")
_FIGURES = re.compile(r"-?[0-9.,]+(?:[Ee][+-][0-9]+)?%?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Column:
    name: str
    holds: Holds
    has_other_text: bool = False
    """Whether some of its cells are not what most are."""


@dataclass(frozen=True)
class Layout:
    columns: list[Column]
    rows: int
    delimiter: str | None
    mark: str | None
    """The decimal mark, where the file shows it."""

    def typed(self, column: Column, text: str) -> Any:
        """None for a gap, and the text itself for a cell that isn't what its column holds."""
        if column.holds == "text" or not text:
            return text or None
        form = _form(text)[0]
        if form == "gap":
            return None
        if form == "date" == column.holds:
            return date.fromisoformat(text)
        if form == "flag" == column.holds:
            return cells.BOOLEANS[text.lower()]
        if {form, column.holds} <= {"integer", "number"}:
            return cells.number_readings(text).get(self.mark or cells.POINT, text)
        return text


def layout_of(sheet: Sheet) -> Layout:
    """Reads the sheet to its end."""
    forms, marks, count = [Counter[str]() for _ in sheet.names], set[tuple[str, ...]](), 0
    for line in sheet.rows:
        count += 1
        for found, text in zip(forms, () if line.problem else line.cells, strict=False):
            form, readings = _form(text)
            found[form] += 1
            marks.add(readings)
    mark = cells.convention(marks)
    is_unclear = mark is None and sheet.delimiter == ";"
    columns = [_column(name, found, is_unclear) for name, found in zip(sheet.names, forms, strict=True)]
    return Layout(columns, count, sheet.delimiter, mark)


def _column(name: str, forms: Counter[str], is_mark_unclear: bool) -> Column:
    del forms["gap"]
    if forms["number"]:
        forms["number"] += forms.pop("integer", 0)
    most = next((form for form, _ in forms.most_common(1)), "text")
    if forms["code"] or most == "text" or (most == "number" and is_mark_unclear):
        return Column(name, "text")
    return Column(name, most, len(forms) > 1)  # type: ignore[arg-type]


@lru_cache(maxsize=50_000)
def _form(text: str) -> tuple[str, tuple[str, ...]]:
    """Also gives the decimal marks with which it is a number."""
    if cells.is_missing(text):
        return "gap", ()
    if _CODE.fullmatch(text):
        return "code", ()
    if _FIGURES.fullmatch(text) and (readings := cells.number_readings(text)):
        is_whole = all(isinstance(each, int) for each in readings.values())
        return "text" if text.endswith("%") else "integer" if is_whole else "number", tuple(readings)
    if _DATE.fullmatch(text) and cells.date_readings(text):
        return "date", ()
    return "flag" if text.lower() in cells.BOOLEANS else "text", ()
