"""How an amount bounds a quantity: "over 30", "no more than 5", "65 or older", "between 20 and 30"."""

from dataclasses import dataclass

from dialogue.reading.english import cue
from dialogue.reading.sentence import Sentence
from dialogue.reading.spots import Spot

OPPOSITE = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}
_EQUAL = {"equal", "equals", "equivalent", "=", "exactly"}


@dataclass(frozen=True)
class Comparison:
    sign: str
    places: range
    """The amount, with the words that give its sign."""
    is_stated: bool


def comparison_at(sentence: Sentence, amount: Spot) -> Comparison:
    words = _readable(sentence, amount)
    start = amount.start
    while start and (words[start - 1] in cue("groups.comparison") or _side(words[start - 1])):
        start -= 1
    while start < amount.start and words[start] in ("and", "or", "to", "of", "in"):
        start += 1
    lead, sign, end = words[start : amount.start], None, amount.end
    if "least" in lead or "minimum" in lead:
        sign = ">="
    elif "most" in lead or "maximum" in lead or lead[-2:] == ["up", "to"]:
        sign = "<="
    elif side := next(filter(None, map(_side, reversed(lead))), None):
        sign = side + "=" * bool(_EQUAL & {*lead} or {"at", "or"} <= {*lead})
    elif found := _sign_after(sentence, words, amount):
        sign, end = found
    is_denied = bool({*lead} & {"not", "no"}) or _is_verb_denied(words, start)
    sign, is_stated = sign or "=", sign is not None
    return Comparison(OPPOSITE[sign] if is_denied else sign, range(start, end), is_stated)


def is_range(sentence: Sentence, first: Spot, second: Spot) -> bool:
    between = sentence.words[first.end : second.start]
    is_led = "between" in sentence.words[max(0, first.start - 5) : first.start]
    return between in (("to",), ("-",), ("through",)) or (is_led and between == ("and",))


def _side(word: str) -> str | None:
    return ">" if word in cue("groups.above") else "<" if word in cue("groups.below") else None


def _readable(sentence: Sentence, amount: Spot) -> list[str]:
    """The free words, where "older than" and "longer than" count even if they are part of a name."""
    words = list(sentence.spotted.free_words)
    for at, word in enumerate(sentence.words[: amount.start]):
        if sentence.words[at + 1] in ("than", "then") and _side(word):
            words[at] = word
    # In "under the age of 25", the name stands inside the comparison.
    for spot in sentence.spotted.of("input"):
        if sentence.words[spot.end : amount.start] == ("of",) and sentence.words[spot.start - 1] in ("the", "a", "an"):
            words[spot.start - 1 : spot.end] = ["of"] * (spot.end - spot.start + 1)
    return words


def _sign_after(sentence: Sentence, words: list[str], amount: Spot) -> tuple[str, int] | None:
    """As in "65 or older", "65+" and "3 children or more"."""
    at = next((spot.end for spot in sentence.spotted.of("input") if spot.start == amount.end), amount.end)
    at += sentence.words[at : at + 1] == ("old",)
    following = sentence.words[at : at + 3]
    if following[:1] in (("+",), ("plus",)):
        return ">=", at + 1
    if len(following) > 1 and following[0] in ("or", "and") and (side := _side(following[1])):
        starts_another = following[2:] == ("than",) or any(s.start == at + 2 for s in sentence.spotted.of("amount"))
        return None if starts_another else (f"{side}=", at + 2)
    return None


def _is_verb_denied(words: list[str], start: int) -> bool:
    """As in "who do not earn over 500"."""
    before = words[max(0, start - 3) : start]
    return "not" in before[:-1] and all(before[before.index("not") :]) and not {*before} & cue("breaks")
