"""The case's value of an input, whether it is usual, or what the input means."""

from dataclasses import dataclass
from typing import Literal

from dialogue.answering.turn import Reply, Turn, handles
from dialogue.question import Role, WithAmount, WithInputs
from nlg.message import Message
from nlg.plans.values import plan_meaning, plan_standing, plan_values

MOST_INPUTS = 6


@dataclass(frozen=True, kw_only=True)
class Value(WithInputs, WithAmount):
    intent = "value"
    role = Role.OWN_SUBJECT
    group_operation = "statistic"

    detail: Literal["", "all", "meaning", "usual"] = ""


@handles(Value)
def answer_value(turn: Turn, question: Value) -> Reply:
    view, space = turn.view(), turn.space
    inputs = list(dict.fromkeys(space.names[i] for name in question.features for i in space.members(name)))
    if not inputs:
        return Reply([plan_values(view, list(space.used))])
    if question.detail == "meaning":
        messages = [plan_meaning(view, name) for name in question.features[:MOST_INPUTS]]
    elif question.detail == "usual" and len(inputs) <= MOST_INPUTS:
        messages = [_standing(turn, name, question.amount if len(inputs) == 1 else None) for name in inputs]
    else:
        messages = [plan_values(view, inputs)]
    return Reply(messages)


def _standing(turn: Turn, name: str, asked: object) -> Message:
    own = turn.study.prediction.values[name]
    return plan_standing(turn.view(), name, own if asked is None else asked, is_own=asked is None or asked == own)
