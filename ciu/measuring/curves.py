"""The model's outputs along one input, with the others held at the case's values."""

import numpy as np

from ciu.measuring.grid import grid
from ciu.measuring.spans import Curve
from ciu.runner import ModelRunner


def curve(runner: ModelRunner, case: np.ndarray, index: int) -> Curve:
    tried = grid(runner, index)
    rows = np.tile(case, (len(tried.codes), 1))
    rows[:, index] = tried.codes
    allowed = runner.space.possible(runner.space.vary(rows, case), case)
    outputs = runner.tried(rows[allowed])
    is_scored = ~np.isnan(outputs[:, 0])
    return Curve(tried.codes[allowed][is_scored], outputs[is_scored], tried.weights[allowed][is_scored], tried.exact)
