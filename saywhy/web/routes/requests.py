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
from saywhy.web.buttons import Action
from saywhy.web.limits import LINK_DAYS, MOST_LINK_DAYS

Reference = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$")]
Words = Annotated[Text, StringConstraints(pattern=r"^[^\x00-\x1f]+$")]
Filled = Annotated[Text, StringConstraints(pattern=r"\S")]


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
    """Give one of `text`, `changes`, `corrections`, `action` and `audience`."""

    text: Text | None = Field(None, description="A question, as it was typed.")
    changes: dict[Text, Value] | None = Field(None, description="For a what-if: values by input.")
    corrections: dict[Text, Value] | None = Field(None, description="The real values by input, which stay in force.")
    action: Action | None = Field(None, description="Undo one step, clear the what-if, or reset every value.")
    audience: Text | None = Field(None, description="Go on for this audience.")
    key: Reference | None = Field(None, description="Sent again with the same key, a message gets its first reply.")

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if sum(map(bool, ((self.text or "").strip(), self.changes, self.corrections, self.action, self.audience))) != 1:
            raise ValueError("Send a question as text, or one of changes, corrections, action and audience.")
        return self


class FeedbackRequest(Body):
    unhelpful: bool


class ReviewRequest(Body):
    message: Text = Field("", description="Why the person thinks that the decision is wrong.")
    reply_to: Text = Field("", description="How they would like to be reached.")


class CloseRequest(Body):
    reply: Text = Field("", description="Shown to the person who asked.")


class ReleaseRequest(Body):
    by: Filled = Field(description="Who reviewed the letter.")
    note: Filled = Field(description="What they found.")


class DismissRequest(Body):
    question: Text


class LessonRequest(Body):
    """Give `kind` for an example, or `input` and `synonym`."""

    question: Filled = Field(description="As someone asked it.")
    kind: Reference | None = Field(None, description="The kind of question that it is.")
    input: Text | None = Field(None, description="The column or concept that `synonym` is to name.")
    synonym: Text | None = None

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if bool(self.input) != bool(self.synonym) or bool(self.kind) == bool(self.input):
            raise ValueError("Give the kind of question, or else an input with its synonym.")
        return self
