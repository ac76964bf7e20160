"""The values at which an input is tried."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ciu.probe import Probe

POINTS = 65


@dataclass(frozen=True)
class Grid:
    codes: np.ndarray
    """Ascending, with NaN last where the input can be missing."""
    weights: np.ndarray
    """The share of the reference data that each code stands for."""
    exact: bool
    """Whether the model can give no output that these codes miss."""


@lru_cache(maxsize=2048)
def grid(probe: Probe, index: int) -> Grid:
    described = probe.space.inputs[index]
    seen = probe.reference[:, index]
    seen = seen[described.in_range(seen)]
    present = seen[~np.isnan(seen)]
    span = described.high - described.low
    exact = described.is_category or not span > 0 or (described.is_whole and span < 2 * POINTS)
    if np.isnan(span):
        codes = np.empty(0)
    elif exact:
        codes = np.arange(described.low, described.high + 0.5)
    else:
        quantiles = np.quantile(present, np.linspace(0, 1, POINTS), method="nearest") if len(present) else []
        codes = np.append(np.linspace(described.low, described.high, POINTS), quantiles)
        codes = np.unique(np.rint(codes) if described.is_whole else codes)
    place = np.interp(present, codes, np.arange(len(codes))) if len(codes) else np.empty(0)
    below = place.astype(int)
    weights = np.bincount(below, 1 - (place - below), len(codes) + 1).astype(float)
    weights[1:] += np.bincount(below, place - below, len(codes))
    weights[-1] = len(seen) - len(present)
    if described.has_missing:
        return Grid(np.append(codes, np.nan), weights, exact)
    return Grid(codes, weights[:-1], exact)
