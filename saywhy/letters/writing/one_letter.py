"""A letter for one case, asked for in Python, over HTTP or in the chat."""

import datetime
from collections.abc import Mapping
from typing import Any

from ciu.facts.case import CaseStudy
from ciu.inputs.cases import Case, as_mapping
from nlg.audiences.audience import Audience
from saywhy.letters.letter import Letter
from saywhy.letters.writing.addressing import as_date, as_text, details_of
from saywhy.letters.writing.writer import Writer
from saywhy.loading.project import Project


def letter_for(
    project: Project,
    case: Case,
    audience: str,
    *,
    date: datetime.date | str | None = None,
    link: str | None = None,
    reference: str | None = None,
    advice: bool = True,
    language: str | None = None,
) -> Letter:
    values, space = as_mapping(case), project.model.space
    writer = Writer(project, audience, advice=advice, language=language)
    study = CaseStudy(project.model, space.encode_case(values))
    return writer.write(study, details_of(values, space), date=as_date(date), link=link, reference=reference)


def unaddressed_letter(
    project: Project,
    study: CaseStudy,
    audience: str,
    details: Mapping[str, Any],
    *,
    date: datetime.date | None = None,
    reference: str | None = None,
    advice: bool = True,
    language: str | None = None,
) -> Letter:
    """The reader is already there, so this letter can do without a name and address."""
    texts = {column: as_text(value) for column, value in details.items()}
    writer = Writer(project, audience, advice=advice, language=language)
    return writer.write(study, texts, date=as_date(date), reference=reference, needs_addressing=False)


def chat_letter(project: Project, study: CaseStudy, audience: Audience, details: Mapping[str, Any]) -> tuple[str, bool]:
    letter = unaddressed_letter(project, study, audience.name, details)
    return letter.text, letter.status == "held"
