"""A file of cases, written again with a summary beside each."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ciu.errors import ModelError, SaywhyError
from nlg.lexicon.language import listed
from nlg.plans.summary import shortened
from saywhy.loading.project import Project
from saywhy.saving import replacing
from saywhy.summaries.rows import ROWS_AT_ONCE, Summarizer
from saywhy.tables.cases import CaseRow, open_cases, read_cases
from saywhy.tables.column_types import Column, Holds, layout_of
from saywhy.tables.sheet import FileOptions
from saywhy.tables.writing import Copy, writer_for

MOST_SHOWN = 5
PREFIX = "saywhy_"


@dataclass
class Tally:
    summarizer: Summarizer
    names: list[str]
    """Of the added columns, as they were written."""
    decisions: Counter[Any] = field(default_factory=Counter)
    unscored: int = 0
    errors: list[str] = field(default_factory=list)
    """The first few."""

    def lines(self) -> Iterator[str]:
        summarizer, total = self.summarizer, self.decisions.total() + self.unscored
        vocabulary = summarizer.audience.vocabulary
        labels = {each.value: each.label for each in vocabulary.outcomes}
        counts = [f"{count:,} {labels.get(each, each)}" for each, count in self.decisions.most_common(2 * MOST_SHOWN)]
        counts += [f"{self.unscored:,} not scored"] * bool(self.unscored)
        yield f"{total:,} row{'s' * (total != 1)}: {', '.join(counts)}."
        yield from (f"  {error}" for error in self.errors)
        if untold := self.unscored - len(self.errors):
            yield f"  and {untold:,} more, each with its cause under `{self.names[-1]}`"
        if coded := [f"{value} for {label}" for value, label in labels.items() if str(value).lower() != label.lower()]:
            yield f"`{self.names[0]}` is {listed(coded[: 2 * MOST_SHOWN])}, as in the data."
        yield f"`{self.names[1]}` is {summarizer.score_name}."
        if renamed := [name for name in self.names if name not in summarizer.columns]:
            yield f"The table has columns of its own by the usual names, so these were used: {listed(renamed)}."
        if summarizer.doubted:
            yield f"Rows with values that look mistaken: {summarizer.doubted:,}. Their summaries say what to check."
        if found := [f"{vocabulary.label(name)} in {count:,}" for name, count in summarizer.protected.most_common()]:
            yield f"Protected inputs are among the reasons: {listed(found)} of the rows. Review before acting on those."


def summarize_file(
    project: Project,
    summarizer: Summarizer,
    cases: Path,
    out: Path,
    options: FileOptions,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Tally:
    space, writer = project.model.space, writer_for(out)
    rows = read_cases(cases, space, options)
    layout = layout_of(open_cases(cases, space, options))
    if not layout.rows:
        raise SaywhyError(f"{cases} has a header but no rows.")
    tally = Tally(summarizer, _free_names(summarizer.columns, [each.name for each in layout.columns]))
    holds: list[Holds] = [_holds(project.model.classes), "number"]
    holds += ["text"] * (len(tally.names) - 2)
    copy = Copy(cases, layout, list(map(Column, tally.names, holds)))
    with replacing(out, sources=[cases, *project.files]) as draft, writer(draft, copy) as append:
        while chunk := list(islice(rows, ROWS_AT_ONCE)):
            added = _added(summarizer, chunk, tally)
            for cells in added if holds[0] == "text" else ():
                cells[0] = None if cells[0] is None else str(cells[0])
            append([each.line for each in chunk if each.line], added)
            progress(chunk[-1].number + 1, layout.rows)
    return tally


def _added(summarizer: Summarizer, chunk: Sequence[CaseRow], tally: Tally) -> list[list[Any]]:
    scored, added = _scored(summarizer, [each for each in chunk if each.error is None]), []
    for row in chunk:
        if isinstance(cells := row.error or next(scored), str):
            tally.unscored += 1
            tally.errors += [cells][: MOST_SHOWN - len(tally.errors)]
            cells = [*[None] * (len(tally.names) - 1), shortened(f"Not scored. {cells}")]
        else:
            tally.decisions[cells[0]] += 1
        added.append(cells)
    return added


def _scored(summarizer: Summarizer, rows: Sequence[CaseRow]) -> Iterator[list[Any] | str]:
    """Each row's cells, or why it has none. Halving finds the rows that the model fails on."""
    try:
        yield from summarizer.cells(np.array([each.codes for each in rows])) if rows else ()
    except ModelError as error:
        if len(rows) == 1:
            yield f"Row {rows[0].number}: {error}"
        else:
            yield from _scored(summarizer, rows[: len(rows) // 2])
            yield from _scored(summarizer, rows[len(rows) // 2 :])


def _holds(classes: Sequence[Any]) -> Holds:
    types: dict[type, Holds] = {bool: "flag", int: "integer", float: "number"}
    return types.get(type(classes[0]), "text") if len(set(map(type, classes))) == 1 else "text"


def _free_names(wanted: Sequence[str], taken: Sequence[str]) -> list[str]:
    used, names = {name.casefold() for name in taken}, []
    for name in wanted:
        while name in used:
            name = PREFIX + name
        names.append(name)
    return names
