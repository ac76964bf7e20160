"""What a handler is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from dialogue.answer import Decision, Picture, Suggestion
from dialogue.case import CaseStudy
from dialogue.question import Question
from dialogue.setting import Setting
from dialogue.state import State, Values
from nlg.audience import Audience
from nlg.mentions import Mention
from nlg.message import Message
from nlg.viewpoint import Viewpoint

LetterWriter = Callable[[CaseStudy, Audience, Mapping[str, Any]], tuple[str, bool]]
"""Gives the text, and whether it is held for review."""


@dataclass(frozen=True)
class Turn:
    setting: Setting
    state: State
    question: Question
    study_of: Callable[[Values], CaseStudy]
    write_letter: LetterWriter

    @property
    def study(self) -> CaseStudy:
        """The case, with the values in force."""
        return self.study_of(self.state.values)

    @property
    def audience(self) -> Audience:
        return self.setting.audience(self.state.audience)

    def view(self, about: int | None = None) -> Viewpoint:
        return self.study.view(self.audience, about)

    def say(self, template: str, **facts: Any) -> Message:
        return Message(template, self.view(), facts)

    def asking(self, question: Question) -> "Turn":
        return replace(self, question=question)

    def having(self, **state: Any) -> "Turn":
        return replace(self, state=replace(self.state, **state))

    def sources_of(self, derived: str) -> list[Mention]:
        formula = self.setting.probe.space[derived].formula
        return [self.view().mention(name) for name in (formula.sources if formula else ())]

    def picture(self, kind: Any, inputs: Sequence[str] = (), *outputs: int) -> Picture:
        case = dict(self.study.prediction.values)
        return Picture(kind, self.state.audience, case, tuple(inputs), outputs or (self.view().about,))


@dataclass(frozen=True)
class Reply:
    messages: Sequence[Message | str]
    """A string is finished text, such as a letter."""
    state: State | None = None
    """The state afterwards, where the handler changes it."""
    question: Question | None = None
    """The question as it was answered, where that differs from how it was read, such as a "clarify"."""
    decision: Decision | None = None
    """By default, that of the values in force."""
    changes: dict[str, Any] = field(default_factory=dict)
    suggestions: list[Suggestion] = field(default_factory=list)
    group: list[list[list[Any]]] = field(default_factory=list)
    operations: list[str] = field(default_factory=list)
    picture: Picture | None = None
    follow_ups: Sequence[Question | str] = ()
    """Worth asking next, ahead of the general suggestions."""


Handler = Callable[[Turn], Reply]
