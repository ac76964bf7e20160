"""A finished letter."""

import json
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any, Literal

from ciu.facts.records import Decision, Suggestion
from nlg.message import Message
from nlg.reasons import ToldReason
from saywhy.letters.formats import writer_for
from saywhy.letters.formats.blocks import blocks_of
from saywhy.letters.formats.page import Page
from saywhy.letters.formats.plain import text_of
from saywhy.letters.issued import Issue, IssuedLetter, Stationery, issued_for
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
    _plan: Message = field(repr=False, compare=False)

    def render(self, format: str = "txt") -> bytes:
        """The letter as a file: txt, md, html, docx or pdf."""
        return writer_for(format)(self._page)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON: the text, what it was written from, and the facts behind it."""
        return json.loads(json.dumps(self._record, default=plain_json))

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        """In a frame, so that the letter's style and the notebook's leave each other alone."""
        page = escape(self.render("html").decode())
        style = "width: 100%; height: 44em; border: 1px solid #ccc; background: white"
        return f'<iframe sandbox title="{escape(self._page.title)}" style="{style}" srcdoc="{page}"></iframe>'


def issue_of(letter: Letter, *, with_picture: bool = True) -> Issue:
    """All that is needed to show this letter again."""
    page, plan, record = letter._page, letter._plan, letter.to_dict()  # noqa: SLF001
    holds = tuple(each["message"] for each in letter.holds)
    issued_letter = IssuedLetter(
        page.reference,
        record["name"],
        page.date,
        page.link,
        blocks_of(replace(plan, facts=plan.facts | {"holds": []})) if holds else page.blocks,
        holds,
        page.blocks if holds else (),
        page.draw() if with_picture and any(block.kind == "picture" for block in page.blocks) else None,
    )
    grounds = blocks_of(replace(plan, template="letter_grounds"))
    facts = {"text": text_of(grounds)} | {key: record[key] for key in ("decision", "about", "reasons")}
    stationery = Stationery(page.sender, page.paper, page.style, page.language.tag, page.logo)
    return Issue(issued_for(plan.view, grounds, facts, issued_letter), stationery)
