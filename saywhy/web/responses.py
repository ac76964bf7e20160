"""What the API returns."""

import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from dialogue.layout import Block
from dialogue.state import Scope
from saywhy.asking.responses import Answer, Explained
from saywhy.web.storage.records import Release
from saywhy.web.storage.reviews import Correction


class Problem(BaseModel):
    detail: str = Field(description="What went wrong, in a sentence fit to show.")
    sender: str | None = Field(None, description="Whom a person can turn to.")
    contact: str | None = None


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
    asked: datetime.datetime
    by_owner: bool = Field(description="Whether the owner asked it, in a link's conversation.")
    supposed: bool = Field(description="Whether the answer rests on a what-if or a correction.")
    unhelpful: bool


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
    trial: Choice | None = Field(description="Its value in the what-if that is in force.")
    corrected: bool = Field(description="Whether it was stated in the conversation, in place of the one on record.")
    on_record: Choice


class Case(BaseModel):
    title: str
    decision: str = Field(description="The outcome or the predicted value on record, in the audience's words.")
    summary: Told
    grounds: list[Block] = Field(description="The result and its reasons, as the letter gives them if there is one.")
    language: str = Field(description="Of the title, the decision and the grounds.")
    supposed: str | None = Field(description="The result with the what-if and corrections in force, if there are any.")
    supposed_figure: str | None = Field(description="Its probability or score, in words, where the letter gives one.")
    can_undo: bool
    id: str | None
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
    date: datetime.date = Field(description="Of the decision's letter, or the day on which the conversation began.")
    status: Literal["open", "issued", "held", "revoked", "expired", "channel"] = Field(
        description="`open` is the owner's own, and `channel` came through Rasa."
    )


class Listing(Listed):
    name: str | None = Field(description="Of the person whom the letter is about.")
    case_id: str | None
    audience: str
    decision: str | None = Field(description="As it was issued; null where nothing was.")
    questions: int
    last_used: datetime.datetime


class Review(BaseModel):
    number: int
    received: datetime.datetime
    message: str
    reply_to: str
    corrections: list[Correction]
    closed: datetime.datetime | None
    reply: str | None = Field(description="What the owner wrote on closing it. The person who asked sees it.")


class Hold(BaseModel):
    causes: list[str]
    in_a_run: bool = Field(description="Whether it is of a run, whose own record only `saywhy release` adds to.")
    released: Release | None


class Conversation(Listed):
    scope: Scope
    model_changed: bool = Field(description="Whether the model now gives another result than at the start.")
    notices: list[str] = Field(description="What its reader should know of the decision, such as that change.")
    takes: Literal["anything", "text", "nothing"] = Field(description="Which messages it takes.")
    has_letter: bool
    hold: Hold | None = Field(description="For the owner, where the letter is or was held.")
    case: Case
    turns: list[Turn]
    reviews: list[Review]


class Drawn(BaseModel):
    svg: str
    alt: str = Field(description="What it shows, for a reader who can't see it.")


class Link(BaseModel):
    url: str
    token: str = Field(description="The bearer token for the conversation's routes.")
    conversation: str
    expires: datetime.datetime
    reference: str | None
    case_id: str | None
    audience: str
    held: bool = Field(description="Whether it shows no result until its letter is released.")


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
    open_reviews: int | None = Field(description="Null for the holder of a link.")
