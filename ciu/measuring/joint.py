"""The lowest, highest and mean output as several inputs vary together."""

import math
from copy import copy

import numpy as np

from ciu.measuring.ascent import Search
from ciu.measuring.grid import grid
from ciu.measuring.lines import together, weighted_mean
from ciu.runner import ModelRunner

FEW_COMBINATIONS = 2000
USUAL_ROWS = 2000
RANDOM_STARTS = 64


def joint_span(
    runner: ModelRunner, cases: np.ndarray, own: np.ndarray, members: tuple[int, ...], *, effort: int = 1
) -> np.ndarray:
    """Cmin, Cmax and the mean, each by case and output. `effort` multiplies the search's budget."""
    usual, counts = _usual(runner, members)
    codes = [grid(runner, index).codes for index in members]
    if (space := runner.space.varying(members)) is not runner.space:
        runner = copy(runner)
        runner.space = space
    if is_few := _is_few(runner, members):
        others = np.stack(np.meshgrid(*codes), axis=-1).reshape(-1, len(members))
    else:
        random = np.random.default_rng(0)
        others = np.column_stack([random.choice(each, RANDOM_STARTS * effort) for each in codes])
    starts = np.vstack([usual, others])
    outputs = together(runner, cases, members, starts)
    low, high = np.fmin(own, np.fmin.reduce(outputs, axis=1)), np.fmax(own, np.fmax.reduce(outputs, axis=1))
    if not is_few:
        search = Search(runner, cases, own, members, effort)
        search.run(starts, outputs)
        low, high = np.minimum(low, search.cmin), np.maximum(high, search.cmax)
    return np.array([low, high, weighted_mean(outputs[:, : len(usual)], counts, own)])


def is_exact(runner: ModelRunner, members: tuple[int, ...]) -> bool:
    """Whether every output that these inputs can give together is seen."""
    return all(grid(runner, index).exact for index in members) and (len(members) == 1 or _is_few(runner, members))


def _is_few(runner: ModelRunner, members: tuple[int, ...]) -> bool:
    return math.prod(len(grid(runner, index).codes) for index in members) <= FEW_COMBINATIONS


def _usual(runner: ModelRunner, members: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
    """The combinations in range that the reference data has, and how often. A long table is sampled evenly."""
    rows = runner.reference[:: math.ceil(len(runner.reference) / USUAL_ROWS), members]
    rows = rows[np.all([runner.space.inputs[i].in_range(c) for i, c in zip(members, rows.T, strict=True)], axis=0)]
    distinct, counts = np.unique(rows, axis=0, return_counts=True)
    return distinct, counts.astype(float)
