"""Renders every message for one audience over sample cases, to find the templates that break."""

import datetime
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from dialogue.case import CaseStudy
from dialogue.groups.handler import OPERATIONS
from dialogue.question import Change, GroupQuestion, Problem, Question
from dialogue.setting import Setting
from dialogue.state import Scope
from nlg.render import TemplateError
from saywhy.letters.particulars import Particulars
from saywhy.letters.writer import Writer

if TYPE_CHECKING:
    from saywhy.explainer import Explainer

MOST_CASES = 4

_DETAILS = {
    "about_model": ("how", "accuracy", "data", "inputs", "method", "fairness", "identity"),
    "out_of_scope": ("", "on_topic"),
    "similar": ("", "compare"),
    "social": ("greet", "thanks", "bye", "ack"),
    "top_factors": ("", "for", "against", "least"),
    "value": ("all",),
    "why": ("process", ""),
    **dict.fromkeys(("more", "undo", "verdict", "why_not", "confidence", "how_to_change", "contest", "help"), ("",)),
}


class _AnyColumn(dict[str, str]):
    """A file of cases may have columns that the reference data lacks."""

    def __missing__(self, column: str) -> str:
        return "1"


def broken_messages(explainer: "Explainer", audience: str) -> Iterator[str]:
    for number, row in enumerate(_sample_rows(explainer._setting)):
        for say in (*_letters(explainer, audience, row), *_conversations(explainer, audience, row, not number)):
            try:
                say()
            except TemplateError as error:
                yield str(error)


def _sample_rows(setting: Setting) -> np.ndarray:
    """A case of each outcome; for a regression, the lowest, a middling and the highest."""
    probe = setting.probe
    if probe.model.classes:
        return probe.reference[np.unique(probe.rule.choose(probe.reference_outputs), return_index=True)[1][:MOST_CASES]]
    order = np.argsort(probe.reference_outputs[:, 0])
    return probe.reference[order[[0, len(order) // 2, -1]]]


def _letters(explainer: "Explainer", audience: str, row: np.ndarray) -> Iterator[Callable[[], object]]:
    """One with every optional part, which is also held, and one with none."""
    setting, today = explainer._setting, datetime.date.today()
    if setting.sender and setting.contact:
        writer, study, address = Writer(explainer, audience), CaseStudy(setting, row), ("1 High Street", "Town")
        for particulars in (
            Particulars(today, "A-1", True, "https://example.org", "Name", address, "another", _AnyColumn()),
            Particulars(today, "A-1", False, None, None, (), None, _AnyColumn()),
        ):
            yield partial(writer.compose, study, particulars)


def _conversations(
    explainer: "Explainer", audience: str, row: np.ndarray, with_groups: bool
) -> Iterator[Callable[[], object]]:
    dialogue = explainer._dialogue

    def converse(*questions: Question, scope: Scope = "all") -> None:
        state = dialogue.start(row, audience=audience, scope=scope)
        for question in questions:
            state = dialogue.answer(state, question)[1]

    yield lambda: dialogue.opening(dialogue.start(row, audience=audience, scope="all"))
    yield partial(converse, Question("similar"), Question("cohort"), scope="case")
    for questions in _questions(explainer._setting, row):
        yield partial(converse, *questions)
    if with_groups:
        space = explainer._setting.probe.space
        alike = tuple((name, "=", value) for name, value in space.values(row).items() if value is not None)[:1]
        for operation in OPERATIONS:
            group = GroupQuestion((alike,), (operation,))
            yield partial(converse, Question("cohort", features=tuple(space.names[-1:]), group=group))


def _questions(setting: Setting, row: np.ndarray) -> Iterator[tuple[Question, ...]]:
    """Each is a short conversation."""
    space, why = setting.probe.space, Question("why")
    yield from ((Question(intent, detail),) for intent, details in _DETAILS.items() for detail in details)
    yield why, Question("more"), Question("restyle", "shorter")
    yield why, Question("restyle", "picture")
    yield (Question("compare_features", features=tuple(space.names[:2])),)
    yield (Question("clarify", problem=Problem("which_reading"), options=(why, Question("verdict"))),)
    yield Question("set_case", row=setting.row_ids[-1]), Question("set_case", row="no such row")
    yield from ((Question("feature", features=(name,)),) for name in list(space.concepts)[:1])
    # One number and one category.
    for name in {space[name].is_category: name for name in space.names if not space[name].formula}.values():
        yield from ((Question(intent, features=(name,)),) for intent in ("feature", "tipping_point"))
        yield from ((Question("value", detail, (name,)),) for detail in ("", "usual", "meaning"))
        index, seen = space.position[name], setting.background.usual[name].present
        for code in seen[seen != row[index]][:1]:
            changes = (Change(name, "to", space.value(index, code)),)
            yield Question("what_if", changes=changes), why
            yield Question("set_case", changes=changes), why, Question("undo")
