"""A conversation's state as plain data, and back."""

from collections.abc import Callable
from dataclasses import asdict, fields, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from dialogue.catalogue import KINDS
from dialogue.kinds.clarify import Clarify
from dialogue.question import Question
from dialogue.state import State

_HOLDING_QUESTIONS = ("last", "pending")


def as_data(state: State) -> dict[str, Any]:
    questions = {name: getattr(state, name) for name in _HOLDING_QUESTIONS}
    data = asdict(replace(state, on_record=None))
    del data["on_record"]
    return data | {name: each and question_as_data(each) for name, each in questions.items()}


def from_data(data: dict[str, Any]) -> State:
    questions = {name: question_from(data[name]) for name in _HOLDING_QUESTIONS if data.get(name)}
    state: State = _adapter(State).validate_python(data | questions)
    return state


def question_as_data(question: Question) -> dict[str, Any]:
    options = {"options": list(map(question_as_data, question.options))} if isinstance(question, Clarify) else {}
    return {"intent": question.intent, **asdict(question), **options}


def question_from(data: dict[str, Any]) -> Question:
    """A stored question may hold every kind's slots, of which only its own are read."""
    kind = KINDS[data["intent"]]
    slots = {each.name: data[each.name] for each in fields(kind) if each.name in data}
    if kind is Clarify:
        slots["options"] = list(map(question_from, data["options"]))
    question: Question = _adapter(kind).validate_python(slots)
    return question


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
