"""The same changes made to every member of a group."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ciu.facts.groups.records import GroupChange
from ciu.facts.groups.selection import Group
from ciu.inputs.rules import differs


@dataclass(frozen=True)
class Caution:
    """For how many members a change stopped at zero, or went outside the data."""

    input: str
    kind: Literal["stopped", "outside"]
    count: int


def changed(group: Group, changes: Sequence[GroupChange]) -> tuple[Group, list[Caution]]:
    """A quantity that is never negative stops at zero, and a missing or special one can't be moved."""
    space, rows, cautions = group.model.space, group.rows.copy(), []
    for change in changes:
        index, described = space.position[change.input], space[change.input]
        if change.how == "to":
            codes = np.full(len(rows), space.code(index, change.value))
        elif change.how == "cap":
            codes = np.where(
                described.is_amount(rows[:, index]),
                np.minimum(rows[:, index], space.code(index, change.value)),
                rows[:, index],
            )
        else:
            codes = rows[:, index] + change.value if change.how == "by" else rows[:, index] * change.value
            codes = np.floor(codes + 0.5) if described.is_whole else codes
            codes = np.where(described.is_special(rows[:, index]), rows[:, index], codes)
        is_coded = described.is_special(codes if change.how == "to" else rows[:, index])
        if described.low >= 0 and described.kind != "date" and (stopped := int(np.sum((codes < 0) & ~is_coded))):
            codes = np.where(is_coded, codes, np.maximum(codes, 0))
            cautions.append(Caution(change.input, "stopped", stopped))
        usual, moved = group.model.background.usual[change.input], codes[differs(codes, rows[:, index])]
        distinct, counts = np.unique(moved, return_counts=True)
        is_seen = np.array([usual.covers(code, is_category=described.is_category) for code in distinct], dtype=bool)
        if not is_seen.all():
            cautions.append(Caution(change.input, "outside", int(counts[~is_seen].sum())))
        rows[:, index] = codes
    return group.with_rows(space.vary(rows, group.rows)), cautions
