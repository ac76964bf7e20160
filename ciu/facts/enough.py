"""A value of one input that would be enough for a goal: round, and not on the very edge."""

from typing import Literal

import numpy as np

from ciu.facts.case import CaseStudy
from ciu.facts.records import Boundaries, Enough, Reach
from ciu.inputs.description import Kind
from ciu.inputs.usual import roundest
from ciu.remedies.goals import Goal

# The value lies between these shares of the data's spread past the edge.
LEAST_MARGIN, MOST_MARGIN = 0.02, 0.2


def enough(
    study: CaseStudy, name: str, goal: Goal, found: Boundaries, way: Literal["any", "up", "down"]
) -> Enough | None:
    """`found` has the values that meet the goal. A narrow stretch of them is a quirk, and is passed over."""
    index, described = study.space.position[name], study.space[name]
    if described.is_special(study.row[index]):
        return None
    for variant in found.categories:
        code = study.space.code(index, variant.changes[name])
        is_ranked = code < (described.ordered or np.inf)
        if is_ranked and way in ("any", "up" if code > study.row[index] else "down"):
            return Enough(variant, None)
    for reach in found.reaches:
        if way in ("any", "down" if reach.is_below else "up") and (inside := _inside(study, name, reach)) is not None:
            variant = study.variant({index: inside})
            is_open = reach.starts_at_limit if reach.is_below else reach.ends_at_limit
            is_last = variant.changes == (reach.first if reach.is_below else reach.last).changes
            if goal.met(np.array(variant.prediction.outputs)) and not described.is_special(inside):
                return Enough(variant, ("low" if reach.is_below else "high") if is_open and not is_last else None)
    return None


def _inside(study: CaseStudy, name: str, reach: Reach) -> float | None:
    index, described, usual = study.space.position[name], study.space[name], study.model.background.usual[name]
    ends = [study.space.code(index, end.changes[name]) for end in (reach.first, reach.last)]
    (edge, far), sign = ends[::-1] if reach.is_below else ends, -1 if reach.is_below else 1
    if usual.few_values is not None:
        seen = usual.few_values[(usual.few_values >= ends[0]) & (usual.few_values <= ends[1])]
        return float(seen[np.abs(seen - edge).argmin()]) if len(seen) else None
    if abs(far - edge) < MOST_MARGIN * usual.spread or not len(usual.present):
        return None
    start, end = (edge + sign * share * usual.spread for share in (LEAST_MARGIN, MOST_MARGIN))
    return round(start if described.kind is Kind.DATE else roundest(start, end, described.decimals), described.decimals)
