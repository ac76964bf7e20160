"""Going back, or starting over."""

from dataclasses import dataclass, replace
from typing import Literal

from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.what_if import WhatIf
from dialogue.question import Question, Role
from dialogue.state import with_values
from nlg.plans.changes import plan_undo
from nlg.plans.verdict import plan_verdict


@dataclass(frozen=True, kw_only=True)
class Undo(Question):
    intent = "undo"
    role = Role.OWN_SUBJECT
    is_retold = False

    detail: Literal["", "reset"] = ""


@handles(Undo)
def answer_undo(turn: Turn, question: Undo) -> Reply:
    state, is_reset = turn.state, question.detail == "reset"
    steps = list(state.earlier)
    # A what-if lapses at the next question, and then there is nothing of it to undo.
    while (
        not (is_reset or isinstance(state.last, WhatIf | Undo))
        and steps
        and steps[-1].in_force == state.values.in_force
    ):
        steps.pop()
    if not steps:
        unsupposed = replace(state, values=replace(state.values, trial={}), earlier=())
        return Reply([turn.say("nothing_to_undo"), plan_verdict(turn.view())], state=unsupposed)
    earlier = () if is_reset else tuple(steps[:-1])
    values = steps[len(earlier)]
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
