"""General English, kept as YAML beside this file. A list of phrases is one string, separated by commas."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml


@cache
def load(name: str) -> dict[str, Any]:
    return yaml.safe_load(files(__name__).joinpath(f"{name}.yml").read_text(encoding="utf-8"))


def listed(text: object) -> list[str]:
    """A lone comma is written as the word COMMA."""
    phrases = (phrase.strip().strip('"') for phrase in str(text or "").split(","))
    return [phrase.replace("COMMA", ",") for phrase in phrases if phrase]


@cache
def cue(*names: str) -> frozenset[str]:
    """Some of the lists in grammar.yml, or in another file: "groups.members"."""
    places = (name.rpartition(".") for name in names)
    return frozenset(phrase for file, _, key in places for phrase in listed(load(file or "grammar")[key]))


@cache
def meanings(file: str, key: str) -> dict[str, Any]:
    """A table of lists, turned round: for each phrase, what it is listed under."""
    return {phrase: meaning for meaning, phrases in load(file)[key].items() for phrase in listed(phrases)}
