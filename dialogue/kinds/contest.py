"""How to appeal, complain or reach a person."""

from dataclasses import dataclass

from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.letter import InWriting
from dialogue.question import Question, Role


@dataclass(frozen=True, kw_only=True)
class Contest(Question):
    intent = "contest"
    role = Role.ASIDE


@handles(Contest)
def answer_contest(turn: Turn, question: Contest) -> Reply:
    message = turn.say("contest", sender=turn.sender.name, contact=turn.sender.contact)
    return Reply([message], follow_ups=[InWriting()] if turn.sender.name else [])
