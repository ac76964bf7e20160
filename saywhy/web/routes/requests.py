"""What the API takes."""

import datetime
from typing import Annotated, Self

from pydantic import (
    Field,
    StringConstraints,
    model_validator,
)

from dialogue.state import Scope
from saywhy.asking.requests import Body, CaseRequest, Text, Value
from saywhy.web.limits import LINK_DAYS, MOST_LINK_DAYS

Reference = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$")]


class ConversationRequest(CaseRequest):
    scope: Scope = Field("all", description="With `case`, the conversation sees no other row.")


class LetterRequest(CaseRequest):
    date: datetime.date | None = Field(None, description="The letter's date; by default today.")
    reference: Reference | None = Field(None, description="Your own name for the case.")


class JustifyRequest(LetterRequest):
    link: bool = Field(False, description="Whether the letter carries a link to its own conversation.")


class LinkRequest(LetterRequest):
    days: float = Field(LINK_DAYS, gt=0, le=MOST_LINK_DAYS, description="How long the link works.")


class MessageRequest(Body):
    text: Text | None = Field(None, description="A question, as it was typed.")
    changes: dict[Text, Value] | None = Field(None, description="For a what-if instead: values by input.")

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if bool(self.text and self.text.strip()) == bool(self.changes):
            raise ValueError("Send a question as text, or the values for a what-if as changes.")
        return self
