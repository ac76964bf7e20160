"""Finds the table in a file: its header, and the rows below it."""

import os
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import Path

from ciu.errors import SaywhyError
from saywhy.tables import lines as formats
from saywhy.tables.cells import number_readings
from saywhy.tables.extra_rows import with_footer_refused, without_units
from saywhy.tables.lines import Line
from saywhy.tables.workbooks import IsHeader, excel_lines

MAX_COLUMNS = 5000
PARQUET = (".parquet", ".pq")
ROW_ID = ""
"""The name of a first column that has none, which holds the rows' ids."""

EXCEL = (".xlsx", ".xlsm")
_SAMPLE = 200


@dataclass(frozen=True)
class FileOptions:
    encoding: str | None = None
    """Of a text file that isn't Unicode."""
    sheet: str | None = None
    columns: Sequence[str] = ()
    """The names for a file that has no header."""
    ignored: Collection[str] = ()
    """Columns that nothing depends on, so that they may be repeated or hold anything."""


@dataclass(frozen=True)
class Sheet:
    path: Path
    names: list[str]
    rows: Iterator[Line]
    """Each has a trimmed cell for every name, or a problem."""
    delimiter: str | None

    def place(self, row: int, line: int) -> str:
        return f"{self.path}, row {row} (line {line})"


def open_sheet(
    source: str | os.PathLike[str], options: FileOptions, *, as_shown: bool = True, is_header: IsHeader | None = None
) -> Sheet:
    """In a workbook, `is_header` tells the sheet that is wanted."""
    path, columns = Path(source), options.columns
    suffix, delimiter = path.suffix.lower(), None
    if not path.is_file():
        raise SaywhyError(f"{path} is a folder, not a file." if path.is_dir() else f"There is no file {path}.")
    if suffix in (".xls", ".ods", ".numbers", ".zip", ".gz"):
        raise SaywhyError(f"{path}: {suffix} files can't be read. Save the table as CSV, .xlsx or Parquet.")
    if suffix in EXCEL:
        lines = excel_lines(path, options.sheet, is_header, as_shown=as_shown)
    elif suffix in PARQUET:
        lines = formats.parquet_lines(path)
    elif suffix in (".jsonl", ".ndjson", ".json"):
        lines = formats.json_lines(path, options.encoding)
    else:
        try:
            delimiter = formats.delimiter_of(path, options.encoding)
        except OSError as error:
            raise SaywhyError(f"Can't read {path}: {error.strerror}.") from None
        lines = formats.delimited_lines(path, delimiter, options.encoding)
    lines = _filled(lines, path)
    sample = list(islice(lines, _SAMPLE))
    if not sample:
        raise SaywhyError(f"{path} has no sheet with a header and rows." if suffix in EXCEL else f"{path} is empty.")
    start = 0 if sample[0].number == 0 or (sample[0].problem and len(sample) == 1) else _table_start(sample)
    header, below = sample[start], sample[start + 1 :]
    if header.problem:
        raise SaywhyError(f"{path}, line {header.number}: {header.problem}.")
    if max(len(header.cells), len(columns)) > MAX_COLUMNS:
        raise SaywhyError(f"{path} has {len(header.cells):,} columns, and the limit is {MAX_COLUMNS:,}.")
    is_data = header.number > 0 and _is_data(header, below)
    if columns:
        if len(columns) != _width(header.cells):
            raise SaywhyError(f"{path} has {_width(header.cells)} columns, but {len(columns)} names were given.")
        below = [header, *below] if is_data else below
    elif is_data:
        raise SaywhyError(
            f"{path} seems to have no header: line {header.number} holds values ({', '.join(header.cells[:4])}, ...). "
            "Add a first line that names the columns, or give `saywhy init` the names with --columns a,b,c."
        )
    below = without_units(below) if header.number > 0 and not is_data else below
    names = _names(list(columns) or header.cells, below, path, options.ignored)
    rows = chain(below, lines) if is_data else _without_headers(chain(below, lines), header, path)
    fitted = with_footer_refused(_fitted(rows, names, delimiter))
    return Sheet(path, [name for name in names if name is not None], fitted, delimiter)


def _without_headers(lines: Iterator[Line], header: Line, path: Path) -> Iterator[Line]:
    names = set(header.cells)
    for line in lines:
        if set(line.cells) != names:
            yield line
        elif line.cells != header.cells:
            raise SaywhyError(
                f"{path}, line {line.number}: a second table begins, with its columns in another order. "
                "Give each table a file of its own."
            )


def _filled(lines: Iterator[Line], path: Path) -> Iterator[Line]:
    try:
        for number, cells, problem in lines:
            cells = [cell.strip() for cell in cells]
            if problem or any(cells):
                yield Line(number, cells, problem)
    except SaywhyError:
        raise
    except Exception as error:  # each format's library has errors of its own for a damaged file
        raise SaywhyError(f"Can't read {path}: {error}.") from error


def _width(cells: list[str]) -> int:
    return max((place + 1 for place, cell in enumerate(cells) if cell), default=0)


def _table_start(sample: list[Line]) -> int:
    """Titles and notes above the header fill few of the columns, or are followed by a fuller line of names."""
    filled = [sum(map(bool, line.cells)) for line in sample]
    usual = Counter(count for count in filled if count > 1).most_common(1) or [(1, 0)]
    wide = [place for place, count in enumerate(filled) if count * 2 > usual[0][0]] or [0]
    for place, following in pairwise(wide):
        is_short = _width(sample[place].cells) < _width(sample[following].cells)
        if not is_short or any(map(number_readings, sample[following].cells)):
            return place
    return wide[-1]


def _is_data(header: Line, below: list[Line]) -> bool:
    """Whether most cells are numbers, or come again in their own column, as no name would."""
    cells = {place: cell for place, cell in enumerate(header.cells) if cell}
    numbers = [cell for cell in cells.values() if number_readings(cell)]
    if len(numbers) > 1 and numbers[0].isdecimal():
        counting = [str(int(numbers[0]) + step) for step in range(len(numbers))]
        if numbers == counting and (len(numbers) > 3 or len(numbers) < len(cells)):
            return False
    others = [line.cells for line in below if sorted(line.cells) != sorted(header.cells)]
    values = [
        cell in numbers or any(row[place : place + 1] == [cell] for row in others) for place, cell in cells.items()
    ]
    return sum(values) * 2 > len(values)


def _names(cells: list[str], below: list[Line], path: Path, ignored: Collection[str]) -> list[str | None]:
    """A name for each position; None for an empty margin, or an ignored column that comes again."""
    names: list[str | None] = [" ".join(cell.splitlines()) or None for cell in cells[: _width(cells)]]
    if len(below) > 1 and all(_width(line.cells) == len(names) + 1 for line in below):
        names.insert(0, None)  # R leaves the row names' column out of the header
    used = [place for place, name in enumerate(names) if name or any(any(r.cells[place : place + 1]) for r in below)]
    for place in used:
        if place == used[0] and names[place] in (None, "Unnamed: 0"):
            names[place] = ROW_ID
        elif names[place] is None:
            raise SaywhyError(f"{path}: column {place + 1} has values but no name. Name it in the header.")
    for name, count in Counter(names).items():
        if name and count > 1 and name.casefold() not in {each.strip().casefold() for each in ignored}:
            raise SaywhyError(
                f"{path} has {count} columns called {name!r}. Rename or remove all but one, or ignore it."
            )
    firsts = {name: place for place, name in reversed(list(enumerate(names)))}
    return [name if firsts[name] == place else None for place, name in enumerate(names)]


def _fitted(lines: Iterator[Line], names: list[str | None], delimiter: str | None) -> Iterator[Line]:
    kept = [place for place, name in enumerate(names) if name is not None]
    for number, cells, problem in lines:
        if problem is None and len(cells) != len(names):
            if _width(cells) > len(names):
                problem = f"it has {_width(cells)} cells, but the header names {len(names)}"
                problem += f"; a value with {delimiter!r} in it needs quotation marks" if delimiter else ""
            elif len(cells) < len(names) and delimiter:
                problem = f"it has only {len(cells)} of the header's {len(names)} cells"
        if problem is None and any("\ufffd" in cell for cell in cells):
            problem = "it has a damaged character; save the file as CSV UTF-8"
        cells += [""] * (len(names) - len(cells))
        yield Line(number, [cells[place] for place in kept], problem)
