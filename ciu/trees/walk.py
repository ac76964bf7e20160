"""Finds the leaves of many rows with scikit-learn's compiled tree, which costs nothing more to install or load."""

from typing import Any

import numpy as np

from ciu.trees.graph import Graph

# Leaves gathered at once. More would fall out of the processor's cache.
LEAVES = 200_000
# For up to this many cells, a call for each tree costs more than copying the rows for each. The trees are then joined
# into one, unless they are too large to hold twice.
FEW_CELLS, MOST_JOINED_NODES = 2000, 500_000


class Walk:
    def __init__(self, graph: Graph, base: np.ndarray, inputs: int) -> None:
        from sklearn.tree._tree import NODE_DTYPE, Tree  # noqa: PLC0415 - slow to import

        self._graph, self._base = graph, base
        nodes = np.zeros(len(graph.input), dtype=NODE_DTYPE)
        ends = np.append(graph.roots[1:], len(nodes))
        children = graph.children - np.repeat(graph.roots, ends - graph.roots)[:, None]
        nodes["left_child"], nodes["right_child"] = np.where(graph.input < 0, -1, children.T)
        nodes["feature"], nodes["threshold"] = graph.input, graph.cut - 0.5
        self._trees = [
            _filled(Tree(inputs, np.ones(1, dtype=np.intp), 1), nodes[start:end])
            for start, end in zip(graph.roots, ends, strict=True)
        ]
        self._joined = None
        if len(self._trees) > 1 and len(nodes) <= MOST_JOINED_NODES:
            self._joined = _filled(Tree(inputs + 1, np.ones(1, dtype=np.intp), 1), _joined(nodes, graph, inputs))
        self._groups = [(score, graph.first_scores == score) for score in np.unique(graph.first_scores)]

    def sums(self, cells: np.ndarray) -> np.ndarray:
        """By row and score. Leaves are added one after another, as the libraries do, so the last bit agrees."""
        graph, sums = self._graph, np.empty((len(cells), len(self._base)))
        step = max(256, LEAVES // (len(self._trees) * graph.values.shape[1]))
        for start in range(0, len(cells), step):
            leaves = self._leaves(cells[start : start + step].astype(np.float32))
            for score, trees in self._groups:
                scores = slice(score, score + graph.values.shape[1])
                values = graph.values.take(leaves[trees], axis=0)
                values[0] += self._base[scores]
                # NumPy adds along the first axis in order, except for a lone column, which it adds in pairs.
                total = values.sum(axis=0) if values[0].size > 1 else values.cumsum(axis=0)[-1]
                sums[start : start + step, scores] = total
        return sums

    def _leaves(self, rows: np.ndarray) -> np.ndarray:
        """By tree and row."""
        count = len(self._trees)
        if self._joined is None or rows.size > FEW_CELLS:
            return np.array([tree.apply(rows) for tree in self._trees]) + self._graph.roots[:, None]
        copies = np.empty((count, len(rows), rows.shape[1] + 1), dtype=np.float32)
        copies[:, :, :-1], copies[:, :, -1] = rows, np.arange(count)[:, None]
        return self._joined.apply(copies.reshape(-1, copies.shape[2])).reshape(count, -1) - (count - 1)


def _joined(nodes: np.ndarray, graph: Graph, inputs: int) -> np.ndarray:
    """The nodes, after one less than there are trees, which choose a tree by the number in one more column."""
    first = len(graph.roots) - 1
    joined, places = np.concatenate([np.zeros(first, dtype=nodes.dtype), nodes]), iter(range(first))
    joined["left_child"][first:], joined["right_child"][first:] = np.where(
        graph.input < 0, -1, graph.children.T + first
    )

    def choosing(low: int, high: int) -> int:
        if high - low == 1:
            return int(graph.roots[low]) + first
        place, middle = next(places), (low + high) // 2
        joined["feature"][place], joined["threshold"][place] = inputs, middle - 0.5
        joined["left_child"][place], joined["right_child"][place] = choosing(low, middle), choosing(middle, high)
        return place

    choosing(0, first + 1)
    return joined


def _filled(tree: Any, nodes: np.ndarray) -> Any:
    count = len(nodes)
    tree.__setstate__({"max_depth": count, "node_count": count, "nodes": nodes, "values": np.zeros((count, 1, 1))})
    return tree
