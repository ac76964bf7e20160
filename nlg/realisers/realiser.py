"""What a language must be able to do. The plans choose what to say, and the templates hold the sentences."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any

from ciu.facts.records import Direction
from nlg.lexicon.language import Language, capitalised
from nlg.lexicon.vocabulary import Outcome, Vocabulary
from nlg.realisers.names import Cases, Mention, NamedOutcome

MOST_KEPT = 5000


@dataclass(frozen=True)
class Realiser(ABC):
    vocabulary: Vocabulary
    is_addressed: bool
    """Whether the reader is the person whom the case is about."""

    @classmethod
    def filters(cls, language: Language) -> dict[str, Callable[..., str]]:
        """For its templates."""
        names = ("count", "fixed", "listed", "number", "percent")
        return {"cap": capitalised, "cell": _as_cell} | {name: getattr(language, name) for name in names}

    @cached_property
    def outcomes(self) -> tuple[NamedOutcome, ...]:
        return tuple(map(self.outcome, self.vocabulary.outcomes))

    @property
    def is_about_people(self) -> bool:
        return self.vocabulary.personal

    @property
    def holder(self) -> str:
        """Who or what has the inputs: the applicant, where the case is an application."""
        return self.vocabulary.subject

    @property
    @abstractmethod
    def the_case(self) -> str:
        """Such as "your application" or "this flower"."""

    @abstractmethod
    def quoted(self, category: str) -> str:
        """In quotes, where it needs them."""

    def mention(self, name: str, value: Any, *, rounded: bool = False) -> Mention:
        """Kept for the next case, since most values recur and wording them is a fifth of a letter's time."""
        kept, key = self._mentioned, (name, type(value), value, rounded)
        if (mention := kept.get(key)) is None:
            if len(kept) >= MOST_KEPT:
                kept.clear()
            mention = kept[key] = self.worded(name, value, rounded=rounded)
        return mention

    @cached_property
    def _mentioned(self) -> dict[tuple[Any, ...], Mention]:
        return {}

    @abstractmethod
    def worded(self, name: str, value: Any, *, rounded: bool) -> Mention: ...

    @abstractmethod
    def mention_concept(self, name: str, values: Mapping[str, Any]) -> Mention: ...

    @abstractmethod
    def described(self, mention: Mention, direction: Direction) -> str:
        """`held`, with the way that the value is off: "your long loan term (48 months)"."""

    @abstractmethod
    def comparative(self, mention: Mention, direction: Direction) -> str:
        """Such as "longer"."""

    @abstractmethod
    def outcome(self, outcome: Outcome) -> NamedOutcome: ...

    @abstractmethod
    def cases(self, outcome: NamedOutcome | None) -> Cases: ...

    @abstractmethod
    def quantity_measured(self, *, is_estimate: bool = False) -> str:
        """For a predicted number: "the price", "the estimated price"."""

    @abstractmethod
    def chance_of(self, outcome: int, word: str | None) -> str:
        """`word` is the audience's for a probability, and None where the model gives only scores."""

    @abstractmethod
    def risk_of(self, outcome: int) -> str: ...

    @abstractmethod
    def bare(self, phrase: str) -> str:
        """Without its article."""


def _as_cell(text: object) -> str:
    return str(text).replace("|", "/")


def realiser_class(language: Language) -> type[Realiser]:
    """The package that the language's words name gives it as `REALISER`."""
    return import_module(f"{__package__}.{language.words['realiser']}").REALISER
