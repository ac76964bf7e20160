"""Greetings, thanks and goodbyes."""

from dataclasses import dataclass
from typing import Literal

from dialogue.answering.turn import Reply, Turn, handles
from dialogue.question import Question, Role
from nlg.plans.verdict import plan_verdict


@dataclass(frozen=True, kw_only=True)
class Social(Question):
    intent = "social"
    role = Role.ASIDE
    is_offered = False
    stands_alone = False

    detail: Literal["greet", "thanks", "bye", "ack"] = "greet"


@handles(Social)
def answer_social(turn: Turn, question: Social) -> Reply:
    is_first = question.detail == "greet" and turn.state.last is None
    greeting = turn.say("social", kind=question.detail, is_first=is_first)
    return Reply([greeting, plan_verdict(turn.view())] if is_first else [greeting])
