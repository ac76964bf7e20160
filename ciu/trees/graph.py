"""The trees restated over cells, so that every node asks one thing: is this input's cell below a cut?

A split on a set of categories, or one that sends missing values left, becomes a chain of such nodes. The links
of a chain share the split's two children, which makes each tree a graph.
"""

from dataclasses import dataclass

import numpy as np

from ciu.inputs.space import Space
from ciu.trees.cells import Cells
from ciu.trees.ensemble import Ensemble
from ciu.trees.features import Features, with_missing


@dataclass(frozen=True)
class Graph:
    """Arrays by node. Each tree's nodes lie together, from its root."""

    input: np.ndarray
    """Negative at a leaf."""
    cut: np.ndarray
    children: np.ndarray
    """By node and side: below the cut, then at or above it."""
    values: np.ndarray
    roots: np.ndarray
    first_scores: np.ndarray
    """By tree, the score to which the first column of `values` is added."""


def restate(space: Space, ensemble: Ensemble, features: Features, cells: Cells) -> Graph:
    nodes = ensemble.nodes
    inputs = np.full(len(nodes.left), -1)
    starts_left = np.zeros(len(inputs), dtype=bool)
    turning, cuts = [np.empty(0, dtype=int)], [np.empty(0, dtype=int)]
    tables = features.values([with_missing(*each) for each in zip(space.inputs, cells.starts, strict=True)])
    for index, table in enumerate(tables):
        for feature, values in zip(features.of_input[index], table.T, strict=True):
            splits = ensemble.splits[feature]
            if features.domains[index].is_listed:
                places = _changes(values, len(splits))
            else:
                places = _crossings(ensemble, splits, values, len(cells.starts[index]))
            is_left = ensemble.goes_left(splits, values[places])
            split, place = np.nonzero(is_left[:, 1:] != is_left[:, :-1])
            inputs[splits], starts_left[splits] = index, is_left[:, 0]
            turning.append(splits[split])
            cuts.append(cells.offsets[index] + places[split, place + 1])
    order = np.argsort(np.concatenate(turning), kind="stable")
    counts = np.bincount(np.concatenate(turning), minlength=len(inputs))
    return _chained(ensemble, inputs, starts_left, counts, np.concatenate(cuts)[order])


def _changes(values: np.ndarray, splits: int) -> np.ndarray:
    """By split, the first cell and each one at which a feature takes another value."""
    places = np.flatnonzero(np.append(True, values[1:] != values[:-1]))
    return np.broadcast_to(places, (splits, len(places)))


def _crossings(ensemble: Ensemble, splits: np.ndarray, values: np.ndarray, present: int) -> np.ndarray:
    """By split, the first cell and those at which a rising feature passes the bound or is missing."""
    rising = np.maximum.accumulate(values[:present])
    bound, blank = ensemble.nodes.bound[splits], ensemble.blanks[splits]
    places = [rising.searchsorted(bound, "right"), np.zeros_like(splits), np.full_like(splits, present)]
    if not np.isnan(blank).all():
        places += [rising.searchsorted(blank), rising.searchsorted(blank, "right")]
    return np.sort(np.minimum(np.column_stack(places), len(values) - 1), axis=1)


def _chained(
    ensemble: Ensemble, inputs: np.ndarray, starts_left: np.ndarray, counts: np.ndarray, cuts: np.ndarray
) -> Graph:
    """A node for each cut. A leaf, or a split that never turns, keeps one node, whose cut of 0 nothing is below."""
    nodes = ensemble.nodes
    lengths = np.maximum(counts, 1)
    heads = np.cumsum(lengths) - lengths
    source = np.repeat(np.arange(len(inputs)), lengths)
    link = np.arange(len(source)) - heads[source]
    cut = np.zeros(len(source), dtype=np.int32)
    cut[counts[source] > 0] = cuts

    def child(turns: np.ndarray) -> np.ndarray:
        is_left = starts_left[source] != (turns % 2 == 1)
        return heads[np.where(inputs[source] < 0, source, np.where(is_left, nodes.left[source], nodes.right[source]))]

    above = np.where(link + 1 < counts[source], np.arange(1, len(source) + 1), child(counts[source]))
    return Graph(
        inputs[source].astype(np.int32),
        cut,
        np.column_stack([child(link), above]).astype(np.int32),
        nodes.values[source],
        heads[ensemble.roots].astype(np.int32),
        np.array([tree.first_score for tree in ensemble.trees], dtype=np.int32),
    )
