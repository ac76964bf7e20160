"""What the product says back: the text, and the facts behind it."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ciu.facts.records import Decision, Suggestion
from dialogue.layout import as_html
from nlg.plans.picture import Picture
from nlg.reasons import ToldReason


@dataclass(frozen=True)
class Answer:
    """Columns, categories and classes are as the data has them; labels appear only in `text`."""

    text: str
    intent: str
    features: list[str] = field(default_factory=list)
    changes: dict[str, Any] = field(default_factory=dict)
    outcome: Any = None
    keep: list[str] = field(default_factory=list)
    decision: Decision | None = None
    about: Any = None
    reasons: list[ToldReason] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)
    group: list[list[list[Any]]] = field(default_factory=list)
    operations: list[str] = field(default_factory=list)
    parts: list["Answer"] = field(default_factory=list)
    follow_ups: list[str] = field(default_factory=list)
    picture: Picture | None = None

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON. A date becomes text in ISO form."""
        return json.loads(json.dumps(asdict(self), default=lambda date: date.isoformat(), allow_nan=False))

    def __str__(self) -> str:
        return self.text

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_paint"}

    def _repr_html_(self) -> str:
        paint = vars(self).get("_paint")
        pictures = [part.picture for part in self.parts or [self] if part.picture]
        return as_html(self.text) + ("".join(dict.fromkeys(map(paint, pictures))) if paint else "")


def with_painter(answer: Answer, paint: Callable[[Picture], str] | None) -> Answer:
    """A copy that shows its pictures in a notebook. `paint` gives HTML, and is no part of the answer's data."""
    copy = replace(answer)
    vars(copy)["_paint"] = paint
    return copy
