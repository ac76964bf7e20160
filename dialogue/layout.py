"""An answer's plain text as paragraphs, lists and tables, for a front end that can lay them out."""

import re
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import Literal

Kind = Literal["paragraph", "bullets", "numbers", "table", "heading"]

_NUMBER = re.compile(r"(\d{1,4})\. ")
_UNDERLINE = re.compile("={3,}|-{3,}")
_TABLE_RULE = re.compile(r"\|[-:| ]*-[-:| ]*")


@dataclass(frozen=True)
class Block:
    kind: Kind
    rows: list[list[str]]
    """A row for each line. Only a table's rows have several cells, and its first is the header."""
    start: int = 1
    """The first number of a numbered list."""


def blocks_in(text: str) -> list[Block]:
    paragraphs = (
        [line for line in each.splitlines() if not _TABLE_RULE.fullmatch(line)] for each in text.split("\n\n")
    )
    return [block for lines in paragraphs for block in _blocks(lines)]


def as_html(text: str) -> str:
    return "".join(map(_html, blocks_in(text)))


def _blocks(lines: list[str]) -> list[Block]:
    if len(lines) == 2 and _UNDERLINE.fullmatch(lines[1]):
        return [Block("heading", [lines[:1]])]
    return [_block(kind, list(run)) for kind, run in groupby(lines, _kind)]


def _kind(line: str) -> Kind:
    if line.startswith("|"):
        return "table"
    return "bullets" if line.startswith("- ") else "numbers" if _NUMBER.match(line) else "paragraph"


def _block(kind: Kind, lines: list[str]) -> Block:
    if kind == "table":
        return Block(kind, [[cell.strip() for cell in line[1:].removesuffix("|").split("|")] for line in lines])
    rows = [[line if kind == "paragraph" else line.partition(" ")[2]] for line in lines]
    return Block(kind, rows, int(lines[0].partition(".")[0]) if kind == "numbers" else 1)


def _html(block: Block) -> str:
    rows = [[escape(cell) for cell in row] for row in block.rows]
    if block.kind == "paragraph":
        return f"<p>{'<br>'.join(line for (line,) in rows)}</p>"
    if block.kind == "heading":
        return _tagged("h4", rows[0])
    if block.kind == "table":
        lines = (_tagged("td" if number else "th", cells) for number, cells in enumerate(rows))
        return f"<table>{_tagged('tr', list(lines))}</table>"
    items = _tagged("li", [item for (item,) in rows])
    return f"<ul>{items}</ul>" if block.kind == "bullets" else f'<ol start="{block.start}">{items}</ol>'


def _tagged(tag: str, contents: list[str]) -> str:
    return "".join(f"<{tag}>{content}</{tag}>" for content in contents)
