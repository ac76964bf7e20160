"""Keeps a conversation to the decision that was sent, whatever has since happened to the model."""

from dataclasses import replace

from dialogue.answer import Answer
from dialogue.answering.phrasing import phrase
from dialogue.answering.turn import Reply, Turn
from dialogue.kinds.confidence import Confidence
from dialogue.kinds.contest import Contest
from dialogue.kinds.letter import InWriting
from dialogue.kinds.out_of_scope import OutOfScope
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.social import Social
from dialogue.kinds.top_factors import TopFactors
from dialogue.kinds.verdict import Verdict
from dialogue.kinds.why import Why
from dialogue.kinds.why_not import WhyNot
from dialogue.question import Question, Role
from dialogue.state import State
from nlg.message import Message, joined

_OF_THE_DECISION = (Why, WhyNot, Verdict, Confidence, TopFactors)


def answer_from_record(turn: Turn, question: Question) -> tuple[Answer, State] | None:
    """None where today's model is to answer. If that would decide otherwise, nothing of it is told."""
    record, sender = turn.state.on_record, turn.sender
    if record is None:
        return None
    messages: list[Message | str]
    grounds = Answer(intent=question.intent, **record.grounds)
    is_supposing = bool(turn.state.values.corrections) and record.change != "result"
    tells_grounds = record.change != "none" and isinstance(question, _OF_THE_DECISION) and not is_supposing
    if isinstance(question, Contest):
        messages = [turn.say("review_here", sender=sender.name, contact=sender.contact)]
    elif isinstance(question, InWriting) and record.letter is None:
        messages = [turn.say("no_letter", is_owner=False, cause=""), turn.whom_to_ask()]
    elif isinstance(question, InWriting) and question.detail == "copy":
        messages = [turn.say("letter_copy")]
    elif isinstance(question, InWriting):
        messages = [*[turn.say("letter_on_record")] * bool(turn.state.values.corrections), record.letter or ""]
    elif tells_grounds:
        messages = [grounds.text]
    elif record.change != "result":
        return None
    elif isinstance(question, Social) and question.detail in ("thanks", "bye"):
        messages = list(turn.ask(question).messages)
    else:
        messages = [turn.say("model_replaced", has_letter=record.letter is not None), turn.whom_to_ask()]
    offers = [Why(), *[InWriting()] * (record.letter is not None), Contest()]
    answer = replace(
        grounds,
        text=joined(messages),
        reasons=grounds.reasons if tells_grounds else [],
        follow_ups=[phrase(turn.view(), each) for each in offers if each.intent != question.intent],
    )
    return answer, replace(turn.state, pending=None, last=Why() if tells_grounds else turn.state.last)


def with_notes_on_the_record(turn: Turn, question: Question, reply: Reply) -> Reply:
    record = turn.state.on_record
    if record and question == OutOfScope():
        return replace(reply, messages=[*reply.messages, turn.whom_to_ask()])
    if record and isinstance(question, SetCase) and reply.state and reply.state.values != turn.state.values:
        reply = replace(reply, messages=[*reply.messages, turn.say("correct_by_review")])
    if record is None or record.change == "none" or (question.role is Role.ASIDE and not reply.picture):
        return reply
    return replace(reply, messages=[*reply.messages, turn.say("by_todays_model")])
