"""The rows that a spreadsheet's author adds around the cases: units under the header, sums and notes at the foot."""

import re
from collections import deque
from collections.abc import Iterator

import numpy as np

from saywhy.tables.cells import number_readings
from saywhy.tables.lines import Line

FOOTER_ROWS = 6
SUMS_UP = "its figures are the sums or the means of the rows above; remove it"
_UNIT = re.compile(r"[-–—%$€£]|[$€£](?:'?000s?|[km])|\(\D+\)|\[\D+\]|[kcm]?[gm]|years|months|days|USD|EUR|GBP")
_SUBTOTAL = re.compile(r".+ (?:Total|Average)|(?i:sub-?total\b.*)")
_SUMMARY = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|average|avg|mean|median|count|min(?:imum)?|max(?:imum)?)(?: \(.*\))?[:.]?", re.I
)


def without_units(rows: list[Line]) -> list[Line]:
    """Units that aren't known here stay, and are then reported as words in a column of numbers."""
    if len(rows) < 2:
        return rows
    under = [below for cell, below in zip(rows[0].cells, rows[1].cells, strict=False) if cell]
    is_units = all(map(_UNIT.fullmatch, filter(None, rows[0].cells))) and any(map(number_readings, under))
    return rows[1:] if is_units else rows


def with_footer_refused(rows: Iterator[Line]) -> Iterator[Line]:
    """A case could be called "Total", so such a row is refused aloud, not dropped."""
    last, categories = deque[Line](), set[str]()
    for row in rows:
        last.append(_subtotal_refused(row))
        if len(last) > FOOTER_ROWS:
            categories |= {_first(last[0])} if _SUMMARY.fullmatch(_first(last[0])) else set()
            yield last.popleft()
    footer: list[Line] = []
    while last and (problem := _as_footer(last[-1], categories | {_first(each) for each in list(last)[:-1]})):
        footer.append(last.pop()._replace(problem=problem))
    yield from (*last, *reversed(footer))


def _subtotal_refused(row: Line) -> Line:
    label = _first(row)
    is_subtotal = len(label) < 80 and _SUBTOTAL.fullmatch(label) and not all(row.cells) and not row.problem
    return (
        row._replace(problem=f"it starts with {label!r}, so it seems to sum up others; remove it")
        if is_subtotal
        else row
    )


def _first(row: Line) -> str:
    return next(filter(None, row.cells), "")


def _as_footer(row: Line, categories: set[str]) -> str | None:
    label, *figures = list(filter(None, row.cells)) or [""]
    if _SUMMARY.fullmatch(label) and figures and label not in categories and all(map(number_readings, figures)):
        return f"it starts with {label!r}, so it seems to sum up the others; remove it"
    if not figures and len(row.cells) > 2 and re.search(r"\w: |\w \w+ \w", label):
        return f"it holds only {label[:40]!r}, so it seems to be a note; remove it"
    return row.problem


class RunningTotals:
    """Tells a row that has no label, but whose figures are the sums or the means of those above it."""

    def __init__(self, columns: int) -> None:
        self._sums, self._counts, self._highest = np.zeros(columns), np.zeros(columns), np.full(columns, -np.inf)
        self._rows, self._fewest_cells = 0, 2**31

    def add(self, figures: np.ndarray, filled_cells: np.ndarray) -> None:
        """By row and column, with the number of cells in each row that aren't empty."""
        self._sums += np.nansum(figures, axis=0)
        self._counts += np.isfinite(figures).sum(axis=0)
        self._highest = np.fmax(self._highest, np.fmax.reduce(figures, initial=-np.inf))
        self._rows, self._fewest_cells = self._rows + len(figures), filled_cells.min(initial=self._fewest_cells)

    def are_given_by(self, figures: np.ndarray, filled_cells: int) -> bool:
        """A case may match by chance, so it takes several sums, or gaps that no other row has."""
        given = np.isfinite(figures) & (self._counts > 0)
        has_gaps = filled_cells < self._fewest_cells and self._rows >= 2
        own, sums, highest = figures[given], self._sums[given], self._highest[given]
        is_sum = (np.abs(own - sums) <= 1e-6 * np.abs(sums)) & (own > highest)
        if not has_gaps and (self._rows < 4 or is_sum.sum() < 2):
            return False
        is_mean = np.isclose(
            own, sums / self._counts[given], rtol=1e-4, atol=np.where(own % 1, 0.051, 0.5 * (own > 100))
        )
        return bool((is_sum | (is_mean & (own != highest))).any() and (is_sum | is_mean | (own == sums)).all())
