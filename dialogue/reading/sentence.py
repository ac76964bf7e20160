"""One question, with everything that is needed to make sense of it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

from ciu.facts.model import ExplainedModel
from dialogue.kinds.cohort.query import Cohort
from dialogue.question import Question
from dialogue.reading.candidates.amounts import Amount
from dialogue.reading.candidates.scales import Scale
from dialogue.reading.english import cue
from dialogue.reading.network.mentions import Mention, Tie
from dialogue.reading.words import is_mark
from dialogue.state import State
from nlg.lexicon.vocabulary import Vocabulary
from nlg.plans.questions import QuestionProblem

NAMING = ("input", "value", "amount")
"""The kinds of mention that point to an input."""
_NEGATION_REACH = 4
_LONGEST_CUE = 5


class Doubt(Exception):
    """The sentence can be read in several ways. Each of `readings` is the sentence with this doubt settled."""

    def __init__(self, readings: Sequence["Sentence"], problem: QuestionProblem | None = None) -> None:
        """With a `problem`, the chat asks even where they all come to the same question."""
        self.readings, self.problem = readings, problem


class Unreadable(Exception):
    def __init__(self, problem: QuestionProblem) -> None:
        self.problem = problem


@dataclass(frozen=True)
class Sentence:
    words: tuple[str, ...]
    mentions: tuple[Mention, ...]
    scales: Mapping[str, Scale]
    vocabulary: Vocabulary
    model: ExplainedModel
    state: State
    chosen: int | None
    """The position of the class that the model chose for the case."""
    spent: frozenset[int] = frozenset()
    """The places of words that have been accounted for, and no longer say anything."""

    @cached_property
    def own(self) -> dict[str, Any]:
        return self.state.values.in_force

    @cached_property
    def discussed(self) -> tuple[str, ...]:
        """What an amount with no name is likeliest to be of. After a question about a group, what chose the group."""
        last = self.state.last
        conditions = [c for each in last.group.alternatives for c in each] if isinstance(last, Cohort) else []
        bounded = dict.fromkeys(name for name, sign, _ in conditions if name in self.scales and sign not in "!=")
        return tuple(bounded) or self.state.focus

    def is_fragment(self, *also_allowed: str) -> bool:
        """Whether it has nothing but names, amounts, and such words as "and what about"."""
        allowed = cue("follow_up", *also_allowed)
        unknown = {at for each in self.of("none") for at in range(each.start, each.end)}
        return all(not w or w in allowed or is_mark(w) or at in unknown for at, w in enumerate(self.free_words))

    def follows(self, kind: type[Question]) -> bool:
        """Whether the last question of substance was of this kind."""
        return isinstance(self.state.last, kind)

    def of(self, *kinds: str) -> list[Mention]:
        return [each for each in self.mentions if each.kind in kinds]

    def text(self, *mentions: Mention) -> str:
        spaced = ", ".join(" ".join(self.words[each.start : each.end]) for each in mentions)
        return re.sub(r"(?<=[$€£¥₹/]) | (?=[%/]|k\b)", "", spaced)

    @cached_property
    def free_words(self) -> tuple[str, ...]:
        """The words, with an empty one in place of each that is spent or in a mention. A pronoun stays."""
        named = (each for each in self.mentions if each.amount or each.kind not in ("it", "none"))
        taken = self.spent | {at for each in named for at in range(each.start, each.end)}
        return tuple("" if at in taken else word for at, word in enumerate(self.words))

    def places_of(self, phrases: Iterable[str]) -> list[int]:
        """Where each of these begins, outside the mentions."""
        return sorted({at for phrase in self._phrases.keys() & phrases for at in self._phrases[phrase]})

    @cached_property
    def _phrases(self) -> dict[str, list[int]]:
        free, found = self.free_words, dict[str, list[int]]()
        for at, length in product(range(len(free)), range(1, _LONGEST_CUE + 1)):
            found.setdefault(" ".join(free[at : at + length]), []).append(at)
        return found

    def has(self, *cues: str) -> bool:
        return bool(self.places_of(cue(*cues)))

    def before(self, mention: Mention, reach: int) -> list[str]:
        """The nearest free words before a mention in its clause, in order and without determiners."""
        return self._until_a_break(reversed(self.free_words[max(0, mention.start - 2 * reach) : mention.start]))[
            :reach
        ][::-1]

    def after(self, mention: Mention, reach: int) -> list[str]:
        return self._until_a_break(self.free_words[mention.end : mention.end + 2 * reach])[:reach]

    @staticmethod
    def _until_a_break(words: Iterable[str]) -> list[str]:
        kept = [word for word in words if word not in cue("determiners")]
        return kept[: next((at for at, word in enumerate(kept) if word in cue("breaks")), None)]

    def is_negated(self, mention: Mention) -> bool:
        """Whether "not", "no" or the like comes shortly before it, with no other name between."""
        for word in reversed(self.before(mention, _NEGATION_REACH)):
            if word in cue("negations") or (not word and mention.kind != "outcome"):
                return bool(word)
        return False

    def leanings(self, mention: Mention, reach: int = 6) -> set[str]:
        """Whether the words in and round a mention, as far as its clause goes, say up or down."""
        lead = self._until_a_break(reversed(self.words[max(0, mention.start - reach) : mention.start]))
        words = {
            *lead,
            *self.words[mention.start : mention.end],
            *self._until_a_break(self.words[mention.end :][:reach]),
        }
        return {role for role, name in (("up", "higher"), ("down", "lower")) if words & cue(name)}

    def without(self, mentions: Collection[Mention]) -> "Sentence":
        return self.spending({at for each in mentions for at in range(each.start, each.end)})

    def spending(self, places: Collection[int]) -> "Sentence":
        kept = tuple(each for each in self.mentions if each.start not in places)
        return replace(self, mentions=kept, spent=self.spent | set(places))

    def changing(self, mention: Mention, **settled: Any) -> "Sentence":
        """The same words, with something about this mention settled."""
        return replace(self, mentions=tuple(replace(e, **settled) if e == mention else e for e in self.mentions))

    def tying(self, mention: Mention, name: str) -> "Sentence":
        """The same words, with this mention tied to an input, as is any other that was in the same doubt."""
        doubted = {tie.name for tie in mention.ties}

        def tied(each: Mention) -> Mention:
            names = {tie.name for tie in each.ties}
            if each != mention and (name not in names or len(names & doubted) < 2):
                return each
            values = next((tie.values for tie in each.ties if tie.name == name), ())
            return replace(each, ties=(Tie("input", name, 1.0, values),), weight=1.0)

        return replace(self, mentions=tuple(map(tied, self.mentions)))

    def is_own(self, name: str, amount: Amount) -> bool:
        return name in self.scales and self.own[name] is not None and self.scales[name].value(amount) == self.own[name]


def amount_of(mention: Mention) -> Amount:
    assert mention.amount is not None
    return mention.amount
