"""Checks a folder of letters: that nothing in it was altered, and that the model still says what the letters do."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from ciu.errors import SaywhyError
from saywhy.letters.fingerprints import file_digest
from saywhy.letters.record import INDEX, RECORD, RUN, Entry, letter_files, read_entries, read_run
from saywhy.letters.releasing import release_faults
from saywhy.letters.runs import workers
from saywhy.letters.source import Source
from saywhy.letters.verifying.recheck import changed_since, is_reworded, recheck_batch
from saywhy.loading.project import Project

BATCH = 64


@dataclass
class Verification:
    """Iterate over it for each finding, in a sentence. There are none where everything matches."""

    project: Project
    profile: str
    folder: Path
    workers: int | None = None
    trust_code: bool = False

    def __post_init__(self) -> None:
        if not (self.folder / RECORD).is_file():
            raise SaywhyError(f"There is no {self.folder / RECORD}. Give the folder that `saywhy justify` wrote.")
        self.counts: Counter[str] = Counter()
        self.rows = self.matching_rows = self.reworded = 0
        self.digest = ""

    def __iter__(self) -> Iterator[str]:
        run = read_run(self.folder)
        first = next(self._entries(), None)
        audience = str((run or first or {}).get("audience", "layperson"))
        language = (run or first or {}).get("language")
        source = Source.of(self.project, self.profile, audience, trust_code=self.trust_code, language=language)
        prints = dict(source.fingerprints)
        if changed := changed_since(run or first or {"fingerprints": prints}, prints):
            yield f"Since these letters were written, {changed}."
        yield from self._completeness(run, prints)
        yield from release_faults(self.folder)
        entries = self._entries()
        batches = iter(lambda: list(islice(entries, BATCH)), [])
        tasks = (partial(recheck_batch, self.folder.resolve(), audience, prints, batch) for batch in batches)
        count = -(-self.counts.total() // BATCH)
        with closing(workers.on_this_machine(tasks, count, self.project, source, self.workers)) as results:
            for findings in results:
                self.matching_rows = max(0, self.matching_rows - len(findings))
                yield from findings

    def _entries(self) -> Iterator[Entry]:
        return (entry for _, entry in read_entries(self.folder / RECORD) if entry is not None)

    def _completeness(self, run: Entry | None, prints: dict[str, str]) -> Iterator[str]:
        """Every row once, and every file in the record."""
        whole, files = hashlib.sha256(), {}
        for number, (_, entry) in enumerate(read_entries(self.folder / RECORD), 1):
            if entry is None:
                yield f"Line {number} of {RECORD} is damaged."
                continue
            if entry["row"] in files:
                yield f"Row {entry['row']} is in the record more than once."
            files[entry["row"]] = entry.get("file")
            self.counts[entry["status"]] += 1
            self.reworded += entry["status"] != "refused" and is_reworded(entry, prints)
            whole.update(str(entry.get("digest")).encode())
        self.digest, self.rows, self.matching_rows = whole.hexdigest(), len(files), len(files)
        for path in letter_files(self.folder):
            if (name := f"{path.parent.name}/{path.name}") != files.get(int(path.stem)):
                yield f"{name} is not in the record."
        if run is None or not isinstance(run.get("rows"), int):
            yield f"{RUN} is missing or damaged, so there is no telling whether the record is complete."
            return
        self.rows = max(self.rows, run["rows"])
        if "index" in run and (self.folder / INDEX).is_file() and file_digest(self.folder / INDEX) != run["index"]:
            yield f"{INDEX} was altered after it was written."
        if "digest" not in run:
            yield f"The run stopped after {len(files):,} of {run['rows']:,} rows. Run the same command to finish it."
        elif absent := [row for row in range(run["rows"]) if row not in files]:
            yield from (f"Row {row} is missing from the record." for row in absent)
        elif self.digest != run["digest"]:
            yield f"The record is not the one that the run finished with: its digest differs from that in {RUN}."
