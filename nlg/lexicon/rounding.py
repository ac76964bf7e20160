"""Numbers as a careful writer rounds them."""

import math
from collections.abc import Iterable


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
