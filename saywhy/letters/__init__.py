"""Written justifications: one at a time, in bulk, and checked afterwards."""

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from dialogue.case import CaseStudy
from nlg.audience import Audience
from saywhy.letters.letter import Letter
from saywhy.letters.particulars import as_date, as_text, details_of
from saywhy.letters.writer import Writer

if TYPE_CHECKING:
    from saywhy.explainer import Explainer


def letter_for(
    explainer: "Explainer",
    case: Mapping[Any, Any],
    audience: str,
    *,
    date: datetime.date | str | None,
    link: str | None,
    reference: str | None,
    advice: bool,
) -> Letter:
    writer, space = Writer(explainer, audience, advice=advice), explainer._setting.probe.space
    study = CaseStudy(explainer._setting, space.encode_case(case))
    return writer.write(study, details_of(case, space), date=as_date(date), link=link, reference=reference)


def chat_letter(
    explainer: "Explainer", study: CaseStudy, audience: Audience, details: Mapping[str, Any]
) -> tuple[str, bool]:
    """The reader is already there, so this letter can do without a name and address."""
    texts = {column: as_text(value) for column, value in details.items()}
    letter = Writer(explainer, audience.name).write(study, texts, date=as_date(None), needs_particulars=False)
    return letter.text, letter.status == "held"


__all__ = ["Letter", "chat_letter", "letter_for"]
