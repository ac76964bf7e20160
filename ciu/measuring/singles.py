"""The lowest, highest and mean output along single inputs, for many cases at once."""

import numpy as np

from ciu.measuring.grid import Layout, is_free, layout
from ciu.measuring.lines import HELD_OUTPUTS, along, can_sweep, swept
from ciu.measuring.refine import refine
from ciu.runner import ModelRunner, required


def single_spans(runner: ModelRunner, cases: np.ndarray, indices: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """The cases' own outputs; then Cmin, Cmax and the mean, each by case, input and output."""
    out = np.empty((len(cases), runner.output_count))
    figures = np.empty((3, len(cases), len(indices), runner.output_count))
    if not indices:
        return runner.outputs(cases), figures
    is_swept_case = can_sweep(runner, cases)
    is_swept_input = np.array([is_free(runner, index) for index in indices])
    for method, chosen_cases, chosen_inputs in (
        (_from_calls, ~is_swept_case, np.ones_like(is_swept_input)),
        (_from_calls, is_swept_case, ~is_swept_input),
        (_from_trees, is_swept_case, is_swept_input),
    ):
        numbers, places = np.flatnonzero(chosen_cases), np.flatnonzero(chosen_inputs)
        if not len(numbers) or not len(places):
            continue
        tried = layout(runner, tuple(indices[place] for place in places))
        step = max(1, HELD_OUTPUTS // len(tried.codes))
        for chunk in np.split(numbers, range(step, len(numbers), step)):
            out[chunk], figures[:, chunk[:, None], places] = method(runner, cases[chunk], tried)
    return out, figures


def _from_trees(runner: ModelRunner, cases: np.ndarray, tried: Layout) -> tuple[np.ndarray, np.ndarray]:
    """The sweep rounds in its own way, so only its differences are used. A flat input then has a span of exactly 0."""
    out, outputs = runner.outputs(cases), swept(runner, cases, tried)
    own, lines = outputs[:, :, -1:], outputs[:, :, :-1]
    gains = _summary(lines, own, tried) - own
    if runner.has_complementary_outputs:
        gains = np.concatenate([-gains[[1, 0, 2]], gains], axis=2)
    figures = out[:, None] + gains.swapaxes(2, 3)
    return out, figures.clip(0, 1) if runner.model.gives_probabilities else figures


def _from_calls(runner: ModelRunner, cases: np.ndarray, tried: Layout) -> tuple[np.ndarray, np.ndarray]:
    """The cases themselves go into the same call as their variants, as a call can cost more than its rows."""
    outputs = np.ascontiguousarray(
        along(runner, cases, cases, tried.indices, tried.parts, with_own=True).swapaxes(1, 2)
    )
    own, lines = required(outputs[:, :, -1:]), outputs[:, :, :-1]
    figures = _summary(lines, own, tried).swapaxes(2, 3)
    refine(runner, cases, tried, lines, figures[0], figures[1])
    return own[:, :, 0], figures


def _summary(lines: np.ndarray, own: np.ndarray, tried: Layout) -> np.ndarray:
    """From outputs by case, output and code: the lowest, the highest and the mean, each by case, output and input."""
    low = np.fmin(own, np.fmin.reduceat(lines, tried.firsts, axis=2))
    high = np.fmax(own, np.fmax.reduceat(lines, tried.firsts, axis=2))
    sums = np.add.reduceat(lines * tried.weights, tried.firsts, axis=2)
    totals = np.add.reduceat(tried.weights, tried.firsts)
    if np.isnan(sums).any():
        weights = np.where(np.isnan(lines), 0, tried.weights)
        sums = np.add.reduceat(np.nan_to_num(lines) * weights, tried.firsts, axis=2)
        totals = np.add.reduceat(weights, tried.firsts, axis=2)
    mean = np.divide(sums, totals, out=np.broadcast_to(own, sums.shape).copy(), where=totals > 0)
    return np.array([low, high, mean.clip(low, high)])
