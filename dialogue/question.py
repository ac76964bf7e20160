"""How a question was read. The reader makes these and the handlers answer them."""

from dataclasses import dataclass
from typing import Any, Literal

from nlg.plans.group import ROW


@dataclass(frozen=True)
class Change:
    input: str
    how: Literal["to", "by", "times", "higher", "lower"]
    value: Any = None
    """For "to", the value as the data has it. For "by", a signed amount in the column's own unit (days
    for a date). For "times", the factor. For "higher" and "lower", the size: "slight", "large" or None."""


@dataclass(frozen=True)
class Problem:
    """Why a question can't be answered as it stands."""

    kind: Literal[
        "which_reading",
        "which_input",
        "which_value",
        "which_outcome",
        "unknown_name",
        "unknown_value",
        "wrong_unit",
        "impossible_value",
        "derived",
        "which_correction",
        "too_long",
    ]
    input: str | None = None
    words: str = ""
    """What was typed, where the answer should quote it."""
    among: tuple[str, ...] = ()
    """The inputs that could be meant, where they are too many to offer as whole questions."""


@dataclass(frozen=True)
class GroupQuestion:
    alternatives: tuple[tuple[tuple[str, str, Any], ...], ...] = ()
    """Any one of these may hold; each is conditions (column, operator, value) that must all hold."""
    operations: tuple[str, ...] = ()
    metric: str | None = None
    is_compared: bool = False
    """Whether each alternative is answered for by itself, as in "renters versus owners"."""

    @property
    def is_one_row(self) -> bool:
        return [[each[:2] for each in conditions] for conditions in self.alternatives] == [[(ROW, "=")]]


@dataclass(frozen=True)
class Question:
    intent: str
    """A kind of question, or "clarify"."""
    detail: str = ""
    """The finer kind: what follows "__" in the training examples' intent names."""
    features: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    builds_on_last: bool = False
    """Whether a what-if keeps the changes of the one before, as in "and with a guarantor too?"."""
    outcome: int | None = None
    """The position of the class that is asked about or wanted: "why not approved?" gives approved."""
    keep: tuple[str, ...] = ()
    count: int | None = None
    """How many are wanted: 3 for "top three", and a large number for "all"."""
    rank: int | None = None
    """Which one is wanted, from 1: 2 for "the second most important"."""
    amount: Any = None
    """The value in "is 5,800 high?" as the data has it, or a regression's goal in the model's own unit."""
    direction: Literal["higher", "lower"] | None = None
    """Which way a regression's goal lies, or which way a tipping point is sought."""
    row: Any = None
    """The id of another case."""
    audience: str | None = None
    topic: str | None = None
    """The term asked about: ci, cu, influence, cmin, neutral, threshold, probability or concept."""
    group: GroupQuestion | None = None
    problem: Problem | None = None
    options: tuple["Question", ...] = ()
    """For "clarify", the likely readings, best first. If there is one, it is the question still to complete."""
