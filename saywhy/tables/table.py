"""Reads a whole table into a DataFrame, giving each column its type."""

import os
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ciu.errors import SaywhyError
from ciu.extras import require
from nlg.lexicon.labels import words_of
from saywhy.tables import cells
from saywhy.tables.extra_rows import SUMS_UP, RunningTotals
from saywhy.tables.sheet import MAX_COLUMNS, PARQUET, ROW_ID, FileOptions, Sheet, open_sheet

MAX_BYTES = 200_000_000
MAX_CELLS = 20_000_000
# With no more different numbers than this, numbers and words together are categories: 2, 3, 4, "5 or more".
FEW_NUMBERS = 8
# A column of numbers or dates with up to this share of other text has mistakes in it.
STRAY_SHARE = 0.05

_DATE_NAME = re.compile(r"\b(?:date|dob)\b", re.IGNORECASE)
_PADDED_CODE = re.compile(r"0[0-9]+|[0-9]{19,}")


def read_table(
    path: str | os.PathLike[str], options: FileOptions | None = None, *, for_a_model: bool = False
) -> pd.DataFrame:
    """An unnamed first column becomes the index.

    A model was trained on the file as pandas reads it. So `for_a_model` leaves a workbook's cells as they are stored,
    and words such as `NA` as text, for the model to say whether it knows them.
    """
    path, options = Path(path), options or FileOptions()
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise SaywhyError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB. A sample of its rows will do as well.")
    sheet = open_sheet(path, options, as_shown=not for_a_model)
    if path.suffix.lower() in PARQUET:
        return _parquet(path)
    rows, lines = [], []
    for row, line in enumerate(sheet.rows):
        if line.problem:
            raise SaywhyError(f"{sheet.place(row, line.number)}: {line.problem}.")
        _check_size(path, row + 1, len(sheet.names))
        rows.append(line.cells)
        lines.append(line.number)
    if not rows:
        raise SaywhyError(f"{path} has a header but no rows.")
    texts = np.array(rows, dtype=object)
    found = [_Column(sheet, name, texts[:, place], lines, for_a_model) for place, name in enumerate(sheet.names)]
    mark = cells.convention(each for column in found if column.is_numeric for each in column.numbers.values())
    frame = pd.DataFrame({each.name: each.typed(mark, each.name in (ROW_ID, *options.ignored)) for each in found})
    if _ends_in_totals(frame, texts):
        raise SaywhyError(f"{sheet.place(len(rows) - 1, lines[-1])}: {SUMS_UP}.")
    return frame.set_index(ROW_ID).rename_axis(None) if ROW_ID in frame else frame


def _ends_in_totals(frame: pd.DataFrame, texts: np.ndarray) -> bool:
    figures, filled = frame.select_dtypes("number").to_numpy(dtype=float), (texts != "").sum(axis=1)
    totals = RunningTotals(figures.shape[1])
    totals.add(figures[:-1], filled[:-1])
    return totals.are_given_by(figures[-1], filled[-1])


def _parquet(path: Path) -> pd.DataFrame:
    size = require("pyarrow.parquet", "parquet", "Reading a Parquet file").read_metadata(path)
    _check_size(path, size.num_rows, size.num_columns)
    if not size.num_rows:
        raise SaywhyError(f"{path} has a header but no rows.")
    return pd.read_parquet(path).rename(columns=str)


def _check_size(path: Path, rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS or columns > MAX_COLUMNS:
        raise SaywhyError(f"{path} is over the limit of {MAX_CELLS:,} cells. A sample of its rows will do as well.")


class _Column:
    """Each different text in a column is read once."""

    def __init__(self, sheet: Sheet, name: str, texts: np.ndarray, lines: list[int], for_a_model: bool) -> None:
        self.for_a_model = for_a_model
        self.sheet, self.name, self.texts, self.lines = sheet, name, texts, lines
        self.positions, self.distinct = pd.factorize(texts)
        counts = zip(self.distinct, np.bincount(self.positions).tolist(), strict=True)
        self.counts = {text: count for text, count in counts if not cells.is_missing(text)}
        self.numbers = {text: found for text in self.counts if (found := cells.number_readings(text))}
        self.is_numeric = self._is_made_of(self.numbers) and not any(map(_PADDED_CODE.fullmatch, self.numbers))

    def typed(self, file_mark: str | None, forgiving: bool) -> pd.Series:
        """`forgiving` keeps a column as text where reading it would be an error."""
        try:
            values = self._values(file_mark)
        except SaywhyError:
            if not forgiving:
                raise
            values = {text: text for text in self.counts}
        choices = pd.Series([values.get(text, np.nan) for text in self.distinct])
        return choices.take(self.positions).reset_index(drop=True)

    def _values(self, file_mark: str | None) -> dict[str, Any]:
        if error := next(filter(cells.is_error, self.counts), None):
            raise self._error(error, f"{error} is a spreadsheet's error. Correct it, or empty the cell")
        is_dated = not self.for_a_model and _DATE_NAME.search(" ".join(words_of(self.name)))
        if is_dated and all(serials := [cells.serial_date(text) for text in self.counts]):
            return dict(zip(self.counts, serials, strict=True))
        if self.is_numeric:
            mark = cells.convention(self.numbers.values()) or file_mark
            return self._chosen(self.numbers, mark, "a number")
        if all(text.lower() in cells.BOOLEANS for text in self.counts):
            return {text: cells.BOOLEANS[text.lower()] for text in self.counts}
        dates = {text: found for text in self.counts if (found := cells.date_readings(text))}
        if self._is_made_of(dates):
            chosen = self._chosen(dates, cells.convention(dates.values()), "a date")
            return {text: date.replace(tzinfo=None) for text, date in chosen.items()}
        # Among EU and APAC, NA is a region.
        are_codes = all(re.fullmatch("[A-Z]{2,5}", text) for text in self.counts) and {*self.counts} != {"YES", "NO"}
        words = [text for text in self.distinct if text and (self.for_a_model or (are_codes and text == "NA"))]
        return {text: text for text in (*self.counts, *words)}

    def _is_made_of(self, readings: dict[str, Any]) -> bool:
        words = [text for text in self.counts if text not in readings]
        if len(readings) <= FEW_NUMBERS:
            return bool(readings) and all(text in cells.NO_NUMBER and not text.isalpha() for text in words)
        strays = sum(self.counts[text] for text in words if text.lower() not in cells.NO_NUMBER)
        return strays <= max(1, STRAY_SHARE * sum(self.counts.values()))

    def _chosen(self, readings: dict[str, Any], convention: str | None, wanted: str) -> dict[str, Any]:
        values = {}
        for text in self.counts:
            found = readings.get(text)
            if found is None:
                if text.lower() not in cells.NO_NUMBER:
                    raise self._error(text, f"{text!r} is not {wanted}, as the column's other values are. Correct it")
            elif len(set(found.values())) == 1:
                values[text] = next(iter(found.values()))
            elif (choice := convention or cells.usual_mark(self.sheet.delimiter, text)) in found:
                values[text] = found[choice]
            else:
                raise self._error(text, cells.ambiguity(text, found))
        return values

    def _error(self, text: str, cause: str) -> SaywhyError:
        row = int(np.argmax(self.texts == text))
        return SaywhyError(f"{self.sheet.place(row, self.lines[row])}, column {self.name!r}: {cause}.")
