"""Which case each sender is asking about, and what their conversation remembers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from dialogue.answer import Answer
from dialogue.rasa.names import AUDIENCE, CASE
from dialogue.state import State

START_UP = "saywhy-start-up"
"""The sender of the message that tries a new server."""

Step = Callable[[State], tuple[Answer, State]]


@dataclass(frozen=True)
class Sender:
    id: str
    slots: Mapping[str, Any]
    channel: str | None = None


class Conversations(Protocol):
    opens_with_the_decision: bool
    """Whether saywhy has spoken before a sender's first message, outside Rasa."""

    def state_of(self, sender: Sender) -> State | None:
        """None where the sender has no case."""

    def advance(self, sender: Sender, words: str, step: Step) -> None:
        """Takes a turn, one at a time. One that fails leaves the state as it was."""

    def given_audience(self, sender: Sender) -> str | None:
        """The one that the owner or the assistant chose. None where the caller keeps a person to theirs."""

    def slots_for(self, sender: Sender) -> dict[str, Any]:
        """The case and the audience, for Rasa to hold from now on. Any other values are the assistant's own choice."""

    def tracker(self, sender: str, serialised: str | None) -> str | None:
        """Keeps Rasa's own memory of a sender, or with None gives it."""


@dataclass
class Loan:
    state: State
    outcome: Answer | Exception | None = None


class LentConversations:
    """For the engine, whose caller keeps each state and lends it for one turn. No slot changes the case."""

    opens_with_the_decision = True

    def __init__(self) -> None:
        self.loans: dict[str, Loan] = {}

    def state_of(self, sender: Sender) -> State | None:
        return loan.state if (loan := self.loans.get(sender.id)) else None

    def advance(self, sender: Sender, words: str, step: Step) -> None:
        loan = self.loans[sender.id]
        try:
            loan.outcome, loan.state = step(loan.state)
        except Exception as error:
            loan.outcome = error
            raise

    def given_audience(self, sender: Sender) -> str | None:
        return None

    def slots_for(self, sender: Sender) -> dict[str, Any]:
        return slots_of(self.loans[sender.id].state)

    def tracker(self, sender: str, serialised: str | None) -> str | None:
        return None


def slots_of(state: State) -> dict[str, Any]:
    """A case that has no id stands for itself."""
    row = state.values.row
    return {CASE: state.values.case if row is None else row, AUDIENCE: state.audience}
