"""What a conversation remembers. It is replaced on every turn, never changed, and `stored_state` keeps it."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from dialogue.question import GroupQuestion, Question

Scope = Literal["all", "case"]

MOST_UNDOS = 20


@dataclass(frozen=True)
class Values:
    """The case under discussion at one moment. Values are by input, as the data has them, dates as ISO text."""

    case: dict[str, Any]
    row: Any = None
    corrections: dict[str, Any] = field(default_factory=dict)
    """Real values stated since, which stay in force."""
    trial: dict[str, Any] = field(default_factory=dict)
    """The latest what-if. It is never in force for other questions; only another what-if builds on it."""
    details: dict[str, Any] = field(default_factory=dict)
    """Columns of the case that the model doesn't use, such as a name, for a letter."""

    @property
    def in_force(self) -> dict[str, Any]:
        return self.case | self.corrections


@dataclass(frozen=True)
class OnRecord:
    """The decision as it was sent to the asker, who can request a review where they are."""

    grounds: dict[str, Any]
    """The `text` of an Answer that gives the result and its reasons, and its `decision`, `about` and `reasons`."""
    letter: str | None
    change: Literal["none", "figures", "result"]
    """How today's model differs for the case."""


@dataclass(frozen=True)
class State:
    audience: str
    scope: Scope
    values: Values
    earlier: tuple[Values, ...] = ()
    """What undo goes back to, oldest first. The first is how the conversation began."""
    last: Question | None = None
    """The latest question of substance, which "more", "simpler" and "and 40?" refer to."""
    pending: Question | None = None
    """The "clarify" that the last answer asked, if it did."""
    focus: tuple[str, ...] = ()
    """What "it" and "that" mean."""
    earlier_focus: tuple[str, ...] = ()
    """What the question before that one was about, for "which of the two?"."""
    listed: tuple[str, ...] = ()
    """The inputs that the latest list named, in order, for "the second one"."""
    suggested: tuple[dict[str, Any], ...] = ()
    """The changes that the last answer numbered, for a reply such as "2"."""
    told: tuple[str, ...] = ()
    """The inputs already given for `last`, so that "more" doesn't repeat them."""
    times_continued: int = 0
    """How often "more" has gone on from `last`."""
    asked: tuple[str, ...] = ()
    """The latest questions answered about this case, in short, so that they aren't suggested again."""
    decision_told: bool = False
    group: GroupQuestion | None = None
    """Whom "them" and "those" mean."""
    offered: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """Through Rasa: the words, number or token of each button, with the message that it stands for."""
    sender: str | None = field(default=None, compare=False)
    """Who this is to a team's assistant, which has a memory of its own."""
    on_record: OnRecord | None = field(default=None, compare=False)
    """A front end lends it for one turn. It is not stored."""

    @property
    def supposed(self) -> dict[str, Any]:
        """The what-if that the last answer was about. It lapses at the next question of another kind."""
        return self.values.trial if self.last and self.last.intent in ("what_if", "undo") else {}


def moved_to(state: State, values: Values) -> State:
    """The state with other values, and the present ones kept for undo."""
    earlier = (*state.earlier, state.values)
    if len(earlier) > MOST_UNDOS:
        earlier = (earlier[0], *earlier[2:])
    return replace(with_values(state, values), earlier=earlier)


def with_values(state: State, values: Values) -> State:
    is_same_case = values.in_force == state.values.in_force
    return replace(state, values=values) if is_same_case else replace(state, values=values, asked=(), told=())


def without_what_ifs(state: State) -> State:
    """Nothing of them is left for another what-if to build on, or for undo to bring back."""
    values, earlier = replace(state.values, trial={}), state.earlier
    while earlier and earlier[-1].in_force == values.in_force:
        earlier = earlier[:-1]
    return replace(state, values=values, earlier=earlier)
