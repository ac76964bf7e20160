"""A model known to be a tree ensemble: its cells, and its outputs without a call to `predict`."""

import logging
from collections.abc import Callable

import numpy as np

from ciu.inputs.space import Space
from ciu.trees.cells import Cells
from ciu.trees.ensemble import Ensemble, LinkFunction, TreeReader, Unrecognised
from ciu.trees.features import Features, with_missing
from ciu.trees.graph import restate
from ciu.trees.sweep import Sweep
from ciu.trees.walk import Walk

CHECKED_ROWS = 256
# Cell numbers pass through float32.
MOST_CELLS = 2**23
log = logging.getLogger(__name__)


class Trees:
    def __init__(self, space: Space, ensemble: Ensemble, features: Features, *, has_two_classes: bool) -> None:
        self.cells, self.total = Cells(space, ensemble, features), ensemble.total
        if self.cells.offsets[-1] > MOST_CELLS:
            raise Unrecognised("it has too many thresholds")
        graph, base = restate(space, ensemble, features, self.cells), ensemble.total.base
        self._has_two_classes = has_two_classes
        self._walk = Walk(graph, base, len(space.inputs))
        has_two_shares = has_two_classes and self.total.link is LinkFunction.IDENTITY
        self._sweep = Sweep(graph, base, self.cells.offsets, slice(int(has_two_shares), None))

    @property
    def is_bitwise(self) -> bool:
        """Whether outputs match the model's to the last bit. Each library has its own exponential."""
        return self.total.link is LinkFunction.IDENTITY

    def outputs(self, rows: np.ndarray) -> np.ndarray:
        """For rows that the cells cover."""
        outputs = self.total.outputs(self._walk.sums(self.cells.of_rows(rows)))
        return np.hstack([1 - outputs, outputs]) if self._has_two_classes and outputs.shape[1] == 1 else outputs

    def sweep(self, rows: np.ndarray, wanted: np.ndarray, cells: np.ndarray) -> np.ndarray:
        """By row, output and cell, for cells of the `wanted` inputs; cell -1 is the row as it is.

        Of two classes, only the second is given.
        """
        outputs = self.total.outputs(self._sweep.sums(self.cells.of_rows(rows), wanted).take(cells, axis=2))
        return outputs[:, -1:] if self._has_two_classes else outputs


def recognise(
    read: TreeReader,
    space: Space,
    reference: np.ndarray,
    predict: Callable[[np.ndarray], np.ndarray],
    *,
    has_two_classes: bool,
) -> Trees | None:
    """None unless every part of the model is of a known kind, and the result agrees with its own `predict`."""
    try:
        ensemble = read(space.decode(reference[:1]))
        features = Features(space, reference, ensemble, lambda rows: ensemble.features(space.decode(rows)))
        trees = Trees(space, ensemble, features, has_two_classes=has_two_classes)
        _check(trees, space, reference, predict)
    # The readers rely on other libraries' insides. Whatever has changed in those, the general path still works.
    except Exception as reason:
        log.info("The model takes the general path: %s", reason, exc_info=not isinstance(reason, Unrecognised))
        return None
    return trees


def _check(trees: Trees, space: Space, reference: np.ndarray, predict: Callable[[np.ndarray], np.ndarray]) -> None:
    """Real rows, with half of their codes moved to the very start of a cell."""
    random = np.random.default_rng(0)
    rows = reference[random.integers(len(reference), size=CHECKED_ROWS)]
    for index, (described, starts) in enumerate(zip(space.inputs, trees.cells.starts, strict=True)):
        codes = with_missing(described, starts if described.is_category else starts[described.in_range(starts)])
        if len(codes):
            moved = random.choice(CHECKED_ROWS, CHECKED_ROWS // 2, replace=False)
            rows[moved, index] = np.resize(random.permutation(codes), len(moved))
    rows = rows[trees.cells.cover(rows)]
    ours, theirs = trees.outputs(rows), predict(rows)
    if not len(rows) or ours.shape != theirs.shape:
        raise Unrecognised("its outputs aren't those of its trees")
    rounding = 8 * np.finfo(trees.total.base.dtype).eps * np.abs(theirs).max()
    if np.abs(ours - theirs).max() > max(1e-9 * np.ptp(theirs), rounding):
        raise Unrecognised("its trees, as read, disagree with its own predictions")
