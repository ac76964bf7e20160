"""What the spotter finds, and how neighbouring finds settle each other's meaning."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

from ciu.inputs.space import Space
from dialogue.reading.amounts import Amount
from dialogue.reading.english import cue
from dialogue.reading.lexicon import Direction, Sense, Strength
from dialogue.reading.spelling import is_strange
from nlg.lexicon.labels import words_of

# How many words may lie between two phrases that name one input together: "petals were a bit wider".
NEAR = 5
_NEGATION_REACH = 4


@dataclass(frozen=True)
class Spot:
    """A run of words that means something. A "hint" may stand for an input, but is often just a word."""

    kind: Literal["input", "value", "hint", "outcome", "output", "case", "cases", "amount", "row", "idiom"]
    start: int
    end: int
    senses: tuple[Sense, ...] = ()
    amount: Amount | None = None
    row: Any = None

    @classmethod
    def of_names(cls, start: int, end: int, senses: Sequence[Sense]) -> Self:
        strength = max(sense.strength for sense in senses)
        valued = {sense.name for sense in senses if sense.kind == "value" and sense.strength >= Strength.PART}
        is_value = all(sense.name in valued for sense in senses if sense.strength == strength)
        return cls("hint" if strength < Strength.PART else "value" if is_value else "input", start, end, tuple(senses))

    @property
    def is_sure(self) -> bool:
        return self.kind != "hint"

    @property
    def strength(self) -> Strength:
        return max((sense.strength for sense in self.senses), default=Strength.FAINT)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The inputs or concepts that it most likely means; more than one where it is ambiguous."""
        strength = self.strength
        best = tuple(dict.fromkeys(sense.name for sense in self.senses if sense.name and sense.strength == strength))
        # Where general English fits several, the one whose own name has the word is meant.
        own = {sense.name for sense in self.senses if sense.strength == Strength.PART and strength == Strength.EVERYDAY}
        return tuple(name for name in best if name in own) or best

    @cached_property
    def possible(self) -> frozenset[str]:
        return frozenset(sense.name for sense in self.senses if sense.name)

    @property
    def outcome(self) -> int | None:
        """The position of the class. None where the word doesn't say, as for "rejected" with classes 1 and 2."""
        found = {sense.value for sense in self.senses if sense.kind == "outcome" and sense.strength == self.strength}
        return found.pop() if len(found) == 1 else None

    @property
    def direction(self) -> Direction | None:
        return next((sense.direction for sense in self.senses if sense.direction), None)

    def values(self, name: str) -> list[Any]:
        """The categories of this input that it most likely means."""
        senses = [sense for sense in self.senses if sense.kind == "value" and sense.name == name]
        strength = max((sense.strength for sense in senses), default=None)
        return list(dict.fromkeys(sense.value for sense in senses if sense.strength == strength))

    def only(self, names: Collection[str]) -> "Spot":
        return replace(self, senses=tuple(sense for sense in self.senses if sense.name in names))


@dataclass(frozen=True)
class Spotted:
    words: tuple[str, ...]
    """In lower case, with typos mended and contractions spelled out."""
    spots: tuple[Spot, ...]
    """In order; they never overlap."""

    def of(self, *kinds: str) -> list[Spot]:
        return [spot for spot in self.spots if spot.kind in kinds]

    def text(self, spot: Spot) -> str:
        return " ".join(self.words[spot.start : spot.end])

    def has(self, cue_name: str) -> bool:
        return not cue(cue_name).isdisjoint(self.free_words)

    @cached_property
    def free_words(self) -> tuple[str, ...]:
        """The words, with an empty one in place of each that is part of a sure spot."""
        taken = {at for spot in self.spots if spot.is_sure for at in range(spot.start, spot.end)}
        return tuple("" if at in taken else word for at, word in enumerate(self.words))

    @cached_property
    def strange_words(self) -> list[str]:
        """Those that are neither the model's names nor usual in questions about a decision."""
        hinted = {at for spot in self.spots for at in range(spot.start, spot.end)}
        return [word for at, word in enumerate(self.words) if at not in hinted and is_strange(word)]

    @cached_property
    def clauses(self) -> tuple[int, ...]:
        """For each word, the number of its clause."""
        numbers, clause = [], 0
        for word in self.free_words:
            clause += is_break(word)
            numbers.append(clause)
        return tuple(numbers)

    def clause_of(self, spot: Spot) -> range:
        number = self.clauses[spot.start]
        start = self.clauses.index(number)
        return range(start, start + self.clauses.count(number))

    def before(self, spot: Spot, reach: int) -> list[str]:
        """The nearest words before a spot in its clause, in order and without determiners."""
        words = self.free_words[self.clause_of(spot).start : spot.start]
        return [word for word in words if word not in cue("determiners")][-reach:]

    def after(self, spot: Spot, reach: int) -> list[str]:
        words = self.free_words[spot.end : self.clause_of(spot).stop]
        return [word for word in words if word not in cue("determiners")][:reach]

    def is_negated(self, spot: Spot) -> bool:
        """Whether "not", "no" or the like comes shortly before it, with no other name between."""
        for word in reversed(self.before(spot, _NEGATION_REACH)):
            if word in cue("negations"):
                return True
            if not word and spot.kind != "outcome":
                break
        return False


def is_break(word: str) -> bool:
    return word == "," or word in cue("breaks")


def narrow(words: Sequence[str], spots: Sequence[Spot], space: Space) -> list[Spot]:
    """Let neighbours settle what an ambiguous phrase means, and join those that name one input together."""
    spots = list(spots)
    pairs = [(i, j) for i in range(len(spots)) for j in range(i + 1, min(len(spots), i + 4))]
    for i, j in sorted(pairs, key=lambda pair: spots[pair[1]].start - spots[pair[0]].end):
        first, second = spots[i], spots[j]
        between = words[first.end : second.start]
        if len(between) > NEAR or any(map(is_break, between)) or not (shared := first.possible & second.possible):
            continue
        for at, spot, other in ((i, first, second), (j, second, first)):
            is_settled = spot.is_sure and not shared & set(spot.names) and (between or spot.strength == Strength.OWN)
            if not is_settled and (other.strength > Strength.FAINT or not spot.is_sure or len(spot.names) > 1):
                spots[at] = spot.only(shared)
    return [_as_concept(spot, space) for spot in _joined(_coordinated(words, spots), space)]


def _coordinated(words: Sequence[str], spots: list[Spot]) -> list[Spot]:
    """In "petal length and width", the width is that of the petal."""
    named = [at for at, spot in enumerate(spots) if spot.kind == "input" or spot.direction]
    for at in named:
        spot = spots[at]
        others = sorted((spots[each] for each in named if each != at), key=lambda other: abs(other.start - spot.start))
        for other in others[:3] if len(spot.names) > 1 else ():
            siblings = {name for name in spot.names for each in other.names[:1] if _are_siblings(name, each)}
            if len(other.names) == 1 and len(siblings) == 1 and (other.end - other.start > 1 or other.direction):
                spots[at] = spot.only(siblings)
                break
    return spots


def _are_siblings(first: str, second: str) -> bool:
    return first != second and bool(set(words_of(first)[:2]) & set(words_of(second)[:2]))


def _joined(spots: Sequence[Spot], space: Space) -> list[Spot]:
    joined: list[Spot] = []
    for spot in spots:
        last = joined[-1] if joined else None
        is_one = last and last.end == spot.start and last.kind == spot.kind == "input" and last.names == spot.names
        # In "garage spaces", the concept called "space" is only the end of the input's name.
        is_tail = last and last.end == spot.start and last.kind == "input" and set(spot.names) & set(space.concepts)
        if last and (is_one or is_tail):
            joined[-1] = replace(last, end=spot.end)
        else:
            joined.append(spot)
    return joined


def _as_concept(spot: Spot, space: Space) -> Spot:
    """A word shared by a concept and its members, such as "petal", means the concept."""
    for concept in (name for name in spot.names if name in space.concepts and len(spot.names) > 1):
        if all(set(space.members(name)) <= set(space.members(concept)) for name in spot.names):
            senses = (replace(sense, strength=Strength.OWN) for sense in spot.senses if sense.name == concept)
            return replace(spot, senses=(*senses, *spot.senses)) if spot.is_sure else spot
    return spot
