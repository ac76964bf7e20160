"""Matches the inputs, outcomes and categories that a caller names. The data's own names come before labels."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import pandas as pd

from ciu.errors import CaseError, SaywhyError, nearest
from ciu.inputs.values import match_key, plain, spelling
from nlg.lexicon.vocabulary import Vocabulary

MOST_LISTED = 30

T = TypeVar("T")


def input_named(vocabulary: Vocabulary, name: Any, argument: str, *, or_concept: bool = True) -> str:
    """A one-hot column stands for its input."""
    space = vocabulary.space
    known = (*space.names, *(space.concepts if or_concept else ()))
    columns = {column: each.name for each in space.inputs for column in each.columns} | {each: each for each in known}
    if isinstance(name, str | int) and str(name) in columns:
        return columns[str(name)]
    labels = {each: (vocabulary.label(each), *vocabulary.terms[each].synonyms) for each in known}
    found = _called(name, {each: (each,) for each in known}) or _called(name, labels)
    if len(found) == 1:
        return found[0]
    if found:
        raise SaywhyError(f"{argument}: {name!r} could be {_quoted(found)}. Name one of them.")
    if isinstance(name, str) and name in space.concepts:
        members = [space.names[index] for index in space.members(name)]
        raise SaywhyError(f"{argument}: {name!r} is a concept. Name its inputs: {_quoted(members)}.")
    what = "input or concept" if or_concept and space.concepts else "input"
    raise SaywhyError(f"{argument}: the model has no {what} called {name!r}. {nearest(name, known, most=MOST_LISTED)}")


def inputs_named(vocabulary: Vocabulary, names: Any, argument: str) -> tuple[str, ...]:
    is_many = isinstance(names, Iterable) and not isinstance(names, str)
    given = sorted(names, key=str) if isinstance(names, set | frozenset) else names if is_many else [names]
    return tuple(dict.fromkeys(input_named(vocabulary, name, argument) for name in given))


def outcome_named(vocabulary: Vocabulary, outcome: Any) -> int:
    """The position of a class."""
    classes = [each.value for each in vocabulary.outcomes]
    labels = {each.value: (each.label, *each.synonyms) for each in vocabulary.outcomes}
    if (found := _value_among(outcome, classes, labels)) is None:
        raise SaywhyError(f"outcome: {outcome!r} is not one of the model's classes. {_choices(labels)}")
    return classes.index(found)


def category_named(vocabulary: Vocabulary, name: str, value: Any) -> Any:
    categories = vocabulary.space[name].categories
    if vocabulary.space[name].is_like_names and isinstance(value, str):
        return value  # a refusal would tell who isn't in the data, and so who is
    labels = {each: (vocabulary.value_text(name, each),) for each in categories}
    if (found := _value_among(value, categories, labels)) is None:
        is_private = vocabulary.space[name].is_like_names
        choices = "Give it as text." if is_private else _choices(labels)
        raise CaseError(f"{name!r} can't be {value!r}. {choices}")
    return found


def _value_among(given: Any, values: Sequence[Any], labels: Mapping[Any, Sequence[str]]) -> Any:
    if not pd.api.types.is_scalar(given) or (given := plain(given)) is None:
        return None
    exact = [value for value in values if value == given]
    found = exact or [value for value in values if spelling(value) == spelling(given)] or _called(given, labels)
    if not found:
        with suppress(SaywhyError):
            return match_key(given, values, "")
    return found[0] if len(found) == 1 else None


def _called(given: Any, names: Mapping[T, Sequence[str]]) -> list[T]:
    return [thing for thing, own in names.items() if _loosely(given) in map(_loosely, own)]


def _loosely(name: Any) -> str:
    return " ".join(str(name).replace("_", " ").casefold().split())


def _choices(labels: Mapping[Any, Sequence[str]]) -> str:
    shown = [f"{v!r}" + f" ({label})" * (_loosely(label) != _loosely(v)) for v, (label, *_) in labels.items()]
    return f"Choose from: {', '.join(shown)}."


def _quoted(names: Sequence[str]) -> str:
    return " or ".join(map(repr, names))
