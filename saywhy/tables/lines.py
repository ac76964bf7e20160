"""Splits each kind of file into lines of text cells, one line at a time."""

import csv
import json
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from ciu.errors import SaywhyError
from ciu.extras import require
from saywhy.text_files import open_text

DELIMITERS = "\t;|,"
MAX_LINE = 1_000_000


class Line(NamedTuple):
    number: int
    """As an editor or a spreadsheet counts it, from 1."""
    cells: list[str]
    problem: str | None = None


def delimiter_of(path: Path, encoding: str | None) -> str:
    """The character that splits the first lines most evenly."""
    with open_text(path, encoding) as file:
        sample = list(islice(filter(str.strip, _text_lines(file, path)), 200))
    if sample and (named := sample[0].strip(' "\r\n').lower()).startswith("sep=") and len(named) == 5:
        return named[-1]

    def evenness(delimiter: str) -> int:
        widths = Counter(len(line.cells) for line in _split(sample, delimiter) if len(line.cells) > 1)
        return max(widths.values(), default=0)

    best = max(DELIMITERS, key=evenness)
    return best if evenness(best) * 3 >= len(sample) else ","


def delimited_lines(path: Path, delimiter: str, encoding: str | None) -> Iterator[Line]:
    with open_text(path, encoding) as file:
        yield from _split(_text_lines(file, path), delimiter)


def parquet_lines(path: Path) -> Iterator[Line]:
    with require("pyarrow.parquet", "parquet", "Reading a Parquet file").ParquetFile(path) as file:
        yield Line(0, ["" if name == "__index_level_0__" else name for name in file.schema_arrow.names])
        rows = (row for batch in file.iter_batches(1000) for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            yield Line(number, [as_text(value) for value in row.values()])


def json_lines(path: Path, encoding: str | None) -> Iterator[Line]:
    """The header comes from a first pass, as any object may leave a key out."""
    names = list({key: None for _, found in _json_objects(path, encoding) for key in found or ()})
    yield Line(0, names)
    for number, found in _json_objects(path, encoding):
        if found is None:
            yield Line(number, [], "it is not a JSON object; JSON Lines has one {...} on each line")
        else:
            yield Line(number, [as_text(found.get(name)) for name in names])


def _json_objects(path: Path, encoding: str | None) -> Iterator[tuple[int, dict[str, Any] | None]]:
    with open_text(path, encoding) as file:
        for number, text in enumerate(_text_lines(file, path), 1):
            if text.strip():
                try:
                    found = json.loads(text)
                except (ValueError, RecursionError):
                    found = None
                yield number, found if isinstance(found, dict) else None


def _text_lines(file: TextIO, path: Path) -> Iterator[str]:
    for text in iter(lambda: file.readline(MAX_LINE), ""):
        if len(text) == MAX_LINE:
            raise SaywhyError(f"{path} has a line of over {MAX_LINE:,} characters, which is the limit.")
        yield text.replace("\x1a", "")  # the end-of-file mark of some Windows programs


def _split(texts: Iterable[str], delimiter: str) -> Iterator[Line]:
    """A quotation mark that is never closed spoils its own line only: the lines after it are read again."""
    source, again, taken, number = iter(texts), deque[str](), list[str](), 1

    def feed() -> Iterator[str]:
        while text := (again.popleft() if again else next(source, "")):
            taken.append(text)
            yield text

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
                yield Line(number, cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            if len(taken[0]) > csv.field_size_limit():
                yield Line(number, [], f"a cell is longer than {csv.field_size_limit():,} characters")
            elif taken[0].count('"') % 2:
                yield Line(number, [], "a quotation mark is never closed")
            else:
                yield Line(number, next(csv.reader(taken[:1], delimiter=delimiter, skipinitialspace=True)))
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            number += 1


def as_text(value: Any) -> str:
    if isinstance(value, datetime) and value.time() == time() and value.tzinfo is None:
        return value.date().isoformat()
    return "" if value is None else str(value)
