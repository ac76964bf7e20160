"""The record: one line of JSON for each input row."""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from ciu.errors import SaywhyError

VERSION = 1
RECORD, RUN, INDEX, RELEASES = "record.jsonl", "run.json", "index.csv", "releases.jsonl"
RELEASED = "released"
STATUSES = ("written", "held", "refused")

Entry = dict[str, Any]

_LETTER_FILE = re.compile(r"[0-9]{6,}\.(?:txt|md|html|docx|pdf)")


def sealed(entry: Entry) -> Entry:
    return entry | {"digest": _digest(entry)}


def is_intact(entry: Entry) -> bool:
    return entry.get("digest") == _digest(entry)


def as_line(entry: Entry) -> bytes:
    # Left as they are, these would end the line for many readers of JSON Lines.
    text = json.dumps(entry, ensure_ascii=False, allow_nan=False)
    for separator in "\x85\u2028\u2029":
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return f"{text}\n".encode(errors="backslashreplace")


def plain_json(value: Any) -> Any:
    """A date becomes text in ISO form, and an interval or a period the text that pandas shows."""
    if isinstance(value, pd.Interval | pd.Period):
        return str(value)
    return value.isoformat() if hasattr(value, "isoformat") else value


def letter_name(row: int, status: str, format: str) -> str:
    """Made of nothing that came from the data."""
    return f"{status}/{row:06d}.{format}"


def read_entries(path: Path) -> Iterator[tuple[int, Entry | None]]:
    """Each line's length in bytes and its entry, or None for one that is damaged or unfinished."""
    with path.open("rb") as file:
        for line in file:
            yield len(line), _entry(line, path)


def read_run(folder: Path) -> dict[str, Any] | None:
    """What was asked of the run that wrote a folder; None if that is missing or damaged."""
    try:
        run = json.loads((folder / RUN).read_bytes())
    except (OSError, ValueError):
        return None
    if not isinstance(run, dict):
        return None
    _check_version(run, folder / RUN)
    return run


def letter_files(folder: Path, statuses: Sequence[str] = ("written", "held")) -> Iterator[Path]:
    for place in (folder / status for status in statuses):
        if place.is_dir():
            with os.scandir(place) as files:
                yield from (place / file.name for file in files if _LETTER_FILE.fullmatch(file.name))


def _check_version(content: Mapping[str, Any], path: Path) -> None:
    version = content.get("version")
    if isinstance(version, int) and version > VERSION:
        raise SaywhyError(
            f"{path} is in format version {version}, and this saywhy reads up to {VERSION}. Upgrade saywhy to use it."
        )


def _digest(entry: Entry) -> str:
    content = {key: value for key, value in entry.items() if key != "digest"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _entry(line: bytes, path: Path) -> Entry | None:
    try:
        entry = json.loads(line)
    except ValueError:
        return None
    if not isinstance(entry, dict) or not line.endswith(b"\n"):
        return None
    _check_version(entry, path)
    statuses = (RELEASED,) if path.name == RELEASES else STATUSES
    return entry if isinstance(entry.get("row"), int) and entry.get("status") in statuses else None
