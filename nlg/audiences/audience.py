"""One audience, and all of a model's audiences by name."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from ciu.errors import SaywhyError, nearest
from nlg.audiences.manner import Manner
from nlg.lexicon.levels import WordScales
from nlg.lexicon.vocabulary import Vocabulary

DEFAULT_AUDIENCE = "layperson"
BUILT_IN_TEMPLATES = Path(str(files("nlg.templates"))) / "en"

_BUILT_IN: dict[str, dict[str, Any]] = yaml.safe_load(files(__package__).joinpath("built_in.yml").read_bytes())


@dataclass(frozen=True)
class Audience:
    name: str
    style: str
    """The built-in audience that this one is, or is like. Templates of format 1 may read it."""
    manner: Manner
    vocabulary: Vocabulary
    scales: WordScales
    folders: tuple[Path, ...]
    """Template folders, its own first."""

    @property
    def is_addressed(self) -> bool:
        """Whether the reader is the person whom the case is about, and so is called "you"."""
        return self.vocabulary.personal and self.manner.addresses_reader


class Audiences(dict[str, Audience]):
    @property
    def default(self) -> Audience:
        return self[DEFAULT_AUDIENCE]

    def __getitem__(self, name: str) -> Audience:
        if isinstance(name, str) and name in self:
            return super().__getitem__(name)
        raise SaywhyError(f"There is no audience called {name!r}. {nearest(name, self)}")


def built_in_audiences(vocabulary: Vocabulary, own_templates: Sequence[Path] = ()) -> Audiences:
    """A template in one of `own_templates` is taken before the built-in one of the same audience."""
    audiences = Audiences()
    for name in _BUILT_IN:
        lineage = _lineage(name)
        settings = {key: value for each in reversed(lineage) for key, value in _BUILT_IN[each].items() if key != "like"}
        scales = WordScales(tuple(settings.pop("utility_words")))
        folders = tuple(root / each for each in lineage for root in (*own_templates, BUILT_IN_TEMPLATES))
        audiences[name] = Audience(name, name, Manner(**settings), vocabulary, scales, folders)
    return audiences


def _lineage(name: str) -> list[str]:
    like = _BUILT_IN[name].get("like")
    return [name, *(_lineage(like) if like else ())]
