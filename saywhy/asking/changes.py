"""The changes of a what-if, from the values that a caller gives."""

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from ciu.errors import CaseError, SaywhyError
from ciu.inputs.cases import as_mapping
from ciu.inputs.description import Input, Kind
from ciu.inputs.values import plain
from nlg.lexicon.vocabulary import Vocabulary
from nlg.plans.questions import Change
from saywhy.asking.names import category_named, input_named

_RELATIVE = re.compile(r"(?P<sign>[-+x])(?P<number>\d+(?:\.\d+)?)(?P<percent>%?)")


def changes_from(vocabulary: Vocabulary, given: Any, case: Mapping[str, Any]) -> tuple[Change, ...]:
    """`case` has the present values, by input."""
    given = as_mapping(given) if isinstance(given, pd.DataFrame) else given
    if not isinstance(given, Mapping | pd.Series) or not len(given):
        raise SaywhyError(f"changes: give at least one input and its new value, such as {dict([*case.items()][:1])}.")
    by_input: dict[str, dict[str, Any]] = {}
    for key, value in given.items():
        by_input.setdefault(input_named(vocabulary, key, "changes", or_concept=False), {})[str(key)] = value
    changes = []
    for name, values in by_input.items():
        described = vocabulary.space[name]
        if described.one_hot and set(values) <= set(described.columns):
            changes.append(Change(name, "to", _category_of_flags(described, values, case[name])))
        elif len(values) > 1:
            raise SaywhyError(f"changes: {' and '.join(map(repr, values))} are the same input. Give it once.")
        else:
            (value,) = values.values()
            changes.append(_relative(described, value) or Change(name, "to", checked_value(vocabulary, name, value)))
    return tuple(changes)


def checked_value(vocabulary: Vocabulary, name: str, value: Any) -> Any:
    """As the data has it. A category must be one that the data has."""
    space = vocabulary.space
    if plain(value) is None and not space[name].one_hot:
        return None
    if space[name].is_category:
        return category_named(vocabulary, name, value)
    if isinstance(plain(value), bool):
        raise CaseError(f"{name!r} needs a {'date' if space[name].kind is Kind.DATE else 'number'}, not {value!r}.")
    code = space.code(space.position[name], value)
    try:
        return space.value(space.position[name], code)
    except (OverflowError, ValueError):
        raise CaseError(f"{name!r} can't be {value!r}.") from None


def _relative(described: Input, value: Any) -> Change | None:
    if not isinstance(value, str) or described.is_category:
        return None
    name, text = described.name, value.strip().lower()
    if text == "higher" or text == "lower":
        return Change(name, "higher" if text == "higher" else "lower")
    if not (found := _RELATIVE.fullmatch(text)) or (found["sign"] == "x" and found["percent"]):
        return None
    number = float(found["number"]) * (-1 if found["sign"] == "-" else 1)
    if found["sign"] == "x" or found["percent"]:
        factor = 1 + number / 100 if found["percent"] else number
        return None if described.kind is Kind.DATE else Change(name, "times", factor)
    if number < 0 and described.low < 0 and described.kind is not Kind.DATE:
        raise CaseError(
            f"{name!r} can be negative, so the text {value!r} could be its new value or a step down. "
            "Give the new value as a number."
        )
    return Change(name, "by", number)


def _category_of_flags(described: Input, flags: Mapping[str, Any], own: Any) -> Any:
    """One-hot columns, as an Answer's `changes` and `suggestions` give them."""
    category_of = dict(zip(described.one_hot, described.categories, strict=True))
    if all(isinstance(plain(flag), int | float) and flag in (0, 1) for flag in flags.values()):
        chosen = [category_of[column] for column, flag in flags.items() if flag]
        is_own_off = any(category_of[column] == own for column in flags)
        if len(chosen) == 1:
            return chosen[0]
        if not chosen and (not is_own_off or None in category_of):
            return category_of[None] if is_own_off else own
    columns = ", ".join(described.columns)
    raise CaseError(f"changes: one of the columns for {described.name!r} must be 1 and the others 0 ({columns}).")
