"""Going back, or starting over."""

from dataclasses import dataclass, replace
from typing import Literal

from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.what_if import supposing
from dialogue.question import Question, Role
from dialogue.state import with_values, without_what_ifs
from nlg.plans.changes import plan_undo
from nlg.plans.verdict import plan_verdict


@dataclass(frozen=True, kw_only=True)
class Undo(Question):
    intent = "undo"
    role = Role.OWN_SUBJECT
    is_retold = False

    detail: Literal["", "reset"] = ""
    only_what_ifs: bool = False
    """Whether every what-if goes at once, and the corrections stay."""


@handles(Undo)
def answer_undo(turn: Turn, question: Undo) -> Reply:
    state, is_reset = turn.state, question.detail == "reset"
    if question.only_what_ifs:
        return Reply([turn.say("what_ifs_cleared"), plan_verdict(turn.view())], state=without_what_ifs(state))
    # A what-if lapses at the next question, and then there is nothing of it to undo.
    steps = (state if is_reset or state.supposed else without_what_ifs(state)).earlier
    if not steps:
        return Reply([turn.say("nothing_to_undo"), plan_verdict(turn.view())], state=without_what_ifs(state))
    earlier = () if is_reset else steps[:-1]
    values = steps[len(earlier)]
    was_what_if = values.in_force == state.values.in_force
    values = values if was_what_if else replace(values, trial={})
    restored = replace(turn, state=replace(with_values(state, values), earlier=earlier, group=None))
    undone = plan_undo(
        restored.view(),
        is_reset=is_reset,
        was_what_if=was_what_if,
        row=values.row if values.case != state.values.case else None,
        changed=[name for name, value in values.in_force.items() if value != state.values.in_force[name]],
        corrected=list(values.corrections),
    )
    if not values.trial:
        return Reply([undone, plan_verdict(restored.view())], state=restored.state)
    before = restored.ask(supposing(values.trial))
    return replace(before, messages=[undone, before.messages[0]], state=restored.state)
