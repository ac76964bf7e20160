"""The questions as JSON. HTTP's routes and MCP's tools are both made from `REQUESTS`, docstrings included."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    FiniteFloat,
    StrictBool,
    StrictInt,
    StringConstraints,
    ValidationError,
    WrapValidator,
)

from ciu.errors import SaywhyError
from ciu.inputs.cases import Case
from dialogue.answer import Answer
from nlg.audiences.audience import DEFAULT_AUDIENCE
from saywhy.asking.questions import CaseQuestions
from saywhy.loading.project import Project

LONGEST_TEXT = 2_000


def _or_else(message: str) -> WrapValidator:
    """One message for a union, in place of one for each of its members."""

    def validate(value: Any, handler: Callable[[Any], Any]) -> Any:
        try:
            return handler(value)
        except ValidationError:
            raise ValueError(message) from None

    return WrapValidator(validate)


Text = Annotated[str, StringConstraints(max_length=LONGEST_TEXT)]
Value = Annotated[
    StrictBool | StrictInt | Annotated[FiniteFloat, Field(strict=True)] | Text | None,
    _or_else("a value is a finite number, a short text, true, false or null"),
]
NameList = Annotated[list[Text] | Text, _or_else("give a list of names")]
CaseOrRow = Annotated[
    dict[Text, Value] | StrictInt, _or_else("give an object with a value for each input, or a row's number")
]
_NUMBER_GOAL = "For a model that predicts a number: the number to reach, or higher or lower."


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class CaseRequest(Body):
    """Give `case` or `row`. With neither, it is the profile's own `case`, or else the first row."""

    case: dict[Text, Value] | None = Field(None, description="The case's values, by column.")
    row: StrictInt | None = Field(None, description="A row of the reference data, counted from 0.")
    audience: Text = Field(DEFAULT_AUDIENCE, description="Whom the text is for.")

    def chosen(self, project: Project) -> Case:
        if self.case is not None and self.row is not None:
            raise SaywhyError("Give row or case, not both.")
        if self.row is not None:
            return project.row(self.row)
        return project.usual_case if self.case is None else self.case


class QuestionRequest(CaseRequest):
    @abstractmethod
    def ask(self, questions: CaseQuestions) -> Answer: ...


class ExplainRequest(QuestionRequest):
    """What the model decides for a case, and the main reasons."""

    def ask(self, questions: CaseQuestions) -> Answer:
        return questions.explain()


class WhyNotRequest(QuestionRequest):
    """Why the model didn't choose another outcome, and the briefest change that would give it."""

    outcome: Value = Field(None, description=f"The class that wasn't chosen; by default the runner-up. {_NUMBER_GOAL}")

    def ask(self, questions: CaseQuestions) -> Answer:
        return questions.why_not(self.outcome)


class AboutRequest(QuestionRequest):
    """What some inputs or concepts did in this case: how much they matter, and which way their values pull."""

    inputs: NameList = Field(description="The names of inputs or concepts.")

    def ask(self, questions: CaseQuestions) -> Answer:
        return questions.about(self.inputs)


class WhatIfRequest(QuestionRequest):
    """What the model would decide with some values changed and the rest as they are."""

    changes: dict[Text, Value] = Field(
        description="New values by input, as the data has them. A quantity also takes a relative change as text: "
        '"+500", "-10%", "x2", "higher" or "lower".'
    )

    def ask(self, questions: CaseQuestions) -> Answer:
        return questions.what_if(self.changes)


class AdviseRequest(QuestionRequest):
    """Small changes that would give another result, each checked on the model."""

    outcome: Value = Field(None, description=f"The class wanted; by default the preferred one. {_NUMBER_GOAL}")
    keep: NameList | None = Field(None, description="Inputs or concepts that must stay as they are.")

    def ask(self, questions: CaseQuestions) -> Answer:
        return questions.advise(self.outcome, self.keep)


class TippingPointRequest(QuestionRequest):
    """The value of one input at which the result changes, with the others as they are."""

    input: Text = Field(description="The name of the input.")
    outcome: Value = Field(None, description=f"The class to reach; by default any other. {_NUMBER_GOAL}")

    def ask(self, questions: CaseQuestions) -> Answer:
        return questions.tipping_point(self.input, self.outcome)


class CompareRequest(QuestionRequest):
    """How the result for another case differs from this one's, and which differences account for it."""

    other: CaseOrRow = Field(description="The case to set beside this one.")

    def ask(self, questions: CaseQuestions) -> Answer:
        return questions.compare(self.other)


REQUESTS: dict[str, type[QuestionRequest]] = {
    "explain": ExplainRequest,
    "why_not": WhyNotRequest,
    "about": AboutRequest,
    "what_if": WhatIfRequest,
    "advise": AdviseRequest,
    "tipping_point": TippingPointRequest,
    "compare": CompareRequest,
}


def mistake(place: Sequence[Any], error: Mapping[str, Any]) -> str:
    """One of pydantic's findings about a request, as a sentence."""
    where = ".".join(str(step)[:80] for step in place)
    message = error["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{where}: {message}." if where else f"{message}."
