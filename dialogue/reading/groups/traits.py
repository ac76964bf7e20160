"""What one phrase says of the cases in a group."""

from collections.abc import Iterable
from dataclasses import dataclass

from ciu.facts.groups.records import Alternatives
from dialogue.reading.english import cue
from dialogue.reading.network.mentions import Mention
from dialogue.reading.sentence import Sentence


@dataclass(frozen=True)
class Trait:
    alternatives: Alternatives
    start: int
    end: int
    places: frozenset[int]

    @classmethod
    def of(cls, alternatives: Alternatives, *mentions: Mention, also: Iterable[int] = ()) -> "Trait":
        """`also` has the places of the other words that it accounts for."""
        own = [at for each in mentions for at in range(each.start, each.end)] or list(also)
        return cls(alternatives, min(own), max(own) + 1, frozenset({*own, *also}))

    @property
    def column(self) -> str:
        return self.alternatives[0][0][0]


def members_at(sentence: Sentence) -> set[int]:
    """Where words such as "people" and "applications" stand."""
    named = {each.start for each in sentence.of("input", "value")}
    # In "those late payments", nobody is meant.
    pointing = {at for at in sentence.places_of(cue("pronouns")) if at + 1 in named}
    return {*sentence.places_of(cue("groups.members")), *(each.start for each in sentence.of("cases"))} - pointing
