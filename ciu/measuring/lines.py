"""The model's outputs for variants of many cases at once. A variant that a range rule forbids gives NaN."""

from collections.abc import Sequence

import numpy as np

from ciu.measuring.grid import Layout
from ciu.runner import ModelRunner

# Outputs held at once. This bounds working memory, and more would fall out of the processor's cache.
HELD_OUTPUTS = 100_000


def variant_outputs(runner: ModelRunner, rows: np.ndarray, cases: np.ndarray) -> np.ndarray:
    """`rows` is indexed by case, variant and input, and its derived inputs are brought up to date in place."""
    space = runner.space
    flat = rows.reshape(-1, rows.shape[-1])
    shape = (*rows.shape[:2], runner.output_count)
    if not (space.derived or space.has_rules):
        return runner.tried(flat).reshape(shape)
    origins = np.repeat(cases, rows.shape[1], axis=0)
    allowed = space.possible(space.vary(flat, origins), origins)
    outputs = np.full((len(flat), runner.output_count), np.nan)
    outputs[allowed] = runner.tried(flat[allowed])
    return outputs.reshape(shape)


def along(
    runner: ModelRunner,
    rows: np.ndarray,
    cases: np.ndarray,
    indices: Sequence[int],
    codes: Sequence[np.ndarray],
    *,
    with_own: bool = False,
) -> np.ndarray:
    """Outputs by row, code and output, as each input in turn takes each of its codes.

    Each row is a variant of the case in the same position, or that case itself. `with_own` adds the row as it is, last.
    """
    columns = np.repeat(indices, [len(each) for each in codes])
    values = np.concatenate(codes)
    outputs = np.empty((len(rows), len(values) + with_own, runner.output_count))
    for part in runner.batches(outputs.shape[1]):
        count = outputs[:, part].shape[1]
        for chunk in runner.batches(len(rows), count):
            variants = np.repeat(rows[chunk, None], count, axis=1)
            variants[:, np.arange(len(values[part])), columns[part]] = values[part]
            outputs[chunk, part] = variant_outputs(runner, variants, cases[chunk])
    return outputs


def can_sweep(runner: ModelRunner, rows: np.ndarray) -> np.ndarray:
    return runner.trees.cells.cover(rows) if runner.trees else np.zeros(len(rows), dtype=bool)


def swept(runner: ModelRunner, rows: np.ndarray, tried: Layout) -> np.ndarray:
    """`along` from one visit to each tree, for inputs that no rule ties. By row, free output and code; own last."""
    assert runner.trees is not None
    wanted = np.zeros(rows.shape[1], dtype=bool)
    wanted[list(tried.indices)] = True
    return runner.trees.sweep(rows, wanted, np.append(tried.cells, -1))


def together(runner: ModelRunner, cases: np.ndarray, indices: Sequence[int], combinations: np.ndarray) -> np.ndarray:
    """Outputs by case, combination and output, as the inputs take each combination of codes."""
    outputs = np.empty((len(cases), len(combinations), runner.output_count))
    for part in runner.batches(len(combinations)):
        count = len(combinations[part])
        for chunk in runner.batches(len(cases), count):
            variants = np.repeat(cases[chunk, None], count, axis=1)
            variants[:, :, indices] = combinations[part]
            outputs[chunk, part] = variant_outputs(runner, variants, cases[chunk])
    return outputs


def weighted_mean(outputs: np.ndarray, weights: np.ndarray, default: np.ndarray) -> np.ndarray:
    """The mean over the allowed variants of each case, or `default` where none has any weight."""
    allowed = ~np.isnan(outputs)
    total = np.einsum("cvo,v->co", allowed, weights)
    sums = np.einsum("cvo,v->co", np.where(allowed, outputs, 0), weights)
    return np.divide(sums, total, out=default.copy(), where=total > 0)
