"""A decision as it was issued. It is plain data, and is shown again without the model, the profile or the templates."""

import base64
import datetime
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, PlainSerializer

from nlg.lexicon.language import capitalised, language_named
from nlg.viewpoint import Viewpoint
from saywhy.letters.formats.blocks import Block
from saywhy.letters.formats.page import Image, Page

Binary = Annotated[
    bytes,
    BeforeValidator(lambda given: base64.b64decode(given) if isinstance(given, str) else given),
    PlainSerializer(lambda content: base64.b64encode(content).decode()),
]
StoredImage = tuple[Binary, str, str]


@dataclass(frozen=True)
class Stationery:
    """What many letters share, and so is stored once."""

    sender: str
    paper: Literal["A4", "letter"]
    style: str
    language: str
    logo: StoredImage | None


@dataclass(frozen=True)
class IssuedLetter:
    reference: str
    name: str | None
    date: datetime.date
    link: str | None
    blocks: tuple[Block, ...]
    holds: tuple[str, ...]
    held_blocks: tuple[Block, ...]
    """With the banner that says why it is held."""
    picture: StoredImage | None

    def page(self, stationery: Stationery, *, is_held: bool) -> Page:
        return Page(
            self.held_blocks if is_held else self.blocks,
            stationery.sender,
            self.reference,
            self.date,
            self.link,
            stationery.paper,
            stationery.style,
            language_named(stationery.language),
            lambda: self.picture and Image(*self.picture),
            stationery.logo and Image(*stationery.logo),
        )


@dataclass(frozen=True)
class Issued:
    title: str
    result: str
    grounds: tuple[Block, ...]
    """The result in words and its reasons, as the letter gives them."""
    facts: dict[str, Any]
    """An Answer's `text`, `decision`, `about` and `reasons`."""
    rule: tuple[float | None, ...]
    """The cut-offs."""
    values: tuple[tuple[str, str, str], ...]
    """Each input, its label, and its value in words."""
    language: str
    letter: IssuedLetter | None
    """None where the profile named no sender."""
    origin: Literal["link", "run", "rebuilt"] = "link"
    """A run's folder records its own releases. A link from format 1 kept no letter, which is `rebuilt` later."""


@dataclass(frozen=True)
class Issue:
    issued: Issued
    stationery: Stationery | None = None


def issued_for(
    view: Viewpoint, grounds: tuple[Block, ...], facts: dict[str, Any], letter: IssuedLetter | None = None
) -> Issued:
    vocabulary, values = view.audience.vocabulary, view.prediction.values
    space = vocabulary.space
    places = {name: space.position[name] for name in space.used}
    worded = tuple(
        (name, capitalised(vocabulary.terms[name].label), vocabulary.code_text(at, space.code(at, values[name])))
        for name, at in places.items()
    )
    return Issued(title_of(view), result_of(view), grounds, facts, rule_of(view), worded, view.language.tag, letter)


def title_of(view: Viewpoint) -> str:
    return capitalised(view.realiser.the_case)


def result_of(view: Viewpoint) -> str:
    output = view.audience.vocabulary.output
    return capitalised(f"{output.label}: {view.figure}" if view.is_value else view.chosen.label)


def rule_of(view: Viewpoint) -> tuple[float | None, ...]:
    rule = view.background.rule
    return rule.cuts or (rule.threshold,)
