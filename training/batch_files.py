"""Reads the batches of marked messages. docs/reading.md gives their format."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from dialogue.example_files import Example, parse_example

BATCHES_FOLDER = Path(__file__).parent / "batches"


@dataclass(frozen=True)
class Batch:
    """What one persona typed about one model, which `field` describes."""

    name: str
    field: dict[str, Any]
    examples: tuple[Example, ...]


def batches_in(folder: Path = BATCHES_FOLDER) -> Iterator[Batch]:
    for path in sorted(folder.glob("*.txt")):
        head, _, lines = path.read_text(encoding="utf-8").partition("\n---\n")
        yield Batch(path.stem, yaml.safe_load(head), tuple(map(parse_example, filter(None, lines.splitlines()))))
