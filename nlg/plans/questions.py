"""Questions in words: those that the chat suggests, and those that it asks back."""

from collections.abc import Sequence
from typing import Any, Protocol

from nlg.mentions import mention
from nlg.message import Message
from nlg.plans.values import usual_of
from nlg.viewpoint import Viewpoint

MOST_LABELS = 25


# The dialogue layer's Change, Question and Problem, by the fields that are put into words here.
class Change(Protocol):
    @property
    def input(self) -> str: ...
    @property
    def how(self) -> str: ...
    @property
    def value(self) -> Any: ...


class Question(Protocol):
    @property
    def intent(self) -> str: ...
    @property
    def detail(self) -> str: ...
    @property
    def features(self) -> Sequence[str]: ...
    @property
    def keep(self) -> Sequence[str]: ...
    @property
    def changes(self) -> Sequence[Change]: ...
    @property
    def outcome(self) -> int | None: ...
    @property
    def row(self) -> object: ...


class Problem(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def input(self) -> str | None: ...
    @property
    def words(self) -> str: ...
    @property
    def among(self) -> Sequence[str]: ...


def phrase_question(view: Viewpoint, question: Question) -> Message:
    changes = [
        {"how": each.how, "input": mention(view.audience, each.input, each.value) if each.how == "to" else None}
        | {"present": view.mention(each.input), "rises": _rises(each)}
        for each in question.changes
    ]
    facts = {
        "intent": question.intent,
        "detail": question.detail,
        "inputs": [view.mention(name) for name in question.features],
        "keep": [view.mention(name) for name in question.keep],
        "changes": changes,
        "outcome": None if question.outcome is None else view.outcomes[question.outcome],
        "row": question.row,
    }
    return Message("question", view, facts)


def _rises(change: Change) -> bool:
    if change.how in ("by", "times"):
        return bool(change.value > (change.how == "times"))
    return bool(change.how == "higher")


def plan_clarify(view: Viewpoint, problem: Problem, choices: Sequence[Question]) -> Message:
    vocabulary = view.audience.vocabulary
    space = vocabulary.space
    name = problem.input or ""
    is_input = name in space.position
    names = problem.among if len(problem.among) > 1 else space.concepts.get(name, space.names)
    formula = space[name].formula if is_input else None
    facts = {
        "kind": problem.kind,
        "words": " ".join(problem.words.split())[:60],
        "choices": list(dict.fromkeys(phrase_question(view, choice).text() for choice in choices)),
        "input": view.mention(name) if is_input else None,
        "usual": usual_of(view, name) if is_input else None,
        "unit": vocabulary.terms[name].unit if is_input else None,
        "sources": [view.mention(each) for each in formula.sources] if formula else [],
        "labels": [vocabulary.label(each) for each in names[:MOST_LABELS]],
        "untold": len(names[MOST_LABELS:]),
    }
    return Message("clarify", view, facts)
