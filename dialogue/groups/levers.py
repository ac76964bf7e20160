"""Which single changes would give a group's members another outcome."""

import numpy as np

from ciu.goals import Goal, OutcomeGoal, ValueGoal
from ciu.lines import along
from ciu.moves import Direction, moves
from dialogue.groups.influence import affordable, sampling
from dialogue.groups.request import Request
from dialogue.groups.selection import Group
from nlg.message import Message
from nlg.plans.group_reasons import Lever, plan_levers

POINTS = 24


def how_to_change(request: Request) -> list[Message]:
    view, question, group = request.view, request.question, request.group
    probe, terms = group.setting.probe, view.audience.vocabulary.terms
    raises = question.direction == "higher" if question.direction else view.liking >= 0
    goal: Goal
    if view.is_value:
        # No value is enough, so every member is short of the goal, and only the gain counts.
        goal = ValueGoal(float(np.abs(probe.output_range).max() * 1e3 + 1) * (1 if raises else -1), raises)
    else:
        view = request.about(_wanted(request))
        goal = OutcomeGoal(probe.rule, view.about)
    short = group.only(~goal.met(group.outputs))
    sample = affordable(short)
    levers, helped = [], np.zeros(len(sample), dtype=bool)
    for index, name in enumerate(probe.space.names):
        change = terms[name].change
        if len(sample) and change != "never" and name not in question.keep and index not in probe.space.derived:
            lever, reached = _lever(sample, index, change, goal)
            levers.append(lever)
            helped |= reached
    counts = {"short": len(short), "tried": len(sample), "helped": int(helped.sum())}
    return [
        plan_levers(view, request.words, levers, raises=raises, **counts),
        *sampling(request, len(sample), len(short)),
    ]


def _wanted(request: Request) -> int:
    """The outcome named, else the preferred one, else the likeliest one that most members don't have."""
    preferred, group = request.view.audience.vocabulary.preferred, request.group
    named = preferred if request.question.outcome is None else request.question.outcome
    if named is not None:
        return named
    means = group.outputs.mean(axis=0)
    means[np.bincount(group.predicted).argmax()] = -np.inf
    return int(means.argmax())


def _lever(sample: Group, index: int, direction: Direction, goal: Goal) -> tuple[Lever, np.ndarray]:
    """Also gives which members reach the goal."""
    probe, rows = sample.setting.probe, sample.rows
    allowed = [moves(probe, row, index, direction).codes for row in rows]
    codes = np.unique(np.concatenate(allowed))
    name, is_category = probe.space.names[index], probe.space.inputs[index].is_category
    if not len(codes):
        return Lever(name, 0, 0, 0, np.nan), np.zeros(len(rows), dtype=bool)
    if not is_category:
        codes = codes[np.unique(np.linspace(0, len(codes) - 1, POINTS).round().astype(int))]
    outputs = along(probe, rows, rows, [index], [codes])
    possible = np.array([np.isin(codes, each) for each in allowed]) & ~np.isnan(outputs[:, :, 0])
    gains = np.where(possible, goal.progress(outputs) - goal.progress(sample.outputs)[:, None], 0).clip(min=0)
    met = goal.met(outputs) & possible
    if is_category:
        ways = [(0, codes == code) for code in codes]
    else:
        ways = [(way, way * (codes - rows[:, [index]]) > 0) for way in (1, -1)]
    way, moved = max(ways, key=lambda each: ((met & each[1]).any(axis=1).sum(), (gains * each[1]).max(axis=1).sum()))
    reached, gain = int((met & moved).any(axis=1).sum()), float((gains * moved).max(axis=1).mean())
    return Lever(name, reached, gain, way, codes[moved][0] if is_category else np.nan), met.any(axis=1)
