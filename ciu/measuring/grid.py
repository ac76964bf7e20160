"""The values at which an input is tried."""

from dataclasses import dataclass

import numpy as np

from ciu.inputs.description import Input, Kind
from ciu.runner import ModelRunner, remembered

# A whole number with no more values than this is tried at all of them.
EVERY_WHOLE = 130
# Points spread over the range, and over the data. A smooth model needs few, as its extremes are refined.
SMOOTH_POINTS = (25, 13)
STEPWISE_POINTS = (129, 129)
# A share of the range. A point this near each end shows whether the output is still rising there.
NUDGE = 1e-4
NUDGED_ROWS = 6


@dataclass(frozen=True)
class Grid:
    codes: np.ndarray
    """Ascending; then the special codes that the data has, and NaN where the input can be missing."""
    weights: np.ndarray
    """How many of the reference data's values each code stands for."""
    exact: bool
    """Whether the model can give no output that these codes miss."""


@dataclass(frozen=True)
class Layout:
    """The grids of several inputs, laid end to end."""

    indices: tuple[int, ...]
    codes: np.ndarray
    weights: np.ndarray
    firsts: np.ndarray
    """Where each input's codes begin."""
    is_between: np.ndarray
    """Which codes have a neighbour on both sides, with a smooth stretch of untried values between."""
    cells: np.ndarray
    """For a tree ensemble, each code's cell."""

    @property
    def parts(self) -> list[np.ndarray]:
        return np.split(self.codes, self.firsts[1:])


def layout(runner: ModelRunner, indices: tuple[int, ...]) -> Layout:
    """Only the layout of all inputs is kept, as there is no end to the sets that can be asked about."""
    return _whole_layout(runner, indices) if len(indices) == len(runner.space.inputs) else _layout(runner, indices)


def _layout(runner: ModelRunner, indices: tuple[int, ...]) -> Layout:
    grids = [grid(runner, index) for index in indices]
    between, cells = [], []
    for index, each in zip(indices, grids, strict=True):
        place, is_smooth = np.arange(len(each.codes)), not (each.exact or is_stepwise(runner, index))
        amounts = runner.space.inputs[index].is_amount(each.codes).sum()
        between.append(is_smooth & (place > 0) & (place < amounts - 1))
        cells.append(runner.trees.cells.of_input(index, each.codes) if runner.trees else place[:0])
    return Layout(
        indices,
        np.concatenate([each.codes for each in grids]),
        np.concatenate([each.weights for each in grids]),
        np.cumsum([0, *(len(each.codes) for each in grids[:-1])]),
        np.concatenate(between),
        np.concatenate(cells),
    )


_whole_layout = remembered(_layout)


@remembered
def grid(runner: ModelRunner, index: int) -> Grid:
    described, column = runner.space.inputs[index], runner.reference[:, index]
    seen = described.ordinary(column)
    is_listed = _is_listed(described)
    if runner.trees and not np.isnan(described.low) and is_free(runner, index):
        starts, codes = cell_codes(runner, index)[:2]
        weights, exact = np.bincount(starts[1:].searchsorted(seen, "right"), minlength=len(codes)), True
    else:
        codes = _every_code(described) if is_listed else _spread(runner, index, seen)
        codes = codes[~described.is_special(codes)]
        weights, exact = _shared_out(seen, codes), is_listed
    for code in (each for each in described.special if each in column):
        codes, weights = np.append(codes, code), np.append(weights, (column == code).sum())
    if described.has_missing:
        codes, weights = np.append(codes, np.nan), np.append(weights, np.isnan(column).sum())
    return Grid(codes, weights.astype(float), exact)


def is_free(runner: ModelRunner, index: int) -> bool:
    """Whether the input can take any value in its range with no other input following."""
    return runner.space.names[index] not in _tied_names(runner, None)


def cell_codes(runner: ModelRunner, index: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each of a tree ensemble's cells in range: its start, and its first and last code at the data's precision."""
    assert runner.trees is not None
    described, starts = runner.space.inputs[index], runner.trees.cells.starts_of(index)
    starts = np.append(described.low, starts[(starts > described.low) & (starts <= described.high)])
    ends = np.append(np.nextafter(starts[1:], -np.inf), described.high)
    scale = 10.0**described.decimals
    rounded = np.array([np.ceil(starts * scale), np.floor(ends * scale)]) / scale + 0.0
    inner = np.floor(ends) if described.kind is Kind.INTEGER else starts + (ends - starts) / 2
    first, last = np.where((rounded >= starts) & (rounded <= ends), rounded, inner)
    return starts, first, last


def is_stepwise(runner: ModelRunner, index: int) -> bool:
    return runner.trees is not None or index in _unmoved_by_a_nudge(runner, None)


def _is_listed(described: Input) -> bool:
    span = described.high - described.low
    return described.is_category or not span > 0 or (described.kind is Kind.INTEGER and span < EVERY_WHOLE)


def _every_code(described: Input) -> np.ndarray:
    if np.isnan(described.low):
        return np.empty(0)
    return described.low + np.arange(described.high - described.low + 1)


def _spread(runner: ModelRunner, index: int, seen: np.ndarray) -> np.ndarray:
    described = runner.space.inputs[index]
    low, high, nudge = described.low, described.high, _nudge(described)
    even, usual = STEPWISE_POINTS if is_stepwise(runner, index) else SMOOTH_POINTS
    common = np.unique(seen)
    if len(common) > 2 * usual:
        common = np.sort(seen)[np.linspace(0, len(seen) - 1, usual).astype(int)]
    between = np.append(np.linspace(low, high, even), [low + nudge, high - nudge])
    parts = [np.rint(between) if described.is_whole else between, [low, high], common]
    if runner.trees:
        parts.append(cell_codes(runner, index)[1])
        return np.unique(np.clip(np.concatenate(parts), low, high))
    codes = np.unique(np.clip(np.concatenate(parts), low, high))
    # Between two codes that all but coincide, rounding noise would pass for a slope.
    is_apart = (np.diff(codes, prepend=-np.inf) > nudge / 100) & (codes < high - nudge / 100)
    return np.append(codes[is_apart], high)


def _shared_out(seen: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Each value is split between the codes on either side of it, the nearer taking more."""
    if not len(codes):
        return np.empty(0)
    share, below = np.modf(np.interp(seen, codes, np.arange(len(codes))))
    sides = np.concatenate([below, np.minimum(below + 1, len(codes) - 1)]).astype(int)
    return np.bincount(sides, np.concatenate([1 - share, share]), len(codes))


def _nudge(described: Input) -> float:
    nudge = NUDGE * (described.high - described.low)
    return float(np.ceil(nudge)) if described.is_whole else nudge


@remembered
def _tied_names(runner: ModelRunner, _: None) -> set[str]:
    inputs = runner.space.inputs
    formulas = [formula for each in inputs for formula in (each.formula, each.floor, each.ceiling) if formula]
    return {name for formula in formulas for name in formula.sources} | {
        each.name for each in inputs if each.floor or each.ceiling
    }


@remembered
def _unmoved_by_a_nudge(runner: ModelRunner, _: None) -> set[int]:
    """The quantities along which the output is mostly level, as it is under rules or trees that can't be read."""
    sample = runner.reference[np.linspace(0, len(runner.reference) - 1, NUDGED_ROWS).astype(int)]
    indices = [index for index, each in enumerate(runner.space.inputs) if not _is_listed(each)]
    rows = np.tile(sample, (len(indices) + 1, 1, 1))
    for block, index in zip(rows, indices, strict=False):
        described, codes = runner.space.inputs[index], block[:, index]
        codes += np.where(codes > (described.low + described.high) / 2, -1, 1) * _nudge(described)
        runner.space.vary(block, sample)
    outputs = runner.tried(rows.reshape(-1, rows.shape[2])).reshape(len(rows), NUDGED_ROWS, -1)
    is_level = np.isclose(outputs[:-1], outputs[-1], rtol=1e-14, atol=0).all(axis=2)
    return {index for index, level in zip(indices, is_level, strict=True) if level.mean() > 0.5}
