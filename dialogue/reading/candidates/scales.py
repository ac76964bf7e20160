"""How amounts become values of one input, as the data has them."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from ciu.inputs.description import Input, Kind
from dialogue.reading.candidates.amounts import PERCENT, Amount, Unit, amounts_in, period_of, units
from dialogue.reading.candidates.dictionary import Quantity
from dialogue.reading.english import cue, load
from dialogue.reading.words import words_in
from nlg.lexicon.labels import value_label
from nlg.lexicon.vocabulary import Term

# A column of money that never reaches this is taken to be in thousands when a far larger amount is typed.
_SMALL_MONEY = 1000
# Nobody gives an age in seconds, so "60s" is no time there.
_MOST_IN_A_UNIT = 50_000
# From here on, rounding a converted amount to the column's whole numbers loses nothing that was meant.
_ROUNDED_FROM = 20


class Scale:
    def __init__(self, described: Input, term: Term, names: Sequence[str], quantities: Iterable[Quantity]) -> None:
        self.input, self.term = described, term
        self.name_words = [word for name in names[:2] for word in words_in(name)]
        self._quantities = list(quantities)
        self.is_age = any(quantity.name == "age" for quantity in self._quantities)
        self.is_flow = any(quantity.is_flow for quantity in self._quantities)
        self.unit_words = words_in(term.unit or "")
        self.per_months = period_of(self.unit_words) or period_of(self.name_words)

    def label(self, category: Any) -> str:
        return self.term.values.get(category) or value_label(category)

    def way_of(self, comparative: str) -> int:
        """1 for a word such as "heavier" that means more of this input, -1 for less, and otherwise 0."""
        return next(
            (w for q in self._quantities for w, words in ((1, q.higher), (-1, q.lower)) if comparative in words), 0
        )

    @cached_property
    def is_yes_or_no(self) -> bool:
        labels = {self.label(each).lower() for each in self.input.categories}
        labels |= {each.lower() for each in self.input.categories if isinstance(each, str) and each.isalpha()}
        return len(self.input.categories) == 2 and bool(labels & cue("affirming")) and bool(labels & cue("denying"))

    @cached_property
    def stated_unit(self) -> Unit | None:
        """The unit that the profile, the column's name or its bands give."""
        if self.input.kind is Kind.DATE:
            return units()[load("amounts")["day"]]
        if self.unit_words:
            return next((each.unit for each in amounts_in(["1", *self.unit_words])), None)
        in_bands = (amount.unit for category in self.bands for amount in amounts_in(words_in(self.label(category))))
        in_name = (units()[word] for word in self.name_words if word in cue("amounts.in_names"))
        return next(filter(None, (*in_bands, *in_name)), None)

    @cached_property
    def unit(self) -> Unit | None:
        usual = (units()[" ".join(words_in(each.unit))] for each in self._quantities if each.unit)
        return self.stated_unit or (None if self.term.unit else next(usual, None))

    @property
    def is_money(self) -> bool:
        return self.unit is not None and self.unit.kind == "money"

    @cached_property
    def bands(self) -> dict[Any, tuple[float, float]]:
        """The categories that stand for a number or a range of numbers, such as "1 - 4 yrs" or "3+"."""
        is_banded = not (self.input.is_flag or self.input.is_like_names)
        return {each: band for each in self.input.categories * is_banded if (band := _band(value_label(each)))}

    @cached_property
    def absent(self) -> Any:
        """The value for having none of it; None if there is no such value."""
        categories = self.input.categories
        if not self.input.is_category:
            return None if self.input.kind is Kind.DATE else 0
        plain = (each for each in categories if value_label(each).lower() in cue("denying"))
        worded = (each for each in categories if cue("lacking") & {*words_in(f"{self.label(each)} {each}")})
        banded = (each for each, (low, high) in self.bands.items() if low <= 0 < high or low == high == 0)
        return next((each for found in (plain, worded, banded) for each in found), None)

    @cached_property
    def present(self) -> Any:
        """The value for having it, where there is only one."""
        others = [each for each in self.input.categories if each != self.absent and self.absent is not None]
        return others[0] if len(others) == 1 else next((e for e in others if str(e).lower() in cue("affirming")), None)

    @property
    def can_lack(self) -> bool:
        return self.absent is not None and (self.input.is_category or self.input.low <= 0 or self.is_money)

    def opposite(self, value: Any) -> Any:
        """What not having this value means, where that is clear."""
        others = [each for each in self.input.categories if each != value]
        return others[0] if len(others) == 1 else self.absent if value != self.absent else None

    def accepts(self, amount: Amount) -> bool:
        """Whether the amount is of a kind that this input could be."""
        if amount.date or not math.isfinite(amount.number):
            return bool(amount.date) and self.input.kind is Kind.DATE
        if self.input.is_category and not self.bands:
            return amount.unit is None and amount.number in self.input.categories
        if amount.unit is None or self.unit is None:
            return True
        if amount.unit.kind == self.unit.kind:
            return self.unit.size / amount.unit.size <= _MOST_IN_A_UNIT
        if self.unit == PERCENT and amount.unit.kind == "points":
            return True
        return self.is_money and amount.unit == units()[load("amounts")["also_money"]]

    def number(self, amount: Amount, *, is_step: bool = False) -> float:
        """The amount in the column's own unit and scale."""
        number = amount.number
        if amount.unit and self.unit and amount.unit.kind == self.unit.kind:
            converted = number * amount.unit.size / self.unit.size
            is_guess_wrong = not (self.stated_unit or is_step or self.holds(converted)) and self.holds(number)
            is_whole = self.input.is_whole and self.term.scale == 1 and abs(converted) >= _ROUNDED_FROM
            number = number if is_guess_wrong else round(converted) if is_whole and converted != number else converted
        if amount.per_months and self.per_months:
            number *= self.per_months / amount.per_months
        is_share = amount.unit == PERCENT and self.input.high <= 1 and self.term.scale == 1
        return _tidy(number / 100 if is_share else self._scaled(number, is_step))

    def _scaled(self, number: float, is_step: bool) -> float:
        """People type an amount in full, or as the column has it."""
        scale, described = self.term.scale, self.input
        is_money = self.is_money and not described.is_category
        if scale == 1 and is_money and not self.term.unit and 50 < described.high < _SMALL_MONEY <= number / 5:
            scale = 1000
        is_as_kept = number <= described.high and number / scale < max(described.low * (not is_step), 1)
        return number if scale > 1 and is_as_kept else number / scale

    def holds(self, number: float) -> bool:
        if self.input.is_category:
            return number in self.input.categories or self._band_of(number, 0) is not None
        return self.input.low <= number <= self.input.high

    def value(self, amount: Amount, side: int = 0) -> Any:
        """The value that an amount gives, or None. `side` is 1 after "over" and -1 after "under"."""
        if not self.accepts(amount):
            return None
        if self.input.kind is Kind.DATE:
            is_year = amount.unit is None and 1800 < amount.number < 2200
            return amount.date.date().isoformat() if amount.date else f"{amount.number:.0f}-01-01" if is_year else None
        number = self.number(amount)
        if self.bands:
            return self._band_of(number, side)
        if self.input.is_category:
            return next((each for each in self.input.categories if each == number), None)
        is_short_year = self.input.high < 100 and load("amounts")["year"] in self.name_words
        return number - 1900 if is_short_year and 1900 <= number < 2000 else number

    def _band_of(self, number: float, side: int) -> Any:
        number += side * 1e-6
        inside = [each for each, (low, high) in self.bands.items() if low <= number <= high]
        ranges = [each for each, (low, high) in self.bands.items() if low < high and low - 1 <= number <= high + 1]
        # On a shared edge, "over 7" and "under 0" leave the edge to their neighbour.
        return min(inside or ranges, key=lambda each: self.bands[each][1] - self.bands[each][0], default=None)


def _tidy(number: float) -> float:
    number = float(f"{number:.7g}") if number % 1 and abs(number) < 1e5 else round(number, 2)
    return int(number) if number % 1 == 0 and abs(number) < 2**53 else float(number)


def _band(label: str) -> tuple[float, float] | None:
    words = words_in(re.sub(r"(?<=\d)(?=[a-z])", " ", label))
    numbers = [amount.number for amount in amounts_in(words) if amount.unit is None or amount.unit.kind != "factor"]
    letters = {word for word in words if word.isalpha()}
    if not 0 < len(numbers) <= 2 or len(letters) > 3 or not all(map(math.isfinite, numbers)):
        return None
    if len(numbers) == 2:
        return min(numbers), max(numbers)
    if cue("below") & {*words}:
        return -math.inf, numbers[0]
    if cue("above") & {*words}:
        return numbers[0], math.inf
    return (numbers[0], numbers[0]) if all(word in units() or amounts_in([word]) for word in letters) else None
