"""Comparable cases, and why one case scored above another."""

import numpy as np

from ciu.space import differs
from dialogue.case import CaseStudy
from dialogue.handlers.cases import find_row
from dialogue.handlers.turn import Reply, Turn
from dialogue.question import Question
from nlg.plans.others import OtherCase, plan_contrast, plan_similar

MOST_SIMILAR = 10


def answer_similar(turn: Turn) -> Reply:
    question = turn.question
    if turn.state.scope != "all":
        return Reply([turn.say("private")])
    if question.row is not None:
        found = find_row(turn)
        return found if isinstance(found, Reply) else _contrast(turn, found)
    nearest = _nearest(turn, question.outcome)[: min(question.count or 3, MOST_SIMILAR)]
    if question.detail == "compare" and nearest:
        return _contrast(turn, nearest[0])
    others = [_other(turn, position) for position in nearest]
    follow_ups = [Question("similar", "compare", row=each.row) for each in others[:1]]
    return Reply([plan_similar(turn.view(), turn.study.effects(), others, question.outcome)], follow_ups=follow_ups)


def _nearest(turn: Turn, outcome: int | None) -> list[int]:
    """Inputs count by how much they matter in this case, so that the likeness is in what decided it."""
    probe, study = turn.setting.probe, turn.study
    importance = np.array([each[turn.view().about].ci for each in study.effects().values()])
    distances = turn.setting.neighbours.distances(study.row, importance + 0.1 * importance.max() + 1e-9)
    own = probe.space.encode_case(turn.state.values.case)
    wanted = differs(probe.reference, own).sum(axis=1) > 0
    if outcome is not None:
        wanted &= probe.rule.choose(probe.reference_outputs) == outcome
    order = np.argsort(distances, kind="stable")
    return order[wanted[order]][:MOST_SIMILAR].tolist()


def _other(turn: Turn, position: int) -> OtherCase:
    probe = turn.setting.probe
    study = CaseStudy(turn.setting, probe.reference[position], probe.reference_outputs[position])
    return OtherCase(turn.setting.row_ids[position], study.prediction)


def _contrast(turn: Turn, position: int) -> Reply:
    probe, study = turn.setting.probe, turn.study
    other = probe.reference[position]
    different = [int(index) for index in np.flatnonzero(differs(other, study.row)) if index not in probe.space.derived]
    rows = np.array([study.row_with({index: other[index]}) for index in different]).reshape(-1, len(other))
    swaps = [study.variant({i: other[i]}, outputs) for i, outputs in zip(different, probe.outputs(rows), strict=True)]
    return Reply([plan_contrast(turn.view(), _other(turn, position), swaps)])
