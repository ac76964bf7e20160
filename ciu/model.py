"""A model as the rest of the product sees it, and the rule that turns its outputs into a decision."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ciu.trees.ensemble import TreeReader


@dataclass(frozen=True)
class Model:
    predict: Callable[[pd.DataFrame], np.ndarray]
    """Gives a column for each class, or one column for a regression or a score."""
    classes: tuple[Any, ...] = ()
    gives_probabilities: bool = False
    read_trees: TreeReader | None = None
    rule: "DecisionRule | None" = None
    """The model's own cut-off, if it has one."""
    decide: Callable[[pd.DataFrame], np.ndarray] | None = None
    """Gives the position of the class that the model itself chooses, where it has a way to."""
    scores: Callable[[pd.DataFrame], np.ndarray] | None = None
    """Like `predict`, for a model that has scores besides its probabilities."""
    doubtful: tuple[float, ...] = ()
    """For each class, the margin below which no row has shown that `decide` agrees with the outputs."""
    has_guessed_classes: bool = False
    """Whether the model doesn't name its classes, so that only their order ties them to its outputs."""
    note: str = ""
    """For the owner, where the model's decisions are not simply its highest outputs."""
    blank: float | None = None
    """A number that it takes for a missing value."""
    banded: "tuple[Model, int] | None" = None
    """Where the classes are bands: the model and the output that is cut. Every class has that score as its output."""


@dataclass(frozen=True)
class DecisionRule:
    """The highest output wins, unless one of two classes has a threshold that it must reach, or a score is cut."""

    threshold: float | None = None
    threshold_class: int = 1
    cuts: tuple[float, ...] = ()
    """Where each band after the first starts."""

    def choose(self, outputs: np.ndarray) -> np.ndarray:
        if self.cuts:
            return np.searchsorted(self.cuts, outputs[..., 0], "right")
        if self.threshold is None:
            return outputs.argmax(axis=-1)
        reached = outputs[..., self.threshold_class] >= self.threshold
        return np.where(reached, self.threshold_class, 1 - self.threshold_class)

    def margin(self, outputs: np.ndarray, wanted: int) -> np.ndarray:
        """How far a class is past the point where it is chosen; negative where it falls short."""
        if self.cuts:
            start, end = (-np.inf, *self.cuts, np.inf)[wanted : wanted + 2]
            return np.minimum(outputs[..., 0] - start, end - outputs[..., 0])
        if self.threshold is None:
            return outputs[..., wanted] - np.delete(outputs, wanted, axis=-1).max(axis=-1)
        above = outputs[..., self.threshold_class] - self.threshold
        return above if wanted == self.threshold_class else -above
