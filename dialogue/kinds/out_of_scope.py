"""What the model and its data can't answer, or noise."""

from dataclasses import dataclass
from typing import Literal

from dialogue.answering.turn import Reply, Turn, handles
from dialogue.question import Question, Role


@dataclass(frozen=True, kw_only=True)
class OutOfScope(Question):
    intent = "out_of_scope"
    role = Role.ASIDE
    is_offered = False
    is_understood = False
    stands_alone = False

    detail: Literal["", "on_topic"] = ""


@handles(OutOfScope)
def answer_out_of_scope(turn: Turn, question: OutOfScope) -> Reply:
    return Reply([turn.say("out_of_scope", is_on_topic=question.detail == "on_topic", contact=turn.sender.contact)])
