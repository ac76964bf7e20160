"""Senders' conversations, kept in the same store as the web chat's."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import to_jsonable_python

from ciu.errors import SaywhyError
from dialogue.rasa.conversations import START_UP, Sender, Step, slots_of
from dialogue.rasa.names import AUDIENCE, CASE
from dialogue.state import State
from saywhy.asking.answerer import Answerer
from saywhy.letters.fingerprints import digest
from saywhy.letters.formats.blocks import printable
from saywhy.web.conversations import basis_of
from saywhy.web.desk.lessons import Lessons
from saywhy.web.limits import MOST_TURNS
from saywhy.web.links import start_of
from saywhy.web.storage.records import STATE, Exchange, Record, as_json
from saywhy.web.storage.senders import Assignment
from saywhy.web.storage.store import Gone, Store

OWNER, SLOT = "owner", "slot"
LONGEST_REFERENCE = 200

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Found:
    state: State
    assignment: Assignment
    record: Record | None
    """None until the conversation has been stored."""


class StoredConversations:
    """The latest choice of a case holds, be it the owner's or the assistant's. Without one, the default does."""

    opens_with_the_decision = False

    def __init__(self, answerer: Answerer, store: Store, default: State | None, audience: str) -> None:
        self._project, self._dialogue, self._store = answerer.project, answerer.dialogue, store
        self._default, self._audience = default, audience
        self._default_digest = digest(as_json(STATE, default).encode()) if default else None
        self._lessons, self._basis = Lessons(answerer, store), basis_of(answerer.project)

    def assign(self, sender: str, state: State) -> None:
        record = self._begin(sender, state)
        seen = self._store.senders.assignment(sender).slots
        self._store.senders.assign(sender, Assignment(record.id, OWNER, state.audience, seen))

    def forget(self, sender: str) -> None:
        self._store.senders.assign(sender, Assignment(slots=self._store.senders.assignment(sender).slots))

    def state_of(self, sender: Sender) -> State | None:
        self._lessons.catch_up()
        return found.state if (found := self._find(sender)) else None

    def given_audience(self, sender: Sender) -> str | None:
        return found.assignment.audience if (found := self._find(sender)) else None

    def advance(self, sender: Sender, words: str, step: Step) -> None:
        while found := self._find(sender):
            answer, after = step(found.state)
            if sender.id == START_UP:
                return
            is_supposed = answer.intent == "what_if" or bool(after.values.corrections)
            exchange = Exchange(words, answer.to_dict(), is_supposed=is_supposed, basis=self._basis)
            if self._store.append(self._kept(sender, found), exchange, after):
                return

    def slots_for(self, sender: Sender) -> dict[str, Any]:
        if sender.id == START_UP or not (found := self._find(sender)):
            return {}
        slots = to_jsonable_python(slots_of(found.state))
        if found.assignment.chosen_by == SLOT:
            slots[CASE] = sender.slots.get(CASE)
        self._kept(sender, replace(found, assignment=replace(found.assignment, slots=slots)))
        return slots

    def tracker(self, sender: str, serialised: str | None) -> str | None:
        if serialised is None:
            return self._store.senders.tracker(sender)
        self._store.senders.keep_tracker(sender, serialised)
        return None

    def _find(self, sender: Sender) -> _Found | None:
        known = self._store.senders.assignment(sender.id)
        seen, slots = known.slots or {}, {name: sender.slots.get(name) for name in (CASE, AUDIENCE)}
        is_new = {name: value is not None and value != seen.get(name) for name, value in slots.items()}
        audience = self._named_audience(slots[AUDIENCE]) if is_new[AUDIENCE] else None
        is_in_force = known.chosen_by in (OWNER, self._default_digest) or (
            known.chosen_by == SLOT and slots[CASE] is not None
        )
        if is_in_force and not is_new[CASE] and (record := self._usable(known.conversation)):
            state = replace(record.latest, audience=audience or record.latest.audience)
            return _Found(state, replace(known, audience=audience or known.audience, slots=slots), record)
        fresh: State | None
        chosen_by: str | None
        if is_new[CASE] or (is_in_force and known.chosen_by == SLOT):
            fresh, chosen_by = self._chosen(slots[CASE], audience or self._audience), SLOT
        elif self._default and known.chosen_by != OWNER:
            fresh, chosen_by = replace(self._default, audience=audience or self._audience), self._default_digest
        else:
            return None
        return _Found(fresh, Assignment(None, chosen_by, fresh.audience, slots), None) if fresh else None

    def _named_audience(self, name: Any) -> str | None:
        try:
            return self._project.audiences[str(name)].name
        except SaywhyError as error:
            logger.warning("The slot %s is passed over: %s", AUDIENCE, error)
            return None

    def _usable(self, conversation: str | None) -> Record | None:
        """None for one that was deleted, or that today's profile can't read."""
        with suppress(Gone):
            record = self._store.get(conversation or "")
            state = record.latest
            if (
                set(state.values.case) == set(self._project.model.space.names)
                and state.audience in self._project.audiences
            ):
                return record
        return None

    def _chosen(self, case: Any, audience: str) -> State | None:
        """By its values, or by its id in the reference data."""
        try:
            if not isinstance(case, dict):
                if (position := self._project.model.position_of(case, or_count=False)) is None:
                    raise SaywhyError(f"No row of the reference data has the id {str(case)[:80]!r}.")
                case = self._project.row(position)
            return self._dialogue.start(case, audience, "case")
        except SaywhyError as error:
            logger.warning("The slot %s names no case: %s", CASE, error)
            return None

    def _kept(self, sender: Sender, found: _Found) -> Record:
        record = found.record
        if record is None or record.turns >= MOST_TURNS:
            record = self._begin(sender.id, found.state)
        self._store.senders.assign(sender.id, replace(found.assignment, conversation=record.id))
        return record

    def _begin(self, sender: str, state: State) -> Record:
        start = replace(start_of(self._dialogue, state), sender=sender)
        return self._store.add(start, reference=printable(sender)[:LONGEST_REFERENCE])
