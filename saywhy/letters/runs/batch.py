"""Letters for a batch of rows, where one row's fault is that row's alone."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

import numpy as np

from ciu.errors import ModelError, SaywhyError
from ciu.facts.case import CaseStudy, Scored, confirm
from ciu.inputs.space import Space
from saywhy.letters import record
from saywhy.letters.fingerprints import digest
from saywhy.letters.letter import issue_of
from saywhy.letters.runs.folder import RowOutput
from saywhy.letters.writing.addressing import details_of
from saywhy.letters.writing.writer import Writer
from saywhy.loading.project import Project
from saywhy.tables import CaseRow

SAYWHY_VERSION = version("saywhy")


@dataclass(frozen=True)
class Order:
    """What is asked for every row of a run."""

    audience: str
    format: str
    advice: bool
    date: datetime.date
    fingerprints: dict[str, str]
    language: str | None


def write_batch(order: Order, rows: Sequence[tuple[CaseRow, str | None]], project: Project) -> list[RowOutput]:
    """Each row comes with its letter's link, if it has one."""
    writer = Writer(project, order.audience, advice=order.advice, language=order.language)
    studies = studies_of(project, [row.values for row, _ in rows if not row.error])
    # A call to the model costs more than a letter, so all the advice is confirmed in one, unless that finds a fault.
    with suppress(ModelError):
        advised = list[Scored]()
        outputs = _write_each(order, writer, rows, iter(studies), advised)
        confirm(project.model, advised)
        return outputs
    return _write_each(order, writer, rows, iter(studies), None)


def _write_each(
    order: Order,
    writer: Writer,
    rows: Sequence[tuple[CaseRow, str | None]],
    studies: Iterator[CaseStudy | Exception],
    unconfirmed: list[Scored] | None,
) -> list[RowOutput]:
    outputs = []
    for row, link in rows:
        if row.error:
            outputs.append(_refused(order, row, row.error))
            continue
        try:
            if isinstance(study := next(studies), Exception):
                raise study
            study.unconfirmed = unconfirmed
            outputs.append(_written(order, writer, row, study, link))
        except Exception as error:
            outputs.append(_refused(order, row, f"Row {row.number}: {cause_of(error)}"))
    return outputs


def studies_of(project: Project, cases: Sequence[Mapping[str, Any]]) -> list[CaseStudy | Exception]:
    """One call to the model for all of them; if that fails, for each half, down to the cases at fault."""
    try:
        rows = [project.model.space.encode_case(case) for case in cases]
        return list(CaseStudy.of_many(project.model, np.array(rows))) if rows else []
    except Exception as error:
        half = len(cases) // 2
        return studies_of(project, cases[:half]) + studies_of(project, cases[half:]) if half else [error]


def details_of_row(row: CaseRow, space: Space) -> dict[str, str]:
    return ({"id": row.id} if row.id else {}) | details_of(row.values, space)


def cause_of(error: Exception) -> str:
    return str(error) if isinstance(error, SaywhyError) else f"{type(error).__name__}: {error}"


def _written(order: Order, writer: Writer, row: CaseRow, study: CaseStudy, link: str | None) -> RowOutput:
    letter = writer.write(study, details_of_row(row, study.space), date=order.date, link=link)
    file, content = None, b""
    if order.format != "none":
        file, content = record.letter_name(row.number, letter.status, order.format), letter.render(order.format)
    stored = {"file": file, "file_digest": digest(content) if file else None}
    return RowOutput(_line(order, row, letter.to_dict() | stored), file, content, issue_of(letter) if link else None)


def _refused(order: Order, row: CaseRow, error: str) -> RowOutput:
    given = {column: record.plain_json(value) for column, value in row.values.items()}
    return RowOutput(_line(order, row, {"status": "refused", "error": error, "inputs": given}))


def _line(order: Order, row: CaseRow, content: record.Entry) -> bytes:
    entry = {"version": record.VERSION, "row": row.number, **content}
    return record.as_line(record.sealed(entry | {"fingerprints": order.fingerprints, "saywhy": SAYWHY_VERSION}))
