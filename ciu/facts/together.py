"""The inputs that decide a result between them, where none does so alone."""

from collections.abc import Collection

import numpy as np

from ciu.facts.case import CaseStudy
from ciu.facts.records import Direction, Standing, Together
from ciu.facts.standing import beside_peers, typical_row
from ciu.inputs.rules import differs
from ciu.measuring.variants import drop_needless_changes, log_odds, score_variants, without_each
from ciu.remedies.goals import OutcomeGoal


def deciding_set(study: CaseStudy, peers: int, candidates: Collection[str]) -> Together | None:
    runner, case, space = study.runner, study.row, study.space
    goal, typical = (
        OutcomeGoal(runner.rule, peers),
        typical_row(study, tuple(space.position[n] for n in candidates), peers),
    )

    def judge(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        outputs = score_variants(runner, case, rows)
        level = log_odds(outputs, peers) if runner.gives_shares else goal.progress(outputs)
        return goal.met(outputs) & ~np.isnan(level), np.nan_to_num(level, nan=-np.inf)

    changed = np.flatnonzero(differs(typical, case))
    if not len(changed):
        return None
    # A sure model may not stir at one change, so each is also judged by what is lost when it alone is left out.
    alone, left_out = (judge(without_each(*pair))[1] for pair in ((typical, case), (case, typical)))
    order = changed[np.argsort(np.nan_to_num(left_out) / 2 - np.nan_to_num(alone) / 2, kind="stable")]
    ladder = np.tile(case, (len(order), 1))
    ladder[:, order] = np.where(np.tri(len(order), dtype=bool), typical[order], case[order])
    if not (is_met := judge(ladder)[0]).any():
        return None
    (row,) = drop_needless_changes(case, [ladder[is_met.argmax()]], judge)
    members = [int(index) for index in order if differs(row, case)[index]]

    def standing(index: int) -> Standing:
        direction: Direction = "high" if case[index] > row[index] else "low"
        is_quantity = not space.inputs[index].is_category and space.inputs[index].is_amount(case[index])
        return beside_peers(study, space.names[index], peers, direction if is_quantity else None)

    variant = study.variant({index: float(row[index]) for index in members})
    return Together(variant, {space.names[index]: standing(index) for index in members}, peers)
