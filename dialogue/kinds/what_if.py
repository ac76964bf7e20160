"""What the model would say with other values. A what-if is never in force for later questions."""

from dataclasses import dataclass, replace

from ciu.facts.records import Variant
from ciu.inputs.values import storable
from dialogue.answering.changes import Unanswerable, resolve
from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.clarify import ask_back
from dialogue.question import (
    Role,
    WithChanges,
    WithOutcome,
)
from dialogue.state import moved_to
from nlg.message import Message
from nlg.plans.changes import plan_what_if
from nlg.plans.questions import QuestionProblem
from nlg.plans.values import plan_outside


@dataclass(frozen=True, kw_only=True)
class WhatIf(WithChanges, WithOutcome):
    intent = "what_if"
    role = Role.OWN_SUBJECT
    group_operation = "same"

    builds_on_last: bool = False
    """Whether it keeps the changes of the one before, as in "and with a guarantor too?"."""


@handles(WhatIf)
def answer_what_if(turn: Turn, question: WhatIf) -> Reply:
    study, space = turn.study, turn.space
    if not question.changes:
        named = next(iter(question.features), None)
        problem = QuestionProblem("which_value", named) if named in space.position else QuestionProblem("which_input")
        return ask_back(turn, question, problem)
    earlier = turn.state.values.trial if question.builds_on_last else {}
    codes = {space.position[name]: space.code(space.position[name], value) for name, value in earlier.items()}
    try:
        asked = resolve(turn, study.row_with(codes), question.changes)
    except Unanswerable as error:
        return ask_back(turn, question, error.problem)
    codes |= asked
    variant = study.variant(codes)
    vague = {i: each for each in question.changes if each.how in ("higher", "lower") for i in space.members(each.input)}
    directions = {space.names[index]: change.how for index, change in vague.items() if index in asked}
    view = turn.view(question.outcome if len(study.outputs) > 2 else None)
    return Reply(
        [plan_what_if(view, variant, directions), caution(turn, variant, codes), *left_out(turn, question)],
        state=moved_to(turn.state, replace(turn.state.values, trial=storable(variant.changes))),
        decision=study.decision_of(variant.prediction),
        changes=dict(variant.changes),
    )


def left_out(turn: Turn, question: WithChanges) -> list[Message]:
    return [turn.say("unused", words=question.unused)] if question.unused else []


def caution(turn: Turn, variant: Variant, codes: dict[int, float]) -> Message:
    """Says where changed values leave the data behind."""
    study, neighbours = turn.study, turn.model.neighbours
    row = study.row_with(codes)
    return plan_outside(
        turn.view().after(variant.prediction),
        list(variant.changes),
        is_isolated=neighbours.is_isolated(row) and not neighbours.is_isolated(study.row),
        is_impossible=not turn.space.possible(row[None], study.row)[0],
    )
