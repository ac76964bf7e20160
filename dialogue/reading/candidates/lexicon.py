"""Every phrase that can stand for one model's inputs, values and outcomes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import Any, Literal

from dialogue.reading.english import cue
from dialogue.reading.words import is_grammar, is_mark, stem, words_in

LONGEST_PHRASE = 10
LONGEST_PART = 3

Direction = Literal["higher", "lower"]


class Strength(IntEnum):
    """How surely a phrase means something. From PART up, it does so by itself."""

    FAINT = 0
    HINT = 1
    PART = 2
    EVERYDAY = 3
    OWN = 4


@dataclass(frozen=True)
class Sense:
    kind: Literal["input", "value", "outcome", "output", "case", "idiom"]
    strength: Strength
    name: str = ""
    """The input or concept."""
    value: Any = None
    """A category as the data has it, or the position of a class."""
    direction: Direction | None = None


class Lexicon:
    def __init__(self) -> None:
        self.words: set[str] = set()
        self._phrases: dict[tuple[str, ...], list[Sense]] = defaultdict(list)
        self._parts: dict[frozenset[str], list[Sense]] = defaultdict(list)
        self._stems: set[str] = set()

    def add(self, phrases: Iterable[str], sense: Sense) -> None:
        """Phrases that must come in this order, in any word form."""
        for words in map(words_in, phrases):
            if key := _in_order(words):
                self._learn(words)
                self._phrases[key].append(sense)

    def add_name(self, name: str, whole: Sense, part: Sense, weak: Sense) -> None:
        """A name whose words may come in any order, or only some of them. `weak` is for those too common to trust."""
        words = words_in(name)
        telling = [word for word in words if not is_grammar(word)]
        is_plain = not telling or (whole.kind == "value" and all(map(is_common, telling)) and len(telling) == 1)
        self.add([name], weak if is_plain else whole)
        if len(words) > 1 and all(word.isalnum() for word in words):
            self.add(["".join(words)], whole)
        if set(words) & cue("negations") and whole.kind != "input":
            return
        # The category "built in" needs its "in".
        head = words[-1] if whole.kind == "value" and words and words[-1] in cue("links") else "".join(telling[-1:])
        # And the class "very good" needs its "very".
        is_cut = whole.kind == "outcome" and not {*words} <= {*telling, *cue("determiners", "links")}
        for some in _subsets(telling[:LONGEST_PHRASE]):
            is_whole = len(some) == len(telling) and not is_plain and head in telling and not is_cut
            is_weak = len(some) == 1 and (is_common(some[0]) or len(some[0]) < 3)
            if any(word.isalpha() for word in some) or is_whole:
                # A "career" is not the "career fair".
                is_qualifier = whole.kind == "value" and len(some) == 1 and some[0] != head
                partly = replace(part, strength=min(part.strength, Strength.HINT)) if is_qualifier else part
                self._parts[frozenset(map(stem, some))].append(whole if is_whole else weak if is_weak else partly)

    def senses_from(self, words: Sequence[str], start: int) -> Iterator[tuple[int, list[Sense]]]:
        """Each phrase that begins at this word, longest first: where it ends, and what it can mean."""
        if words[start] in cue("determiners") and len(words[start]) > 1:
            return
        end = start
        while end < min(len(words), start + LONGEST_PHRASE) and self._may_hold(words[end]):
            end += 1
        for stop in range(end, start, -1):
            some = words[start:stop]
            if len(some) > 1 and (some[-1] in cue("determiners") or some[0] in cue("determiners")):
                continue
            senses = [*self._phrases.get(_in_order(some), ()), *self._parts.get(_any_order(some), ())]
            if senses:
                yield stop, senses

    def _may_hold(self, word: str) -> bool:
        return stem(word) in self._stems or word in cue("determiners") or word in cue("links")

    def _learn(self, words: Sequence[str]) -> None:
        self.words.update(words)
        self._stems.update(map(stem, words))


def is_common(word: str) -> bool:
    return stem(word) in _common_stems() or word[0].isdigit()


@cache
def _common_stems() -> frozenset[str]:
    return frozenset(map(stem, cue("common")))


def _in_order(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(stem(word) for word in words if word not in cue("determiners") or len(words) == 1)


def _any_order(words: Sequence[str]) -> frozenset[str]:
    if (
        is_grammar(words[0])
        or is_grammar(words[-1])
        or any(is_mark(word) or word in cue("not_inside_names") for word in words)
    ):
        return frozenset()
    stems = [stem(word) for word in words if word not in cue("determiners") and word not in cue("links")]
    return frozenset(stems) if len(set(stems)) == len(stems) else frozenset()


def _subsets(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for size in sorted({*range(1, min(len(words), LONGEST_PART) + 1), len(words)} - {0}):
        yield from combinations(words, size)
