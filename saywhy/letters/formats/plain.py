"""Text and Markdown."""

import html
import re
from collections.abc import Callable, Iterable

from rich.cells import cell_len

from saywhy.letters.formats.blocks import Block
from saywhy.letters.formats.page import Page

# What Markdown would act on: inside a line, in what it would turn into a link, and at the start of a line.
_MARKDOWN = re.compile(r"[\\`*_\[\]|~#{]|:(?=//)|(?<=www)\.|^[-+=](?![\w$€£])")
_LIKE_A_LIST = re.compile(r"^(\d+)([.)])(?= |$)")


def text_of(blocks: Iterable[Block]) -> str:
    return _joined(blocks, _text_lines)


def as_txt(page: Page) -> bytes:
    return f"{text_of(page.blocks)}\n".encode()


def as_md(page: Page) -> bytes:
    text = _joined(page.blocks, _markdown_lines)
    if page.link:
        text = text.replace(_escaped(page.link), f"<{page.link}>")
    return f"{text}\n".encode()


def _joined(blocks: Iterable[Block], lines_of: Callable[[Block], list[str]]) -> str:
    return "\n\n".join("\n".join(lines_of(block)) for block in blocks if block.kind != "picture")


def _text_lines(block: Block) -> list[str]:
    match block.kind:
        case "title" | "heading":
            return [block.lines[0], ("=" if block.kind == "title" else "-") * cell_len(block.lines[0])]
        case "bullets":
            return [f"- {line}" for line in block.lines]
        case "numbers":
            return [f"{number}. {line}" for number, line in enumerate(block.lines, 1)]
        case "pairs":
            return [f"{label}: {value}" for label, value in block.rows]
        case "table":
            return ["  ".join(row).rstrip() for row in _padded(block)]
    return block.lines


def _markdown_lines(source: Block) -> list[str]:
    block = Block(source.kind, tuple(tuple(map(_escaped, row)) for row in source.rows))
    match block.kind:
        case "title" | "heading":
            return [f"{'#' if block.kind == 'title' else '##'} {block.lines[0]}"]
        case "lines":
            return ["  \n".join(block.lines)]
        case "pairs":
            return [f"- {line}" for line in _text_lines(block)]
        case "table":
            header, *rows = _padded(block)
            ends = (":" if is_figure else "-" for is_figure in block.figures)
            rule = ["-" * max(2, cell_len(cell) - 1) + end for cell, end in zip(header, ends, strict=True)]
            return [f"| {' | '.join(row)} |" for row in (header, rule, *rows)]
    return _text_lines(block)


def _escaped(text: str) -> str:
    return html.escape(_LIKE_A_LIST.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text)), quote=False)


def _padded(table: Block) -> list[list[str]]:
    columns = []
    for cells, is_figure in zip(zip(*table.rows, strict=True), table.figures, strict=True):
        width = max(map(cell_len, cells))
        gaps = (" " * (width - cell_len(cell)) for cell in cells)
        columns.append([gap + cell if is_figure else cell + gap for cell, gap in zip(cells, gaps, strict=True)])
    return [list(row) for row in zip(*columns, strict=True)]
