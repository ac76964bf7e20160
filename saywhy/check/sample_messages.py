"""Renders every message for one audience over sample cases, to find the templates that break."""

import datetime
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ciu.facts.case import CaseStudy
from ciu.facts.groups.records import Top
from ciu.facts.model import ExplainedModel
from dialogue.catalogue import KINDS, question_for
from dialogue.conversation import Dialogue
from dialogue.kinds.clarify import Clarify
from dialogue.kinds.cohort.handler import OPERATIONS
from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.compare_features import CompareFeatures
from dialogue.kinds.feature import Feature
from dialogue.kinds.more import More
from dialogue.kinds.restyle import Restyle
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.similar import Similar
from dialogue.kinds.undo import Undo
from dialogue.kinds.verdict import Verdict
from dialogue.kinds.what_if import WhatIf
from dialogue.kinds.why import Why
from dialogue.question import GroupQuestion, Question, WithInputs, naming
from dialogue.state import Scope
from nlg.lexicon.language import Language
from nlg.plans.questions import Change, QuestionProblem
from nlg.render import TemplateError
from saywhy.asking.answerer import Answerer
from saywhy.asking.questions import CaseQuestions
from saywhy.letters.letter import issue_of
from saywhy.letters.writing.addressing import Addressing
from saywhy.letters.writing.writer import Writer
from saywhy.loading.project import Project
from saywhy.summaries.rows import Summarizer

MOST_CASES = 4


class _AnyColumn(dict[str, str]):
    """A file of cases may have columns that the reference data lacks."""

    def __missing__(self, column: str) -> str:
        return "1"


def broken_messages(project: Project, audience: str) -> Iterator[str]:
    dialogue, language = Answerer(project).dialogue, project.audiences.default.language
    for number, row in enumerate(_sample_rows(project)):
        yield from _faults(*_letters(project, audience, row, language))
        yield from _faults(*_conversations(dialogue, audience, row, not number))


def broken_explanations(project: Project, audience: str, language: Language) -> Iterator[str]:
    """For a language that has no chat."""
    for row in _sample_rows(project):
        questions = CaseQuestions(Answerer(project), project.model.space.values(row), audience)
        yield from _faults(partial(questions.explain, language.tag), *_letters(project, audience, row, language))


def _faults(*messages: Callable[[], object]) -> Iterator[str]:
    for say in messages:
        try:
            say()
        except TemplateError as error:
            yield str(error)


def _sample_rows(project: Project) -> np.ndarray:
    """A case of each outcome; for a regression, the lowest, a middling and the highest."""
    runner = project.model.runner
    if runner.model.classes:
        return runner.reference[
            np.unique(runner.rule.choose(runner.reference_outputs), return_index=True)[1][:MOST_CASES]
        ]
    order = np.argsort(runner.reference_outputs[:, 0])
    return runner.reference[order[[0, len(order) // 2, -1]]]


def _letters(project: Project, audience: str, row: np.ndarray, language: Language) -> Iterator[Callable[[], object]]:
    """The summary, a letter with every optional part, which is also held, and one with none."""
    yield partial(Summarizer(project, audience=audience, language=language.tag).cells, row[None])
    section, today, address = project.profile.letter, datetime.date.today(), ("1 High Street", "Town")
    if section.sender and section.contact:
        writer, study = Writer(project, audience, language=language.tag), CaseStudy(project.model, row)
        for addressing in (
            Addressing(today, "A-1", True, "https://example.org", "Name", address, "another", _AnyColumn()),
            Addressing(today, "A-1", False, None, None, (), None, _AnyColumn()),
        ):
            yield partial(_issue, writer, study, addressing)


def _issue(writer: Writer, study: CaseStudy, addressing: Addressing) -> None:
    issue_of(writer.compose(study, addressing), with_picture=False)


def _conversations(
    dialogue: Dialogue, audience: str, row: np.ndarray, with_groups: bool
) -> Iterator[Callable[[], object]]:
    space = dialogue.model.space
    case = space.values(row)

    def converse(*questions: Question, scope: Scope = "all") -> None:
        state = dialogue.start(case, audience, scope)
        for question in questions:
            state = dialogue.answer(state, question)[1]

    yield lambda: dialogue.opening(dialogue.start(case, audience, "all"))
    yield partial(converse, Similar(), Cohort(), scope="case")
    for questions in _questions(dialogue.model, row):
        yield partial(converse, *questions)
    if with_groups:
        alike = tuple((name, "=", value) for name, value in case.items() if value is not None)[:1]
        for operation in OPERATIONS:
            yield partial(converse, Cohort(features=space.names[-1:], group=GroupQuestion((alike,), (operation,))))
        for asked in (
            GroupQuestion(operations=("show",), top=Top("highest", 2)),
            GroupQuestion(operations=("likelihood",), by=space.shown[0]),
            GroupQuestion(operations=("label", "predict")),
        ):
            yield partial(converse, Cohort(group=asked))


def _questions(model: ExplainedModel, row: np.ndarray) -> Iterator[tuple[Question, ...]]:
    """Each is a short conversation."""
    space = model.space
    bare = [question_for(label) for kind in KINDS.values() if kind is not Cohort for label in kind.labels()]
    yield from ((question,) for question in bare)
    yield Why(), More(), Restyle(detail="shorter")
    yield (CompareFeatures(features=space.names[:2]),)
    yield (Clarify(problem=QuestionProblem("which_reading"), options=(Why(), Verdict())),)
    yield (
        Similar(case=space.values(model.runner.reference[-1])),
        SetCase(row=model.row_ids[-1]),
        SetCase(row="no such row"),
    )
    yield from ((Feature(features=(name,)),) for name in list(space.concepts)[:1])
    yield (Feature(features=space.names[:1], guessed=(("that thing", space.names[0]),)),)
    # One number and one category.
    for name in {space[name].is_category: name for name in space.names if not space[name].formula}.values():
        yield from ((naming(question, (name,)),) for question in bare if isinstance(question, WithInputs))
        index, seen = space.position[name], model.background.usual[name].present
        for code in seen[seen != row[index]][:1]:
            changes = (Change(name, "to", space.value(index, code)),)
            yield WhatIf(changes=changes, unused="something else"), Why()
            yield SetCase(changes=changes), Why(), Undo()
