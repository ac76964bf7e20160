"""How an amount bounds a quantity: "over 30", "no more than 5", "65 or older", "between 20 and 30"."""

from dataclasses import dataclass
from itertools import pairwise

from dialogue.reading.english import cue
from dialogue.reading.network.mentions import Mention
from dialogue.reading.sentence import Sentence

OPPOSITE = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}


@dataclass(frozen=True)
class Comparison:
    sign: str
    places: range
    """The amount, with the words that give its sign."""
    is_stated: bool


def comparison_at(sentence: Sentence, amount: Mention) -> Comparison:
    start, words = _start_of(sentence, amount), sentence.words
    lead, sign, end = words[start : amount.start], None, amount.end
    phrases = {*lead, *map(" ".join, pairwise(lead))}
    if phrases & cue("groups.at_least", "groups.at_most"):
        sign = ">=" if phrases & cue("groups.at_least") else "<="
    elif side := next(filter(None, map(side_of, reversed(lead))), None):
        sign = side + "=" * bool(phrases & cue("groups.equalling"))
    elif found := _sign_after(sentence, amount):
        sign, end = found
    # As in "who do not earn over 500".
    verb = next((each for each in sentence.of("input") if each.end == start and each.name == amount.name), None)
    is_denied = bool(phrases & cue("groups.denying")) or (verb is not None and sentence.is_negated(verb))
    return Comparison(OPPOSITE[sign or "="] if is_denied else sign or "=", range(start, end), sign is not None)


def is_range(sentence: Sentence, first: Mention, second: Mention) -> bool:
    between, lead = " ".join(sentence.words[first.end : second.start]), sentence.words[: first.start][-5:]
    is_move = first.plays("from") > 0.5
    return (between in cue("spanning") and not is_move) or (
        between in cue("groups.both") and bool({*lead} & cue("groups.amid"))
    )


def side_of(word: str) -> str | None:
    return ">" if word in cue("groups.above") else "<" if word in cue("groups.below") else None


def _start_of(sentence: Sentence, amount: Mention) -> int:
    """Where the words that compare begin. In "under the age of 25", the name stands among them."""
    words, start = sentence.words, amount.start
    names = {each.end: each.start for each in sentence.of("input") if each.name == amount.name}
    while start:
        inside = names.get(start, start)
        if words[start - 1] in cue("groups.comparison", "determiners") or side_of(words[start - 1]):
            start -= 1
        elif inside < start and {*[w for w in words[:inside] if w not in cue("determiners")][-1:]} & cue(
            "groups.bounding"
        ):
            start = inside
        else:
            break
    while start < amount.start and words[start] in cue("groups.never_leading", "determiners"):
        start += 1
    return start


def _sign_after(sentence: Sentence, amount: Mention) -> tuple[str, int] | None:
    """As in "65 or older", "65+" and "3 children or more"."""
    words, at = sentence.words, amount.end
    name = next((each for each in sentence.of("input") if each.start == at), None)
    while at < len(words) and (
        words[at] in cue("groups.trailing") or (name and at < name.end and not _bounds(words, at))
    ):
        at += 1
    if {*words[at : at + 1]} & cue("groups.and_more"):
        return ">=", at + 1
    starts_another = {*words[at + 2 : at + 3]} & cue("groups.than") or any(
        e.amount and e.start == at + 2 for e in sentence.mentions
    )
    return (f"{side_of(words[at + 1])}=", at + 2) if _bounds(words, at) and not starts_another else None


def _bounds(words: tuple[str, ...], at: int) -> bool:
    return at + 1 < len(words) and words[at] in cue("groups.both", "groups.either") and bool(side_of(words[at + 1]))
