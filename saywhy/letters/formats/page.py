"""Everything that a format needs to know about one letter."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from nlg.lexicon.language import Language
from saywhy.letters.formats.blocks import Block


class Image(NamedTuple):
    png: bytes
    alt: str


@dataclass(frozen=True)
class Page:
    blocks: tuple[Block, ...]
    sender: str
    reference: str
    date: datetime.date
    link: str | None
    paper: Literal["A4", "letter"]
    folders: tuple[Path, ...]
    """The audience's template folders, which hold the style sheet."""
    language: Language
    draw: Callable[[], Image | None]
    """Called only by a format that can show a picture."""

    @property
    def title(self) -> str:
        return next((block.lines[0] for block in self.blocks if block.kind == "title"), self.reference)
