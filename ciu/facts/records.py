"""Facts about a case as plain records, which words can be made from without calling the model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

from ciu.inputs.usual import Usual
from ciu.measuring.spans import Effect
from ciu.model import DecisionRule


class Decision(TypedDict):
    """What the model decides.

    `value` belongs to the class that was chosen, while the text may quote another's. For a declined application whose
    "chance of repayment" is 42%, `value` is 0.58. To follow one class, look it up in `probabilities`.
    """

    outcome: Any
    """The class that is chosen; None for a predicted number."""
    value: float
    """The probability or score of `outcome`, or the predicted number."""
    probabilities: dict[Any, float] | None
    """Each class's probability, keyed by the class; None for a model that gives none."""


class Suggestion(TypedDict):
    """Changed values, and what the model decides with them."""

    changes: dict[str, Any]
    """The new values, by column. They can be passed to `Explainer.what_if` as they are."""
    decision: Decision
    """With those changes made."""


@dataclass(frozen=True)
class Provenance:
    """What the owner or the model itself says about how it was made."""

    kind: str | None = None
    """In words, such as "random forest"."""
    trained_on_reference: bool | None = None
    held_out: Mapping[str, float] = field(default_factory=dict)
    """Scores on cases left out of training, by name: accuracy, auc, r2, mae."""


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
    is_supposed: bool = False
    """Whether the values are not those that the decision was taken on, so that "would be" is the tense."""


@dataclass(frozen=True)
class Variant:
    """A case with some of its values changed."""

    changes: Mapping[str, Any]
    prediction: Prediction


@dataclass(frozen=True)
class Reach:
    """A stretch of one quantity's values on which a goal is met."""

    first: Variant
    last: Variant
    starts_at_limit: bool
    ends_at_limit: bool
    is_below: bool
    """Whether it lies below the case's own value."""

    @property
    def near_end(self) -> Variant:
        return self.last if self.is_below else self.first


@dataclass(frozen=True)
class Boundaries:
    """The values of one input that meet a goal."""

    reaches: tuple[Reach, ...]
    """For a quantity, nearest first."""
    categories: tuple[Variant, ...]
    closest: Variant | None
    """Where no value meets the goal, the one that comes nearest, if it does better than the case's own."""
    exact: bool

    @property
    def nearest(self) -> tuple[Variant, ...]:
        """The categories, or the nearest boundary on each side."""
        by_side = {reach.is_below: reach.near_end for reach in reversed(self.reaches)}
        sides = dict.fromkeys(reach.is_below for reach in self.reaches)
        return self.categories or tuple(by_side[side] for side in sides)


@dataclass(frozen=True)
class OtherCase:
    row: Any
    """Its id in the reference data; None for a case from elsewhere."""
    prediction: Prediction


Effects = Mapping[str, Sequence[Effect]]
"""By input or concept, then by output. Every single input is there, and the concepts that were asked for."""
