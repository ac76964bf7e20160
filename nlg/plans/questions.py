"""Questions in words: those that the chat suggests, and those that it asks back."""

from collections.abc import Sequence
from typing import Any

from nlg.mentions import mention
from nlg.message import Message
from nlg.plans.values import usual_of
from nlg.viewpoint import Viewpoint

MOST_LABELS = 25


def phrase_question(view: Viewpoint, question: Any) -> Message:
    """`question` is the dialogue layer's Question, which this layer knows only by its fields."""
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


def _rises(change: Any) -> bool:
    if change.how in ("by", "times"):
        return bool(change.value > (change.how == "times"))
    return bool(change.how == "higher")


def plan_clarify(view: Viewpoint, problem: Any, choices: Sequence[Any]) -> Message:
    vocabulary = view.audience.vocabulary
    space = vocabulary.space
    is_input = problem.input in space.position
    names = space.concepts.get(problem.input, space.names)
    formula = space[problem.input].formula if is_input else None
    facts = {
        "kind": problem.kind,
        "words": " ".join(problem.words.split())[:60],
        "choices": list(dict.fromkeys(phrase_question(view, choice).text() for choice in choices)),
        "input": view.mention(problem.input) if is_input else None,
        "usual": usual_of(view, problem.input) if is_input else None,
        "unit": vocabulary.terms[problem.input].unit if is_input else None,
        "sources": [view.mention(name) for name in formula.sources] if formula else [],
        "labels": [vocabulary.label(name) for name in names[:MOST_LABELS]],
        "untold": len(names[MOST_LABELS:]),
    }
    return Message("clarify", view, facts)
