"""The values of one input at which a goal is met, with the other inputs held."""

from dataclasses import dataclass

import numpy as np

from ciu.measuring.curves import curve
from ciu.measuring.variants import Option, score_variants
from ciu.remedies.goals import Goal
from ciu.runner import ModelRunner

# A quantity with no more values than this, at the data's precision, is tried at all of them.
EVERY_VALUE = 1200
# Values tried between the two sides of a boundary in one call to the model, and the most for all boundaries.
SECTIONS = 64
ROWS = 4000


@dataclass(frozen=True)
class Stretch:
    first: Option
    last: Option
    starts_at_limit: bool
    """Whether `first` is the lowest value that the input can take, and so no tipping point."""
    ends_at_limit: bool


@dataclass(frozen=True)
class Tipping:
    stretches: tuple[Stretch, ...]
    """For a quantity, ascending."""
    categories: tuple[Option, ...]
    closest: Option | None
    """Where no value meets the goal, the one that comes nearest, if it does better than the case's own."""
    exact: bool
    """Whether no value that meets the goal can have been missed."""


def tipping_points(runner: ModelRunner, case: np.ndarray, index: int, goal: Goal) -> Tipping:
    described = runner.space.inputs[index]
    codes, outputs, exact = _scan(runner, case, index, goal)
    is_amount = described.is_amount(codes)
    codes, outputs = codes[is_amount], outputs[is_amount]
    possible = ~np.isnan(outputs[:, 0])
    met = goal.met(outputs) & possible

    def option(place: int) -> Option:
        return Option({index: float(codes[place])}, outputs[place])

    if not met.any():
        progress = np.where(possible, goal.progress(outputs), -np.inf)
        if not progress.max(initial=-np.inf) > goal.progress(runner.outputs(case[None]))[0]:
            return Tipping((), (), None, exact)
        best = np.flatnonzero(progress == progress.max())
        return Tipping((), (), option(best[np.abs(codes[best] - case[index]).argmin()]), exact)
    if described.is_category:
        return Tipping((), tuple(map(option, np.flatnonzero(met).tolist())), None, exact)
    edges = np.diff(met.astype(int), prepend=0, append=0)
    stretches = [
        Stretch(option(first), option(end - 1), not possible[:first].any(), not possible[end:].any())
        for first, end in zip(np.flatnonzero(edges == 1).tolist(), np.flatnonzero(edges == -1).tolist(), strict=True)
    ]
    return Tipping(tuple(stretches), (), None, exact)


def _scan(runner: ModelRunner, case: np.ndarray, index: int, goal: Goal) -> tuple[np.ndarray, np.ndarray, bool]:
    """Ascending codes and their outputs, with the two sides of every boundary one step of precision apart."""
    described = runner.space.inputs[index]
    scale = 10.0**described.decimals

    def score(ticks: np.ndarray) -> np.ndarray:
        rows = np.tile(case, (len(ticks), 1))
        rows[:, index] = ticks / scale
        return score_variants(runner, case, rows)

    low, high = np.ceil(np.round(described.low * scale, 6)), np.floor(np.round(described.high * scale, 6))
    if index in runner.space.derived or not high >= low:
        return np.empty(0), score(np.empty(0)), False
    if described.is_category or high - low < EVERY_VALUE:
        ticks = np.arange(low, high + 1)
        return ticks / scale, score(ticks), described.is_whole or curve(runner, case, index).exact
    along = curve(runner, case, index)
    known = np.append(along.codes, case[index]) * scale
    known = known[~np.isnan(known)]
    ticks = np.unique(np.clip(np.concatenate([np.floor(known), np.ceil(known), [low, high]]), low, high))
    outputs = score(ticks)
    while True:
        state = np.where(np.isnan(outputs[:, 0]), -1, goal.met(outputs))
        # Past 2**53 neighbouring floats are more than one step apart.
        is_open = np.diff(ticks) > np.maximum(1, 2 * np.spacing(np.abs(ticks[1:])))
        gaps = np.flatnonzero((state[1:] != state[:-1]) & is_open)
        if not len(gaps) or len(ticks) > 10 * ROWS:
            return ticks / scale, outputs, along.exact and not len(gaps)
        between = np.linspace(ticks[gaps], ticks[gaps + 1], int(np.clip(ROWS // len(gaps), 3, SECTIONS)))
        added = np.setdiff1d(np.rint(between), ticks)
        order = np.argsort(np.append(ticks, added))
        ticks, outputs = np.append(ticks, added)[order], np.concatenate([outputs, score(added)])[order]
