"""What a handler is given, what it gives back, and which handler answers which kind of question."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from ciu.facts.case import CaseStudy
from ciu.facts.model import ExplainedModel
from ciu.facts.records import Decision, Suggestion
from ciu.facts.standing import Query, standings
from ciu.inputs.space import Space
from dialogue.question import Question
from dialogue.state import State, Values
from nlg.audiences.audience import Audience, Audiences
from nlg.message import Message
from nlg.plans.inputs import with_trends
from nlg.plans.picture import Picture, PictureKind
from nlg.plans.why import with_standings
from nlg.viewpoint import Viewpoint

Q = TypeVar("Q", bound=Question)


@dataclass(frozen=True)
class Sender:
    """The organisation that took the decision."""

    name: str | None
    contact: str | None
    write_letter: Callable[[CaseStudy, Audience, Mapping[str, Any]], tuple[str, bool]]
    """Is given the case's other columns, and gives the text and whether it is held for review."""

    @property
    def sends_letters(self) -> bool:
        return bool(self.name and self.contact)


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
    source: Question | None = None
    """The question whose handler made it, which `Turn.ask` notes. One handler may pass the work to another."""

    @property
    def plans(self) -> list[Message]:
        return [message for message in self.messages if isinstance(message, Message)]


@dataclass(frozen=True)
class Turn:
    model: ExplainedModel
    audiences: Audiences
    sender: Sender
    state: State
    study_of: Callable[[Values], CaseStudy]

    @property
    def space(self) -> Space:
        return self.model.space

    @property
    def study(self) -> CaseStudy:
        """The case, with the values in force."""
        return self.study_of(self.state.values)

    @property
    def audience(self) -> Audience:
        return self.audiences[self.state.audience]

    def ask(self, question: Question) -> Reply:
        reply = HANDLERS[type(question)](self, question)
        return reply if reply.source else replace(reply, source=question)

    def view(self, about: int | None = None) -> Viewpoint:
        return Viewpoint.of(self.audience, self.model.background, self.study.prediction, about)

    def say(self, template: str, **facts: Any) -> Message:
        return Message(template, self.view(), facts)

    def whom_to_ask(self) -> Message:
        return self.say("whom_to_ask", sender=self.sender.name, contact=self.sender.contact)

    def having(self, **state: Any) -> "Turn":
        return replace(self, state=replace(self.state, **state))

    def query(self, view: Viewpoint) -> Query:
        vocabulary = view.audience.vocabulary
        return Query(self.study, view.about, vocabulary.preferred, vocabulary.expected_slopes(view.about))

    def with_findings(self, plan: Message) -> Message:
        """Adds how each reason's value stands and, for an audience that is told so, which way a lone one runs."""
        influences = {each.input: each.effect.influence for each in plan.reasons if each.lean}
        plan = with_standings(plan, standings(self.query(plan.view), influences))
        if not plan.view.audience.manner.tells_trends or len(plan.reasons) > 1:
            return plan
        names = [each.input for each in plan.reasons if each.matters and not each.is_concept]
        return with_trends(plan, {name: self.study.curve(name) for name in names if not self.space[name].is_category})

    def picture(self, kind: PictureKind, inputs: Sequence[str] = (), *outputs: int) -> Picture:
        case = dict(self.study.prediction.values)
        picture = Picture(kind, self.state.audience, case, tuple(inputs), outputs or (self.view().about,))
        return replace(picture, language=self.audience.language.tag)


HANDLERS: dict[type[Question], Callable[[Turn, Any], Reply]] = {}


def handles(kind: type[Q]) -> Callable[[Callable[[Turn, Q], Reply]], Callable[[Turn, Q], Reply]]:
    """Makes a function the handler of a kind of question."""

    def register(handler: Callable[[Turn, Q], Reply]) -> Callable[[Turn, Q], Reply]:
        HANDLERS[kind] = handler
        return handler

    return register
