"""Matches the classes and categories that a profile names to the ones that the model and data have."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from ciu.errors import SaywhyError, nearest
from ciu.inputs import spelling

T = TypeVar("T")

# Other YAML readers take an unquoted yes or no for a boolean, and a JSON key is always text.
_ALIKE = (("true", "yes", "on", "1"), ("false", "no", "off", "0"))


def match_key(key: Any, known: Sequence[Any], where: str) -> Any:
    for value in known:
        if value == key:
            return value
    spelled, text = {spelling(value): value for value in known}, spelling(key)
    for each in (text, *next((alike for alike in _ALIKE if text in alike), ())):
        if each in spelled:
            return spelled[each]
    raise SaywhyError(f"{where}: {key!r} is not one of the values in use. {nearest(key, known)}".strip())


def keyed_by(entries: Mapping[Any, T], known: Sequence[Any], where: str) -> dict[Any, T]:
    return {match_key(key, known, where): entry for key, entry in entries.items()}
