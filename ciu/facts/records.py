"""Facts about a case as plain records, which words can be made from without calling the model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict

from ciu.inputs.usual import Usual
from ciu.measuring.spans import Effect
from ciu.model import DecisionRule

# A curve whose ends differ by this share of its span has that trend, whatever happens in between.
TREND_SHARE = 0.75
# "Most" is said of this share of the rows or more.
MOST = 0.6

Direction = Literal["low", "high"]

MARGINS_IN_A_YARDSTICK = 10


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
    usual_margin: float | None = None
    """For two classes, how far the median reference row lies from the cut-off."""

    def yardstick(self, margin: float | None = None) -> float:
        """The share of the output's range against which a move is judged, for a case this far from the cut-off."""
        low, high = self.output_range
        if not self.usual_margin or low == high:
            return 1.0
        return min(1.0, MARGINS_IN_A_YARDSTICK * max(self.usual_margin, abs(margin or 0)) / (high - low))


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
class Standing:
    """How a reason's value stands beside the cases with the result that it pulls away from."""

    input: str
    """For a concept, the member that shows it best."""
    peers: int | None
    """The class that those cases got; None for all the reference data."""
    direction: Direction | None = None
    """Which way the value is off. Set only where the model's curve agrees that this is why it counts."""
    is_plain: bool = False
    """Whether it is off that way among all the reference data too; for a concept, whether every quantity in it is."""
    bound: Any = None
    """Most of the peers have this value, or one further from the case's."""
    is_extreme: bool = False
    """Whether it lies beyond that of every peer."""
    share: float | None = None
    """For a category that few of the peers have, how few."""
    spike: Variant | None = None
    """A value close by that loses the pull, as one on the other side does too."""
    surprise: Variant | None = None
    """A more usual value, where the direction goes against what the profile or the data would lead one to expect."""
    contrast: Variant | None = None
    """For a quantity of which none of that can be said, the nearest ordinary value that loses most of the pull."""


@dataclass(frozen=True)
class Enough:
    """A round value of one input that meets a goal with room to spare."""

    variant: Variant
    onward: Direction | None
    """The way in which every further value meets it too."""


@dataclass(frozen=True)
class OtherCase:
    row: Any
    """Its id in the reference data; None for a case from elsewhere."""
    prediction: Prediction


Effects = Mapping[str, Sequence[Effect]]
"""By input or concept, then by output. Every single input is there, and the concepts that were asked for."""


@dataclass(frozen=True)
class Together:
    """Inputs that decide a result between them."""

    variant: Variant
    """The case with those inputs at values typical of the other result, which it then gets. It needs them all."""
    standings: dict[str, Standing]
    peers: int
