"""Which case is being discussed: corrections, another row, and going back."""

from dataclasses import replace

from dialogue.amounts import UnworkableChange, resolve
from dialogue.handlers.changes import caution
from dialogue.handlers.clarify import ask_back
from dialogue.handlers.reasons import answer_why, unusual_values
from dialogue.handlers.turn import Reply, Turn
from dialogue.memory import moved_to, storable, with_values
from dialogue.question import Problem, Question
from dialogue.state import Values
from nlg.plans.changes import plan_correction, plan_undo
from nlg.plans.group import ROW
from nlg.plans.values import plan_values
from nlg.plans.verdict import plan_verdict

VALUES_IN_OPENING = 24


def introduce(turn: Turn) -> Reply:
    names = list(turn.study.prediction.values)
    values = plan_values(turn.view(), names, most=VALUES_IN_OPENING if len(names) <= VALUES_IN_OPENING else 10)
    return Reply([values, plan_verdict(turn.view()), unusual_values(turn)])


def answer_set_case(turn: Turn) -> Reply:
    question = turn.question
    if question.row is not None or (question.detail == "pick" and not question.changes):
        return _move_to_row(turn)
    if not question.changes:
        named = next((name for name in question.features if name in turn.study.prediction.values), None)
        return ask_back(turn, Problem("which_value", named) if named else Problem("which_correction"))
    for change in question.changes:
        if change.how in ("higher", "lower"):
            return ask_back(turn, Problem("which_value", change.input))
    try:
        codes = resolve(turn.setting, turn.study.row, question.changes)
    except UnworkableChange as error:
        return ask_back(turn, error.problem)
    variant, values = turn.study.variant(codes), turn.state.values
    stated = values.corrections | storable(variant.changes)
    corrections = {name: value for name, value in stated.items() if value != values.case[name]}
    state = turn.state
    if corrections != values.corrections:
        state = moved_to(state, replace(values, corrections=corrections, trial={}))
    messages = [plan_correction(turn.view(), variant, contact=turn.setting.contact), caution(turn, variant, codes)]
    return Reply(messages, state=state, changes=dict(variant.changes))


def _move_to_row(turn: Turn) -> Reply:
    found = find_row(turn)
    if isinstance(found, Reply):
        return found
    case = storable(turn.setting.probe.space.values(turn.setting.probe.reference[found]))
    state = moved_to(turn.state, Values(case, turn.setting.row_ids[found]))
    moved = replace(turn, state=replace(state, decision_told=False), question=Question("why"))
    reply = answer_why(moved)
    messages = [turn.say("moved", row=state.values.row), *reply.messages]
    return replace(
        reply, messages=messages, state=state, group=[[[ROW, "=", state.values.row]]], operations=["explain"]
    )


def find_row(turn: Turn) -> int | Reply:
    """The position of the row that the question names, or the reply that says why there is none."""
    if turn.state.scope != "all":
        return Reply([turn.say("private")])
    ids = turn.setting.row_ids
    wanted = str(turn.question.row).removesuffix(".0")
    position = next((place for place, each in enumerate(ids) if str(each) == wanted), None)
    if turn.question.row is None or position is None:
        asked = None if turn.question.row is None else wanted
        return Reply([turn.say("no_such_row", row=asked, first=ids[0], last=ids[-1], rows=len(ids))])
    return position


def answer_undo(turn: Turn) -> Reply:
    state, is_reset = turn.state, turn.question.detail == "reset"
    if not state.earlier:
        return Reply([turn.say("nothing_to_undo"), plan_verdict(turn.view())])
    earlier = () if is_reset else state.earlier[:-1]
    values = state.earlier[len(earlier)]
    restored = replace(turn, state=replace(with_values(state, values), earlier=earlier, group=None))
    undone = plan_undo(
        restored.view(),
        is_reset=is_reset,
        was_what_if=values.in_force == state.values.in_force,
        row=values.row if values.case != state.values.case else None,
        changed=[name for name, value in values.in_force.items() if value != state.values.in_force[name]],
        corrected=list(values.corrections),
    )
    return Reply([undone, plan_verdict(restored.view())], state=restored.state)
