"""The examples that the chat learns from, as they are written. docs/reading.md gives their formats."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

KINDS_FOLDER = Path(__file__).parent / "assistant" / "data" / "nlu"
_MARK = re.compile(r"\[([^\[\]]+)\]\(([^():=]+)(?:=([^():]+))?(?::(\w+))?\)")


@dataclass(frozen=True)
class Marked:
    """A stretch of an example. That between two marks has no target."""

    text: str
    target: str = ""
    value: str = ""
    role: str = ""


@dataclass(frozen=True)
class Example:
    labels: tuple[str, ...]
    """The acceptable ones, best first."""
    stretches: tuple[Marked, ...]

    @property
    def text(self) -> str:
        return "".join(each.text for each in self.stretches)


@cache
def kind_examples() -> tuple[tuple[str, str], ...]:
    """The label and text of each example that has placeholders in place of a model's names."""
    return tuple(example for path in sorted(KINDS_FOLDER.glob("*.yml")) for example in examples_in(path.stem))


@cache
def examples_in(intent: str) -> tuple[tuple[str, str], ...]:
    """Those of one kind of question, which has a file of its own."""
    blocks = yaml.safe_load((KINDS_FOLDER / f"{intent}.yml").read_bytes())["nlu"]
    return tuple((each["intent"], line.removeprefix("- ")) for each in blocks for line in each["examples"].splitlines())


def parse_example(line: str) -> Example:
    """
    >>> parse_example("what_if | say [5k](income:up) more").stretches[1]
    Marked(text='5k', target='income', value='', role='up')
    """
    labels, _, text = line.partition("|")
    cut = [each or "" for each in _MARK.split(text.strip())]
    stretches = (each for at in range(0, len(cut), 5) for each in (cut[at : at + 1], cut[at + 1 : at + 5]))
    return Example(tuple(labels.strip().split("/")), tuple(Marked(*each) for each in stretches if each and each[0]))
