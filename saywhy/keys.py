"""Matches the classes and categories that a profile names to the ones that the model and data have."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from ciu.errors import SaywhyError, nearest

T = TypeVar("T")

# YAML reads an unquoted yes or no as a boolean, and a JSON key is always text.
_SPELLINGS = {"true": ("yes", "on", "1"), "false": ("no", "off", "0"), "1": ("true",), "0": ("false",)}


def match_key(key: Any, known: Sequence[Any], where: str) -> Any:
    spelled = {_spelling(value): value for value in known}
    for value in known:
        if value == key:
            return value
    for spelling in (_spelling(key), *_SPELLINGS.get(_spelling(key), ())):
        if spelling in spelled:
            return spelled[spelling]
    raise SaywhyError(f"{where}: {key!r} is not one of the values in use. {nearest(key, known)}".strip())


def keyed_by(entries: Mapping[Any, T], known: Sequence[Any], where: str) -> dict[Any, T]:
    return {match_key(key, known, where): entry for key, entry in entries.items()}


def _spelling(value: Any) -> str:
    return str(value).strip().casefold().removesuffix(".0")
