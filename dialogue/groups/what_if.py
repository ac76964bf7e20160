"""The same changes made to every member of a group."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ciu.space import differs
from dialogue.amounts import resolve
from dialogue.groups.request import Request
from dialogue.groups.selection import Group
from dialogue.memory import storable
from dialogue.question import Change
from dialogue.setting import Setting
from nlg.mentions import mention
from nlg.message import Message
from nlg.numbers import number
from nlg.plans.group_decisions import Shift, plan_what_if


def shifts_of(setting: Setting, changes: Sequence[Change]) -> list[Shift]:
    """Each change made definite, as it would be for a middling case. Raises UnworkableChange as for one case."""
    space = setting.probe.space
    middling = np.array([_middle(setting, name) for name in space.names])
    shifts = []
    for change in changes:
        # Only the direction of a stated amount is tried here: what is too much for one member may suit another.
        is_stated = change.how in ("by", "times")
        tried = replace(change, value=0 if change.how == "by" else 1) if is_stated else change
        for index, code in resolve(setting, middling, [tried]).items():
            name = space.names[index]
            if change.how == "by" or change.how == "times":
                shifts.append(Shift(name, change.how, change.value))
            elif change.how == "to" or space[name].is_category:
                shifts.append(Shift(name, "to", space.value(index, code)))
            else:
                shifts.append(Shift(name, "by", round(code - middling[index], space[name].decimals)))
    return shifts


def _middle(setting: Setting, name: str) -> float:
    usual = setting.background.usual[name]
    if setting.probe.space[name].is_category or not len(usual.present):
        return usual.commonest
    return float(usual.present[len(usual.present) // 2])


def as_given(shifts: Sequence[Shift]) -> dict[str, Any]:
    """For `Answer.changes`: a value, or a relative change such as "-500", "+10%" or "x2"."""
    return storable({shift.input: shift.value if shift.how == "to" else _relative(shift) for shift in shifts})


def _relative(shift: Shift) -> str:
    if shift.how == "times" and shift.value >= 2:
        return f"x{number(shift.value, grouped=False)}"
    amount, unit = (shift.value, "") if shift.how == "by" else (round(100 * (shift.value - 1), 6), "%")
    return f"{'+' if amount >= 0 else ''}{number(amount, grouped=False)}{unit}"


def what_if(request: Request, shifts: Sequence[Shift]) -> tuple[Group, list[Message]]:
    """The changed group. A quantity that is never negative stops at zero, and a missing one can't be moved."""
    before, view = request.group, request.view
    space, rows, cautions = before.setting.probe.space, before.rows.copy(), []
    for shift in shifts:
        index, described = space.position[shift.input], space[shift.input]
        named = mention(view.audience, shift.input, None)
        if shift.how == "to":
            codes = np.full(len(rows), space.code(index, shift.value))
        else:
            codes = rows[:, index] + shift.value if shift.how == "by" else rows[:, index] * shift.value
            codes = np.floor(codes + 0.5) if described.is_whole else codes
        if described.low >= 0 and described.kind != "date" and (stopped := int(np.sum(codes < 0))):
            codes = np.maximum(codes, 0)
            cautions.append(request.notice("stopped", input=named, count=stopped))
        usual, moved = view.background.usual[shift.input], codes[differs(codes, rows[:, index])]
        distinct, counts = np.unique(moved, return_counts=True)
        is_seen = np.array([usual.covers(code, is_category=described.is_category) for code in distinct], dtype=bool)
        if not is_seen.all():
            cautions.append(request.notice("outside", input=named, count=int(counts[~is_seen].sum())))
        rows[:, index] = codes
    after = before.with_rows(space.vary(rows, before.rows))
    return after, [plan_what_if(view, request.words, shifts, before.outputs, after.outputs), *cautions]
