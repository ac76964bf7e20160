"""A link's decision: putting it on record, and how it stands beside today's model."""

import datetime
import json
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

import numpy as np

from ciu.errors import SaywhyError
from ciu.facts.case import CaseStudy
from dialogue.answer import Answer
from dialogue.kinds.why import Why
from dialogue.state import State, Values
from nlg.audiences.audience import DEFAULT_AUDIENCE
from nlg.viewpoint import Viewpoint
from saywhy.asking.answerer import Answerer
from saywhy.letters.issued import Issue, Issued, issued_for, rule_of
from saywhy.letters.letter import Letter, issue_of
from saywhy.letters.writing.grounds import grounds_of
from saywhy.letters.writing.one_letter import unaddressed_letter
from saywhy.web.storage.records import STATE, Record, as_json
from saywhy.web.storage.store import Store

CASES_KEPT = 1024

Change = Literal["none", "figures", "result"]


@dataclass(frozen=True)
class Standing:
    record: Record
    change: Change
    """How today's model differs for the case. One that can't take the case any more differs in its result."""
    state: State | None
    """The latest, or None where today's profile can't read the case."""


class Decisions:
    def __init__(self, answerer: Answerer, store: Store) -> None:
        self._project, self._dialogue, self._store = answerer.project, answerer.dialogue, store
        self._why = lru_cache(CASES_KEPT)(lambda state: self._dialogue.answer(STATE.validate_json(state), Why()))
        self._today = lru_cache(CASES_KEPT)(lambda state: self._worked_out(STATE.validate_json(state)))
        self._principal = lru_cache(CASES_KEPT)(self._principal_inputs)

    def why(self, state: State) -> tuple[Answer, State]:
        """By today's model, for the values on record."""
        return self._why(_bare(state))

    def today(self, state: State) -> Issued:
        """What would be issued now. It heads a conversation that has no link."""
        return self._today(_bare(state))

    def issue(self, state: State, date: datetime.date, reference: str | None) -> Issue:
        """For a link that no letter carries."""
        if not self._dialogue.sender.sends_letters:
            return Issue(self._without_a_letter(state))
        return issue_of(self.letter(state, date=date, reference=reference))

    def letter(self, state: State, **options: Any) -> Letter:
        """A letter speaks for its sender, so it is about the values on record, never those typed in."""
        study = self._dialogue.study(_on_record(state))
        return unaddressed_letter(self._project, study, state.audience, state.values.details, **options)

    def standing(self, record: Record) -> Standing:
        start, state = self._readable(record.start.state), self._readable(record.latest)
        if start is None or state is None:
            return Standing(record, "result", None)
        study, then = self._dialogue.study(start), np.array(record.start.outputs)
        if len(then) != len(study.outputs):
            return Standing(record, "result", state)
        has_moved = not np.allclose(then, study.outputs, rtol=1e-5, atol=1e-6)
        if record.link_expires and not (record.issued or has_moved or self._was_told_otherwise(record, study)):
            record = self._rebuilt(record, start)
        if issued := record.issued:
            is_overturned = issued.facts["decision"]["outcome"] != _plain(study.decision["outcome"])
            has_moved = has_moved or issued.rule != rule_of(self._view(start)) or self._has_other_reasons(issued, start)
        else:
            is_overturned = bool(study.model.classes) and study.runner.rule.choose(then) != study.prediction.chosen
            is_overturned |= bool(record.link_expires) and self._was_told_otherwise(record, study)
        return Standing(record, "result" if is_overturned else "figures" if has_moved else "none", state)

    def _readable(self, state: State) -> State | None:
        if state.audience not in self._project.audiences:
            state = replace(state, audience=DEFAULT_AUDIENCE)
        if set(state.values.case) != set(self._project.model.space.names):
            return None
        try:
            self._dialogue.study(state)
        except SaywhyError:
            return None
        return state

    def _was_told_otherwise(self, record: Record, study: CaseStudy) -> bool:
        """Format 1 kept no cut-off, but an answer from before any change of values shows what was decided."""
        for turn in self._store.turns(record.id, number=1):
            answer = turn.exchange.answer
            if answer["decision"] and not (answer["changes"] or answer["operations"] or turn.exchange.basis):
                return bool(answer["decision"]["outcome"] != _plain(study.decision["outcome"]))
        return False

    def _rebuilt(self, record: Record, start: State) -> Record:
        issue = self.issue(start, record.start.date, record.reference)
        return self._store.add_issue(record.id, replace(issue, issued=replace(issue.issued, origin="rebuilt")))

    def _has_other_reasons(self, issued: Issued, start: State) -> bool:
        """Other reference data can change them, though the model is the same."""
        then = [each["input"] for each in issued.facts["reasons"]]
        return issued.letter is not None and then != self._principal(_bare(start))

    def _principal_inputs(self, bare: str) -> list[str]:
        state = STATE.validate_json(bare)
        return [
            (each.whole or each).input for each in grounds_of(self._dialogue.study(state), self._view(state)).principal
        ]

    def _worked_out(self, state: State) -> Issued:
        audience = self._project.audiences[state.audience]
        if self._dialogue.sender.sends_letters and audience.manner.is_brief:
            letter = self.letter(
                replace(state, values=Values(state.values.case)), advice=False, language=audience.language.tag
            )
            return issue_of(letter, with_picture=False).issued
        return self._without_a_letter(state)

    def _without_a_letter(self, state: State) -> Issued:
        answer = self.why(state)[0].to_dict()
        return issued_for(self._view(state), (), {key: answer[key] for key in ("text", "decision", "about", "reasons")})

    def _view(self, state: State) -> Viewpoint:
        prediction = self._dialogue.study(_on_record(state)).prediction
        return Viewpoint.of(self._project.audiences[state.audience], self._project.model.background, prediction)


def _on_record(state: State) -> State:
    return State(state.audience, state.scope, replace(state.values, corrections={}, trial={}))


def _bare(state: State) -> str:
    return as_json(STATE, _on_record(state))


def _plain(outcome: Any) -> Any:
    """As it comes back from the store."""
    return json.loads(json.dumps(outcome, default=str))
