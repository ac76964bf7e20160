"""A group of one is a case: the conversation moves to it, and the handlers for one case answer."""

from dataclasses import replace

import numpy as np

from dialogue.groups.request import Request
from dialogue.handlers import HANDLERS
from dialogue.handlers.cases import find_row
from dialogue.handlers.turn import Reply, Turn
from dialogue.memory import moved_to, storable
from dialogue.question import Question
from dialogue.state import Values
from nlg.message import Message
from nlg.plans.group import classed
from nlg.plans.group_data import true_text

_AS_ONE_CASE = {
    "count": "verdict",
    "describe": "value",
    "explain": "why",
    "how_to_change": "how_to_change",
    "important": "top_factors",
    "interact": "top_factors",
    "likelihood": "confidence",
    "predict": "verdict",
    "show": "value",
    "statistic": "value",
}


def answer_member(turn: Turn, request: Request) -> Reply:
    group, question = request.group, request.question
    if not len(group):
        found = find_row(turn.asking(Question("set_case", row=request.asked.alternatives[0][0][2])))
        return found if isinstance(found, Reply) else Reply([request.notice("empty", extent=None)])
    row_id = group.ids[0]
    state = moved_to(turn.state, Values(storable(turn.setting.probe.space.values(group.rows[0])), row_id))
    turn = replace(turn, state=replace(state, decision_told=False))
    messages: list[Message | str] = [turn.say("moved", row=row_id)]
    if not request.asked.is_one_row:
        messages.insert(0, request.notice("only", id=row_id))
    reply = Reply([])
    intents = [_AS_ONE_CASE.get(operation, "truth") for operation in request.asked.operations]
    if question.changes:
        intents = ["what_if", *(each for each in intents if each not in ("verdict", "confidence"))]
    for intent in dict.fromkeys(intents):
        if intent == "truth":
            messages.append(_truth(request))
            continue
        intent = "feature" if intent == "top_factors" and question.features else intent
        intent = "tipping_point" if intent == "how_to_change" and len(question.features) == 1 else intent
        reply = HANDLERS[intent](turn.asking(replace(question, intent=intent, detail="", group=None)))
        messages += reply.messages
        turn = replace(turn, state=reply.state or turn.state)
    return replace(reply, messages=messages, state=turn.state, question=None)


def _truth(request: Request) -> Message:
    view, truth, predicted = request.view, request.group.truth[0], request.group.predicted[0]
    facts = {
        "id": request.group.ids[0],
        "truth": None if np.isnan(truth) else true_text(view, truth),
        "predicted": view.show(predicted) if view.is_value else classed(view, predicted),
        "is_right": truth == predicted,
    }
    return Message("group_row", view, facts)
