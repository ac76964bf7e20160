"""A finished letter."""

import copy
from dataclasses import dataclass, field
from typing import Any, Literal

from dialogue.answer import Decision, Suggestion, ToldReason
from saywhy.letters.formats import writer_for
from saywhy.letters.formats.page import Page


@dataclass(frozen=True)
class Letter:
    """A written justification of one decision.

    `decision`, `about`, `reasons` and `suggestions` mean what they do in an Answer.
    """

    text: str
    status: Literal["written", "held"]
    holds: list[dict[str, str]]
    """Why a person must review it first: each has a `cause` and a `message`."""
    decision: Decision
    about: Any
    reasons: list[ToldReason]
    """The principal reasons, strongest first."""
    suggestions: list[Suggestion]
    _record: dict[str, Any] = field(repr=False)
    _page: Page = field(repr=False, compare=False)

    def render(self, format: str = "txt") -> bytes:
        """The letter as a file: txt, md, html, docx or pdf."""
        return writer_for(format)(self._page)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON: the text, what it was written from, and the facts behind it."""
        return copy.deepcopy(self._record)

    def __str__(self) -> str:
        return self.text
