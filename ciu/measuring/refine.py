"""Closes in on the peaks and troughs that a smooth model has between the points of a grid."""

from typing import NamedTuple

import numpy as np

from ciu.measuring.grid import Layout
from ciu.measuring.lines import variant_outputs
from ciu.runner import ModelRunner

# A peak is left alone once it can't beat the best output by this share of the output's range.
TOLERANCE = 2e-4
# Each round cuts the gap on either side of a peak into this many parts.
SECTIONS = 8
MOST_ROUNDS = 5
# For one case, input and output. A model that is all noise would otherwise have a peak at every other point.
MOST_PEAKS = 4


class Peaks(NamedTuple):
    """Points no lower than their neighbours. A trough is a peak of the output times a `sign` of -1."""

    case: np.ndarray
    output: np.ndarray
    place: np.ndarray
    """The input's place in the layout."""
    sign: np.ndarray
    codes: np.ndarray
    """By peak: the neighbour below, the point itself and the neighbour above."""
    heights: np.ndarray
    """At those codes; NaN where a range rule forbids one."""

    def only(self, chosen: np.ndarray) -> "Peaks":
        return Peaks(*(each[chosen] for each in self))


def refine(
    runner: ModelRunner, cases: np.ndarray, tried: Layout, lines: np.ndarray, low: np.ndarray, high: np.ndarray
) -> None:
    """Widen `low` and `high`, which are by case, input and output, in place. `lines` is by case, output and code."""
    peaks = _peaks(runner, tried, lines)
    for _ in range(MOST_ROUNDS):
        where = (peaks.case, peaks.place, peaks.output)
        best = np.where(peaks.sign > 0, high[where], -low[where])
        peaks = _promising(peaks, _ceiling(peaks) - best - TOLERANCE * runner.output_span)
        if not len(peaks.case):
            return
        codes, outputs = _look_closer(runner, cases, tried, peaks)
        np.fmin.at(low, (peaks.case, peaks.place), np.fmin.reduce(outputs, axis=1))
        np.fmax.at(high, (peaks.case, peaks.place), np.fmax.reduce(outputs, axis=1))
        peaks = _narrowed(peaks, codes, outputs)


def _peaks(runner: ModelRunner, tried: Layout, lines: np.ndarray) -> Peaks:
    """A point beside a forbidden one counts too, as the output may rise up to the rule's limit."""
    lines = lines[:, runner.free_outputs]
    steps = np.diff(lines, axis=2)
    before, after = steps[:, :, :-1], steps[:, :, 1:]
    turns = ~(before * after > 0) & ((before != 0) | (after != 0)) & tried.is_between[1:-1]
    case, output, point = np.nonzero(turns & ~np.isnan(lines[:, :, 1:-1]))
    points = point[:, None] + np.arange(3)
    heights = lines[case[:, None], output[:, None], points]
    rise = np.nan_to_num(heights[:, 1:2] - heights[:, ::2]).sum(axis=1)
    place = tried.firsts.searchsorted(point + 1, "right") - 1
    sign = np.where(rise < 0, -1, 1)
    return Peaks(case, output + runner.free_outputs.start, place, sign, tried.codes[points], heights * sign[:, None])


def _ceiling(peaks: Peaks) -> np.ndarray:
    """How high a curve that bends downward can get: each side's slope, carried on across the other side."""
    widths = np.diff(peaks.codes, axis=1)
    drops = np.nan_to_num(peaks.heights[:, 1:2] - peaks.heights[:, ::2])
    slopes = np.divide(drops, widths, out=np.zeros_like(drops), where=widths > 0)
    return peaks.heights[:, 1] + (slopes * widths[:, ::-1]).max(axis=1)


def _promising(peaks: Peaks, promise: np.ndarray) -> Peaks:
    peaks, promise = peaks.only(promise > 0), promise[promise > 0]
    keys = np.array([peaks.sign, peaks.output, peaks.place, peaks.case])
    order = np.lexsort((-promise, *keys))
    is_crowded = np.zeros(len(order), dtype=bool)
    is_crowded[MOST_PEAKS:] = (keys[:, order[MOST_PEAKS:]] == keys[:, order[:-MOST_PEAKS]]).all(axis=0)
    return peaks.only(order[~is_crowded])


def _look_closer(runner: ModelRunner, cases: np.ndarray, tried: Layout, peaks: Peaks) -> tuple[np.ndarray, np.ndarray]:
    """Codes from each peak's one neighbour to the other, and the outputs at all but those two."""
    sides = np.linspace(peaks.codes[:, :2], peaks.codes[:, 1:], SECTIONS, endpoint=False, axis=2)
    codes = np.column_stack([sides.reshape(len(sides), -1), peaks.codes[:, 2]])
    is_whole = np.array([runner.space.inputs[index].is_whole for index in tried.indices])[peaks.place]
    codes[is_whole] = np.rint(codes[is_whole])
    inner, columns = codes[:, 1:-1], np.array(tried.indices)[peaks.place]
    outputs = np.empty((*inner.shape, runner.output_count))
    for part in runner.batches(*inner.shape):
        origins = cases[peaks.case[part]]
        variants = np.repeat(origins[:, None], inner.shape[1], axis=1)
        variants[np.arange(len(origins)), :, columns[part]] = inner[part]
        outputs[part] = variant_outputs(runner, variants, origins)
    return codes, outputs


def _narrowed(peaks: Peaks, codes: np.ndarray, outputs: np.ndarray) -> Peaks:
    each = np.arange(len(codes))
    inner = outputs[each, :, peaks.output] * peaks.sign[:, None]
    heights = np.column_stack([peaks.heights[:, 0], inner, peaks.heights[:, 2]])
    points = (each[:, None], np.fmax(inner, -np.inf).argmax(axis=1)[:, None] + np.arange(3))
    return peaks._replace(codes=codes[points], heights=heights[points])
