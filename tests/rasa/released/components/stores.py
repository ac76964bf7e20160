"""In-memory stores for Rasa that stay small however long it runs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakValueDictionary

from rasa.core.lock_store import InMemoryLockStore
from rasa.core.tracker_store import InMemoryTrackerStore
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.events import ActionExecuted, ActiveLoop, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker


class RecentTrackerStore(InMemoryTrackerStore):
    """Keeps the last few turns of the most recent senders.

    Rasa sends the whole tracker with every action call, and saywhy's actions need only its latest message.
    """

    def __init__(self, *, senders: int, turns: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._senders, self._turns = senders, turns

    async def save(self, tracker: DialogueStateTracker) -> None:
        await self.stream_events(tracker)
        self.store.pop(tracker.sender_id, None)
        self.store[tracker.sender_id] = self.serialise_tracker(self._shortened(tracker))
        if len(self.store) > self._senders:
            del self.store[next(iter(self.store))]

    def _shortened(self, tracker: DialogueStateTracker) -> DialogueStateTracker:
        events = list(tracker.events)
        turn_starts = [position for position, event in enumerate(events) if isinstance(event, UserUttered)]
        if len(turn_starts) <= self._turns:
            return tracker
        cut = turn_starts[-self._turns]
        before = DialogueStateTracker.from_events(tracker.sender_id, events[:cut], self.domain.slots)
        carried = [SlotSet(name, slot.value) for name, slot in before.slots.items() if slot.has_been_set]
        if before.active_loop_name:
            carried.append(ActiveLoop(before.active_loop_name))
        kept = [*carried, ActionExecuted(ACTION_LISTEN_NAME), *events[cut:]]
        return DialogueStateTracker.from_events(tracker.sender_id, kept, self.domain.slots)


class QueueLockStore(InMemoryLockStore):
    """Takes a sender's messages strictly in turn. Rasa's own lock polls once a second, and lapses after a minute."""

    def __init__(self, **_: Any) -> None:
        super().__init__()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def lock(self, conversation_id: str, *_: Any, **__: Any) -> AsyncIterator[None]:
        async with self._queues.setdefault(conversation_id, asyncio.Lock()):
            yield
