"""What a finished run came to: the counts for a person, and an index for a spreadsheet."""

import csv
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ciu.errors import SaywhyError
from nlg.lexicon.vocabulary import Vocabulary
from saywhy.letters.fingerprints import file_digest
from saywhy.letters.record import INDEX, RECORD, STATUSES, Entry, is_intact, read_entries
from saywhy.letters.runs.folder import Folder
from saywhy.tables.writing import never_a_formula

MOST_SHOWN = 5

_COLUMNS = (
    "row",
    "status",
    "reference",
    "name",
    "decision",
    "reasons",
    "reason_codes",
    "file",
    "cause",
    "coded_reasons",
)
_HOLDS = {
    "unseen_value": "a category is one that the model has never seen",
    "odd_value": "a number is far from any in the data",
    "garbled_name": "the name or the address seems garbled",
    "mostly_empty": "most of the inputs are missing",
    "other_decision": "the decision on file is not the model's",
    "protected_reason": "a protected input is among the main reasons",
    "undeclared_code": "a number looks like a code that the profile doesn't declare",
    "contradicts_formula": "a derived input doesn't match its formula",
    "unexpected_reason": "a reason goes against its expected direction",
    "unexpected_advice": "the advice goes against an expected direction",
    "no_reason": "there is no reason to give",
}


@dataclass
class Summary:
    resumed: int
    """The rows that an earlier start of the run had done."""
    counts: Counter[str] = field(default_factory=Counter)
    holds: Counter[str] = field(default_factory=Counter)
    held_rows: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The first few for each cause."""
    errors: list[str] = field(default_factory=list)
    """The first few."""
    results: Counter[str] = field(default_factory=Counter)
    reasons: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """For each result, how many letters give each input as a principal reason."""

    @property
    def exit_status(self) -> int:
        return 1 if self.counts["refused"] else 3 if self.counts["held"] else 0

    def lines(self) -> Iterator[str]:
        total, (written, held, refused) = self.counts.total(), (self.counts[status] for status in STATUSES)
        if self.resumed == total:
            yield "This run had already finished, so nothing was written again."
        elif self.resumed:
            yield f"Went on from row {self.resumed:,}."
        yield f"{total:,} row{'s' * (total != 1)}: {written:,} written, {held:,} held for review, {refused:,} refused."
        yield from _section("Held because", [self._held(cause, count) for cause, count in self.holds.most_common()])
        untold = refused - len(self.errors)
        yield from _section("Refused", self.errors + [f"and {untold:,} more"] * (untold > 0))
        frequent = [
            f"{result} ({count:,}): " + ", ".join(f"{label} {n:,}" for label, n in reasons.most_common(MOST_SHOWN))
            for result, count in self.results.most_common(2 * MOST_SHOWN)
            if (reasons := self.reasons[result])
        ]
        yield from _section("Most frequent reasons", frequent)

    def _held(self, cause: str, count: int) -> str:
        rows = ", ".join(map(str, self.held_rows[cause])) + ", ..." * (count > MOST_SHOWN)
        return f"{_HOLDS[cause]}: {count:,} ({cause}; row{'s' * (count > 1)} {rows})"


def sum_up(folder: Folder, vocabulary: Vocabulary, resumed: int) -> Summary:
    """Reads the whole record back, writes the index, and notes in the run that it is finished."""
    summary, whole = Summary(resumed), hashlib.sha256()
    with folder.replacing(INDEX) as draft, draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        index = csv.DictWriter(file, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
        index.writeheader()
        for row, (_, entry) in enumerate(read_entries(folder.path / RECORD)):
            if entry is None or entry["row"] != row or not is_intact(entry):
                raise SaywhyError(f"{folder.path / RECORD}, line {row + 1} has been altered. Run `saywhy verify`.")
            whole.update(entry["digest"].encode())
            index.writerow({key: never_a_formula(cell) for key, cell in _count(summary, entry, vocabulary).items()})
    counts = {status: summary.counts[status] for status in STATUSES}
    folder.note(counts=counts, index=file_digest(folder.path / INDEX), digest=whole.hexdigest())
    return summary


def _count(summary: Summary, entry: Entry, vocabulary: Vocabulary) -> dict[str, Any]:
    """Adds an entry to the summary, and gives its row of the index."""
    summary.counts[entry["status"]] += 1
    cells = {key: entry.get(key) for key in ("row", "status", "reference", "name", "file")}
    if entry["status"] == "refused":
        summary.errors += [entry["error"]][: MOST_SHOWN - len(summary.errors)]
        return cells | {"cause": entry["error"]}
    decision = entry["decision"]
    labels = [reason.get("label") or vocabulary.label(reason["input"]) for reason in entry["reasons"]]
    if vocabulary.outcomes:
        shown = result = next(each.label for each in vocabulary.outcomes if each.value == decision["outcome"])
    else:
        shown = decision["value"]
        result = "above average" if decision["value"] >= entry["facts"]["average"] else "below average"
    summary.results[result] += 1
    summary.reasons[result].update(labels)
    for cause in (hold["cause"] for hold in entry["holds"]):
        summary.holds[cause] += 1
        summary.held_rows[cause] += [entry["row"]] * (summary.holds[cause] <= MOST_SHOWN)
    return cells | {
        "decision": shown,
        "reasons": "; ".join(labels),
        "reason_codes": "; ".join(filter(None, entry["reason_codes"])),
        "coded_reasons": "; ".join(
            f"{code}: {label}" if code else label for code, label in zip(entry["reason_codes"], labels, strict=True)
        ),
        "cause": " ".join(hold["message"] for hold in entry["holds"]),
    }


def _section(heading: str, lines: list[str]) -> list[str]:
    return [f"{heading}:", *(f"  {line}" for line in lines)] if lines else []
