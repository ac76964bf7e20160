"""A message plan: which template, with which facts."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from nlg.reasons import Reason
from nlg.render import render
from nlg.viewpoint import Viewpoint

LONG_PARAGRAPH = 400


@dataclass(frozen=True)
class Message:
    template: str
    view: Viewpoint
    facts: dict[str, Any] = field(default_factory=dict)
    reasons: tuple[Reason, ...] = ()
    """The reasons that the text gives, in the order told."""

    def text(self) -> str:
        return render(self.view.audience, self.template, view=self.view, **self.facts)


def joined(messages: Iterable[Message | str]) -> str:
    """Short messages run on as one paragraph; long ones, and those with a list or a table, stand apart."""
    text = previous = ""
    for part in filter(None, (each if isinstance(each, str) else each.text() for each in messages)):
        last_paragraph = text.rpartition("\n\n")[2]
        runs_on = "\n" not in previous + part.partition("\n\n")[0] and len(last_paragraph) < LONG_PARAGRAPH
        text += (" " if runs_on else "\n\n") * bool(text) + part
        previous = part
    return text
