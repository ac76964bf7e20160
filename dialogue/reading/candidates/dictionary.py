"""Recognises which common quantities an input is, from what it is called."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from dialogue.reading.english import listed, load
from dialogue.reading.words import is_grammar, stem, words_in


@dataclass(frozen=True, eq=False)
class Quantity:
    """An entry of dictionary.yml, which says what each field holds."""

    name: str
    named: list[str]
    unless: list[str]
    words: list[str]
    hints: list[str]
    faint: list[str]
    higher: list[str]
    lower: list[str]
    present: list[str]
    absent: list[str]
    values: list[list[str]]
    unit: str | None
    is_flow: bool


_LISTS = ("named", "unless", "words", "hints", "faint", "higher", "lower", "present", "absent")


@cache
def all_quantities() -> tuple[Quantity, ...]:
    return tuple(
        Quantity(
            name,
            **{key: listed(entry.get(key)) for key in _LISTS},
            values=[listed(group) for group in entry.get("values", ())],
            unit=entry.get("unit"),
            is_flow=entry.get("flow", False),
        )
        for name, entry in load("dictionary").items()
    )


def content(phrase: str) -> frozenset[str]:
    """The stems of the words that carry a phrase's meaning."""
    return frozenset(stem(word) for word in words_in(phrase) if not is_grammar(word))


def quantities_called(names: Iterable[str]) -> dict[Quantity, int]:
    """The quantities that something with these names is, each with how many words of the name say something else."""
    found: dict[Quantity, int] = {}
    for stems in {content(name) for name in names}:
        for quantity, cue, exceptions in _cues():
            if cue <= stems and not any(exception <= stems for exception in exceptions):
                found[quantity] = min(len(stems - cue), found.get(quantity, len(stems)))
    return found


@cache
def _cues() -> list[tuple[Quantity, frozenset[str], list[frozenset[str]]]]:
    return [
        (quantity, content(name), [content(word) for word in quantity.unless])
        for quantity in all_quantities()
        for name in quantity.named
    ]
