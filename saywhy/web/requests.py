"""What the API takes."""

import datetime
from typing import Annotated, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    FiniteFloat,
    StrictBool,
    StrictInt,
    StringConstraints,
    model_validator,
)

from ciu.errors import SaywhyError
from dialogue.state import Scope
from saywhy.explainer import Case, Explainer
from saywhy.web.limits import LINK_DAYS, MESSAGE_CHARACTERS, MOST_LINK_DAYS

Text = Annotated[str, StringConstraints(max_length=MESSAGE_CHARACTERS)]
Reference = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$")]
Value = StrictBool | StrictInt | Annotated[FiniteFloat, Field(strict=True)] | Text | None


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class CaseRequest(Body):
    """Give `case` or `row`. With neither, it is the profile's own `case`, or else the first row."""

    case: dict[Text, Value] | None = Field(None, description="The case's values, by column.")
    row: StrictInt | None = Field(None, description="A row of the reference data, counted from 0.")
    audience: Text = "layperson"

    def chosen(self, explainer: Explainer) -> Case:
        reference = explainer._reference
        if self.case is not None and self.row is not None:
            raise SaywhyError("Give row or case, not both.")
        if self.row is not None and not 0 <= self.row < len(reference):
            raise SaywhyError(f"There is no row {self.row}. Rows count from 0, and the last is {len(reference) - 1}.")
        if self.row is not None:
            return reference.iloc[[self.row]]
        return self.case if self.case is not None else explainer._profile.case or reference.iloc[[0]]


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
