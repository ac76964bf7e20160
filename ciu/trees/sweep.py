"""The sum of the leaves in every cell of every input, with the other inputs held, from one visit to each tree.

A row's own path is followed first. The cells that a split sends the other way branch off, and are carried down
to their own leaves as stretches. Each stretch adds its leaf, less the row's own, at its first cell and takes it
away after its last, so a running total gives every cell.
"""

import sys
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from ciu.trees.graph import Graph

# Loading numba takes most of a second. It is worth that for a batch this big, and never for a chat.
COMPILED_FROM_CASES = 250
# Rows times trees in one pass of the NumPy sweep.
PATHS = 3200


class Stretches(NamedTuple):
    """Cells `low` up to `high` of one input, on their way down a tree."""

    path: np.ndarray
    node: np.ndarray
    input: np.ndarray
    low: np.ndarray
    high: np.ndarray


class Sweep:
    def __init__(self, graph: Graph, base: np.ndarray, offsets: np.ndarray, columns: slice) -> None:
        """`columns` picks from the leaves' values and from `base`, where some scores follow from the others."""
        self.graph, self.offsets = graph, offsets.astype(np.int32)
        values = np.where(graph.input[:, None] < 0, graph.values[:, columns], 0).astype(float)
        # On this lattice every sum is exact, so neither the order of adding nor the choice of kernel can show.
        most = np.maximum.reduceat(np.abs(values).max(axis=1), graph.roots).sum() + np.abs(base).max()
        unit = 2.0 ** (np.frexp(most)[1] - 50)
        self.values = np.rint(values / unit) * unit
        self.base = np.rint(base[columns].astype(float) / unit) * unit

    def sums(self, cells: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        """By row, score and cell. An input that isn't `wanted`, and one extra cell at the end, hold the row's own."""
        graph = self.graph
        sums = np.zeros((len(cells), len(self.base), self.offsets[-1] + 1))
        sums[:, :, 0] = self.base
        if "ciu.trees.compiled" in sys.modules and (kernel := compiled_kernel()):
            arrays = (graph.input, graph.cut, graph.children, graph.roots, graph.first_scores)
            kernel(*arrays, self.values, self.offsets, wanted, cells, sums)
            return sums
        step = max(1, PATHS // len(graph.roots))
        for start in range(0, len(cells), step):
            self._add_steps(cells[start : start + step], wanted, sums[start : start + step])
        return sums.cumsum(axis=2, out=sums)

    def _add_steps(self, cells: np.ndarray, wanted: np.ndarray, steps: np.ndarray) -> None:
        trees, (_, scores, width) = len(self.graph.roots), steps.shape
        row, tree = np.divmod(np.arange(len(cells) * trees), trees)
        first_cell = row * cells.shape[1]
        own, branches = self._follow(cells.ravel(), first_cell, self.graph.roots[tree], wanted)
        path, leaf, _, low, high = self._spread(cells.ravel(), first_cell, branches)
        line = (row * scores + self.graph.first_scores[tree]) * width
        for column, values in enumerate(self.values.T):
            start, gain = line + column * width, values[leaf] - values[own][path]
            places = np.concatenate([start, start[path] + low, start[path] + high])
            steps += np.bincount(places, np.concatenate([values[own], gain, -gain]), steps.size).reshape(steps.shape)

    def _follow(
        self, cells: np.ndarray, first_cell: np.ndarray, nodes: np.ndarray, wanted: np.ndarray
    ) -> tuple[np.ndarray, Stretches]:
        """Each path's own leaf, and the stretches that branch off on the way."""
        graph, children, inputs = self.graph, self.graph.children.ravel(), len(wanted)
        # By path and input, the two ends of the cells that are still on the path.
        ends = np.tile(np.column_stack([self.offsets[:-1], self.offsets[1:]]).ravel(), len(nodes))
        leaves, path = nodes.copy(), np.flatnonzero(graph.input.take(nodes) >= 0)
        found = [(path[:0],) * 5]
        while len(path):
            node = leaves.take(path)
            index, cut = graph.input.take(node), graph.cut.take(node)
            is_above = cells.take(first_cell.take(path) + index) >= cut
            place = 2 * (path * inputs + index) + 1 - is_above
            end = ends.take(place)
            ends[place] = cut = np.where(is_above, np.maximum(end, cut), np.minimum(end, cut))
            found.append((path, children.take(2 * node + 1 - is_above), index, end, cut))
            leaves[path] = node = children.take(2 * node + is_above)
            path = path[graph.input.take(node) >= 0]
        path, node, index, end, cut = map(np.concatenate, zip(*found, strict=True))
        kept = np.flatnonzero((end != cut) & wanted[index])
        branches = (path, node, index, np.minimum(end, cut), np.maximum(end, cut))
        return leaves, Stretches(*(each.take(kept) for each in branches))

    def _spread(self, cells: np.ndarray, first_cell: np.ndarray, branches: Stretches) -> Stretches:
        """Carry stretches down to their leaves, dividing those that straddle a cut."""
        graph, children = self.graph, self.graph.children.ravel()
        moving = np.array(branches, dtype=np.intp)
        arrived = [moving[:, :0]]
        while moving.shape[1]:
            asked = graph.input.take(moving[1])
            arrived.append(moving.compress(asked < 0, axis=1))
            kept = np.flatnonzero(asked >= 0)
            moving, asked = moving.take(kept, axis=1), asked.take(kept)
            path, node, index, low, high = moving
            cut = graph.cut.take(node)
            cell = np.where(asked == index, low, cells.take(first_cell.take(path) + asked))
            divided = np.flatnonzero((low < cut) & (cut < high))
            upper = Stretches(*(parts := moving.take(divided, axis=1)))
            upper.node[:] = children.take(2 * upper.node + 1)
            upper.low[:] = high[divided] = cut.take(divided)
            node[:] = children.take(2 * node + (cell >= cut))
            moving = np.concatenate([moving, parts], axis=1)
        return Stretches(*np.concatenate(arrived, axis=1))


@cache
def compiled_kernel() -> Callable[..., None] | None:
    """Load the compiled sweep, which is used from then on. None without numba."""
    try:
        from ciu.trees.compiled import sweep  # noqa: PLC0415 - it needs the `fast` extra
    except ImportError:
        return None
    return sweep
