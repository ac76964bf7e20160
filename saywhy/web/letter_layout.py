"""A letter's blocks as those of an answer."""

from collections.abc import Iterable

from dialogue.layout import Block, Kind, blocks_in
from saywhy.letters.formats import blocks as letters
from saywhy.letters.formats.plain import text_of

_KINDS: dict[str, Kind] = {"title": "heading", "heading": "heading", "bullets": "bullets", "numbers": "numbers"}


def laid_out(letter: Iterable[letters.Block]) -> list[Block]:
    return [_block(each) for each in letter if each.kind != "picture"]


def with_letter(text: str, letter: Iterable[letters.Block]) -> list[Block] | None:
    """The blocks of a text that quotes the letter, if it does."""
    before, quoted, after = text.partition(text_of(letter))
    return [*blocks_in(before.strip()), *laid_out(letter), *blocks_in(after.strip())] if quoted else None


def _block(block: letters.Block) -> Block:
    if block.kind == "pairs":
        return Block("paragraph", [[": ".join(row)] for row in block.rows])
    return Block("table" if block.kind == "table" else _KINDS.get(block.kind, "paragraph"), list(map(list, block.rows)))
