"""What every question has, and the slots that several kinds share. Each kind is a subclass, in `kinds/`."""

from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from typing import Any, ClassVar, Literal, Self, get_args, get_type_hints

from ciu.facts.groups.records import ROW, Alternatives, End, Top
from nlg.plans.questions import Change


class Role(Enum):
    """What a kind of question does to a conversation."""

    ON_THE_CASE = auto()
    """It becomes the subject, and its answer says which values are in force where that is in doubt."""
    OWN_SUBJECT = auto()
    """It becomes the subject, and needs no such note."""
    ASIDE = auto()
    """It leaves the subject as it was."""


@dataclass(frozen=True, kw_only=True)
class Question:
    """The names of the slots are also their keys in stored conversations."""

    intent: ClassVar[str]
    role: ClassVar[Role]
    gives_reasons: ClassVar[bool] = False
    """Whether "shorter" can cut its answer down to the first reason."""
    is_retold: ClassVar[bool] = True
    """Whether "simpler" tells its answer again. Otherwise that gives the reasons for the decision."""
    is_offered: ClassVar[bool] = True
    """Whether the chat may offer it as what was meant."""
    is_understood: ClassVar[bool] = True
    stands_alone: ClassVar[bool] = True
    """Whether it is a question of its own inside a longer message, and not mere manners or a lead-in."""
    group_operation: ClassVar[str | None] = None
    """What it asks when it is put about another row, or about many."""

    detail: str = ""
    """The finer kind. A subclass that has some lists them in a Literal."""

    @classmethod
    def labels(cls) -> list[str]:
        """What its examples are filed under, and so Rasa's intents for it: `top_factors`, `top_factors__least`."""
        details = get_args(get_type_hints(cls)["detail"]) or ("",)
        return [f"{cls.intent}__{detail}".removesuffix("__") for detail in details]

    @classmethod
    def with_slots_of(cls, other: "Question") -> Self:
        """A question of this kind, with the slots that the two kinds share."""
        shared = {each.name for each in fields(cls)} & {each.name for each in fields(other)} - {"detail"}
        return cls(**{name: getattr(other, name) for name in shared})

    @property
    def label(self) -> str:
        return f"{self.intent}__{self.detail}".removesuffix("__")

    @property
    def finer_kind(self) -> str:
        """For putting it into words."""
        return self.detail

    @property
    def inputs(self) -> tuple[str, ...]:
        """Every input and concept in its slots."""
        return (*features_of(self), *kept_by(self), *(change.input for change in changes_of(self)))


@dataclass(frozen=True, kw_only=True)
class WithInputs(Question):
    features: tuple[str, ...] = ()
    """The inputs or concepts that it names."""
    guessed: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """Words that are no known name, each with the one of `features` that it was taken for."""


@dataclass(frozen=True, kw_only=True)
class WithOutcome(Question):
    outcome: int | None = None
    """The position of the class that is asked about or wanted: "why not approved?" gives approved."""


@dataclass(frozen=True, kw_only=True)
class WithAmount(Question):
    amount: Any = None
    """The value in "is 5,800 high?" as the data has it, or a regression's goal in the model's own unit."""


@dataclass(frozen=True, kw_only=True)
class WithGoal(WithOutcome, WithAmount):
    direction: Literal["higher", "lower"] | None = None
    """Which way a regression's goal lies."""


@dataclass(frozen=True, kw_only=True)
class WithChanges(WithInputs):
    """`features` has the inputs that were named without a value."""

    changes: tuple[Change, ...] = ()
    unused: str = ""
    """The words for what else was supposed, which the model doesn't have."""


@dataclass(frozen=True, kw_only=True)
class WithKept(Question):
    keep: tuple[str, ...] = ()
    """What the asker rules out changing."""


@dataclass(frozen=True, kw_only=True)
class WithCount(Question):
    count: int | None = None
    """How many are wanted: 3 for "top three", and a large number for "all"."""


@dataclass(frozen=True, kw_only=True)
class WithRow(Question):
    row: Any = None
    """The id of another case."""


@dataclass(frozen=True)
class GroupQuestion:
    alternatives: Alternatives = ()
    """Any one of these may hold; each is conditions (column, operator, value) that must all hold."""
    operations: tuple[str, ...] = ()
    metric: str | None = None
    is_compared: bool = False
    """Whether each alternative is answered for by itself, as in "renters versus owners"."""
    other_metrics: tuple[str, ...] = ()
    is_capped: bool = False
    """Whether a value that is supposed is an upper limit."""
    top: Top | None = None
    """Where the group is one end of a ranking. `alternatives` may narrow it further."""
    by: str | None = None
    """The input that the answer is broken down by, or the true or the predicted class."""
    also_by: str | None = None
    end: End | None = None
    """Which part is wanted first. Without `by`, the parts of every input are searched for it."""

    @property
    def splits(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.by, self.also_by)))

    @property
    def metrics(self) -> tuple[str, ...]:
        return (self.metric, *self.other_metrics) if self.metric else ()

    @property
    def is_one_row(self) -> bool:
        return [[each[:2] for each in conditions] for conditions in self.alternatives] == [[(ROW, "=")]]


def features_of(question: Question) -> tuple[str, ...]:
    return question.features if isinstance(question, WithInputs) else ()


def changes_of(question: Question) -> tuple[Change, ...]:
    return question.changes if isinstance(question, WithChanges) else ()


def kept_by(question: Question) -> tuple[str, ...]:
    return question.keep if isinstance(question, WithKept) else ()


def outcome_of(question: Question) -> int | None:
    return question.outcome if isinstance(question, WithOutcome) else None


def naming(question: Question, features: tuple[str, ...]) -> Question:
    """The question about these inputs, if its kind is about any."""
    return replace(question, features=features) if isinstance(question, WithInputs) else question
