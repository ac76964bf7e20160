"""Telling the last answer again: for another audience, shorter, or as a picture."""

from dataclasses import dataclass, replace
from typing import Literal

from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.feature import Feature
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.what_if import supposing
from dialogue.kinds.why import Why
from dialogue.question import Question, Role, WithInputs
from nlg.message import Message
from nlg.plans.ranking import plan_bars
from nlg.plans.why import (
    plan_in_short,
)

_AUDIENCES = {"simpler": "layperson", "expert": "expert", "technical": "analyst"}


@dataclass(frozen=True, kw_only=True)
class Restyle(WithInputs):
    intent = "restyle"
    role = Role.ASIDE
    stands_alone = False

    detail: Literal["simpler", "shorter", "expert", "technical", "picture"] = "simpler"
    audience: str | None = None


@handles(Restyle)
def answer_restyle(turn: Turn, question: Restyle) -> Reply:
    if question.features:
        return _drawn(turn, question.features)
    detail = question.detail
    audience = question.audience or _AUDIENCES.get(detail, turn.state.audience)
    if not question.audience and turn.audiences[audience].style == turn.audience.style:
        audience = turn.state.audience
    is_shortened = detail == "shorter" or (detail == "simpler" and audience == turn.state.audience)
    turn = turn.having(audience=audience)
    last = _last(turn)
    if isinstance(last, HowToChange) and is_shortened:
        last = replace(last, count=1)
    reply = replace(turn.having(decision_told=False, told=()).ask(last), question=None)
    if detail == "picture":
        about = next((plan.view for plan in reply.plans if plan.reasons), turn.view())
        reply = Reply([plan_bars(about, turn.study.effects())], picture=reply.picture or turn.picture("balance"))
    elif is_shortened:
        reply = replace(reply, messages=_shortened(reply.plans, last) or reply.messages)
    return replace(reply, state=turn.state)


def _drawn(turn: Turn, names: tuple[str, ...]) -> Reply:
    """The answer about those inputs, whose picture is of them."""
    reply = turn.ask(Feature(features=names))
    picture = reply.picture
    if picture and len(picture.inputs) == 2 and not any(turn.space[name].is_like_names for name in picture.inputs):
        picture = replace(picture, kind="surface")
    return replace(reply, state=replace(turn.state, focus=names), picture=picture)


def _last(turn: Turn) -> Question:
    last = turn.state.last
    if turn.state.supposed:
        return supposing(turn.state.supposed)
    return last if last and last.is_retold else Why()


def _shortened(plans: list[Message], last: Question) -> list[Message]:
    with_reasons = [plan for plan in plans if plan.reasons]
    if with_reasons and last.gives_reasons:
        return [plan_in_short(with_reasons[0], states_result=isinstance(last, Why))]
    return plans[:1]
