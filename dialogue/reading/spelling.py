"""Mends typos, leaving real words alone."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from dialogue.example_files import kind_examples
from dialogue.reading.english import cue, listed, load
from dialogue.reading.words import is_grammar, stem, words_in
from nlg.lexicon.labels import english_uses

SHORTEST_MENDED = 4
SHORTEST_WITH_TWO_SLIPS = 7


class Speller:
    """Reads a word that isn't English as the nearest of a model's own words, or else of those usual in questions."""

    def __init__(self, own_words: Iterable[str] = ()) -> None:
        self._own = {word for word in own_words if word.isalpha()}
        self._own_stems = {stem(word) for word in self._own}
        self._choices = sorted(self._own | set(_usual_words()))
        self._mend = lru_cache(maxsize=5000)(self._mended)

    def mend(self, words: Iterable[str]) -> list[str]:
        return [mended for word in words for mended in self._mend(word)]

    def _mended(self, word: str) -> tuple[str, ...]:
        if len(word) < SHORTEST_MENDED or not word.isalpha() or is_english(word) or stem(word) in self._own_stems:
            return (word,)
        slips = 2 if len(word) >= SHORTEST_WITH_TWO_SLIPS else 1
        near = process.extract(word, self._choices, scorer=OSA.distance, score_cutoff=slips, limit=None)
        if not any(distance <= 1 for _, distance, _ in near) and (parts := self._parted(word)):
            return parts
        near = [each for each in near if each[0][0] == word[0] or each[1] == 1]
        # One other letter in a short word is as likely to make a name, as in "cafe", as a slip.
        near = [e for e in near if len(word) > SHORTEST_MENDED or len(e[0]) != len(word) or set(e[0]) == set(word)]
        return (min(near, key=lambda each: self._unlikeliness(word, each[0], each[1]))[0],) if near else (word,)

    def _unlikeliness(self, typed: str, meant: str, slips: float) -> tuple[float, bool, bool, int]:
        is_name = meant in self._own and not is_grammar(meant) and len(typed) > SHORTEST_MENDED
        return slips, meant[0] != typed[0], not is_name, -_usual_words()[meant]

    def _parted(self, word: str) -> tuple[str, ...]:
        """Two words with the space left out."""
        for cut in range(2, min(len(word) - 1, 20)):
            parts = word[:cut], word[cut:]
            if all(is_grammar(p) or (len(p) > 3 and (p in self._own or p in _usual_words())) for p in parts):
                return parts
        return ()


def is_english(word: str) -> bool:
    return english_uses(word) > 0 or word in cue("not_in_the_dictionary") or word in _unit_names()


@cache
def _unit_names() -> set[str]:
    return {name for sizes in load("amounts")["units"].values() for names in sizes.values() for name in listed(names)}


@cache
def _usual_words() -> Counter[str]:
    typed = Counter(words_in(" ".join(text for _, text in kind_examples())))
    usual = Counter({word: count for word, count in typed.items() if count > 1 and word.isalpha() and is_english(word)})
    return usual + Counter(cue("not_in_the_dictionary"))
