"""The lowest, highest and mean output as several inputs vary together."""

import math

import numpy as np

from ciu.grid import grid
from ciu.lines import together, weighted_mean
from ciu.probe import Probe
from ciu.search import Search

FEW_COMBINATIONS = 2000
USUAL_ROWS = 2000
RANDOM_STARTS = 64


def joint_span(
    probe: Probe, cases: np.ndarray, own: np.ndarray, members: tuple[int, ...], *, effort: int = 1
) -> np.ndarray:
    """Cmin, Cmax and the mean, each by case and output. `effort` multiplies the search's budget."""
    usual, counts = _usual(probe, members)
    codes = [grid(probe, index).codes for index in members]
    if is_few := _is_few(probe, members):
        others = np.stack(np.meshgrid(*codes), axis=-1).reshape(-1, len(members))
    else:
        random = np.random.default_rng(0)
        others = np.column_stack([random.choice(each, RANDOM_STARTS * effort) for each in codes])
    starts = np.vstack([usual, others])
    outputs = together(probe, cases, members, starts)
    low, high = np.fmin(own, np.fmin.reduce(outputs, axis=1)), np.fmax(own, np.fmax.reduce(outputs, axis=1))
    if not is_few:
        search = Search(probe, cases, own, members, effort)
        search.run(starts, outputs)
        low, high = np.minimum(low, search.cmin), np.maximum(high, search.cmax)
    return np.array([low, high, weighted_mean(outputs[:, : len(usual)], counts, own)])


def is_exact(probe: Probe, members: tuple[int, ...]) -> bool:
    """Whether every output that these inputs can give together is seen."""
    return all(grid(probe, index).exact for index in members) and (len(members) == 1 or _is_few(probe, members))


def _is_few(probe: Probe, members: tuple[int, ...]) -> bool:
    return math.prod(len(grid(probe, index).codes) for index in members) <= FEW_COMBINATIONS


def _usual(probe: Probe, members: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
    """The combinations in range that the reference data has, and how often. A long table is sampled evenly."""
    rows = probe.reference[:: math.ceil(len(probe.reference) / USUAL_ROWS), members]
    rows = rows[np.all([probe.space.inputs[i].in_range(c) for i, c in zip(members, rows.T, strict=True)], axis=0)]
    distinct, counts = np.unique(rows, axis=0, return_counts=True)
    return distinct, counts.astype(float)
