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
    """The reply to one question: the text for a reader, and the facts behind it for a program.

    Columns, categories and classes are as the data has them. Labels appear only in `text` and in a reason's `label`.
    Printing an answer gives its text, and a notebook shows its picture too.

    An input that was one-hot encoded beforehand has its own name in `features` and `reasons`. In `changes`,
    `suggestions` and `group` it appears as the data's columns, so that a case updated with `changes` can go straight
    to the model.
    """

    text: str
    """What the reader sees. Lists and tables are in Markdown's style."""
    intent: str
    """The kind of question, such as `why` or `what_if`, or `clarify` where the chat asks back."""
    features: list[str] = field(default_factory=list)
    """The inputs or concepts asked about."""
    changes: dict[str, Any] = field(default_factory=dict)
    """The values that a what-if or a correction gave the model. For a group, a relative change is text: `"-500"`."""
    outcome: Any = None
    """The class that the question named: the one not chosen in "why not", or the goal of advice."""
    keep: list[str] = field(default_factory=list)
    """The inputs that the asker ruled out changing."""
    decision: Decision | None = None
    """What the model decides for the case, after any `changes`."""
    about: Any = None
    """The class that `reasons` refer to: the one asked about, else the preferred one of two, else the chosen one."""
    reasons: list[ToldReason] = field(default_factory=list)
    """In the order that the text tells them."""
    suggestions: list[Suggestion] = field(default_factory=list)
    """Each piece of advice or tipping point, best first."""
    group: list[list[list[Any]]] = field(default_factory=list)
    """For a question about a group: alternatives, each a list of conditions `[column, operator, value]`."""
    operations: list[str] = field(default_factory=list)
    """What was asked about the group, such as `count` or `explain`."""
    parts: list["Answer"] = field(default_factory=list)
    """Where a message asks several things, an answer for each. `text` joins them, and the rest is the first one's."""
    follow_ups: list[str] = field(default_factory=list)
    """Questions worth asking next."""
    picture: Picture | None = None
    """What `Explainer.plot` would draw for this answer, if anything."""

    def to_dict(self) -> dict[str, Any]:
        """The attributes as plain JSON. A date becomes text in ISO form, and the keys of `probabilities` are text."""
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
