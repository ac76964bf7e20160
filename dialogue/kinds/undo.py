"""Going back, or starting over."""

from dataclasses import dataclass, replace
from typing import Literal

from dialogue.answering.turn import Reply, Turn, handles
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
