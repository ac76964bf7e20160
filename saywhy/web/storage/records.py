"""What is kept of a conversation, and its stored form: JSON, in the version that the store declares."""

import datetime
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from ciu.inputs.values import plain
from dialogue.catalogue import KINDS
from dialogue.state import State
from dialogue.stored_state import as_data, from_data
from nlg.plans.picture import Picture

FORMAT_VERSION = 1

StoredState = Annotated[State, PlainValidator(from_data), PlainSerializer(as_data)]


@dataclass(frozen=True)
class Start:
    """How a conversation began. It never changes."""

    state: StoredState
    outputs: tuple[float, ...]
    """What the model gave then, to tell later whether it has been replaced."""
    date: datetime.date
    """The date of the case's letter."""


@dataclass(frozen=True)
class Exchange:
    question: str
    answer: dict[str, Any]
    """As `Answer.to_dict` gives it."""

    @property
    def parts(self) -> list[dict[str, Any]]:
        return self.answer["parts"] or [self.answer]

    @property
    def was_understood(self) -> bool:
        return all(KINDS[part["intent"]].is_understood for part in self.parts)


@dataclass(frozen=True)
class Record:
    id: str
    start: Start
    state: State | None
    """None until the first question."""
    turns: int
    reference: str | None
    link_expires: datetime.datetime | None


START, EXCHANGE, PICTURE = TypeAdapter(Start), TypeAdapter(Exchange), TypeAdapter(Picture)
STATE: TypeAdapter[State] = TypeAdapter(StoredState)


def as_json(adapter: TypeAdapter[Any], value: Any) -> str:
    return adapter.dump_json(value, fallback=_plain_value).decode()


def _plain_value(value: Any) -> Any:
    simple = plain(value)
    return str(value) if simple is value else simple
