"""What a search is trying to reach."""

from dataclasses import dataclass

import numpy as np

from ciu.model import DecisionRule


@dataclass(frozen=True)
class OutcomeGoal:
    """A class to be chosen or, with `leave`, to be no longer chosen."""

    rule: DecisionRule
    outcome: int
    leave: bool = False

    def met(self, outputs: np.ndarray) -> np.ndarray:
        return (self.rule.choose(outputs) == self.outcome) != self.leave

    def progress(self, outputs: np.ndarray) -> np.ndarray:
        margin = self.rule.margin(outputs, self.outcome)
        return -margin if self.leave else margin


@dataclass(frozen=True)
class ValueGoal:
    """A predicted value to be passed, upward or downward."""

    value: float
    above: bool

    def met(self, outputs: np.ndarray) -> np.ndarray:
        return self.progress(outputs) > 0

    def progress(self, outputs: np.ndarray) -> np.ndarray:
        beyond = outputs[..., 0] - self.value
        return beyond if self.above else -beyond


Goal = OutcomeGoal | ValueGoal
