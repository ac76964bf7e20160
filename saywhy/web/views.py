"""A stored conversation as the API and the page show it."""

import hashlib
from collections.abc import Iterator
from typing import Any

from dialogue.conversation import Dialogue
from dialogue.layout import blocks_in
from dialogue.state import Values
from nlg.lexicon.language import capitalised
from nlg.viewpoint import Viewpoint
from saywhy.web import responses
from saywhy.web.conversations import Conversations
from saywhy.web.storage.records import PICTURE, Exchange, Record

API = "api/v1"
# An input with more values than this is more like a name or a code, and its values aren't offered.
MOST_CHOICES = 100


def pictures_of(answer: dict[str, Any]) -> list[bytes]:
    """Each as JSON, which also serves as its key in a cache."""
    wanted = (part["picture"] for part in answer["parts"] or [answer] if part["picture"])
    return list(dict.fromkeys(PICTURE.dump_json(PICTURE.validate_python(each), exclude_none=True) for each in wanted))


def name_of(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:16]


class Views:
    def __init__(self, dialogue: Dialogue, conversations: Conversations) -> None:
        self._dialogue, self._conversations = dialogue, conversations
        self._rows = {str(row): position for position, row in enumerate(dialogue.model.row_ids)}

    def conversation(self, record: Record, exchanges: list[Exchange]) -> responses.Conversation:
        return responses.Conversation(
            id=record.id,
            reference=record.reference,
            link_expires=record.link_expires,
            scope=record.start.state.scope,
            model_changed=self._conversations.has_model_changed(record),
            case=self._case(record),
            turns=[responses.Turn(**_turn(record, number, each)) for number, each in enumerate(exchanges, 1)],
        )

    def reply(self, exchange: Exchange, record: Record) -> responses.Reply:
        return responses.Reply(**_turn(record, record.turns, exchange), case=self._case(record))

    def _case(self, record: Record) -> responses.Case:
        state = record.state or record.start.state
        audience = self._dialogue.audiences[state.audience]
        study, vocabulary = self._dialogue.study(state), audience.vocabulary
        view = Viewpoint.of(audience, study.model.background, study.prediction)
        return responses.Case(
            title=f"{'Your' if audience.is_addressed else 'This'} {vocabulary.subject}",
            decision=capitalised(f"{vocabulary.output.label}: {view.figure}" if view.is_value else view.chosen.label),
            summary=responses.Told(**_told(record, 0, self._conversations.summary(record).to_dict())),
            values=list(_values(view, state.values)),
            on_record=state.values.case,
            row=self._rows.get(str(state.values.row)) if state.scope == "all" else None,
            audience=audience.name,
        )


def _turn(record: Record, number: int, exchange: Exchange) -> dict[str, Any]:
    return {"number": number, "question": exchange.question, **_told(record, number, exchange.answer)}


def _told(record: Record, number: int, answer: dict[str, Any]) -> dict[str, Any]:
    folder = f"{API}/conversations/{record.id}/messages/{number}/pictures"
    pictures = [f"{folder}/{name_of(picture)}" for picture in pictures_of(answer)]
    return {"answer": answer, "blocks": blocks_in(answer["text"]), "pictures": pictures}


def _values(view: Viewpoint, values: Values) -> Iterator[responses.InputValue]:
    vocabulary = view.audience.vocabulary
    space = vocabulary.space

    def choice(name: str, value: Any) -> responses.Choice:
        index = space.position[name]
        return responses.Choice(value=value, text=vocabulary.code_text(index, space.code(index, value)))

    for described in (space[name] for name in space.shown):
        name, term = described.name, vocabulary.terms[described.name]
        choices = described.categories if len(described.categories) <= MOST_CHOICES else ()
        yield responses.InputValue(
            input=name,
            label=capitalised(term.label),
            kind="derived" if described.formula else described.kind.value,
            unit=term.unit,
            scale=term.scale,
            choices=[choice(name, value) for value in choices],
            present=choice(name, view.prediction.values[name]),
            trial=choice(name, values.trial[name]) if name in values.trial else None,
            corrected=name in values.corrections,
        )
