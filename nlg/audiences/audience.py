"""One audience, and all of a model's audiences by name."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from ciu.errors import SaywhyError, nearest
from nlg.audiences.manner import Manner
from nlg.lexicon.language import ENGLISH, TEMPLATES, Language
from nlg.lexicon.levels import WordScales
from nlg.lexicon.vocabulary import Vocabulary
from nlg.realisers.realiser import Realiser, realiser_class

DEFAULT_AUDIENCE = "layperson"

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

    @property
    def language(self) -> Language:
        return self.vocabulary.language

    @cached_property
    def realiser(self) -> Realiser:
        return realiser_class(self.language)(self.vocabulary, self.is_addressed)


class Audiences(dict[str, Audience]):
    @property
    def default(self) -> Audience:
        return self[DEFAULT_AUDIENCE]

    @property
    def offered(self) -> list[str]:
        """For a menu. Clients rely on this list, so the built-in `staff` is had only by naming it."""
        return [name for name, each in self.items() if (name, each.style) != ("staff", "staff")]

    def __getitem__(self, name: str) -> Audience:
        if isinstance(name, str) and name in self:
            return super().__getitem__(name)
        raise SaywhyError(f"There is no audience called {name!r}. {nearest(name, self)}")


def built_in_audiences(vocabulary: Vocabulary, own_templates: Sequence[Path] = ()) -> Audiences:
    """A template in one of `own_templates` is taken before the built-in one of the same audience."""
    audiences, language = Audiences(), vocabulary.language
    # The style sheet is the same in every language.
    roots = [[root / each for root in (*own_templates, TEMPLATES)] for each in (language.folder, ENGLISH.folder)]
    for name in _BUILT_IN:
        lineage, settings = _lineage(name), dict[str, Any]()
        for each in reversed(lineage):
            settings |= _BUILT_IN[each] | language.words["audiences"].get(each, {})
        settings.pop("like", None)
        scales = WordScales(tuple(settings.pop("utility")), tuple(language.words["importance"]))
        folders = dict.fromkeys(root / each for own in roots for each in lineage for root in own)
        audiences[name] = Audience(name, name, Manner(**settings), vocabulary, scales, tuple(folders))
    return audiences


def _lineage(name: str) -> list[str]:
    like = _BUILT_IN[name].get("like")
    return [name, *(_lineage(like) if like else ())]
