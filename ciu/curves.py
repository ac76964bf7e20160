"""The model's outputs along one input, with the others held at the case's values."""

from dataclasses import dataclass

import numpy as np

from ciu.grid import grid
from ciu.probe import Probe


@dataclass(frozen=True)
class Curve:
    codes: np.ndarray
    """Ascending, with NaN last. Combinations that the range rules forbid are left out."""
    outputs: np.ndarray
    weights: np.ndarray
    exact: bool


def curve(probe: Probe, case: np.ndarray, index: int) -> Curve:
    tried = grid(probe, index)
    rows = np.tile(case, (len(tried.codes), 1))
    rows[:, index] = tried.codes
    allowed = probe.space.possible(probe.space.vary(rows, case), case)
    return Curve(tried.codes[allowed], probe.outputs(rows[allowed]), tried.weights[allowed], tried.exact)
