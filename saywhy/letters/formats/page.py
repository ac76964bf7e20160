"""Everything that a format needs to know about one letter."""

import base64
import datetime
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from nlg.lexicon.language import Language
from saywhy.letters.formats.blocks import Block


class Image(NamedTuple):
    content: bytes
    alt: str
    media_type: str = "image/png"

    @property
    def as_url(self) -> str:
        return f"data:{self.media_type};base64,{base64.b64encode(self.content).decode()}"


@dataclass(frozen=True)
class Page:
    blocks: tuple[Block, ...]
    sender: str
    reference: str
    date: datetime.date
    link: str | None
    paper: Literal["A4", "letter"]
    style: str
    language: Language
    draw: Callable[[], Image | None]
    """Called for each picture in turn, and only by a format that can show one."""
    logo: Image | None = None

    @property
    def title(self) -> str:
        return next((block.lines[0] for block in self.blocks if block.kind == "title"), self.reference)
