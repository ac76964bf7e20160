"""Which case each sender is asking about, and what their conversation remembers."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock

from dialogue.answer import Answer
from dialogue.state import State

MOST_CONVERSATIONS = 10_000


@dataclass
class Conversation:
    state: State
    outcome: Answer | Exception | None = None
    """How the latest turn ended."""
    _lock: Lock = field(default_factory=Lock)

    def advance(self, turn: Callable[[State], tuple[Answer, State]]) -> Answer:
        """Take one turn at a time. A turn that fails leaves the state as it was."""
        with self._lock:
            try:
                answer, self.state = turn(self.state)
            except Exception as error:
                self.outcome = error
                raise
            self.outcome = answer
            return answer


class SenderConversations:
    """Past `most` conversations, the one that has been idle longest is forgotten.

    Assigned senders are counted apart, so that no crowd of new senders can make one of them lose their case.
    """

    def __init__(self, default: State | None, most: int = MOST_CONVERSATIONS) -> None:
        self._default, self._most = default, most
        self._assigned: OrderedDict[str, Conversation] = OrderedDict()
        self._unassigned: OrderedDict[str, Conversation] = OrderedDict()
        self._lock = Lock()

    def assign(self, sender: str, state: State) -> Conversation:
        self.forget(sender)
        with self._lock:
            return self._keep(self._assigned, sender, Conversation(state))

    def forget(self, sender: str) -> None:
        with self._lock:
            self._assigned.pop(sender, None)
            self._unassigned.pop(sender, None)

    def of(self, sender: str) -> Conversation | None:
        """The sender's conversation, begun on the default case if they are new and there is one."""
        with self._lock:
            for kept in (self._assigned, self._unassigned):
                if sender in kept:
                    return self._keep(kept, sender, kept[sender])
            return self._keep(self._unassigned, sender, Conversation(self._default)) if self._default else None

    def _keep(self, kept: OrderedDict[str, Conversation], sender: str, conversation: Conversation) -> Conversation:
        kept[sender] = conversation
        kept.move_to_end(sender)
        if len(kept) > self._most:
            kept.popitem(last=False)
        return conversation
