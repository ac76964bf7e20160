"""Errors whose message is fit to show a user as it is."""

from collections.abc import Iterable
from difflib import get_close_matches


class SaywhyError(ValueError):
    """Something the user can put right. The message names the cause."""


class CaseError(SaywhyError):
    """A case lacks a value that the model needs, or holds one that it can't take."""


class ModelError(SaywhyError):
    """The model failed, or returned something that can't be explained."""


def nearest(name: object, valid: Iterable[object], *, most: int = 12) -> str:
    """A sentence that points from a mistaken name to the valid ones."""
    names = {str(each).casefold(): str(each) for each in valid}
    if close := get_close_matches(str(name).casefold(), names, n=1):
        return f"Did you mean {names[close[0]]!r}?"
    listed = ", ".join(list(names.values())[:most])
    return f"Choose from: {listed}{', ...' if len(names) > most else '.'}" if names else ""
