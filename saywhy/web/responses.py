"""What the API returns."""

import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from dialogue.layout import Block
from dialogue.state import Scope
from saywhy.asking.responses import Answer, Explained


class Problem(BaseModel):
    detail: str = Field(description="What went wrong, in a sentence fit to show.")


class Letter(Explained):
    """Every key of Python's `Letter.to_dict()`. The main ones are listed here."""

    status: Literal["written", "held"]


class Told(BaseModel):
    answer: Answer
    blocks: list[Block] = Field(description="The answer's text as paragraphs, lists and tables.")
    pictures: list[str] = Field(description="Where to get its pictures, relative to the server's address.")


class Turn(Told):
    number: int = Field(description="Counted from 1.")
    question: str


class Choice(BaseModel):
    value: Any
    text: str


class InputValue(BaseModel):
    input: str
    label: str
    kind: Literal["number", "integer", "date", "category", "derived"]
    unit: str | None
    scale: float = Field(description="What one unit of the column is worth.")
    choices: list[Choice]
    present: Choice
    trial: Choice | None = Field(description="Its value in the latest what-if.")
    corrected: bool = Field(description="Whether it was stated in the conversation, in place of the one on record.")


class Case(BaseModel):
    title: str
    decision: str = Field(description="The outcome or the predicted value, in the audience's words.")
    summary: Told
    values: list[InputValue]
    on_record: dict[str, Any] = Field(description="The values by input, without corrections.")
    row: int | None = Field(description="Its place in the reference data, if it came from there.")
    audience: str


class Reply(Turn):
    case: Case = Field(description="As it stands after this turn.")


class Listed(BaseModel):
    id: str
    reference: str | None
    link_expires: datetime.datetime | None


class Listing(Listed):
    questions: int
    last_used: datetime.datetime


class Conversation(Listed):
    scope: Scope
    model_changed: bool = Field(description="Whether the model now gives another result than at the start.")
    case: Case
    turns: list[Turn]


class Drawn(BaseModel):
    svg: str
    alt: str = Field(description="What it shows, for a reader who can't see it.")


class Link(BaseModel):
    url: str
    token: str = Field(description="The bearer token for the conversation's routes.")
    conversation: str
    expires: datetime.datetime


class Misunderstood(BaseModel):
    question: str
    times: int


class Session(BaseModel):
    conversation: str | None = Field(description="The one that a link opens; null for the owner.")
    sender: str | None
    contact: str | None
    letter_formats: list[str] = Field(description="Those that this server can write.")
    longest_message: int
    audiences: list[str] = Field(description="Empty for the holder of a link.")
    rows: int | None = Field(description="The size of the reference data; null for the holder of a link.")
