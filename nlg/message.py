"""A message plan: which template, with which facts."""

from dataclasses import dataclass, field
from typing import Any

from nlg.reasons import Reason
from nlg.render import render
from nlg.viewpoint import Viewpoint


@dataclass(frozen=True)
class Message:
    template: str
    view: Viewpoint
    facts: dict[str, Any] = field(default_factory=dict)
    reasons: tuple[Reason, ...] = ()
    """The reasons that the text gives, in the order told."""

    def text(self) -> str:
        return render(self.view.audience, self.template, view=self.view, **self.facts)
