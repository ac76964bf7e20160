"""The sweep of ciu.trees.sweep as a loop for numba. Importing this module loads it."""

import numba
import numpy as np


def _sweep(
    inputs: np.ndarray,
    cuts: np.ndarray,
    children: np.ndarray,
    roots: np.ndarray,
    first_scores: np.ndarray,
    values: np.ndarray,
    offsets: np.ndarray,
    wanted: np.ndarray,
    cells: np.ndarray,
    sums: np.ndarray,
) -> None:
    # The stretches that wait on the stack never overlap, so there can't be more of them than cells.
    stack = np.empty((offsets[-1] + 1, 4), dtype=np.int32)
    lows, highs = offsets[:-1].copy(), offsets[1:].copy()
    for row in range(len(cells)):
        own, steps = cells[row], sums[row]
        for tree in range(len(roots)):
            node, waiting, first = roots[tree], 0, first_scores[tree]
            while inputs[node] >= 0:
                index, cut = inputs[node], cuts[node]
                side = int(own[index] >= cut)
                if wanted[index] and lows[index] < cut < highs[index]:
                    stack[waiting, 0], stack[waiting, 1] = children[node, 1 - side], index
                    if side:
                        stack[waiting, 2], stack[waiting, 3], lows[index] = lows[index], cut, cut
                    else:
                        stack[waiting, 2], stack[waiting, 3], highs[index] = cut, highs[index], cut
                    waiting += 1
                node = children[node, side]
            leaf = node
            for column in range(values.shape[1]):
                steps[first + column, 0] += values[leaf, column]
            while waiting:
                waiting -= 1
                node, index, low, high = stack[waiting, 0], stack[waiting, 1], stack[waiting, 2], stack[waiting, 3]
                lows[index], highs[index] = offsets[index], offsets[index + 1]
                while inputs[node] >= 0:
                    asked, cut = inputs[node], cuts[node]
                    if asked != index:
                        node = children[node, int(own[asked] >= cut)]
                        continue
                    if low < cut < high:
                        stack[waiting, 0], stack[waiting, 1] = children[node, 1], index
                        stack[waiting, 2], stack[waiting, 3], high = cut, high, cut
                        waiting += 1
                    node = children[node, int(low >= cut)]
                for column in range(values.shape[1]):
                    gain = values[node, column] - values[leaf, column]
                    steps[first + column, low] += gain
                    steps[first + column, high] -= gain
        for score in range(len(steps)):
            total = 0.0
            for cell in range(steps.shape[1]):
                total += steps[score, cell]
                steps[score, cell] = total


try:
    sweep = numba.njit(_sweep, cache=True, nogil=True)
except RuntimeError:  # there is nowhere to write the cache
    sweep = numba.njit(_sweep, nogil=True)
