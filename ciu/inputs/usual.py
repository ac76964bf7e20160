"""What the reference data says is usual for an input."""

import math
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Usual:
    present: np.ndarray
    """The codes that aren't missing, ascending."""
    total: int

    @classmethod
    def of(cls, codes: np.ndarray) -> "Usual":
        return cls(np.sort(codes[~np.isnan(codes)]), len(codes))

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

    def share_equal(self, code: float) -> float:
        """The share of all rows with this code, which may be NaN."""
        equal = self.total - len(self.present) if np.isnan(code) else int((self.present == code).sum())
        return equal / self.total

    def share_below(self, code: float) -> float:
        return float(np.searchsorted(self.present, code, "left")) / max(1, len(self.present))

    def share_above(self, code: float) -> float:
        return (len(self.present) - float(np.searchsorted(self.present, code, "right"))) / max(1, len(self.present))

    def covers(self, code: float, *, is_category: bool) -> bool:
        """Whether the data has seen this category, or values on both sides of this number."""
        if is_category or np.isnan(code):
            return self.share_equal(code) > 0
        return bool(len(self.present) and self.present[0] <= code <= self.present[-1])
