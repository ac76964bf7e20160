"""The decision itself."""

from dataclasses import dataclass

from dialogue.answering.turn import Reply, Turn, handles
from dialogue.question import Question, Role
from nlg.message import Message
from nlg.plans.values import plan_outside
from nlg.plans.verdict import plan_verdict


@dataclass(frozen=True, kw_only=True)
class Verdict(Question):
    intent = "verdict"
    role = Role.ON_THE_CASE
    is_retold = False
    group_operation = "predict"


@handles(Verdict)
def answer_verdict(turn: Turn, question: Verdict) -> Reply:
    return Reply([plan_verdict(turn.view()), unusual_values(turn)])


def unusual_values(turn: Turn) -> Message:
    return plan_outside(turn.view(), list(turn.space.shown))
