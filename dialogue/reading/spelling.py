"""Mends typos, leaving real words alone."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from dialogue.example_files import written_examples
from dialogue.kinds.out_of_scope import OutOfScope
from dialogue.reading.words import is_grammar, stem, words_in
from nlg.lexicon.labels import english_uses

SHORTEST_MENDED = 3
SHORTEST_RELATIVE = 4
SHORTEST_WITH_TWO_SLIPS = 7
_NOT_IN_THE_DICTIONARY = {"favour", "favourable", "colour", "neighbour", "neighbours", "cmin", "cmax"}


class Speller:
    """Reads a word that isn't English as the nearest of a model's own words, or else of those usual in questions."""

    def __init__(self, own_words: Iterable[str] = (), names: Iterable[str] = ()) -> None:
        """`names` are those of the own words that stand in the inputs' names and values."""
        self._names = sorted(word for word in set(names) if word.isalpha())
        self._own = {word for word in own_words if word.isalpha()}
        self._own_stems = {stem(word) for word in self._own}
        self._choices = sorted(self._own | set(_usual_words()))
        self._mend = lru_cache(maxsize=5000)(self._mended)

    def mend(self, words: Iterable[str]) -> list[str]:
        mended: list[str] = []
        for word in words:
            # "Fire place" is the model's "fireplace".
            if mended and min(len(mended[-1]), len(word)) > 2 and mended[-1] + word in self._names:
                mended[-1] += word
            else:
                mended += self._mend(word)
        return mended

    def _mended(self, word: str) -> tuple[str, ...]:
        if relative := self._relative(word):
            return (relative,)
        if len(word) < SHORTEST_MENDED or not word.isalpha() or _is_english(word) or stem(word) in self._own_stems:
            return (word,)
        slips = 2 if len(word) >= SHORTEST_WITH_TWO_SLIPS else 1
        near = process.extract(word, self._choices, scorer=OSA.distance, score_cutoff=slips, limit=None)
        if not any(distance <= 1 for _, distance, _ in near) and (parts := self._parted(word)):
            return parts
        near = [each for each in near if each[0][0] == word[0] or (each[1] == 1 and len(word) > SHORTEST_MENDED)]
        return (min(near, key=lambda each: self._unlikeliness(word, each[0], each[1]))[0],) if near else (word,)

    def _relative(self, word: str) -> str | None:
        """A name's word that this one shortens or shares a root with: "cert" for "certification"."""
        if len(word) < SHORTEST_RELATIVE or stem(word) in self._own_stems or not is_strange(word):
            return None
        root = stem(word) if len(stem(word)) > SHORTEST_RELATIVE else word
        return next((name for name in self._names if name.startswith(root)), None)

    def _unlikeliness(self, typed: str, meant: str, slips: float) -> tuple[float, bool, bool, int]:
        is_name = meant in self._own and not is_grammar(meant) and len(typed) > 4
        return slips, meant[0] != typed[0], not is_name, -_usual_words()[meant]

    def _parted(self, word: str) -> tuple[str, ...]:
        """Two words with the space left out."""
        for cut in range(2, len(word) - 1):
            parts = word[:cut], word[cut:]
            if all(
                is_grammar(part) or (len(part) > 3 and (part in self._own or part in _usual_words())) for part in parts
            ):
                return parts
        return ()


def _is_english(word: str) -> bool:
    return english_uses(word) > 0 or word in _NOT_IN_THE_DICTIONARY


@cache
def _usual_words() -> Counter[str]:
    return Counter({word: count for word, count in _typed_words().items() if _is_english(word)})


def is_known(word: str) -> bool:
    """Whether this is English, or is typed in a chat as "ok" and "hmm" are."""
    return _is_english(word) or word in _typed_words()


@cache
def _typed_words() -> Counter[str]:
    texts = " ".join(text for intent, text in written_examples() if intent != OutOfScope.intent)
    return Counter(word for word in words_in(texts) if word.isalpha())


def is_strange(word: str, allowed_uses: int = 0) -> bool:
    """Whether the example questions about a decision don't use this word, in any form."""
    return word.isalpha() and not is_grammar(word) and _usual_stems()[stem(word)] <= allowed_uses


@cache
def _usual_stems() -> Counter[str]:
    """A single use doesn't count where off-topic examples have the word more often, as they do "weather"."""
    usual = Counter(map(stem, _typed_words().elements()))
    texts = " ".join(text for intent, text in written_examples() if intent == OutOfScope.intent)
    off_topic = Counter(map(stem, words_in(texts)))
    return Counter({root: uses for root, uses in usual.items() if uses > 1 or off_topic[root] <= 1})
