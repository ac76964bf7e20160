"""A letter as blocks, which every format is written from. Only a template's own marks make a block."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

import jinja2

from nlg.lexicon.language import Language
from nlg.message import Message
from nlg.render import environment, render_in

Kind = Literal["title", "heading", "paragraph", "bullets", "numbers", "lines", "pairs", "table", "picture"]

_MARKS: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("title", re.compile(r"# ")),
    ("heading", re.compile(r"## ")),
    ("bullets", re.compile(r"- ")),
    ("numbers", re.compile(r"\d+\. ")),
    ("picture", re.compile(r"\[picture\]$")),
)
# Unicode keeps these code points for a program's own use. They hide marks in a value until the layout is known.
_NO_MARK, _BAR, _PILCROW = "\ufdd0", "\ufdd1", "\ufdd2"
_HIDDEN = str.maketrans({"|": _BAR, "¶": _PILCROW})
_SHOWN = str.maketrans({_NO_MARK: None, _BAR: "|", _PILCROW: "¶"})
_LIKE_A_MARK = re.compile(r"\s*(?:#|-(?!\S)|\d+\.(?!\S)|\[)")
# Line breaks, characters that XML forbids, and those that reverse the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_FIGURE = re.compile(r"[-+−]?[$€£]?[\d.,]+(?:\s?[%$€£])?|[a-zá ]+ [\d.,]+\s?%|n/a|[ui]ndefin\w+|")


@dataclass(frozen=True)
class Block:
    kind: Kind
    rows: tuple[tuple[str, ...], ...]
    """One cell in a row, except in `pairs` and a `table`, whose first row is its header."""

    @property
    def lines(self) -> list[str]:
        return [row[0] for row in self.rows]

    @property
    def figures(self) -> list[bool]:
        """Which of a table's columns hold only numbers, and so are set to the right."""
        return [all(map(_FIGURE.fullmatch, column)) for column in zip(*self.rows[1:], strict=True)] or [
            False for _ in self.rows[0]
        ]

    @property
    def side_by_side(self) -> list[tuple[str, ...]]:
        """A long list of pairs in two halves, to save paper."""
        if len(self.rows) <= 6:
            return list(self.rows)
        half = (len(self.rows) + 1) // 2
        return [left + right for left, right in zip(self.rows[:half], (*self.rows[half:], ("", "")), strict=False)]


def blocks_of(message: Message) -> tuple[Block, ...]:
    audience = message.view.audience
    sandbox = _environment(audience.folders, audience.language)
    text = render_in(sandbox, audience, message.template, message.facts | {"view": message.view})
    return tuple(block for paragraph in text.split("\n\n") for block in _blocks(paragraph))


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


@cache
def _environment(folders: tuple[Path, ...], language: Language) -> jinja2.Environment:
    return environment(folders, language).overlay(finalize=_without_marks)


def _without_marks(value: Any) -> str:
    text = printable(str(value))
    if "|" in text or "¶" in text:
        text = text.translate(_HIDDEN)
    return _NO_MARK + text.lstrip() if _LIKE_A_MARK.match(text) else text


def _blocks(paragraph: str) -> Iterator[Block]:
    for kind, lines in groupby(map(_line, paragraph.splitlines()), key=lambda line: line[0]):
        rows = [
            tuple((cell if cell.isascii() else cell.translate(_SHOWN)).strip() for cell in cells) for _, cells in lines
        ]
        width = max(map(len, rows))
        yield Block(kind, tuple(row + ("",) * (width - len(row)) for row in rows))


def _line(line: str) -> tuple[Kind, list[str]]:
    if line.startswith("|"):
        cells = line[1:].removesuffix("|").split("|")
        return "lines" if len(cells) == 1 else "pairs" if len(cells) == 2 else "table", cells
    for kind, mark in _MARKS:
        if found := mark.match(line):
            return kind, [line[found.end() :]]
    return "paragraph", [line]
