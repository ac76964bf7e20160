"""What the classifier sees: the words with placeholders for a model's own names, then tags for the sentence's shape."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

from dialogue.reading.english import cue, listed, load
from dialogue.reading.spots import Spotted

PLACEHOLDERS = {
    "input": "INPUT",
    "value": "VALUE",
    "amount": "NUMBER",
    "row": "NUMBER",
    "outcome": "OUTCOME",
    "case": "CASE",
    "cases": "CASES",
    "output": "estimate",
}
TAG = "_"
_SAME = {"case": "CASE", "cases": "CASES", "application": "CASE", "applications": "CASES", "=": ":"}
_UNREAD = {"?", ".", "!", ",", ";", "-", "/", "|", "#", "°"}


def masked(spotted: Spotted) -> list[str]:
    words = list(spotted.words)
    for spot in reversed(spotted.spots):
        if spot.is_sure:
            words[spot.start : spot.end] = [PLACEHOLDERS[spot.kind]]
    return words


def tokens_of(masked_words: Sequence[str], strange: Collection[str]) -> list[str]:
    """`strange` holds the words that questions about a decision don't use."""
    words = [_SAME.get(word, word) for word in masked_words if word not in _UNREAD]
    counts = Counter(words)
    held = {name: min(counts[name], 3 if name == "NUMBER" else 2) for name in ("INPUT", "VALUE", "NUMBER", "OUTCOME")}
    tags = [f"{name.lower()}{count}" for name, count in held.items()]
    tags.append(f"shape{min(2, held['INPUT'] + held['VALUE'])}{min(1, held['NUMBER'])}")
    tags.append(f"opens_{'question' if words and words[0] in cue('question_words') else 'plain'}")
    tags += sorted({word_classes()[word] for word in words if word in word_classes()})
    tags += _strange_tags(words, strange, is_named=any(held[name] for name in ("INPUT", "VALUE", "OUTCOME")))
    return [*words, *(TAG + tag for tag in tags)]


def _strange_tags(words: Sequence[str], strange: Collection[str], *, is_named: bool) -> list[str]:
    """How many there are and what leads up to each, since "how can I <something strange>" is seldom about a model."""
    line = ["^", "^", *("?" if word in strange else word for word in words)]
    places = [at for at, word in enumerate(line) if word == "?"]
    counts = [f"strange{count}_{is_named}" for count in range(1, min(len(places), 3) + 1)]
    return [*counts, *("_".join(line[at - reach : at + 1]) for at in places for reach in (1, 2) if not is_named)]


@cache
def word_classes() -> dict[str, str]:
    """For each word that has others like it, the name of their class."""
    grammar = load("grammar")
    moving = cue("higher") | cue("lower") | {word for names in grammar["factors"].values() for word in listed(names)}
    classes = dict.fromkeys(moving - {"more", "less", "up", "down", "off", "another"}, "moved")
    classes |= dict.fromkeys((cue("high") | cue("low")) - {"little"}, "sized")
    return classes | {word: name for name, words in grammar["alike"].items() for word in listed(words)}
