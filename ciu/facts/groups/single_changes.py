"""What changing one input alone does for a group's members."""

from collections.abc import Mapping

import numpy as np

from ciu.facts.groups.records import SingleChange
from ciu.facts.groups.selection import Group
from ciu.measuring.lines import along
from ciu.remedies.goals import Goal
from ciu.remedies.moves import Direction, moves

POINTS = 24


def single_changes(sample: Group, allowed: Mapping[int, Direction], goal: Goal) -> tuple[list[SingleChange], int]:
    """Also gives how many members some single change brings to the goal."""
    changes, helped = [], np.zeros(len(sample), dtype=bool)
    for index, direction in allowed.items():
        if len(sample) and index not in sample.runner.space.derived:
            change, reached = _along_one(sample, index, direction, goal)
            changes.append(change)
            helped |= reached
    return changes, int(helped.sum())


def _along_one(sample: Group, index: int, direction: Direction, goal: Goal) -> tuple[SingleChange, np.ndarray]:
    """Also gives which members reach the goal."""
    runner, rows = sample.runner, sample.rows
    allowed = [moves(runner, row, index, direction).codes for row in rows]
    codes = np.unique(np.concatenate(allowed))
    name, is_category = runner.space.names[index], runner.space.inputs[index].is_category
    if not len(codes):
        return SingleChange(name, 0, 0, 0, np.nan), np.zeros(len(rows), dtype=bool)
    if not is_category:
        codes = codes[np.unique(np.linspace(0, len(codes) - 1, POINTS).round().astype(int))]
    outputs = along(runner, rows, rows, [index], [codes])
    possible = np.array([np.isin(codes, each) for each in allowed]) & ~np.isnan(outputs[:, :, 0])
    gains = np.where(possible, goal.progress(outputs) - goal.progress(sample.outputs)[:, None], 0).clip(min=0)
    met = goal.met(outputs) & possible
    if is_category:
        ways = [(0, codes == code) for code in codes]
    else:
        ways = [(way, way * (codes - rows[:, [index]]) > 0) for way in (1, -1)]
    way, moved = max(ways, key=lambda each: ((met & each[1]).any(axis=1).sum(), (gains * each[1]).max(axis=1).sum()))
    reached, gain = int((met & moved).any(axis=1).sum()), float((gains * moved).max(axis=1).mean())
    return SingleChange(name, reached, gain, way, codes[moved][0] if is_category else np.nan), met.any(axis=1)
