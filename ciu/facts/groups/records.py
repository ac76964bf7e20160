"""Facts about a group as plain records."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

Condition = tuple[str, str, Any]
Alternatives = tuple[tuple[Condition, ...], ...]

# What a condition may be on, beside the inputs.
ROW, TARGET, DECISION = "row", "target", "decision"


def estimate_of(outcome: Any) -> str:
    """The column that holds a class's probability or score."""
    return f"p({outcome})"


End = Literal["highest", "lowest"]


@dataclass(frozen=True)
class Top:
    """The cases at one end of a ranking."""

    end: End
    count: float
    """How many; below 1, what share."""
    input: str | None = None
    """What they are ranked by, if that isn't `output`."""
    output: int = 0
    among: Alternatives = ()


@dataclass(frozen=True)
class GroupChange:
    """One change made to every member."""

    input: str
    how: Literal["to", "by", "times", "cap"]
    value: Any


@dataclass(frozen=True)
class Trend:
    """The group's mean output as one input takes each of a few values."""

    codes: np.ndarray
    outputs: np.ndarray


@dataclass(frozen=True)
class Lines:
    """Each member's outputs as one input takes each of some values."""

    input: str
    codes: np.ndarray
    outputs: np.ndarray
    """By member, code and output."""


@dataclass(frozen=True)
class Pair:
    """Mean CIs: of each input alone, and of both varied together."""

    names: tuple[str, str]
    alone: tuple[float, float]
    together: float

    @property
    def excess(self) -> float:
        """0 where the two inputs' effects simply add up."""
        return self.together - sum(self.alone)


@dataclass(frozen=True)
class SingleChange:
    """What changing one input alone does for the members that were tried."""

    input: str
    reached: int
    """How many get the wanted outcome."""
    gain: float
    """How far the output can be moved the wanted way, on average."""
    way: int
    """1 where the change that helps is mostly up, -1 where it is down, 0 for a category."""
    code: float
    """For a category, the one that helps most often."""


@dataclass(frozen=True)
class WeakSpot:
    """The part of a group on which the model does worst. Errors are shares for classes, and mean sizes for values."""

    conditions: Alternatives
    size: int
    error: float
    error_elsewhere: float
