"""Finds amounts in a list of words: 4k, $1,200, two and a half years, 20%, 3 March 2020."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache

from dateutil import parser

from dialogue.reading.english import listed, load
from dialogue.reading.words import words_in

_DIGITS = re.compile(r"\.?\d[\d.,' ]*")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}")
_ORDINAL = re.compile(r"(\d{1,9})(?:st|nd|rd|th)")
_YEAR = re.compile(r"(?:19|20)\d\d")
_CALENDAR = parser.parserinfo(dayfirst=True)
_LONGEST_UNIT = 4
_LONGEST_NUMBER = 24
_BETWEEN_NUMBER_AND_UNIT = ("more", "extra", "fewer", "less", "additional")


@dataclass(frozen=True)
class Unit:
    kind: str
    """Such as time, money, length or percent."""
    size: float
    """In the common measure of its kind."""


@dataclass(frozen=True)
class Amount:
    number: float
    unit: Unit | None = None
    per_months: float | None = None
    """12 for "a year" in "50k a year"."""
    date: datetime | None = None

    @property
    def is_percent(self) -> bool:
        return self.unit is not None and self.unit.kind == "percent"


@cache
def units() -> dict[tuple[str, ...], Unit]:
    return {
        tuple(words_in(name)): Unit(kind, float(size))
        for kind, sizes in load("amounts")["units"].items()
        for size, names in sizes.items()
        for name in listed(names)
    }


def months_in(period: str) -> float | None:
    return next((months for months, names in load("amounts")["periods"].items() if period in listed(names)), None)


def ordinal(word: str) -> int | None:
    found = _ORDINAL.fullmatch(word)
    return int(found[1]) if found else load("amounts")["ordinals"].get(word)


def amount_at(words: Sequence[str], start: int) -> tuple[Amount, int] | None:
    """The amount that begins at this word, and where it ends."""
    if dated := _date_at(words, start):
        return dated
    leading, at = _unit_at(words, start)
    if leading is None or leading.kind != "money" or not _word(words, at)[:1].isdigit():
        leading, at = None, start
    number, at = _number_at(words, at)
    if number is None:
        return None
    if _word(words, at) == "m" and leading:
        number, at = number * 1e6, at + 1
    unit, end = _unit_at(words, at)
    if unit is None and _word(words, at) in _BETWEEN_NUMBER_AND_UNIT:
        unit = _unit_at(words, at + 1)[0]
    if unit and tuple(words[end : end + 3]) == ("and", "a", "half"):
        number, end = number + 0.5, end + 3
    amount = Amount(number, leading or unit)
    if _word(words, end) in ("a", "per", "/", "each", "every") and (months := months_in(_word(words, end + 1))):
        return replace(amount, per_months=months), end + 2
    return amount, end


def _word(words: Sequence[str], at: int) -> str:
    return words[at] if 0 <= at < len(words) else ""


def _unit_at(words: Sequence[str], start: int) -> tuple[Unit | None, int]:
    for end in range(min(len(words), start + _LONGEST_UNIT), start, -1):
        if unit := units().get(tuple(words[start:end])):
            return unit, end
    return None, start


def _number_at(words: Sequence[str], at: int) -> tuple[float | None, int]:
    english, word, following = load("amounts"), _word(words, at), _word(words, at + 1)
    if _DIGITS.fullmatch(word) and len(word) <= _LONGEST_NUMBER:
        number, at = _from_digits(word), at + 1
    elif word in english["numbers"]:
        number, at = _from_words(words, at)
    elif word in ("a", "an") and following == "couple":
        number, at = 2, at + 2 + (_word(words, at + 2) == "of")
    elif word == "half" and following in ("a", "an") and _is_measure(words, at + 2):
        number, at = 0.5, at + 2
    elif word in ("a", "an", "another") and _is_measure(words, at + 1):
        number, at = 1, at + 1
    else:
        return None, at
    if tuple(words[at : at + 3]) == ("and", "a", "half"):
        number, at = number + 0.5, at + 3
    while _word(words, at) in english["multipliers"]:
        size = english["multipliers"][words[at]]
        number, at = number * size, at + 1
        following_at = at + (_word(words, at) == "and" and size == 100)
        if _word(words, following_at) in english["numbers"]:
            rest, at = _from_words(words, following_at)
            if _word(words, at) == "hundred":
                rest, at = rest * 100, at + 1
            number += rest
    return float(f"{number:.12g}"), at


def _is_measure(words: Sequence[str], at: int) -> bool:
    """Whether "a" before this word means one, as in "a year" and "a thousand"."""
    unit = _unit_at(words, at)[0]
    if _word(words, at) in load("amounts")["multipliers"]:
        return True
    return unit is not None and unit.kind in ("time", "length", "mass") and words[at] not in ("second", "minute", "ton")


def _from_digits(word: str) -> float:
    if re.fullmatch(r"\d+,\d\d?", word):
        return float(word.replace(",", "."))
    return float(re.sub(r"[,' ]" if word.count(".") < 2 else r"\D", "", word))


def _from_words(words: Sequence[str], at: int) -> tuple[float, int]:
    numbers = load("amounts")["numbers"]
    number, at = numbers[words[at]], at + 1
    if number >= 20 and 0 < numbers.get(_word(words, at), 0) < 10:
        number, at = number + numbers[words[at]], at + 1
    if _word(words, at) == "point" and numbers.get(_word(words, at + 1), 10) < 10:
        number, at = number + numbers[words[at + 1]] / 10, at + 2
    return number, at


def _date_at(words: Sequence[str], start: int) -> tuple[Amount, int] | None:
    """A date in figures, or a month's name with a year. In figures the day comes first unless it can't."""
    if _DATE.fullmatch(words[start]):
        end = start + 1
    else:
        end = next((at + 1 for at in range(start + 1, start + 4) if _YEAR.fullmatch(_word(words, at))), start)
        parts = [word for word in words[start : end - 1] if word not in ("of", ",")] if end > start else []
        months = sum(_CALENDAR.month(word) is not None for word in parts)
        if months != 1 or words[start] != parts[0] or sum(word[0].isdigit() for word in parts) != len(parts) - 1:
            return None
    try:
        date = parser.parse(" ".join(words[start:end]), dayfirst="/" in words[start], default=datetime(2000, 1, 1))
    except (ValueError, OverflowError):
        return None
    return Amount(date.year, date=date), end
