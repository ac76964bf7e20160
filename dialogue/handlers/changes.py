"""What the model would say with other values. A what-if is never in force for later questions."""

from dataclasses import replace

from dialogue.amounts import UnworkableChange, resolve
from dialogue.case import decision_of
from dialogue.handlers.clarify import ask_back
from dialogue.handlers.turn import Reply, Turn
from dialogue.memory import moved_to, storable
from dialogue.question import Problem, Question
from nlg.findings import Variant
from nlg.message import Message
from nlg.plans.changes import plan_what_if
from nlg.plans.values import plan_outside


def answer_what_if(turn: Turn) -> Reply:
    question, study, space = turn.question, turn.study, turn.setting.probe.space
    if not question.changes:
        named = next(iter(question.features), None)
        return ask_back(turn, Problem("which_value", named) if named in space.position else Problem("which_input"))
    earlier = turn.state.values.trial if question.builds_on_last else {}
    codes = {space.position[name]: space.code(space.position[name], value) for name, value in earlier.items()}
    try:
        asked = resolve(turn.setting, study.row_with(codes), question.changes)
    except UnworkableChange as error:
        return ask_back(turn, error.problem)
    codes |= asked
    variant = study.variant(codes)
    vague = {i: each for each in question.changes if each.how in ("higher", "lower") for i in space.members(each.input)}
    directions = {space.names[index]: change.how for index, change in vague.items() if index in asked}
    view = turn.view(question.outcome if len(study.outputs) > 2 else None)
    quantities = [name for name in variant.changes if not space[name].is_category]
    is_unchanged = variant.prediction.chosen == study.prediction.chosen and not view.is_value
    return Reply(
        [plan_what_if(view, variant, directions), caution(turn, variant, codes)],
        state=moved_to(turn.state, replace(turn.state.values, trial=storable(variant.changes))),
        decision=decision_of(turn.setting, variant.prediction),
        changes=dict(variant.changes),
        follow_ups=[Question("tipping_point", features=(name,)) for name in quantities[:1] if is_unchanged],
    )


def caution(turn: Turn, variant: Variant, codes: dict[int, float]) -> Message:
    """Says where changed values leave the data behind."""
    study, neighbours = turn.study, turn.setting.neighbours
    row = study.row_with(codes)
    return plan_outside(
        turn.view().after(variant.prediction),
        list(variant.changes),
        is_isolated=neighbours.is_isolated(row) and not neighbours.is_isolated(study.row),
        is_impossible=not turn.setting.probe.space.possible(row[None], study.row)[0],
    )
