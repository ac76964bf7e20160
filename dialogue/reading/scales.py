"""How amounts and words become values of one input, as the data has them."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from ciu.inputs.description import Input, Kind
from dialogue.reading.amounts import Amount, Unit, amount_at, months_in, units
from dialogue.reading.english import cue
from dialogue.reading.quantities import Quantity
from dialogue.reading.words import words_in
from nlg.lexicon.labels import value_label
from nlg.lexicon.vocabulary import Term

DAY = units()["day",]
_YES = ("yes", "y", "true", "t", "1")
_NO = ("no", "n", "false", "f", "0", "none")
_NOTHING = re.compile(r"\b(?:no|none|not|never|without|unemployed)\b")
# A column of money that never reaches this is taken to be in thousands when a far larger amount is typed.
_SMALL_MONEY = 1000


class Scale:
    def __init__(self, described: Input, term: Term, names: Sequence[str], quantities: Iterable[Quantity]) -> None:
        self.input, self.term = described, term
        self._name_words = [word for name in names[:2] for word in words_in(name)]
        self._quantities = list(quantities)
        self.is_age = any("age" in quantity.named for quantity in self._quantities)
        self.is_better_lower = any(quantity.better == "lower" for quantity in self._quantities)

    def label(self, category: Any) -> str:
        return self.term.values.get(category) or value_label(category)

    @cached_property
    def stated_unit(self) -> Unit | None:
        """The unit that the profile, the column's name or its bands give."""
        if self.input.kind is Kind.DATE:
            return DAY
        if self.term.unit:
            return units().get(tuple(words_in(self.term.unit)))
        in_bands = (amount.unit for category in self.bands for amount in _amounts(self.label(category)))
        in_name = (units().get((word,)) for word in self._name_words if word in ("years", "months", "days", "hours"))
        return next(filter(None, (*in_bands, *in_name)), None)

    @cached_property
    def unit(self) -> Unit | None:
        usual = (units()[tuple(words_in(each.unit))] for each in self._quantities if each.unit)
        return self.stated_unit or (None if self.term.unit else next(usual, None))

    @cached_property
    def bands(self) -> dict[Any, tuple[float, float]]:
        """The categories that stand for a number or a range of numbers, such as "1 - 4 yrs" or "3+"."""
        found = {category: _band(value_label(category)) for category in self.input.categories}
        return {} if self.input.is_flag else {category: band for category, band in found.items() if band}

    @cached_property
    def absent(self) -> Any:
        """The value for having none of it; None if there is no such value."""
        if not self.input.is_category:
            return None if self.input.kind is Kind.DATE else 0
        plain = (each for each in self.input.categories if value_label(each).lower() in _NO and each not in ("f", "F"))
        worded = (each for each in self.input.categories if _NOTHING.search(f"{self.label(each)} {each}".lower()))
        banded = (each for each, (low, high) in self.bands.items() if low <= 0 < high or low == high == 0)
        return next((each for found in (plain, worded, banded) for each in found), None)

    @cached_property
    def present(self) -> Any:
        """The value for having it, where there is only one."""
        if self.absent is None:
            return None
        others = [each for each in self.input.categories if each != self.absent]
        return others[0] if len(others) == 1 else next((each for each in others if str(each).lower() in _YES), None)

    def opposite(self, value: Any) -> Any:
        """What not having this value means, where that is clear."""
        others = [each for each in self.input.categories if each != value]
        return others[0] if len(others) == 1 else self.absent if value != self.absent else None

    def accepts(self, amount: Amount) -> bool:
        """Whether the amount is of a kind that this input could be."""
        if amount.date:
            return self.input.kind is Kind.DATE
        if self.input.is_category and not self.bands:
            return amount.unit is None and amount.number in self.input.categories
        if amount.unit is None or self.unit is None or amount.unit.kind == self.unit.kind:
            return True
        return amount.unit == units()["pounds",] and self.unit.kind == "money"

    def number(self, amount: Amount, *, is_step: bool = False) -> float:
        """The amount in the column's own unit and scale."""
        number = amount.number
        if amount.unit and self.unit and amount.unit.kind == self.unit.kind:
            converted = number * amount.unit.size / self.unit.size
            is_guess_wrong = not (self.stated_unit or is_step or self.holds(converted)) and self.holds(number)
            number = number if is_guess_wrong else converted
        own_period = next(filter(None, map(months_in, self._name_words)), None)
        if amount.per_months and own_period and self.unit and self.unit.kind == "money":
            number *= own_period / amount.per_months
        return _tidy(self._scaled(number, is_step))

    def _scaled(self, number: float, is_step: bool) -> float:
        """People type an amount in full, or as the column has it."""
        scale = self.term.scale
        is_money = self.unit is not None and self.unit.kind == "money" and not self.input.is_category
        if scale == 1 and is_money and not self.term.unit and 50 < self.input.high < _SMALL_MONEY <= number / 5:
            scale = 1000
        if is_money and scale == 1 and not is_step and 0 < number < self.input.low / 100 and self.holds(number * 1000):
            return number * 1000  # "and 35?" after "what if it cost 32k?"
        is_as_kept = number <= self.input.high and number / scale < max(self.input.low * (not is_step), 1)
        return number if scale > 1 and is_as_kept else number / scale

    def holds(self, number: float) -> bool:
        if self.input.is_category:
            return number in self.input.categories or self._band_of(number, 0) is not None
        return self.input.low <= number <= self.input.high

    def value(self, amount: Amount, side: int = 0) -> Any:
        """The value that an amount gives, or None. `side` is 1 after "over" and -1 after "under"."""
        if self.input.kind is Kind.DATE:
            is_year = amount.unit is None and 1800 < amount.number < 2200
            return amount.date.date().isoformat() if amount.date else f"{amount.number:.0f}-01-01" if is_year else None
        number = self.number(amount)
        if self.bands:
            return self._band_of(number, side)
        if self.input.is_category:
            return next((each for each in self.input.categories if each == number), None)
        if self.input.high < 100 and 1900 <= number < 2000 and "year" in self._name_words:
            return number - 1900
        return _tidy(number / 100) if amount.is_percent and self.input.high <= 1 else number

    def _band_of(self, number: float, side: int) -> Any:
        number += side * 1e-6
        inside = [each for each, (low, high) in self.bands.items() if low <= number <= high]
        ranges = [each for each, (low, high) in self.bands.items() if low < high and low - 1 <= number <= high + 1]
        # On a shared edge, "over 7" and "under 0" leave the edge to their neighbour.
        return min(inside or ranges, key=lambda each: self.bands[each][1] - self.bands[each][0], default=None)


def _tidy(number: float) -> float:
    number = float(f"{number:.7g}") if number % 1 and abs(number) < 1e5 else round(number, 2)
    return int(number) if number % 1 == 0 and abs(number) < 2**53 else float(number)


def _amounts(label: str) -> list[Amount]:
    words, found, at = words_in(label), [], 0
    while at < len(words):
        amount, at = amount_at(words, at) or (None, at + 1)
        found += [amount] if amount else []
    return found


def _band(label: str) -> tuple[float, float] | None:
    words = set(words_in(re.sub(r"(?<=\d)(?=more)", " ", label)))
    numbers = [amount.number for amount in _amounts(label)]
    if not numbers or len(numbers) > 2 or sum(word.isalpha() for word in words) > 3:
        return None
    if len(numbers) == 2:
        return min(numbers), max(numbers)
    if words & (cue("below") | {"less"}):
        return -math.inf, numbers[0]
    if words & (cue("above") | {"more", "+", "plus"}):
        return numbers[0], math.inf
    is_plain = all(not word.isalpha() or (word,) in units() or word in ("one", "two", "three") for word in words)
    return (numbers[0], numbers[0]) if is_plain else None
