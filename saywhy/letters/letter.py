"""A finished letter."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from ciu.facts.records import Decision, Suggestion
from nlg.reasons import ToldReason
from saywhy.letters.formats import writer_for
from saywhy.letters.formats.page import Page
from saywhy.letters.record import plain_json


@dataclass(frozen=True)
class Letter:
    """A written justification of one decision, made by `Explainer.justify`."""

    text: str
    """The whole letter as plain text."""
    status: Literal["written", "held"]
    """`written` is ready to send, and `held` needs a person's review."""
    holds: list[dict[str, str]]
    """Why a person must review it first: each has a `cause` and a `message`."""
    decision: Decision
    """What the model decides for the case."""
    about: Any
    """The class that `reasons` refer to, as in an Answer."""
    reasons: list[ToldReason]
    """The principal reasons, strongest first."""
    suggestions: list[Suggestion]
    """The advice that the letter gives, best first."""
    _record: dict[str, Any] = field(repr=False)
    _page: Page = field(repr=False, compare=False)

    def render(self, format: str = "txt") -> bytes:
        """The letter as a file: txt, md, html, docx or pdf."""
        return writer_for(format)(self._page)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON: the text, what it was written from, and the facts behind it."""
        return json.loads(json.dumps(self._record, default=plain_json))

    def __str__(self) -> str:
        return self.text
