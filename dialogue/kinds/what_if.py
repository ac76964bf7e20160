"""What the model would say with other values. A what-if is never in force for later questions."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ciu.facts.case import CaseStudy
from ciu.facts.enough import enough
from ciu.facts.records import Variant
from ciu.facts.remedies import boundaries
from ciu.inputs.values import storable
from ciu.remedies.goals import OutcomeGoal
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
from nlg.plans.changes import plan_enough, plan_what_if
from nlg.plans.questions import Change, QuestionProblem
from nlg.plans.values import plan_outside

MOST_TRIED = 2


@dataclass(frozen=True, kw_only=True)
class WhatIf(WithChanges, WithOutcome):
    intent = "what_if"
    role = Role.OWN_SUBJECT
    group_operation = "same"

    builds_on_last: bool = False
    """Whether it keeps the changes of the one before, as in "and with a guarantor too?"."""


def supposing(values: Mapping[str, Any]) -> WhatIf:
    return WhatIf(changes=tuple(Change(name, "to", value) for name, value in values.items()))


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
    messages = [plan_what_if(view, variant, directions), *_what_would_do(turn, variant, codes, asked)]
    messages += [caution(turn, variant, codes), *left_out(turn, question)]
    if dropped := _dropped(turn, question, variant):
        messages.append(turn.say("without_earlier", inputs=list(map(view.mention, dropped))))
    if corrected := [view.mention(name) for name in turn.state.values.corrections if name not in variant.changes]:
        messages.append(turn.say("with_corrections", inputs=corrected))
    return Reply(
        messages,
        state=moved_to(turn.state, replace(turn.state.values, trial=storable(variant.changes))),
        decision=study.decision_of(variant.prediction),
        changes=dict(variant.changes),
    )


def _dropped(turn: Turn, question: WhatIf, variant: Variant) -> list[str]:
    """Someone who takes up one part of the last what-if may think that the rest still holds."""
    trial = {} if question.builds_on_last else turn.state.supposed
    return [] if trial.keys().isdisjoint(variant.changes) else [name for name in trial if name not in variant.changes]


def _what_would_do(turn: Turn, variant: Variant, codes: dict[int, float], asked: dict[int, float]) -> list[Message]:
    """Where a what-if falls short of the result hoped for: how far one of its quantities would have to go."""
    study, vocabulary = turn.study, turn.audience.vocabulary
    if vocabulary.preferred in (None, study.prediction.chosen, variant.prediction.chosen):
        return []
    goal = OutcomeGoal(study.runner.rule, vocabulary.preferred or 0)
    allowed = vocabulary.changeable(goal)
    moved = [i for i in asked if i in allowed and not turn.space.inputs[i].is_category and asked[i] != study.row[i]]
    messages = []
    for index in moved[::-1][:MOST_TRIED]:
        name, others = turn.space.names[index], {each: code for each, code in codes.items() if each != index}
        supposed = CaseStudy(turn.model, study.row_with(others), is_supposed=True)
        if goal.met(supposed.outputs):
            continue
        values = boundaries(supposed, name, goal)
        found = enough(supposed, name, goal, values, allowed[index])
        if found or not values.reaches:
            messages.append(plan_enough(turn.view(), name, found, is_exact=values.exact, with_others=bool(others)))
    return [each for each in messages if each.facts["remedy"]][:1] or messages[: len(codes) == 1]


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
