"""Holds stored conversations: answers a message, saves the turn, and keeps a link's holder to their decision."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ciu.errors import SaywhyError
from dialogue.answer import Answer
from dialogue.catalogue import KINDS
from dialogue.kinds.letter import InWriting
from dialogue.kinds.restyle import Restyle
from dialogue.layout import Block
from dialogue.question import Question, Role
from dialogue.reserved import within_audience
from dialogue.state import OnRecord, State, without_what_ifs
from nlg.audiences.audience import DEFAULT_AUDIENCE
from saywhy.asking.answerer import Answerer
from saywhy.chat import Engine
from saywhy.letters.fingerprints import digest, model_prints
from saywhy.letters.formats.plain import text_of
from saywhy.letters.letter import issue_of
from saywhy.loading.project import Project
from saywhy.web import notices
from saywhy.web.decisions import Decisions, Standing
from saywhy.web.letter_layout import with_letter
from saywhy.web.limits import MOST_TURNS
from saywhy.web.storage.records import Exchange, Record, StoredTurn
from saywhy.web.storage.store import Store

Pressed = Callable[[State], tuple[str, Question]]
"""What a button or a form asks: its words, and the question."""


class NotNow(SaywhyError):
    """The request is sound, and the conversation is in no state for it."""


@dataclass(frozen=True)
class Sent:
    content: str | Pressed
    by_owner: bool = False
    key: str | None = None
    """A message with a key that has been seen is not asked again."""


def basis_of(project: Project) -> str:
    """Stands for the model, its reference data and its cut-offs."""
    return digest(repr((model_prints(project), project.model.runner.rule)).encode())[:16]


class Conversations:
    def __init__(self, answerer: Answerer, store: Store, engine: Engine, decisions: Decisions) -> None:
        self._project, self._dialogue = answerer.project, answerer.dialogue
        self._store, self._engine, self._decisions = store, engine, decisions
        self.basis = basis_of(self._project)

    def send(self, conversation: str, sent: Sent) -> tuple[StoredTurn, Standing]:
        # Answering changes nothing outside, so if another worker saves a turn first, it is simply done again.
        while True:
            standing = self._decisions.standing(self._store.get(conversation))
            record = standing.record
            if sent.key and (earlier := self._store.turns(conversation, key=sent.key)):
                return earlier[0], standing
            self._require_open(standing, sent)
            exchange, after = self._answered(standing, sent)
            if turn := self._store.append(record, exchange, after, sent.key):
                record = replace(record, state=after or record.state, turns=turn.number)
                return turn, replace(standing, record=record, state=after or standing.state)

    def _require_open(self, standing: Standing, sent: Sent) -> None:
        record = standing.record
        if record.turns >= MOST_TURNS:
            raise SaywhyError(f"This conversation has reached its limit of {MOST_TURNS:,} questions.")
        if record.start.sender is not None:
            raise NotNow("This conversation is held on one of Rasa's channels, and can only be read here.")
        if record.is_held:
            raise NotNow(notices.HELD)
        is_only_on_record = bool(record.link_expires) and standing.change == "result"
        if (is_only_on_record and not isinstance(sent.content, str)) or not (record.link_expires or standing.state):
            raise NotNow(notices.notices_for(standing)[-1])

    def _answered(self, standing: Standing, sent: Sent) -> tuple[Exchange, State | None]:
        """The state is None where it stays as it was."""
        record, before = standing.record, self._state_before(standing)
        if isinstance(sent.content, str):
            words, (answer, after) = sent.content, self._engine.turn(before, sent.content)
        else:
            words, question = sent.content(before)
            answer, after = self._dialogue.answer(before, question)
        if record.link_expires:
            answer, after = within_audience(self._dialogue, record.start.state.audience, before, answer, after)
        # What the page no longer shows must not come back in a later answer.
        after = after if after.supposed else without_what_ifs(after)
        is_only_on_record = before.on_record is not None and standing.change == "result"
        exchange = Exchange(
            words,
            answer.to_dict(),
            self._with_letter(record, answer, after),
            is_typed=isinstance(sent.content, str),
            is_owners=sent.by_owner and bool(record.link_expires),
            is_supposed=not is_only_on_record and _is_supposed(answer, after),
            basis=self.basis,
        )
        return exchange, None if is_only_on_record else after

    def _state_before(self, standing: Standing) -> State:
        record, state = standing.record, standing.state
        if state is None:
            # Any case will do for reading the question, since only the record answers it.
            state = self._dialogue.start(self._project.row(0), DEFAULT_AUDIENCE, "case")
        elif record.state is None:
            state = self._decisions.why(state)[1]  # the page opens with the reasons
        if not record.link_expires:
            return state
        issued = record.issued
        grounds = issued.facts if issued else {"text": notices.LOST}
        letter = text_of(issued.letter.blocks) if issued and issued.letter else None
        return replace(state, on_record=OnRecord(grounds, letter, standing.change))

    def _with_letter(self, record: Record, answer: Answer, after: State) -> list[Block] | None:
        if all(part.intent != InWriting.intent for part in answer.parts or [answer]):
            return None
        issued = record.issued
        if not record.link_expires:
            try:
                issued = issue_of(self._decisions.letter(after), with_picture=False).issued
            except SaywhyError:  # the answer has said why there is no letter
                return None
        if not (issued and issued.letter):
            return None
        forms = filter(None, (issued.letter.held_blocks, issued.letter.blocks))
        return next(filter(None, (with_letter(answer.text, blocks) for blocks in forms)), None)


def _is_supposed(answer: Answer, after: State) -> bool:
    """Whether the answer rests on values other than those on record."""
    parts = [part for part in answer.parts or [answer] if not part.operations]
    if any(part.changes for part in parts):
        return True
    is_of_the_case = (KINDS.get(p.intent, Restyle).role is Role.ON_THE_CASE or p.picture or p.reasons for p in parts)
    return bool(after.values.corrections or after.supposed) and any(is_of_the_case)
