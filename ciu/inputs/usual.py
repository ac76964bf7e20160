"""What the reference data says is usual for an input."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

FEW_VALUES = 40
BODY_POINTS = 13


@dataclass(frozen=True)
class Usual:
    present: np.ndarray
    """The codes that aren't missing or special, ascending."""
    total: int
    special: Mapping[float, int] = field(default_factory=dict)
    """How many rows have each special code."""
    _bodies: dict[int | None, np.ndarray] = field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def of(cls, codes: np.ndarray, special: Sequence[float] = ()) -> "Usual":
        counts = {each: int((codes == each).sum()) for each in special}
        return cls(np.sort(codes[~np.isnan(codes) & ~np.isin(codes, special)]), len(codes), counts)

    def quantile(self, share: float) -> float:
        if not len(self.present):
            return np.nan
        place = share * (len(self.present) - 1)
        below, above = self.present[math.floor(place)], self.present[math.ceil(place)]
        return float(below + (above - below) * (place % 1))

    @property
    def commonest(self) -> float:
        codes, counts = np.unique(self.present, return_counts=True)
        return float(codes[counts.argmax()]) if len(codes) else np.nan

    @property
    def middle(self) -> float:
        """A median that the data has."""
        return float(self.present[len(self.present) // 2]) if len(self.present) else np.nan

    @property
    def spread(self) -> float:
        """Between the quartiles or, where most rows have one value, a quarter of the whole range."""
        return self.quantile(0.75) - self.quantile(0.25) or (self.quantile(1) - self.quantile(0)) / 4

    @cached_property
    def few_values(self) -> np.ndarray | None:
        """Every value, for a quantity that takes only some, as a loan's term does."""
        seen = np.unique(self.present)
        return seen if len(seen) <= FEW_VALUES else None

    def body(self, decimals: int | None) -> np.ndarray:
        """Values spread through the data, from its 5th percentile to its 95th: round ones, if `decimals` is given."""
        if decimals not in self._bodies:
            shares = np.linspace(0.05, 0.95, BODY_POINTS)
            codes, ends = (self.present[((shares + step) * len(self.present)).astype(int)] for step in (0, 0.03))
            if decimals is not None and self.few_values is None:
                codes = np.array([roundest(start, end, decimals) for start, end in zip(codes, ends, strict=True)])
            self._bodies[decimals] = codes
        return self._bodies[decimals]

    def share_equal(self, code: float) -> float:
        """The share of all rows with this code, which may be NaN."""
        if np.isnan(code):
            return (self.total - len(self.present) - sum(self.special.values())) / self.total
        return self.special.get(code, int((self.present == code).sum())) / self.total

    def share_below(self, code: float) -> float:
        return float(np.searchsorted(self.present, code, "left")) / max(1, len(self.present))

    def share_above(self, code: float) -> float:
        return (len(self.present) - float(np.searchsorted(self.present, code, "right"))) / max(1, len(self.present))

    def covers(self, code: float, *, is_category: bool) -> bool:
        """Whether the data has seen this category, or values on both sides of this number."""
        if is_category or np.isnan(code) or code in self.special:
            return self.share_equal(code) > 0
        return bool(len(self.present) and self.present[0] <= code <= self.present[-1])


def roundest(start: float, end: float, decimals: int) -> float:
    """The number with the fewest figures from `start` to `end`, and of those the nearest to `start`."""
    sign, coarsest = 1 if end >= start else -1, -math.floor(math.log10(max(abs(start), abs(end)) or 1))
    for places in range(min(coarsest, decimals), decimals + 1):
        for step in (5 * 10.0**-places, 10.0**-places):
            number = round(sign * math.ceil(sign * start / step - 1e-9) * step, decimals) + 0.0
            if sign * number <= sign * end:
                return number
    return float(start)
