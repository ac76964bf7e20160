"""Questions in words: those that the chat suggests, and those that it asks back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ciu.inputs.description import Kind
from nlg.message import Message
from nlg.plans.values import usual_of
from nlg.viewpoint import Viewpoint

MOST_LABELS = 25


@dataclass(frozen=True)
class Change:
    input: str
    how: Literal["to", "by", "times", "higher", "lower"]
    value: Any = None
    """For "to", the value as the data has it. For "by", a signed amount in the column's own unit (days
    for a date). For "times", the factor. For "higher" and "lower", the size: "slight", "large" or None."""


@dataclass(frozen=True)
class QuestionProblem:
    """Why a question can't be answered as it stands."""

    kind: Literal[
        "which_reading",
        "none_of_these",
        "which_input",
        "which_value",
        "which_outcome",
        "which_end",
        "other_cut_off",
        "unused_input",
        "unknown_name",
        "unused_amount",
        "working_week",
        "unknown_value",
        "wrong_unit",
        "impossible_value",
        "derived",
        "which_correction",
        "too_long",
    ]
    input: str | None = None
    words: str = ""
    """What was typed, where the answer should quote it."""
    among: tuple[str, ...] = ()
    """The inputs that could be meant, where they are too many to offer as whole questions."""


def plan_question(
    view: Viewpoint,
    intent: str,
    detail: str,
    *,
    example: str,
    inputs: Sequence[str],
    keep: Sequence[str],
    changes: Sequence[Change],
    outcome: int | None,
    row: Any,
) -> Message:
    """`example` is said for a kind of question that the template has no words of its own for."""
    facts = {
        "intent": intent,
        "detail": detail,
        "example": example,
        "inputs": [view.mention(name) for name in inputs],
        "keep": [view.mention(name) for name in keep],
        "changes": [
            {"how": each.how, "input": view.realiser.mention(each.input, each.value) if each.how == "to" else None}
            | {"present": view.mention(each.input), "rises": _rises(each), "step": _step(view, each)}
            for each in changes
        ],
        "outcome": None if outcome is None else view.outcomes[outcome],
        "row": row,
    }
    return Message("question", view, facts)


def _rises(change: Change) -> bool:
    if change.how in ("by", "times"):
        return bool(change.value > (change.how == "times"))
    return bool(change.how == "higher")


def _step(view: Viewpoint, change: Change) -> str:
    vocabulary = view.audience.vocabulary
    if change.how == "times":
        return f"{abs(change.value - 1) * 100:.3g}%" if change.value < 10 else ""
    if change.how != "by" or change.input not in vocabulary.space.position:
        return ""
    is_date = vocabulary.space[change.input].kind is Kind.DATE
    return f"{abs(change.value):,.0f} days" if is_date else vocabulary.value_text(change.input, abs(change.value))


def plan_clarify(view: Viewpoint, problem: QuestionProblem, choices: Sequence[str]) -> Message:
    vocabulary = view.audience.vocabulary
    space = vocabulary.space
    name = problem.input or ""
    is_input = name in space.position
    names = problem.among if len(problem.among) > 1 else space.concepts.get(name, space.shown)
    formula = space[name].formula if is_input else None
    facts = {
        "kind": problem.kind,
        "words": " ".join(problem.words.split())[:60],
        "choices": list(dict.fromkeys(choices)),
        "input": view.mention(name) if is_input else None,
        "usual": usual_of(view, name) if is_input else None,
        "unit": vocabulary.terms[name].unit if is_input else None,
        "sources": [view.mention(each) for each in formula.sources] if formula else [],
        "labels": [vocabulary.label(each) for each in names[:MOST_LABELS]],
        "untold": len(names[MOST_LABELS:]),
    }
    return Message("clarify", view, facts)
