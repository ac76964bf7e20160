"""Correcting the case's real values, or moving to another row."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from ciu.facts.groups.records import ROW
from ciu.inputs.values import storable
from dialogue.answering.changes import Unanswerable, resolve
from dialogue.answering.rows import find_row
from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.clarify import ask_back
from dialogue.kinds.what_if import caution, left_out
from dialogue.kinds.why import Why
from dialogue.question import (
    Role,
    WithChanges,
    WithRow,
)
from dialogue.state import Values, moved_to
from nlg.plans.changes import plan_correction
from nlg.plans.questions import QuestionProblem


@dataclass(frozen=True, kw_only=True)
class SetCase(WithChanges, WithRow):
    intent = "set_case"
    role = Role.OWN_SUBJECT
    is_retold = False

    detail: Literal["", "pick"] = ""


@handles(SetCase)
def answer_set_case(turn: Turn, question: SetCase) -> Reply:
    if question.row is not None or (question.detail == "pick" and not question.changes):
        return _move_to_row(turn, question.row)
    if not question.changes:
        named = next((name for name in question.features if name in turn.study.prediction.values), None)
        problem = QuestionProblem("which_value", named) if named else QuestionProblem("which_correction")
        return ask_back(turn, question, problem)
    for change in question.changes:
        if change.how in ("higher", "lower"):
            return ask_back(turn, question, QuestionProblem("which_value", change.input))
    try:
        codes = resolve(turn, turn.study.row, question.changes)
    except Unanswerable as error:
        return ask_back(turn, question, error.problem)
    variant, values = turn.study.variant(codes), turn.state.values
    stated = values.corrections | storable(variant.changes)
    corrections = {name: value for name, value in stated.items() if value != values.case[name]}
    state = turn.state
    if corrections != values.corrections:
        state = moved_to(state, replace(values, corrections=corrections, trial={}))
    messages = [
        plan_correction(turn.view(), variant, contact=None if turn.state.on_record else turn.sender.contact),
        caution(turn, variant, codes),
    ]
    return Reply([*messages, *left_out(turn, question)], state=state, changes=dict(variant.changes))


def _move_to_row(turn: Turn, row: Any) -> Reply:
    found = find_row(turn, row)
    if isinstance(found, Reply):
        return found
    row_id = turn.model.row_ids[found]
    state = moved_to(turn.state, Values(storable(turn.space.values(turn.model.runner.reference[found])), row_id))
    reply = replace(turn, state=replace(state, decision_told=False)).ask(Why())
    messages = [turn.say("moved", row=row_id), *reply.messages]
    return replace(reply, messages=messages, state=state, group=[[[ROW, "=", row_id]]], operations=["explain"])
