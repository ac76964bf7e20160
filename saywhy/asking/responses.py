"""An Answer as JSON, for the schemas of HTTP's routes and MCP's tools."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field


class Decision(BaseModel):
    outcome: Any = Field(description="The class; null for a predicted value.")
    value: float = Field(description="That class's probability or score, or the predicted value.")
    probabilities: dict[str, float] | None = Field(
        None, description="Of every class; null for a model that gives none."
    )


class Reason(BaseModel):
    model_config = ConfigDict(extra="allow")

    input: str
    side: Literal["for", "against"] = Field(description="Whether it raises the class `about`, or the predicted value.")
    ci: float = Field(description="How far the input can move the output, as a share of the output's range.")
    cu: float | None = Field(description="Where the output lies in that span, from 0 to 1.")
    influence: float = Field(description="What this value does that a usual one would not.")
    label: str | None = None
    value: Any = Field(None, description="As the data has it; for a concept, each member's value by name.")
    reason_code: str | None = None


class Suggestion(BaseModel):
    changes: dict[str, Any]
    decision: Decision


class Explained(BaseModel):
    model_config = ConfigDict(extra="allow")

    text: str
    decision: Decision | None
    about: Any = Field(description="The class that the reasons are for or against.")
    reasons: list[Reason]
    suggestions: list[Suggestion] = Field(description="Changes that would give another result, best first.")


class Answer(Explained):
    """Every key of Python's `Answer.to_dict()`. The main ones are listed here."""

    intent: str = Field(description="How the question was read.")
    changes: dict[str, Any]
    follow_ups: list[str]
