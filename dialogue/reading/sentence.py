"""One question, with everything that is needed to make sense of it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ciu.facts.model import ExplainedModel
from ciu.inputs.space import Space
from dialogue.question import Question
from dialogue.reading.amounts import Amount
from dialogue.reading.english import cue
from dialogue.reading.scales import Scale
from dialogue.reading.spots import Spot, Spotted
from dialogue.state import State
from nlg.lexicon.vocabulary import Vocabulary
from nlg.plans.questions import QuestionProblem


class Ambiguous(Exception):
    """Several inputs fit equally well."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(names)


class Unreadable(Exception):
    def __init__(self, problem: QuestionProblem) -> None:
        self.problem = problem


@dataclass(frozen=True)
class Sentence:
    spotted: Spotted
    scales: Mapping[str, Scale]
    vocabulary: Vocabulary
    model: ExplainedModel
    state: State
    chosen: int | None
    """The position of the class that the model chose for the case."""
    meant: tuple[str, ...] = ()
    """Where several inputs fit, these are taken."""

    @property
    def space(self) -> Space:
        return self.vocabulary.space

    @property
    def words(self) -> tuple[str, ...]:
        return self.spotted.words

    @cached_property
    def own(self) -> dict[str, Any]:
        return self.state.values.in_force

    def follows(self, kind: type[Question]) -> bool:
        """Whether the last question of substance was of this kind."""
        return isinstance(self.state.last, kind)

    def says(self, *phrases: str) -> bool:
        line = f" {' '.join(self.words)} "
        return any(f" {phrase} " in line for phrase in phrases)

    def has(self, cue_name: str) -> bool:
        """Whether a word or phrase of this kind comes outside the names."""
        line = f" {' '.join(self.spotted.free_words)} "
        return any(f" {phrase} " in line for phrase in cue(cue_name))

    def meaning(self, *names: str) -> "Sentence":
        return replace(self, meant=(*names, *self.meant))

    def without(self, spots: Collection[Spot]) -> "Sentence":
        """The same words, with these no longer standing for anything."""
        kept = tuple(replace(spot, kind="idiom") if spot in spots else spot for spot in self.spotted.spots)
        return replace(self, spotted=Spotted(self.words, kept))

    def blanking(self, places: Collection[int]) -> "Sentence":
        """The same sentence, with the words in these places no longer saying anything."""
        spots = [spot for spot in self.spotted.spots if spot.start not in places]
        covered = {at for spot in spots for at in range(spot.start, spot.end)}
        spots += [Spot("idiom", at, at + 1) for at in set(places) - covered]
        return replace(self, spotted=Spotted(self.words, tuple(sorted(spots, key=lambda spot: spot.start))))

    def places_of(self, phrases: Iterable[str]) -> list[int]:
        """Where each of these begins, outside the names."""
        free = self.spotted.free_words
        split = [tuple(phrase.split()) for phrase in phrases]
        return [at for at in range(len(free)) if any(free[at : at + len(each)] == each for each in split)]

    def settle(self, names: Sequence[str]) -> str:
        """The one that is meant, by an earlier choice or by what is being discussed."""
        for likely in (names, self.meant, self.state.focus):
            if len(fitting := [name for name in names if name in likely]) == 1:
                return fitting[0]
        # After "the petal length", "and the width?" is the petal's.
        families = [members for members in self.space.concepts.values() if set(members) & set(self.state.focus)]
        if len(fitting := [name for name in names if any(name in members for members in families)]) == 1:
            return fitting[0]
        raise Ambiguous(names)

    def is_own(self, name: str, amount: Amount) -> bool:
        scale = self.scales[name]
        return scale.accepts(amount) and self.own[name] is not None and scale.value(amount) == self.own[name]

    @property
    def strange_words(self) -> list[str]:
        return self.spotted.strange_words


def amount_of(spot: Spot) -> Amount:
    assert spot.amount is not None
    return spot.amount
