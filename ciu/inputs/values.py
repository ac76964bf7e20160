"""Single values: their plain form, and whether two spellings mean the same class or category."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ciu.errors import SaywhyError, nearest

T = TypeVar("T")

# Other YAML readers take an unquoted yes or no for a boolean, and a JSON key is always text.
_ALIKE = (("true", "yes", "on", "1"), ("false", "no", "off", "0"))
GAP_WORDS = frozenset(["", "?", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "nat", "null", "\\n"])
YES_OR_NO = dict.fromkeys(("true", "yes", "y", "t", "1"), 1) | dict.fromkeys(("false", "no", "n", "f", "0"), 0)


def plain(value: Any) -> Any:
    """A value as Python's own type, with None for every kind of missing."""
    if value is None or (pd.api.types.is_scalar(value) and pd.isna(value)):
        return None
    if isinstance(value, np.datetime64):
        return pd.Timestamp(value)
    return value.item() if isinstance(value, np.generic) else value


def spelling(value: Any) -> str:
    """What two ways of writing a value have in common: `Own ` and `own`, or 3.0 and "03"."""
    text = unicodedata.normalize("NFKC", str(value)).strip().casefold().removesuffix(".0").removesuffix(" 00:00:00")
    return (text.lstrip("0") or "0") if text.isdecimal() else text


def in_order(values: Iterable[Any]) -> list[Any]:
    """Numbers first, then the rest by their text."""
    return sorted(values, key=lambda each: (0, each, "") if isinstance(each, int | float) else (1, 0, str(each)))


def storable(values: Mapping[Any, Any]) -> dict[str, Any]:
    """Values as JSON can hold them."""
    plains = {str(name): plain(value) for name, value in values.items()}
    return {
        name: value if isinstance(value, str | int | float | None) else getattr(value, "isoformat", value.__str__)()
        for name, value in plains.items()
    }


def match_key(key: Any, known: Sequence[Any], where: str) -> Any:
    if not pd.api.types.is_hashable(key):
        raise SaywhyError(f"{where} needs a single value, not a {type(key).__name__}.")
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
