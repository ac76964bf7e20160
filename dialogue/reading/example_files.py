"""The training examples as they are written, in Rasa's format."""

from functools import cache
from importlib.resources import files

import yaml


@cache
def written_examples() -> tuple[tuple[str, str], ...]:
    """Each example's intent and text."""
    folder = files("dialogue").joinpath("assistant", "data", "nlu")
    paths = sorted((path for path in folder.iterdir() if path.name.endswith(".yml")), key=lambda path: path.name)
    return tuple(
        (block["intent"], line.removeprefix("- "))
        for path in paths
        for block in yaml.safe_load(path.read_text(encoding="utf-8"))["nlu"]
        for line in block["examples"].splitlines()
    )
