"""A group of one is a case: the conversation moves to it, and the kinds of question about one case answer."""

from dataclasses import replace

import numpy as np

from ciu.inputs.values import storable
from dialogue.answering.rows import find_row
from dialogue.answering.turn import Reply, Turn
from dialogue.kinds.cohort.query import GroupQuery
from dialogue.kinds.confidence import Confidence
from dialogue.kinds.feature import Feature
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.tipping_point import TippingPoint
from dialogue.kinds.top_factors import TopFactors
from dialogue.kinds.value import Value
from dialogue.kinds.verdict import Verdict
from dialogue.kinds.what_if import WhatIf
from dialogue.kinds.why import Why
from dialogue.question import Question
from dialogue.state import Values, moved_to
from nlg.message import Message
from nlg.plans.groups.data import (
    true_text,
)
from nlg.plans.groups.naming import classed

# The operations that aren't here ask for the true outcome.
_AS_ONE_CASE: dict[str, type[Question]] = {
    "count": Verdict,
    "describe": Value,
    "explain": Why,
    "how_to_change": HowToChange,
    "important": TopFactors,
    "interact": TopFactors,
    "likelihood": Confidence,
    "predict": Verdict,
    "show": Value,
    "statistic": Value,
}


def answer_member(turn: Turn, query: GroupQuery) -> Reply:
    group, question = query.group, query.question
    if not len(group):
        found = find_row(turn, query.asked.alternatives[0][0][2])
        return found if isinstance(found, Reply) else Reply([query.notice("empty", extent=None)])
    row_id, was = group.ids[0], turn.state.values
    state = moved_to(turn.state, Values(storable(turn.space.values(group.rows[0])), row_id))
    turn = replace(turn, state=replace(state, decision_told=False))
    messages: list[Message | str] = [] if state.values == was else [turn.say("moved", row=row_id)]
    if not query.asked.is_one_row:
        messages.insert(0, query.notice("only", id=row_id))
    reply = Reply([])
    kinds = [_AS_ONE_CASE.get(operation) for operation in query.asked.operations]
    if question.changes:
        kinds = [WhatIf, *(each for each in kinds if each not in (Verdict, Confidence))]
    for kind in dict.fromkeys(kinds):
        if kind is None:
            messages.append(_truth(query))
            continue
        reply = turn.ask(_narrowed(turn, kind, question.features).with_slots_of(question))
        messages += reply.messages
        turn = replace(turn, state=reply.state or turn.state)
    return replace(reply, messages=messages, state=turn.state, question=None)


def _narrowed(turn: Turn, kind: type[Question], features: tuple[str, ...]) -> type[Question]:
    if kind is TopFactors and features:
        return Feature
    return TippingPoint if kind is HowToChange and len(features) == 1 and features[0] in turn.space.position else kind


def _truth(query: GroupQuery) -> Message:
    view, truth, predicted = query.view, query.group.truth[0], query.group.predicted[0]
    facts = {
        "id": query.group.ids[0],
        "truth": None if np.isnan(truth) else true_text(view, truth),
        "predicted": view.show(predicted) if view.is_value else classed(view, predicted),
        "is_right": truth == predicted,
    }
    return Message("group_row", view, facts)
