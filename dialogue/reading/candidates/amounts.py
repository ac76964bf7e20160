"""Finds amounts in a list of words: 4k, $1,200 a month, two years and six months, 20%, double, 3 March 2020."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, lru_cache
from typing import TypeVar

from dateutil import parser
from text_to_num import alpha2digit

from dialogue.reading.english import cue, listed, load, meanings
from dialogue.reading.words import words_in

_FIGURES = re.compile(r"\.?\d[\d.,' ]*(?:e[-+]?\d+)?")
# How figures may be grouped, each with the mark that is then the decimal point.
_NOTATIONS = {
    r"\d*\.?\d+(?:e[-+]?\d+)?|\d{1,3}(?:[,' ]\d{3})+(?:\.\d+)?|\d\d?(?:,\d\d)+,\d{3}(?:\.\d+)?": ".",
    r"\d+,\d\d?|\d{1,3}(?:\.\d{3})+(?:,\d\d?)?": ",",
}
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}")
_ORDINAL = re.compile(r"(\d{1,9})(?:st|nd|rd|th)")
_YEAR = re.compile(r"(?:19|20)\d\d")
_CALENDAR = parser.parserinfo(dayfirst=True)
LONGEST_PHRASE = 4
LONGEST_IN_WORDS = 12
LONGEST_IN_FIGURES = 24

T = TypeVar("T")


@dataclass(frozen=True)
class Unit:
    kind: str
    """Such as time, money, length or percent."""
    size: float
    """In the common measure of its kind."""


FACTOR, PERCENT = Unit("factor", 1), Unit("percent", 1)


@dataclass(frozen=True)
class Amount:
    number: float
    """NaN where the figures make no one number, as "1.2.3" doesn't."""
    unit: Unit | None = None
    per_months: float | None = None
    """12 for "a year" in "50k a year"."""
    lasting_months: float | None = None
    """24 in "100 a month for two years"."""
    date: datetime | None = None

    @property
    def is_relative(self) -> bool:
        return self.unit in (FACTOR, PERCENT)


@cache
def units() -> dict[str, Unit]:
    return {
        " ".join(words_in(name)): Unit(kind, float(size))
        for kind, sizes in load("amounts")["units"].items()
        for size, names in sizes.items()
        for name in listed(names)
    }


def ordinal(word: str) -> int | None:
    found = _ORDINAL.fullmatch(word)
    return int(found[1]) if found else load("amounts")["ordinals"].get(word)


def amounts_in(words: Sequence[str]) -> list[Amount]:
    found, at = [], 0
    while at < len(words):
        amount, at = amount_at(words, at) or (None, at + 1)
        found += [amount] if amount else []
    return found


def amount_at(words: Sequence[str], start: int) -> tuple[Amount, int] | None:
    """The amount that begins at this word, and where it ends."""
    found = _date_at(words, start) or _measure_at(words, start) or _factor_at(words, start)
    if found is None or found[0].date:
        return found
    amount, end = found
    if amount.unit and (rest := _measure_at(words, end + (_word(words, end) in cue("amounts.adding")))):
        part = rest[0].unit
        if part and part.kind == amount.unit.kind and part.size * rest[0].number < amount.unit.size > part.size:
            amount, end = Amount(amount.number * amount.unit.size / part.size + rest[0].number, part), rest[1]
    months, after = _phrase_at(words, end + (_word(words, end) in cue("amounts.between")), _periods())
    if not months:
        return amount, end
    span = _measure_at(words, after + 1) if _word(words, after) in cue("amounts.lasting") else None
    if span and span[0].unit and span[0].unit.kind == "time":
        return replace(amount, per_months=months, lasting_months=span[0].number * span[0].unit.size), span[1]
    return replace(amount, per_months=months), after


def period_of(words: Sequence[str]) -> float | None:
    """The months that a quantity with this name or unit is counted over: 12 for "annual income"."""
    return next(filter(None, (_phrase_at(words, at, _periods())[0] for at in range(len(words)))), None)


def months_in(span: str) -> float:
    """Of the period that `amounts.yml` calls so."""
    return _periods()[f"/ {load('amounts')[span]}"]


@cache
def _periods() -> dict[str, float]:
    # People count 52 weeks to the year.
    sizes = {name: unit.size for name, unit in units().items() if unit.kind == "time"}
    spans = {name: 12 / round(12 / size) if size < 1 else size for name, size in sizes.items()}
    phrases = {f"{lead} {name}": size for lead in cue("amounts.per") for name, size in spans.items()}
    return phrases | {word: spans[name] for word, name in meanings("amounts", "periods").items()}


def _word(words: Sequence[str], at: int) -> str:
    return words[at] if 0 <= at < len(words) else ""


def _phrase_at(words: Sequence[str], start: int, table: dict[str, T]) -> tuple[T | None, int]:
    for end in range(min(len(words), start + LONGEST_PHRASE), start, -1):
        if (phrase := " ".join(words[start:end])) in table:
            return table[phrase], end
    return None, start


def _measure_at(words: Sequence[str], start: int) -> tuple[Amount, int] | None:
    currency, at = _phrase_at(words, start, units())
    if currency is None or currency.kind != "money" or not _word(words, at)[:1].isdigit():
        currency, at = None, start
    number, at = _number_at(words, at, is_money=currency is not None)
    if number is None:
        return None
    unit, end = _phrase_at(words, at + (_word(words, at) in cue("amounts.between")), units())
    extra, end = _phrase_at(words, end, meanings("amounts", "and_a_part")) if unit else (None, at)
    return Amount(float(f"{number + (extra or 0):.12g}"), currency or unit), end


def _number_at(words: Sequence[str], at: int, *, is_money: bool) -> tuple[float | None, int]:
    multipliers = meanings("amounts", "multipliers") | (meanings("amounts", "money_multipliers") if is_money else {})
    number: float | None
    if _FIGURES.fullmatch(_word(words, at)):
        number, end = _from_figures(words[at]), at + 1
    else:
        number, end = _vague_number_at(words, at) or _from_words(words, at) or (None, at)
    if number is None:
        return None, at
    extra, end = _phrase_at(words, end, meanings("amounts", "and_a_part"))
    number += extra or 0
    while _word(words, end) in multipliers and abs(number) < 1e15:
        number, end = number * multipliers[words[end]], end + 1
    return number, end


def _vague_number_at(words: Sequence[str], at: int) -> tuple[float, int] | None:
    """Words that are a number only before a unit or a multiplier: "a year", "half a million"."""
    number, end = _phrase_at(words, at, meanings("amounts", "before_a_measure"))
    unit = _phrase_at(words, end, units())[0]
    is_measure = unit and unit.kind in cue("amounts.counted_kinds") and words[end] not in cue("amounts.not_counted")
    if number and _word(words, end) in meanings("amounts", "multipliers"):
        return (number == 1 and _from_words(words, end)) or (number, end)
    return (number, end) if number and (is_measure or number > 1) else None


def _from_figures(word: str) -> float:
    for notation, point in _NOTATIONS.items():
        if len(word) <= LONGEST_IN_FIGURES and re.fullmatch(notation, word):
            return float(re.sub(f"[^-+e\\d{point}]", "", word).replace(",", "."))
    return math.nan


def _from_words(words: Sequence[str], at: int) -> tuple[float, int] | None:
    if _spelled_number(_word(words, at)) is None:
        return None
    ends = range(min(len(words), at + LONGEST_IN_WORDS), at, -1)
    return next((n, end) for end in ends if (n := _spelled_number(" ".join(words[at:end]))) is not None)


@lru_cache(maxsize=20_000)
def _spelled_number(phrase: str) -> float | None:
    figures = alpha2digit(phrase, "en", threshold=0) if len(phrase) > 1 and phrase[0].isalpha() else ""
    return float(figures) if re.fullmatch(r"\d+(?:\.\d+)?", figures) else None


def _factor_at(words: Sequence[str], at: int) -> tuple[Amount, int] | None:
    factor, end = _phrase_at(words, at, meanings("amounts", "factors"))
    if re.fullmatch(r"x\d+(?:\.\d+)?", words[at]):
        factor, end = _from_figures(words[at][1:]), at + 1
    return None if factor is None else (Amount(factor, FACTOR), end)


def _date_at(words: Sequence[str], start: int) -> tuple[Amount, int] | None:
    """A date in figures, or a month's name with a year. In figures the day comes first unless it can't."""
    if _DATE.fullmatch(words[start]):
        end = start + 1
    else:
        end = next((at + 1 for at in range(start + 1, start + 4) if _YEAR.fullmatch(_word(words, at))), start)
        parts = [word for word in words[start : end - 1] if not _CALENDAR.jump(word)] if end > start else []
        months = sum(_CALENDAR.month(word) is not None for word in parts)
        if months != 1 or words[start] != parts[0] or sum(word[0].isdigit() for word in parts) != len(parts) - 1:
            return None
    try:
        date = parser.parse(" ".join(words[start:end]), dayfirst="/" in words[start], default=datetime(2000, 1, 1))
    except (ValueError, OverflowError):
        return Amount(math.nan), end
    return Amount(date.year, date=date), end
