"""From one case to its letter."""

import datetime
import math
from collections.abc import Mapping, Sequence
from functools import partial
from importlib.util import find_spec
from typing import Any

from ciu.facts.case import CaseStudy
from ciu.facts.remedies import default_goal, remedies
from ciu.remedies.goals import Goal, OutcomeGoal, ValueGoal
from nlg.message import Message
from nlg.plans.letter import Advice, Grounds, Heading, plan_letter
from nlg.plans.picture import Picture
from nlg.reasons import Reason, told
from nlg.render import TemplateError
from nlg.viewpoint import Viewpoint
from saywhy.letters.formats.blocks import blocks_of
from saywhy.letters.formats.html import style_in
from saywhy.letters.formats.page import Image, Page
from saywhy.letters.formats.plain import text_of
from saywhy.letters.letter import Letter
from saywhy.letters.logo import logo_of
from saywhy.letters.record import VERSION, plain_json
from saywhy.letters.writing.addressing import Addressing, addressing_of, require_filled, require_sender
from saywhy.letters.writing.grounds import grounds_of
from saywhy.letters.writing.holds import doubts_about, holds_for
from saywhy.loading.project import Project
from saywhy.pictures.drawing import draw
from saywhy.profile.audiences import letter_section

# A route with more changes than this is no longer one sentence, and a brief letter gives it only for want of another.
SHORT_ROUTE = 3


class Writer:
    def __init__(self, project: Project, audience: str, *, advice: bool = True, language: str | None = None) -> None:
        self.project = project
        self.audience = project.audiences_in(language)[audience]
        self.section = letter_section(project.profile, self.audience.language)
        self.gives_advice = advice
        require_sender(self.section)
        self.logo = logo_of(project)

    def write(
        self,
        study: CaseStudy,
        details: Mapping[str, str],
        *,
        date: datetime.date,
        link: str | None = None,
        reference: str | None = None,
        needs_addressing: bool = True,
        is_released: bool = False,
    ) -> Letter:
        """`details` are the case's columns that the model doesn't use. A released letter doesn't show its holds."""
        about = addressing_of(
            self.section,
            _inputs(study),
            details,
            date=date,
            link=link,
            reference=reference,
            id_column=self.project.profile.id,
        )
        if needs_addressing:
            require_filled(self.section, about)
        return self.compose(study, about, is_released=is_released)

    def compose(self, study: CaseStudy, about: Addressing, *, is_released: bool = False) -> Letter:
        date, link, details = about.date, about.link, about.details
        view = Viewpoint.of(self.audience, study.model.background, study.prediction)
        grounds = grounds_of(study, view)
        doubts = doubts_about(study, (about.name or "", *about.address), view.language)
        advice = self._advice(study, view, grounds.principal) if self.gives_advice else None
        holds = holds_for(study, view, grounds.principal, advice, about.decision_taken, doubts)
        shown = [] if is_released else [each["message"] for each in holds]
        heading = self._heading(about)
        plan = plan_letter(view, grounds, advice, letter=heading, details=details, holds=shown)
        blocks = blocks_of(plan)
        if not any(map(str.isalpha, text_of(blocks))):
            raise TemplateError(
                f"The letter for {self.audience.name!r} is empty. Mend letter.j2, or delete your copy of it."
            )
        classes = study.model.classes
        suggestions = [study.suggestion(option) for option in advice.options] if advice else []
        record: dict[str, Any] = {
            "version": VERSION,
            "status": "held" if holds else "written",
            "holds": holds,
            "decision": study.decision,
            "about": classes[view.reported] if classes else None,
            "reasons": [told(view, each.whole or each) | {"reason_code": each.code} for each in grounds.principal],
            "reason_codes": [reason.code for reason in grounds.principal],
            "suggestions": suggestions,
            "text": text_of(blocks),
            "audience": self.audience.name,
            "language": view.language.tag,
            "advice": self.gives_advice,
            "date": date.isoformat(),
            "reference": about.reference,
            "name": about.name,
            "link": link,
            "inputs": _inputs(study),
            "details": dict(details),
            "facts": _facts(plan, grounds),
        }
        paper, picture = self.section.paper, partial(self._picture, view)
        style = style_in(self.audience.folders, view.language)
        page = Page(
            blocks, heading.sender, about.reference, date, link, paper, style, view.language, picture, self.logo
        )
        shared = {
            key: record[key] for key in ("text", "status", "holds", "decision", "about", "reasons", "suggestions")
        }
        return Letter(**shared, _record=record, _page=page, _plan=plan)

    def _advice(self, study: CaseStudy, view: Viewpoint, principal: Sequence[Reason]) -> Advice | None:
        """None for a result that the reader hoped for, and for an estimate that is about average already."""
        if view.is_welcome or (view.is_value and view.standing == "close to"):
            return None
        average, vocabulary, manner = view.background.average_output, self.audience.vocabulary, self.audience.manner
        goal: Goal = (
            default_goal(study, vocabulary.preferred) if average is None else ValueGoal(average, not view.is_high)
        )
        found = remedies(study, goal, vocabulary.changeable(goal))
        chosen, best = view.prediction.chosen or 0, vocabulary.preferred
        if view.is_banded and not found.options and best is not None and abs(best - chosen) > 1:
            step = OutcomeGoal(study.runner.rule, chosen + (1 if best > chosen else -1))
            if (nearer := remedies(study, step, vocabulary.changeable(step))).options:
                goal, found = step, nearer
        given = {name for each in principal for name in study.space.told_as((each.whole or each).effect.input)}
        given |= {source for name in given for source in study.space.sources(name)}
        # Where not all fit, those that follow from the reasons are given.
        options = sorted(found.options, key=lambda option: given.isdisjoint(option.changes))
        if manner.is_brief:
            options = [option for option in options if len(option.changes) <= SHORT_ROUTE] or options[:1]
        kept = [option for option in found.options if option in options[: manner.letter_routes]]
        return Advice(kept, found.exhaustive, goal)

    def _heading(self, about: Addressing) -> Heading:
        section = self.section
        is_to_name = self.audience.is_addressed or bool(section.columns.name or section.columns.address)
        return Heading(
            sender=" ".join((section.sender or "").split()),
            sender_address=[line for each in section.address for line in each.splitlines()],
            contact=(section.contact or "").strip(),
            signature=[line for each in section.signature for line in each.splitlines()],
            notice=[paragraph for each in section.notice for paragraph in each.split("\n\n")],
            automated=section.automated,
            date=self.audience.language.date(about.date),
            reference=about.reference,
            link=about.link,
            name=about.name,
            is_to_name=is_to_name,
            address=about.address if is_to_name else (),
            model=self.project.model.provenance.kind,
            closing=section.closing,
            shows_score=section.show_score or not self.audience.manner.is_brief,
        )

    def _picture(self, view: Viewpoint) -> Image | None:
        if find_spec("matplotlib") is None:
            return None
        kind = self.audience.manner.letter_picture
        case, language = dict(view.prediction.values), view.language.tag
        drawing = draw(self.project, Picture(kind, self.audience.name, case, (), (view.about,), language=language))
        return Image(drawing.figure.to_bytes("png"), drawing.alt)


def _inputs(study: CaseStudy) -> dict[str, Any]:
    return {name: plain_json(value) for name, value in study.prediction.values.items()}


def _facts(plan: Message, grounds: Grounds) -> dict[str, Any]:
    """The figures that the letter's sentences rest on, for the class that the record is `about`."""
    view = plan.view if plan.view.is_banded else plan.view.toward(plan.view.reported)
    background = view.background
    shown = (*grounds.principal, *grounds.opposed, *plan.facts["table"])
    effects = {each.input: _figures(each) | {"typical": each.usual and each.usual.middle} for each in shown}
    return {
        "outputs": list(view.prediction.outputs),
        "cutoff": view.cutoff,
        "average": background.average_output,
        "output_range": [float(end) for end in background.output_range],
        "reference_rows": background.reference_rows,
        "opposed": [reason.input for reason in grounds.opposed],
        "weaker": plan.facts["weaker"],
        "outside": [each.input for each in (*plan.facts["outside"], *plan.facts["missing"])],
        "exhaustive": plan.facts["exhaustive"],
        "effects": effects | {each.whole.effect.input: _figures(each.whole) for each in shown if each.whole},
    }


def _figures(reason: Reason) -> dict[str, Any]:
    figures = {key: getattr(reason.reported, key) for key in ("cmin", "cmax", "ci", "cu", "neutral_cu", "influence")}
    return {key: None if math.isnan(each) else each for key, each in figures.items()} | {"exact": reason.effect.exact}
