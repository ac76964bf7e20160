"""The folder that a run writes, kept in a state that another run can pick up after a kill at any moment.

A letter's file is put in place whole, and only then does its line go into the record. Lines are in row order,
so the record's length says where to go on.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import filelock

from ciu.errors import SaywhyError
from nlg.lexicon.language import listed
from saywhy.letters.fingerprints import changed_prints, file_digest
from saywhy.letters.issued import Issue
from saywhy.letters.record import (
    INDEX,
    RECORD,
    RELEASED,
    RELEASES,
    RUN,
    STATUSES,
    is_intact,
    letter_files,
    read_entries,
    read_run,
)

# What two runs must share to be the same run.
_IDENTITY = {
    "encoding": "encoding",
    "sheet": "sheet",
    "cases": "cases file",
    "audience": "audience",
    "language": "language",
    "format": "format",
    "advice": "advice setting",
    "links": "links setting",
    "date": "date",
}


class RowOutput(NamedTuple):
    line: bytes
    file: str | None = None
    content: bytes = b""
    issue: Issue | None = None
    """For a letter that carries a link."""


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.run: dict[str, Any] = {}

    @classmethod
    @contextmanager
    def locked(cls, path: Path) -> Iterator["Folder"]:
        try:
            path.mkdir(parents=True, exist_ok=True)
            with filelock.FileLock(path / ".lock", timeout=0):
                yield cls(path)
        except filelock.Timeout:
            raise SaywhyError(f"Another run is writing to {path}. Wait for it, or choose another --out.") from None
        except FileExistsError as error:
            raise SaywhyError(f"{error.filename} is a file, and a folder is needed there.") from None
        except OSError as error:
            raise SaywhyError(f"Can't write {error.filename or path}: {error.strerror or error}.") from None

    def begin(self, run: dict[str, Any], *, force: bool, any_date: bool) -> int:
        """Start the run, or take up an earlier start of the same one. Gives the number of rows already done."""
        earlier = read_run(self.path)
        if force:
            letters = letter_files(self.path, (*STATUSES, RELEASED))
            for path in (*(self.path / name for name in (RECORD, INDEX, RELEASES)), *letters):
                path.unlink(missing_ok=True)
        elif earlier is not None:
            if other := _differences(earlier, run | ({"date": earlier.get("date")} if any_date else {})):
                raise self._occupied(f"the output of a run with another {listed(other)}")
            self.run = earlier
            return self._rows_done()
        elif any((self.path / name).exists() for name in (RECORD, RUN, INDEX)) or any(letter_files(self.path)):
            raise self._occupied("files that this run would overwrite")
        self.note(**run)
        return 0

    def add(self, outputs: Iterable[RowOutput], to: str = RECORD) -> None:
        lines = []
        for line, file, content, _ in outputs:
            if file:
                with self.replacing(file) as draft:
                    draft.write_bytes(content)
            lines.append(line)
        with (self.path / to).open("ab") as record:
            record.writelines(lines)

    def note(self, **facts: Any) -> None:
        self.run |= facts
        with self.replacing(RUN) as draft:
            draft.write_text(json.dumps(self.run, indent=2) + "\n", encoding="utf-8")

    @contextmanager
    def replacing(self, name: str) -> Iterator[Path]:
        draft, target = self.path / ".partial", self.path / name
        yield draft
        target.parent.mkdir(exist_ok=True)
        draft.replace(target)

    def _rows_done(self) -> int:
        """Cuts the record back to its last sound line."""
        record = self.path / RECORD
        record.touch()
        is_finished = "digest" in self.run
        # The letters of a finished run may have been posted or edited since, and are not written again.
        if is_finished and sum(entry is not None for _, entry in read_entries(record)) >= self.run.get("rows", 0):
            return int(self.run["rows"])
        rows = size = 0
        for length, entry in read_entries(record):
            if entry is None or entry["row"] != rows or not is_intact(entry) or not self._has_file(entry):
                break
            rows, size = rows + 1, size + length
        with record.open("r+b") as file:
            file.truncate(size)
        return rows

    def _has_file(self, entry: dict[str, Any]) -> bool:
        if not entry.get("file"):
            return True
        path = self.path / entry["file"]
        return path.is_file() and file_digest(path) == entry["file_digest"]

    def _occupied(self, what: str) -> SaywhyError:
        return SaywhyError(f"{self.path} holds {what}. Choose another --out, or pass --force to replace what is there.")


def _differences(earlier: dict[str, Any], run: dict[str, Any]) -> list[str]:
    names = {"data": "set of reference data", "templates": "set of templates"}
    changed = [names.get(key, key) for key in changed_prints(earlier.get("fingerprints") or {}, run["fingerprints"])]
    if earlier.get("links_to") and run.get("links_to") not in (None, earlier["links_to"]):
        changed.append("address or store for its links")
    return changed + [name for key, name in _IDENTITY.items() if earlier.get(key) != run.get(key)]
