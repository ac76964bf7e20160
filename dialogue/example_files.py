"""The training examples as they are written, in Rasa's format."""

from functools import cache
from pathlib import Path

import yaml

FOLDER = Path(__file__).parent / "assistant" / "data" / "nlu"


@cache
def written_examples() -> tuple[tuple[str, str], ...]:
    """Each example's label and text."""
    return tuple(example for path in sorted(FOLDER.glob("*.yml")) for example in examples_in(path.stem))


@cache
def examples_in(intent: str) -> tuple[tuple[str, str], ...]:
    """Those of one kind of question, which has a file of its own."""
    blocks = yaml.safe_load((FOLDER / f"{intent}.yml").read_bytes())["nlu"]
    return tuple((each["intent"], line.removeprefix("- ")) for each in blocks for line in each["examples"].splitlines())
