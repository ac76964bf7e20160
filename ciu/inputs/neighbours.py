"""How far a case lies from the real ones."""

from functools import cached_property

import numpy as np

from ciu.inputs.space import Space

# Enough rows to learn how far apart real cases lie.
SAMPLE_ROWS = 100


class Neighbours:
    """Distance is the root mean square of the inputs' differences, each a share of its range and at most 1."""

    def __init__(self, space: Space, reference: np.ndarray) -> None:
        self._reference = reference
        is_category = np.array([each.is_category for each in space.inputs])
        spans = np.array([each.high - each.low for each in space.inputs])
        self._spans = np.where((spans > 0) & ~is_category, spans, 1.0)

    def distances(self, case: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        gaps = np.minimum(np.abs(self._reference - case) / self._spans, 1)
        gaps = np.where(np.isnan(gaps), np.isnan(self._reference) != np.isnan(case), gaps)
        return np.sqrt(np.average(gaps**2, axis=1, weights=weights))

    def is_isolated(self, case: np.ndarray) -> bool:
        """Whether the nearest real case is much further away than real cases are from one another."""
        return bool(self.distances(case).min() > 1.5 * self._widest_gap)

    @cached_property
    def _widest_gap(self) -> float:
        if len(self._reference) < SAMPLE_ROWS // 4:
            return np.inf
        sample = self._reference[:: max(1, len(self._reference) // SAMPLE_ROWS)]
        gaps = [distances[distances > 0].min(initial=1) for distances in map(self.distances, sample)]
        return float(np.quantile(gaps, 0.98))
