"""General English, kept as YAML beside this file. A list of phrases is one string, separated by commas."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml


@cache
def load(name: str) -> dict[str, Any]:
    return yaml.safe_load(files(__name__).joinpath(f"{name}.yml").read_text(encoding="utf-8"))


def listed(text: object) -> list[str]:
    return [phrase.strip().strip('"') for phrase in str(text or "").split(",") if phrase.strip()]


@cache
def cue(name: str) -> frozenset[str]:
    """One of the lists in grammar.yml, or in another file: "groups.members"."""
    file, _, key = name.rpartition(".")
    return frozenset(listed(load(file or "grammar")[key]))
