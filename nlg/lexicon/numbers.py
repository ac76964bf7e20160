"""Numbers as a careful writer rounds and prints them."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal

CURRENCY_SIGNS = ("$", "€", "£", "¥", "₹")
# A unit that is a plain plural, such as "months" or "cars", and no symbol such as "lbs" or "ms".
_COUNTED_UNIT = re.compile(r"[a-z]{2,}[^usi]s(?<!ches)")
_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def number(value: float, *, grouped: bool = True) -> str:
    digits = Decimal(f"{value + 0:.12g}").normalize()
    return format(digits + 0, ",f" if grouped else "f")


def quantity(value: float, unit: str | None, *, grouped: bool = True) -> str:
    text = number(value, grouped=grouped)
    if not unit:
        return text
    if unit in CURRENCY_SIGNS:
        text += "0" if text[-2:-1] == "." else ""
        return f"-{unit}{text[1:]}" if value < 0 else f"{unit}{text}"
    if unit == "%":
        return f"{text}%"
    return f"{text} {unit.removesuffix('s') if text == '1' and _COUNTED_UNIT.fullmatch(unit) else unit}"


def fixed(value: float, places: int = 2, signed: bool = False) -> str:
    """A figure such as CI, with its trailing zeros."""
    return "undefined" if math.isnan(value) else f"{value:{'+' if signed else ''}z.{places}f}"


def count(value: int) -> str:
    return _SMALL[value] if 0 <= value < len(_SMALL) else number(value)


def percent(share: float, *, apart_from: Iterable[float] = ()) -> str:
    """A percentage with enough decimals to tell it from each of `apart_from`, such as a cut-off."""
    others = [100 * other for other in apart_from]
    if 0.995 <= share < 1 and not any(other > 99 for other in others):
        return "over 99%"
    if 0 < share < 0.005 and not any(other < 1 for other in others):
        return "under 1%"
    return f"{number(round_apart(100 * share, 0, others))}%"


def round_apart(value: float, decimals: int, others: Iterable[float]) -> float:
    """Round no further than keeps the value on its own side of each of the others."""
    others = [other for other in others if not math.isclose(value, other, rel_tol=1e-12, abs_tol=1e-12)]
    for places in range(decimals, decimals + 10):
        rounded = round(value, places)
        if all(rounded != round(other, places) and (rounded > other) == (value > other) for other in others):
            return rounded
    return value


def decimals_for(span: float) -> int:
    """The decimal places that suit an output with this range: 1 for 9 to 47, -3 for house prices."""
    return math.ceil(2 - math.log10(span)) if span > 0 else 2


def share_unit(first: str, second: str) -> tuple[str, str]:
    """For "4 to 72 months": drops the unit from the first of two quantities that have the same one."""
    (amount, _, unit), other = first.partition(" "), second.partition(" ")[2]
    is_shared = unit and amount[-1:].isdigit() and not unit[-1].isdigit() and other in (unit, f"{unit}s")
    return (amount if is_shared else first), second
