"""Releases held letters after a person's review. The record stays as it is, and each release is recorded beside it."""

import datetime
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from ciu.errors import SaywhyError, nearest
from ciu.facts.case import CaseStudy
from nlg.lexicon.language import listed
from saywhy.letters import record
from saywhy.letters.fingerprints import changed_prints, digest, file_digest, fingerprints_of
from saywhy.letters.record import RECORD, RELEASED, RELEASES, Entry, is_intact, read_entries
from saywhy.letters.runs.folder import Folder, RowOutput
from saywhy.letters.writing.addressing import as_date
from saywhy.letters.writing.writer import Writer
from saywhy.loading.project import Project


@dataclass(frozen=True)
class Review:
    by: str
    note: str
    rows: Collection[int] = ()
    causes: Collection[str] = ()
    """Every letter is released that is held for none but these."""


def release(project: Project, path: Path, review: Review) -> list[Entry]:
    """Nothing is released unless all that was asked for can be."""
    if not (review.by.strip() and review.note.strip()):
        raise SaywhyError("A release needs the reviewer's name in --by, and their finding in --note.")
    if not (review.rows or review.causes):
        raise SaywhyError("Name the rows to release, or a cause with --cause.")
    if not (path / RECORD).is_file() or "digest" not in (run := record.read_run(path) or {}):
        raise SaywhyError(f"{path} holds no finished run. Give the folder that `saywhy justify` wrote.")
    if run["audience"] not in project.audiences:
        raise SaywhyError(f"These letters are for the audience {run['audience']!r}, which the profile no longer has.")
    writer = Writer(project, run["audience"], advice=run["advice"], language=run.get("language"))
    if changed := changed_prints(run["fingerprints"], fingerprints_of(project, writer.audience)):
        raise SaywhyError(f"The {listed(changed)} changed after these letters were written. Write them again.")
    with Folder.locked(path) as folder:
        letters = [_released(writer, entry, review) for entry in _chosen(path, review)]
        for entry, content in letters:
            folder.add([RowOutput(record.as_line(entry), entry["file"], content)], RELEASES)
    return [entry for entry, _ in letters]


def linked_letters(path: Path) -> Iterator[tuple[str, Entry | None]]:
    """The link of each letter that was held, with its release if it has one."""
    done = {entry["row"]: entry for entry in _entries(path / RELEASES) if is_intact(entry)}
    for entry in _entries(path / RECORD):
        if entry["status"] == "held" and entry.get("link"):
            yield entry["link"], done.get(entry["row"])


def release_faults(path: Path) -> Iterator[str]:
    """A sentence for each release that is not as it was recorded."""
    files, held = set(), {}
    if (path / RELEASES).is_file():
        held = {entry["row"]: entry.get("digest") for entry in _entries(path / RECORD) if entry["status"] == "held"}
    for number, (_, entry) in enumerate(read_entries(path / RELEASES) if (path / RELEASES).is_file() else (), 1):
        if entry is None or not is_intact(entry):
            yield f"Line {number} of {RELEASES} is damaged or was edited."
            continue
        if held.get(entry["row"]) != entry["letter"]:
            yield f"Row {entry['row']}: its release is not of the letter that the record holds."
        files.add(name := entry["file"])
        if name and not (path / name).is_file():
            yield f"Row {entry['row']}: {name} is missing."
        elif name and file_digest(path / name) != entry["file_digest"]:
            yield f"Row {entry['row']}: {name} was altered after it was released."
    for name in (f"{RELEASED}/{each.name}" for each in record.letter_files(path, [RELEASED])):
        if name not in files:
            yield f"{name} has no release in {RELEASES}."


def _chosen(path: Path, review: Review) -> list[Entry]:
    held = {entry["row"]: entry for entry in _entries(path / RECORD) if entry["status"] == "held"}
    done = {entry["row"]: entry for entry in _entries(path / RELEASES)}
    for row in review.rows:
        if row in done:
            raise SaywhyError(f"Row {row} was already released, by {done[row].get('by')}.")
        if row not in held:
            raise SaywhyError(f"Row {row} isn't held. index.csv lists those that are.")
    causes = {row: {hold["cause"] for hold in entry["holds"]} for row, entry in held.items()}
    known = sorted(set[str]().union(*causes.values()))
    for cause in set(review.causes).difference(known):
        raise SaywhyError(f"No letter here is held for {cause!r}. {nearest(cause, known) if known else ''}".strip())
    return [held[row] for row in held if row not in done and (row in review.rows or causes[row] <= {*review.causes})]


def _released(writer: Writer, held: Entry, review: Review) -> tuple[Entry, bytes]:
    model, row = writer.project.model, held["row"]
    study = CaseStudy(model, model.space.encode_case(held["inputs"]))
    reviewed, letter = (
        writer.write(study, held["details"], date=as_date(held["date"]), link=held["link"], is_released=each)
        for each in (False, True)
    )
    if not is_intact(held) or reviewed.text != held["text"]:
        raise SaywhyError(f"Row {row} would no longer read as the letter that was reviewed. Write the letters again.")
    format = (held.get("file") or "").rpartition(".")[2]
    content = letter.render(format) if format else b""
    entry = {
        "version": record.VERSION,
        "row": row,
        "status": RELEASED,
        "by": review.by.strip(),
        "note": review.note.strip(),
        "at": datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"),
        "holds": held["holds"],
        "letter": held["digest"],
        "text": letter.text,
        "file": record.letter_name(row, RELEASED, format) if format else None,
        "file_digest": digest(content) if format else None,
    }
    return record.sealed(entry), content


def _entries(path: Path) -> Iterator[Entry]:
    return (entry for _, entry in (read_entries(path) if path.is_file() else ()) if entry is not None)
