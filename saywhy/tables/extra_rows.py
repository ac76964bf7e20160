"""The rows that a spreadsheet's author adds around the cases: units under the header, and totals at the foot."""

import re
from collections.abc import Iterator

from saywhy.tables.cells import number_readings
from saywhy.tables.lines import Line

_UNIT = re.compile(r"[-–—%$€£]|\(\D+\)|\[\D+\]|[kcm]?[gm]|years|months|days|USD|EUR|GBP")
_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum):?", re.IGNORECASE)


def without_units(rows: list[Line]) -> list[Line]:
    """Units that aren't known here stay, and are then reported as words in a column of numbers."""
    if len(rows) < 2:
        return rows
    under = [below for cell, below in zip(rows[0].cells, rows[1].cells, strict=False) if cell]
    is_units = all(map(_UNIT.fullmatch, filter(None, rows[0].cells))) and any(map(number_readings, under))
    return rows[1:] if is_units else rows


def with_totals_refused(rows: Iterator[Line]) -> Iterator[Line]:
    """A case could be called "Total", so the row is refused aloud, not dropped."""
    if (last := next(rows, None)) is None:
        return
    is_category = False
    for row in rows:
        is_category = is_category or bool(_TOTAL.fullmatch(_first(last)))
        yield last
        last = row
    if not is_category and not last.problem and _is_totals(last):
        last = last._replace(problem=f"it starts with {_first(last)!r}, so it seems to sum up the others; remove it")
    yield last


def _first(row: Line) -> str:
    return next(filter(None, row.cells), "")


def _is_totals(row: Line) -> bool:
    figures = list(filter(None, row.cells))[1:]
    return bool(_TOTAL.fullmatch(_first(row)) and figures) and all(map(number_readings, figures))
