"""The numbers that words are made from. The dialogue layer fills these in by calling the model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ciu.model import DecisionRule
from ciu.spans import Effect
from ciu.usual import Usual


@dataclass(frozen=True)
class Background:
    """What holds for every case of one model."""

    rule: DecisionRule
    gives_probabilities: bool
    output_range: tuple[float, float]
    average_output: float | None
    """For a regression, the mean prediction over the reference data."""
    usual: Mapping[str, Usual]
    reference_rows: int
    fixed_neutral_cu: float | None


@dataclass(frozen=True)
class Prediction:
    values: Mapping[str, Any]
    outputs: tuple[float, ...]
    chosen: int | None
    """The position of the chosen class; None for a regression."""


Effects = Mapping[str, Sequence[Effect]]
"""By input or concept, then by output. Every single input is there, and the concepts that were asked for."""
