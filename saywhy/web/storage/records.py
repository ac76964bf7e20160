"""What is kept of a conversation, and its stored form: JSON, in the version that the store declares."""

import datetime
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from ciu.inputs.values import plain
from dialogue.catalogue import KINDS
from dialogue.layout import Block
from dialogue.question import Question
from dialogue.state import State
from dialogue.stored_state import as_data, from_data
from nlg.plans.picture import Picture
from saywhy.letters.formats.blocks import printable
from saywhy.letters.issued import Issued, Stationery

StoredState = Annotated[State, PlainValidator(from_data), PlainSerializer(as_data)]


@dataclass(frozen=True)
class Start:
    """How a conversation began. It never changes."""

    state: StoredState
    outputs: tuple[float, ...]
    """What the model gave then, to tell later whether it has been replaced."""
    date: datetime.date
    """The date of the case's letter."""
    sender: str | None = None
    """Whose it is, on one of Rasa's channels."""


@dataclass(frozen=True)
class Exchange:
    question: str
    answer: dict[str, Any]
    """As `Answer.to_dict` gives it."""
    blocks: list[Block] | None = None
    """Where the text alone doesn't give its layout, as with a letter."""
    is_typed: bool = True
    is_owners: bool = False
    """Whether the owner asked it in a link's conversation."""
    is_supposed: bool = False
    basis: str | None = None
    """Which model answered. Another would draw pictures that don't fit the text."""

    @property
    def parts(self) -> list[dict[str, Any]]:
        return self.answer["parts"] or [self.answer]

    @property
    def was_understood(self) -> bool:
        return not self.is_typed or all(KINDS.get(part["intent"], Question).is_understood for part in self.parts)


@dataclass(frozen=True)
class StoredTurn:
    number: int
    exchange: Exchange
    asked: datetime.datetime
    is_unhelpful: bool = False


@dataclass(frozen=True)
class Release:
    by: str
    note: str
    at: datetime.datetime


@dataclass(frozen=True)
class Record:
    id: str
    start: Start
    state: State | None
    """None until the first question."""
    turns: int
    reference: str | None
    link_expires: datetime.datetime | None
    issued: Issued | None = None
    """Of a link's decision. None for one from format 1 that hasn't been opened since."""
    released: Release | None = None
    revoked: datetime.datetime | None = None

    @property
    def latest(self) -> State:
        return self.state or self.start.state

    @property
    def case_id(self) -> str | None:
        return None if self.latest.values.row is None else printable(str(self.latest.values.row))

    @property
    def is_held(self) -> bool:
        return bool(self.issued and self.issued.letter and self.issued.letter.holds and not self.released)


START, EXCHANGE, PICTURE = TypeAdapter(Start), TypeAdapter(Exchange), TypeAdapter(Picture)
ISSUED, STATIONERY, RELEASE = TypeAdapter(Issued), TypeAdapter(Stationery), TypeAdapter(Release)
STATE: TypeAdapter[State] = TypeAdapter(StoredState)


def as_json(adapter: TypeAdapter[Any], value: Any) -> str:
    return adapter.dump_json(value, fallback=_plain_value).decode()


def _plain_value(value: Any) -> Any:
    simple = plain(value)
    return str(value) if simple is value else simple


def time_at(seconds: float) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC)
