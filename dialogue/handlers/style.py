"""Telling the last answer again: for another audience, shorter, or as a picture."""

from dataclasses import replace

from dialogue.handlers.turn import Handler, Reply, Turn
from dialogue.question import Change, Question
from nlg.message import Message
from nlg.plans.ranking import plan_bars
from nlg.plans.why import plan_in_short

_AUDIENCES = {"simpler": "layperson", "expert": "expert", "technical": "analyst"}
_NOT_RETOLD = {"set_case", "undo"}


def answer_restyle(turn: Turn, retell: Handler) -> Reply:
    detail = turn.question.detail
    audience = turn.question.audience or _AUDIENCES.get(detail, turn.state.audience)
    if not turn.question.audience and turn.setting.audience(audience).style == turn.audience.style:
        audience = turn.state.audience
    is_plainest = detail == "simpler" and audience == turn.state.audience
    turn = turn.having(audience=audience)
    last = _last(turn)
    if last.intent == "how_to_change" and (detail == "shorter" or is_plainest):
        last = replace(last, count=1)
    reply = retell(turn.having(decision_told=False, told=()).asking(last))
    plans = [message for message in reply.messages if isinstance(message, Message)]
    if detail == "picture":
        about = next((plan.view for plan in plans if plan.reasons), turn.view())
        picture = reply.picture or turn.picture("balance")
        reply = Reply([plan_bars(about, turn.study.effects())], picture=picture)
    elif detail == "shorter" or is_plainest:
        reply = replace(reply, messages=_shortened(plans, last) or reply.messages)
    return replace(reply, state=turn.state)


def _last(turn: Turn) -> Question:
    last, trial = turn.state.last, turn.state.values.trial
    if last is None or last.intent in (*_NOT_RETOLD, "verdict"):
        return Question("why")
    if last.intent == "what_if" and trial:
        return Question("what_if", changes=tuple(Change(name, "to", value) for name, value in trial.items()))
    return last


def _shortened(plans: list[Message], last: Question) -> list[Message]:
    with_reasons = [plan for plan in plans if plan.reasons]
    if with_reasons and last.intent in ("why", "why_not", "top_factors", "feature"):
        return [plan_in_short(with_reasons[0], states_result=last.intent == "why")]
    return plans[:1]
