"""Writes the letters of a record again from their recorded inputs, and says where the two differ."""

import json
import math
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from ciu.facts.case import CaseStudy
from nlg.lexicon.language import listed
from saywhy.letters.fingerprints import WORDING, changed_prints, digest
from saywhy.letters.letter import Letter
from saywhy.letters.record import Entry, is_intact, letter_name
from saywhy.letters.runs.batch import cause_of, studies_of
from saywhy.letters.verifying.remeasure import measured_again
from saywhy.letters.writing.addressing import as_date
from saywhy.letters.writing.writer import Writer
from saywhy.loading.project import Project

# Other formats depend on fonts and on libraries' versions, so those files are checked by their digests alone.
REPEATABLE = ("txt", "md")


def recheck_batch(
    folder: Path, audience: str, prints: dict[str, str], entries: Sequence[Entry], project: Project
) -> list[str]:
    """A sentence for each entry that is at fault."""
    cases = [entry.get("inputs", {}) for entry in entries if entry["status"] != "refused"]
    studies = iter(studies_of(project, cases))
    findings = []
    for entry in entries:
        faults = [] if is_intact(entry) else ["its line in the record was edited"]
        if entry["status"] != "refused":
            try:
                if isinstance(study := next(studies), Exception):
                    raise study
                letter = None if is_reworded(entry, prints) else _written_again(project, audience, entry, study)
                differences = list(_differences(entry, letter.to_dict() if letter else measured_again(entry, study)))
            except Exception as error:
                letter, differences = None, [f"the letter can't be written again ({cause_of(error)})"]
            if differences and not faults:
                differences[-1] += f", because {_why(entry, prints)}"
            faults += [*differences, *_file_faults(folder, entry, None if differences else letter)]
        if faults:
            findings.append(f"Row {entry['row']}: {'; '.join(faults)}.")
    return findings


def changed_since(entry: Entry, prints: dict[str, str]) -> str | None:
    """Such as "the model and the profile have changed"."""
    names = [f"the {'reference data' if key == 'data' else key}" for key in changed_prints(_prints_of(entry), prints)]
    is_plural = len(names) > 1 or names == ["the templates"]
    return f"{listed(names)} {'have' if is_plural else 'has'} changed" if names else None


def is_reworded(entry: Entry, prints: dict[str, str]) -> bool:
    """Whether another release wrote it."""
    return _prints_of(entry).get(WORDING) != prints[WORDING]


def _prints_of(entry: Entry) -> dict[str, str]:
    return entry["fingerprints"] if isinstance(entry.get("fingerprints"), dict) else {}


def _written_again(project: Project, audience: str, entry: Entry, study: CaseStudy) -> Letter:
    writer = Writer(project, audience, advice=entry["advice"], language=entry["language"])
    return writer.write(study, entry["details"], date=as_date(entry["date"]), link=entry["link"])


def _why(entry: Entry, prints: dict[str, str]) -> str:
    if changed := changed_since(entry, prints):
        return changed
    return "the line was forged or the model doesn't give the same outputs every time"


def _differences(then: Entry, now: Entry) -> Iterator[str]:
    keys = [key for key in now if not _same(then.get(key), now[key])]
    if "decision" in keys:
        yield f"the recorded decision is {_shown(then.get('decision'))}, and the model gives {_shown(now['decision'])}"
    if "text" in keys:
        pairs = zip_longest(str(then.get("text")).split("\n"), now["text"].split("\n"), fillvalue="")
        yield "the recorded text has “{}” where it would now have “{}”".format(*_around_difference(pairs))
    if others := [key for key in keys if key not in ("decision", "text")]:
        yield f"there are differences in {listed(others)}"


def _around_difference(pairs: Iterator[tuple[str, str]]) -> list[str]:
    """A few words of each version, from just before they part."""
    old, new = (line.split(" ") for line in next((pair for pair in pairs if pair[0] != pair[1]), ("", "")))
    place = next((place for place, (a, b) in enumerate(zip_longest(old, new)) if a != b), 0)
    return [" ".join(words[max(0, place - 3) : place + 4]) for words in (old, new)]


def _shown(decision: Any) -> str:
    if not isinstance(decision, dict) or not isinstance(decision.get("value"), int | float):
        return json.dumps(decision)
    outcome, value = decision.get("outcome"), f"{decision['value']:.6g}"
    return value if outcome is None else f"{outcome} ({value})"


def _same(then: Any, now: Any) -> bool:
    """Figures may differ in their last digits from one processor to another."""
    if then == now:
        return True
    if isinstance(then, float) and isinstance(now, float):
        return math.isclose(then, now, rel_tol=1e-9, abs_tol=1e-9)
    if isinstance(then, dict) and isinstance(now, dict):
        return then.keys() == now.keys() and all(_same(then[key], now[key]) for key in now)
    return isinstance(then, list) and isinstance(now, list) and len(then) == len(now) and all(map(_same, then, now))


def _file_faults(folder: Path, entry: Entry, letter: Letter | None) -> list[str]:
    if (name := entry.get("file")) is None:
        return []
    format = str(name).rpartition(".")[2]
    if not format.isalpha() or name != letter_name(entry["row"], entry["status"], format):
        return [f"the record names the wrong file, {name!r}"]
    try:
        content = (folder / name).read_bytes()
    except OSError as error:
        return [f"{name} is missing" if isinstance(error, FileNotFoundError) else f"{name} can't be read"]
    if digest(content) != entry.get("file_digest") or (
        letter and format in REPEATABLE and letter.render(format) != content
    ):
        return [f"{name} was altered after it was written"]
    return []
