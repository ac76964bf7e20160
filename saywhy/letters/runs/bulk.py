"""A letter for every row of a file."""

import json
import secrets
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import Protocol

from ciu.errors import SaywhyError
from nlg.lexicon.language import language_named
from saywhy.letters.fingerprints import file_digest
from saywhy.letters.formats import writer_for
from saywhy.letters.issued import Issue
from saywhy.letters.record import INDEX, RECORD, VERSION, Entry
from saywhy.letters.runs import workers
from saywhy.letters.runs.batch import SAYWHY_VERSION, Order, write_batch
from saywhy.letters.runs.folder import Folder
from saywhy.letters.runs.summary import Summary, sum_up
from saywhy.letters.source import Source
from saywhy.letters.writing.addressing import as_date, require_columns, require_sender
from saywhy.loading.project import Project
from saywhy.profile.audiences import letter_section
from saywhy.tables import FileOptions, read_cases
from saywhy.tables.cases import open_cases
from saywhy.tables.sheet import ROW_ID

Progress = Callable[[int, int], None]
"""Told the rows done and the rows in all."""


class Linking(Protocol):
    """Gives a run's letters their links."""

    @property
    def fingerprint(self) -> str:
        """Tells one address and store of links from another."""

    def url_for(self, seed: str, row: int) -> str:
        """It leads nowhere until the letter is kept."""

    def keep(self, letters: Sequence[tuple[Entry, Issue]]) -> None: ...


@dataclass(frozen=True)
class RunOptions:
    profile: str
    cases: Path
    out: Path
    audience: str = "layperson"
    format: str = "txt"
    advice: bool = True
    date: str | None = None
    """By default today, or the date that an unfinished run began with."""
    force: bool = False
    workers: int | None = None
    scheduler: str | None = None
    trust_code: bool = False
    links: Linking | None = None
    encoding: str | None = None
    sheet: str | None = None
    language: str | None = None


def justify_file(project: Project, options: RunOptions, progress: Progress = lambda done, total: None) -> Summary:
    """`project` is what `options.profile` opens. A fault of the whole run raises before anything is written."""
    language = options.language and language_named(options.language).tag
    audience = project.audiences_in(language)[options.audience]
    require_sender(letter_section(project.profile, audience.language))
    source = Source.of(project, options.profile, options.audience, trust_code=options.trust_code, language=language)
    prints = dict(source.fingerprints)
    order = Order(options.audience, options.format, options.advice, as_date(options.date), prints, language)
    if options.format != "none":
        writer_for(options.format)
    file = FileOptions(options.encoding or project.profile.encoding, options.sheet, ignored=project.profile.ignore)
    rows = read_cases(options.cases, project.model.space, file)
    total = _count_rows(project, options, file)
    run = {"version": VERSION, "saywhy": SAYWHY_VERSION, **vars(order), "date": order.date.isoformat()}
    run |= {"cases": file_digest(options.cases), "rows": total, "links": options.links is not None}
    run |= {key: value for key in ("encoding", "sheet") if (value := getattr(file, key))}
    run |= {"links_to": options.links.fingerprint} if options.links else {}
    with Folder.locked(options.out) as folder:
        done = resumed = folder.begin(run, force=options.force, any_date=options.date is None)
        order = replace(order, date=as_date(folder.run["date"]))
        size = 8 if options.format in ("html", "docx", "pdf") else 64
        links = options.links
        if links and "seed" not in folder.run:
            # A resumed run gives a row the same link. A new run doesn't, since this one may have been sent.
            folder.note(seed=secrets.token_hex(8))
        linked = (
            (row, links.url_for(folder.run["seed"], row.number) if links else None) for row in islice(rows, done, None)
        )
        # A row falls in the same batch however often the run was stopped.
        batches = groupby(linked, key=lambda each: each[0].number // size)
        tasks = (partial(write_batch, order, list(batch)) for _, batch in batches)
        progress(done, total)
        if done < total:
            results = (
                workers.on_dask(tasks, project, source, options.scheduler)
                if options.scheduler
                else workers.on_this_machine(tasks, -((done - total) // size), project, source, options.workers)
            )
            with closing(results):
                for outputs in results:
                    if links:
                        links.keep([(json.loads(each.line), each.issue) for each in outputs if each.issue])
                    folder.add(outputs)
                    progress(done := done + len(outputs), total)
        if done != total:
            raise SaywhyError(f"{options.cases} changed during the run. Run again with --force.")
        return sum_up(folder, audience.vocabulary, resumed)


def _count_rows(project: Project, options: RunOptions, file: FileOptions) -> int:
    if options.cases.resolve() in (options.out.resolve() / name for name in (RECORD, INDEX)):
        raise SaywhyError(f"The run would overwrite its own cases, {options.cases}. Choose another --out.")
    sheet = open_cases(options.cases, project.model.space, file)
    columns = [name if name != ROW_ID else "id" for name in sheet.names]
    require_columns(project.profile.letter, columns, str(options.cases))
    if not (total := sum(1 for _ in sheet.rows)):
        raise SaywhyError(f"{options.cases} has a header but no cases.")
    return total
