"""What the word classifier sees: a message with placeholders for a model's own names, as words and pairs of words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from dialogue.reading.candidates.amounts import amount_at
from dialogue.reading.english import cue, meanings
from dialogue.reading.network.linker import Linked
from dialogue.reading.spelling import Speller
from dialogue.reading.words import is_mark, stem, words_in

_PLACEHOLDER = re.compile(r"\b(INPUT|VALUE|NUMBER|OUTCOME|OUTPUT|CASES?)\b")
_MASKED = ("input", "value", "outcome", "output", "case", "cases")
_PAIR_REACH = 4


def masked(linked: Linked) -> list[str]:
    words = list(linked.words)
    for mention in reversed(linked.mentions):
        if mention.amount or mention.kind in _MASKED:
            words[mention.start : mention.end] = ["NUMBER" if mention.amount else mention.kind.upper()]
    return _tidied(words)


def masked_example(text: str) -> list[str]:
    """An example that has its placeholders already."""
    words: list[str] = []
    for piece in _PLACEHOLDER.split(text):
        found, at = [piece] if _PLACEHOLDER.fullmatch(piece) else _speller().mend(words_in(piece)), 0
        while at < len(found):
            _, end = (found[at][-1].isdigit() and amount_at(found, at)) or (None, 0)
            words.append("NUMBER" if end else found[at])
            at = end or at + 1
    return _tidied(words)


@cache
def _speller() -> Speller:
    return Speller()


def _tidied(words: Sequence[str]) -> list[str]:
    same = meanings("grammar", "masked")
    return [same.get(word, word) for word in words if not is_mark(word) or word in cue("telling_marks")]


def terms_of(words: Sequence[str]) -> list[str]:
    alike, counts = meanings("grammar", "alike"), Counter(words)
    stems = ["^", *(word if word.isupper() else stem(word) for word in words), "$"]
    classes = ["^", *(f"~{alike[w]}" if w in alike else s for w, s in zip(words, stems[1:], strict=False)), "$"]
    terms = [*words, *stems[1:-1], *classes[1:-1]]
    terms += [f"_{name}{min(counts[name], 2)}" for name in ("INPUT", "VALUE", "NUMBER", "OUTCOME")]
    terms += [f"{first} {second}" for line in (stems, classes) for first, second in pairwise(line)]
    terms += [" ".join(classes[at : at + 3]) for at in range(len(classes) - 2)]
    terms += [f"{a}…{b}" for at, a in enumerate(classes[1:-1], 1) for b in classes[at + 1 : -1][:_PAIR_REACH]]
    return list(dict.fromkeys(terms))
