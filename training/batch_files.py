"""Reads the batches of marked messages. docs/reading.md gives their format."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from dialogue.example_files import Example, parse_example

BATCHES_FOLDER = Path(__file__).parent / "batches"


@dataclass(frozen=True)
class Said:
    """One turn of a conversation."""

    example: Example
    implied: tuple[str, ...] = ()
    """The inputs that are meant but not named."""
    builds_on_last: bool = False


@dataclass(frozen=True)
class Batch:
    """What one persona typed about one model, which `field` describes, and what several said in conversation."""

    name: str
    field: dict[str, Any]
    examples: tuple[Example, ...]
    conversations: tuple[tuple[Said, ...], ...] = ()


def batches_in(folder: Path = BATCHES_FOLDER) -> Iterator[Batch]:
    for path in sorted(folder.glob("*.txt")):
        head, _, lines = path.read_text(encoding="utf-8").partition("\n---\n")
        examples = tuple(map(parse_example, filter(None, lines.splitlines())))
        yield Batch(path.stem, yaml.safe_load(head), examples, _conversations(folder / "conversations" / path.name))


def _conversations(path: Path) -> tuple[tuple[Said, ...], ...]:
    blocks = path.read_text(encoding="utf-8").split("\n\n") if path.exists() else []
    return tuple(tuple(_said(line) for line in each.strip().splitlines() if line[0] != "#") for each in blocks)


def _said(line: str) -> Said:
    labels, text, *rest = line.split("|")
    extra = "".join(rest).split()
    return Said(parse_example(f"{labels}|{text}"), tuple(each for each in extra if each != "+"), "+" in extra)
