"""A tree ensemble in one form, whichever library made it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

import numpy as np


class Unrecognised(Exception):
    """The model isn't one whose structure can be relied on, so it takes the general path."""


class LinkFunction(Enum):
    IDENTITY = auto()
    EXP = auto()
    LOGISTIC = auto()
    SOFTMAX = auto()


@dataclass(frozen=True)
class Tree:
    """Arrays by node, with the root first. A leaf has a negative `left`."""

    left: np.ndarray
    right: np.ndarray
    feature: np.ndarray
    bound: np.ndarray
    """The highest float64 that goes left."""
    missing_left: np.ndarray
    values: np.ndarray
    """By node and score."""
    first_score: int = 0
    """The score to which the first column of `values` is added."""
    blank: np.ndarray | float = np.nan
    """A number that counts as missing too."""
    left_sets: dict[int, Sequence[int]] = field(default_factory=dict)
    """For each categorical split, the values that go left."""


@dataclass(frozen=True)
class Total:
    """How leaves become outputs: link(scale * (base + the leaves, in order) / divisor)."""

    base: np.ndarray
    """By score, in the precision in which the library adds."""
    link: LinkFunction = LinkFunction.IDENTITY
    divisor: int = 1
    scale: float = 1.0

    def outputs(self, sums: np.ndarray) -> np.ndarray:
        """Scores and outputs are on the second axis. The logistic link gives the second class alone."""
        scores = sums / self.divisor if self.divisor != 1 else sums
        if self.link is LinkFunction.IDENTITY:
            return scores
        with np.errstate(over="ignore"):
            if self.link is LinkFunction.EXP:
                return np.exp(scores)
            if self.link is LinkFunction.LOGISTIC:
                return 1 / (1 + np.exp(-self.scale * scores))
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class Ensemble:
    trees: Sequence[Tree]
    total: Total
    features: Callable[[Any], np.ndarray]
    """From what the estimator is given to the numbers that its splits compare."""

    @cached_property
    def roots(self) -> np.ndarray:
        return np.cumsum([0, *self._sizes[:-1]])

    @cached_property
    def nodes(self) -> Tree:
        """All the trees in one set of arrays."""

        def joined(name: str) -> np.ndarray:
            return np.concatenate([getattr(tree, name) for tree in self.trees])

        shift, left = np.repeat(self.roots, self._sizes), joined("left")
        rooted = zip(self.roots.tolist(), self.trees, strict=True)
        return Tree(
            np.where(left < 0, -1, left + shift),
            joined("right") + shift,
            joined("feature"),
            joined("bound"),
            joined("missing_left").astype(bool),
            joined("values"),
            blank=np.concatenate([np.full(len(tree.left), tree.blank) for tree in self.trees]),
            left_sets={root + node: values for root, tree in rooted for node, values in tree.left_sets.items()},
        )

    @cached_property
    def splits(self) -> dict[int, np.ndarray]:
        """The nodes that test each feature."""
        inner = np.flatnonzero(self.nodes.left >= 0)
        inner = inner[np.argsort(self.nodes.feature[inner], kind="stable")]
        features, firsts = np.unique(self.nodes.feature[inner], return_index=True)
        return dict(zip(features.tolist(), np.split(inner, firsts)[1:], strict=True))

    @cached_property
    def is_set(self) -> np.ndarray:
        return np.isin(np.arange(len(self.nodes.left)), list(self.nodes.left_sets))

    @property
    def blanks(self) -> np.ndarray:
        """By node, the number that counts as missing."""
        return np.broadcast_to(self.nodes.blank, self.nodes.bound.shape)

    def bounds(self, feature: int) -> np.ndarray:
        """Ascending. Two values with no bound from the lower up to just below the higher go the same way."""
        splits = self.splits[feature]
        blanks = np.unique(self.blanks[splits])
        bounds = np.concatenate([self.nodes.bound[splits], blanks, np.nextafter(blanks, -np.inf)])
        return np.unique(bounds[np.isfinite(bounds)])

    def goes_left(self, splits: np.ndarray, values: np.ndarray) -> np.ndarray:
        """`values` has a row for each of the splits."""
        nodes = self.nodes
        is_left = values <= nodes.bound[splits, None]
        for place in np.flatnonzero(self.is_set[splits]):
            is_left[place] = np.isin(np.trunc(values[place]), nodes.left_sets[splits[place]])
        is_missing = np.isnan(values) | (values == self.blanks[splits, None])
        return np.where(is_missing, nodes.missing_left[splits, None], is_left)

    @property
    def _sizes(self) -> list[int]:
        return [len(tree.left) for tree in self.trees]


TreeReader = Callable[[Any], Ensemble]
"""Is given a row as the model takes it, and raises Unrecognised unless the model is a tree ensemble."""


def float32_bound(thresholds: np.ndarray) -> np.ndarray:
    """The highest float64 that is still at most the threshold once it is rounded to float32."""
    down, up = np.float32(-np.inf), np.float32(np.inf)
    with np.errstate(over="ignore", invalid="ignore"):
        below = thresholds.astype(np.float32)
        below = np.where(below > thresholds, np.nextafter(below, down), below)
        halfway = (below.astype(float) + np.nextafter(below, up)) / 2
        return np.where(halfway.astype(np.float32) == below, halfway, np.nextafter(halfway, -np.inf))


def as_numbers(table: Any) -> np.ndarray:
    """An array, a sparse matrix or a DataFrame as floats."""
    if hasattr(table, "toarray"):
        table = table.toarray()
    if hasattr(table, "to_numpy"):
        return table.to_numpy(dtype=float, na_value=np.nan)
    return np.asarray(table, dtype=float)


def set_bits(words: np.ndarray) -> list[int]:
    """The members of a set that is kept as bits in 32-bit words."""
    return np.flatnonzero(np.unpackbits(words.astype("<u4").view(np.uint8), bitorder="little")).tolist()


def kind_of(thing: Any) -> tuple[str, str]:
    """Its library and class. A user's subclass may do anything, so it doesn't pass for its parent."""
    return type(thing).__module__.partition(".")[0], type(thing).__name__
