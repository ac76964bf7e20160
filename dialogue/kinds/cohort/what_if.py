"""The same changes made to every member of a group."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from ciu.facts.groups.changes import changed
from ciu.facts.groups.records import GroupChange
from ciu.facts.groups.selection import Group
from ciu.inputs.values import storable
from dialogue.answering.changes import resolve
from dialogue.answering.turn import Turn
from dialogue.kinds.cohort.query import GroupQuery
from nlg.lexicon.language import ENGLISH
from nlg.message import Message
from nlg.plans.groups.decisions import plan_group_what_if
from nlg.plans.questions import Change


def definite_changes(turn: Turn, changes: Sequence[Change], *, is_capped: bool) -> list[GroupChange]:
    """Each change made definite, as it would be for a middling case. Raises Unanswerable as for one case."""
    space = turn.space
    middling = np.array([_middle(turn, name) for name in space.names])
    definite = []
    for change in changes:
        # Only the direction of a stated amount is tried here: what is too much for one member may suit another.
        is_stated = change.how in ("by", "times")
        tried = replace(change, value=0 if change.how == "by" else 1) if is_stated else change
        for index, code in resolve(turn, middling, [tried]).items():
            name = space.names[index]
            if change.how == "by" or change.how == "times":
                definite.append(GroupChange(name, change.how, change.value))
            elif change.how == "to" or space[name].is_category:
                how: Literal["cap", "to"] = "cap" if is_capped and not space[name].is_category else "to"
                definite.append(GroupChange(name, how, space.value(index, code)))
            else:
                definite.append(GroupChange(name, "by", round(code - middling[index], space[name].decimals)))
    return definite


def _middle(turn: Turn, name: str) -> float:
    usual = turn.model.background.usual[name]
    if turn.space[name].is_category or not len(usual.present):
        return usual.commonest
    return float(usual.present[len(usual.present) // 2])


def as_given(changes: Sequence[GroupChange]) -> dict[str, Any]:
    """For `Answer.changes`: a value, or a relative change such as "-500", "+10%" or "x2"."""
    return storable({change.input: change.value if change.how == "to" else _relative(change) for change in changes})


def _relative(change: GroupChange) -> str:
    if change.how == "cap":
        return f"<={change.value}"
    if change.how == "times" and change.value >= 2:
        return f"x{ENGLISH.number(change.value, grouped=False)}"
    amount, unit = (change.value, "") if change.how == "by" else (round(100 * (change.value - 1), 6), "%")
    return f"{'+' if amount >= 0 else ''}{ENGLISH.number(amount, grouped=False)}{unit}"


def what_if(query: GroupQuery, changes: Sequence[GroupChange]) -> tuple[Group, list[Message]]:
    """Also gives the changed group."""
    view, (after, cautions) = query.view, changed(query.group, changes)
    notices = [
        query.notice(each.kind, input=view.realiser.mention(each.input, None), count=each.count) for each in cautions
    ]
    return after, [plan_group_what_if(view, query.words, changes, query.group.outputs, after.outputs), *notices]
