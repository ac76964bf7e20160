"""How far a case lies from the real ones."""

from functools import cached_property

import numpy as np

from ciu.inputs.space import Space

# Enough rows to learn how far apart real cases lie.
SAMPLE_ROWS = 100
# Their gaps are measured to this many cells at most. Among fewer rows they are wider, so fewer cases seem isolated.
MOST_CELLS = 100_000


class Neighbours:
    """Distance is the root mean square of the inputs' differences, each a share of its range and at most 1."""

    def __init__(self, space: Space, reference: np.ndarray) -> None:
        self._space = space
        self._reference = reference = space.amounts(reference)
        self._some = reference[:: max(1, len(reference) // max(MOST_CELLS // reference.shape[1], 10 * SAMPLE_ROWS))]
        is_category = np.array([each.is_category for each in space.inputs])
        spans = np.array([each.high - each.low for each in space.inputs])
        self._spans = np.where((spans > 0) & ~is_category, spans, 1.0)

    def distances(self, case: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return self._from(self._reference, case, weights)

    def _from(self, rows: np.ndarray, case: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        case = self._space.amounts(case)
        gaps = np.minimum(np.abs(rows - case) / self._spans, 1)
        gaps = np.where(np.isnan(gaps), np.isnan(rows) != np.isnan(case), gaps)
        return np.sqrt(np.average(gaps**2, axis=1, weights=weights))

    def is_isolated(self, case: np.ndarray) -> bool:
        """Whether the nearest real case is much further away than real cases are from one another."""
        return all(self._from(rows, case).min() > 1.5 * self._widest_gap for rows in (self._some, self._reference))

    @cached_property
    def _widest_gap(self) -> float:
        if len(self._reference) < SAMPLE_ROWS // 4:
            return np.inf
        sample = self._some[:: max(1, len(self._some) // SAMPLE_ROWS)]
        gaps = [each[each > 0].min(initial=1) for each in (self._from(self._some, row) for row in sample)]
        return float(np.quantile(gaps, 0.98))
