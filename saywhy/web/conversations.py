"""Holds stored conversations: answers a message, saves the turn, and keeps a link's holder to their case."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from ciu.errors import SaywhyError
from dialogue.answer import Answer
from dialogue.kinds.restyle import Restyle
from dialogue.kinds.what_if import WhatIf
from dialogue.kinds.why import Why
from dialogue.state import State
from nlg.lexicon.language import listed
from nlg.plans.questions import Change
from saywhy.asking.answerer import Answerer
from saywhy.asking.changes import checked_value
from saywhy.asking.names import input_named
from saywhy.chat import Engine
from saywhy.letters.letter import Letter
from saywhy.letters.writing.one_letter import letter_for
from saywhy.web.limits import MOST_TURNS
from saywhy.web.storage.records import STATE, Exchange, Record, as_json
from saywhy.web.storage.store import Store

SUMMARIES_KEPT = 1024
_FIXED_AUDIENCE = "I can't switch to that style on this page, but you can ask for a simpler or a more technical answer."

Step = Callable[[State], tuple[str, Answer, State]]
"""Gives the question as it is to be shown, its answer, and the state afterwards."""


class Conversations:
    def __init__(self, answerer: Answerer, store: Store, engine: Engine) -> None:
        self._project, self._store, self._engine = answerer.project, store, engine
        self._dialogue = answerer.dialogue
        self._why = lru_cache(SUMMARIES_KEPT)(lambda state: self._dialogue.answer(STATE.validate_json(state), Why()))

    def state_of(self, record: Record) -> State:
        """Before the first question, it is as if the summary had just been told."""
        return record.state or self._why(as_json(STATE, record.start.state))[1]

    def summary(self, record: Record) -> Answer:
        """The decision and its main reasons, for the values now in force."""
        state = record.state or record.start.state
        return self._why(as_json(STATE, State(state.audience, state.scope, replace(state.values, trial={}))))[0]

    def has_model_changed(self, record: Record) -> bool:
        then, now = record.start.outputs, self._dialogue.study(record.start.state).outputs
        return len(then) != len(now) or not np.allclose(then, now, rtol=1e-5, atol=1e-6)

    def ask(self, conversation: str, text: str) -> tuple[Exchange, Record]:
        return self._take_turn(conversation, lambda state: (text, *self._engine.turn(state, text)))

    def suppose(self, conversation: str, values: Mapping[str, Any]) -> tuple[Exchange, Record]:
        """A what-if with these values, by input."""
        vocabulary = self._project.audiences.default.vocabulary
        named = {input_named(vocabulary, name, "changes", or_concept=False): value for name, value in values.items()}
        checked = {name: checked_value(vocabulary, name, value) for name, value in named.items()}
        question = WhatIf(changes=tuple(Change(name, "to", value) for name, value in checked.items()))

        def step(state: State) -> tuple[str, Answer, State]:
            audience = self._project.audiences[state.audience]
            # The asker is speaking, so nothing is "yours".
            impersonal = replace(audience, vocabulary=replace(audience.vocabulary, personal=False))
            supposed = listed(impersonal.realiser.mention(name, value).supposed for name, value in checked.items())
            return (f"What if {supposed}?", *self._dialogue.answer(state, question))

        return self._take_turn(conversation, step)

    def letter(self, record: Record) -> Letter:
        """A letter speaks for its sender, so it is about the values on record, never those typed in."""
        state = record.state or record.start.state
        is_first_case = state.values.case == record.start.state.values.case
        return letter_for(
            self._project,
            state.values.details | state.values.case,
            (record.start.state if record.link_expires else state).audience,
            date=record.start.date,
            reference=record.reference if is_first_case else None,
        )

    def _take_turn(self, conversation: str, step: Step) -> tuple[Exchange, Record]:
        # A step changes nothing outside, so if another worker saves a turn first, it is simply taken again.
        while True:
            record = self._store.get(conversation)
            if record.turns >= MOST_TURNS:
                raise SaywhyError(f"This conversation has reached its limit of {MOST_TURNS:,} questions.")
            before = self.state_of(record)
            question, answer, after = step(before)
            if record.link_expires and self._uses_reserved_audience(record, answer, after):
                decision = self._dialogue.study(before).decision
                answer, after = Answer(_FIXED_AUDIENCE, Restyle.intent, decision=decision), before
            exchange = Exchange(question, answer.to_dict())
            if self._store.append(record, exchange, after):
                return exchange, replace(record, state=after, turns=record.turns + 1)

    def _uses_reserved_audience(self, record: Record, answer: Answer, after: State) -> bool:
        """The profile's own audiences may hold words meant for staff, so a link opens only the one it was made for."""
        audiences = self._project.audiences
        reserved = {name for name, each in audiences.items() if name not in (each.style, record.start.state.audience)}
        # One message might switch, ask, and switch back.
        switches = sum(part.intent == Restyle.intent for part in answer.parts)
        return after.audience in reserved or (switches > 1 and bool(reserved))
