"""Every kind of question, found in `kinds/`. One that lacks a part is an error here, before anyone asks it."""

import pkgutil
from functools import cache
from importlib import import_module

import dialogue.kinds
from dialogue.answering.turn import HANDLERS
from dialogue.example_files import kind_examples
from dialogue.question import Question


def _found() -> dict[str, type[Question]]:
    kinds: dict[str, type[Question]] = {}
    for module in pkgutil.walk_packages(dialogue.kinds.__path__, "dialogue.kinds."):
        for kind in vars(import_module(module.name)).values():
            if not (isinstance(kind, type) and issubclass(kind, Question) and kind.__module__ == module.name):
                continue
            if not ("intent" in vars(kind) and hasattr(kind, "role") and kind in HANDLERS):
                raise TypeError(
                    f"{module.name}.{kind.__name__} needs an `intent`, a `role` and a function that @handles it."
                )
            if kinds.setdefault(kind.intent, kind) is not kind:
                raise TypeError(f"Two kinds of question have the intent {kind.intent!r}.")
    return kinds


KINDS = _found()
"""By intent."""


def kind_of(label: str) -> type[Question]:
    return KINDS[label.partition("__")[0]]


def question_for(label: str) -> Question:
    """With no slots filled."""
    return kind_of(label)(detail=label.partition("__")[2])


@cache
def labels() -> tuple[str, ...]:
    """What a classifier chooses among, and so Rasa's intents. Each has examples, and no example has another."""
    declared = {label for kind in KINDS.values() for label in kind.labels()}
    written = {label for label, _ in kind_examples()}
    if declared - written:
        raise LookupError(f"There are no examples for {sorted(declared - written)} in dialogue/assistant/data/nlu.")
    if written - declared:
        raise LookupError(f"There are examples for {sorted(written - declared)}, which no kind of question declares.")
    return tuple(sorted(declared))
