"""What would give another result, within what the profile and the asker allow."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ciu.facts.case import CaseStudy
from ciu.facts.records import Boundaries, Reach, Variant
from ciu.inputs.description import Kind
from ciu.measuring.variants import score_variants
from ciu.remedies.advice import Direction, Option, advise
from ciu.remedies.goals import Goal, OutcomeGoal
from ciu.remedies.room import with_room
from ciu.remedies.tipping import Stretch, tipping_points

# Advice aims to pass the goal by this share of a large move in the output.
CLEAR_LEAD = 0.03


@dataclass(frozen=True)
class Remedies:
    options: tuple[Variant, ...]
    """Best first."""
    closest: Variant | None
    """Where there is no option, the changes that came nearest, if any helped."""
    exhaustive: bool
    """Whether finding no option proves that there is none."""


def remedies(study: CaseStudy, goal: Goal, allowed: Mapping[int, Direction], most: int = 3) -> Remedies:
    """`allowed` has the inputs that may change, by position, and which way."""
    if not allowed:
        return Remedies((), None, True)
    advice = advise(study.runner, study.row, goal, allowed, most=most)
    closest = study.variant(advice.closest.changes, advice.closest.outputs, is_told=False) if advice.closest else None
    background = study.model.background
    lead = CLEAR_LEAD * background.yardstick() * study.runner.output_span
    roomy = with_room(study.runner, study.row, goal, advice.options, background.usual, lead)
    return Remedies(study.advised(roomy), closest, advice.exhaustive)


def boundaries(study: CaseStudy, name: str, goal: Goal) -> Boundaries:
    """The values of one input that meet the goal, with the others held."""
    runner = study.runner
    index = runner.space.position[name]
    found, own = tipping_points(runner, study.row, index, goal), runner.space.amounts(study.row)[index]

    def variant(option: Option) -> Variant:
        return study.variant(option.changes, option.outputs)

    def distance(stretch: Stretch) -> float:
        return min(abs(end.changes[index] - own) for end in (stretch.first, stretch.last))

    reaches = tuple(
        Reach(variant(s.first), variant(s.last), s.starts_at_limit, s.ends_at_limit, s.last.changes[index] < own)
        for s in sorted(found.stretches, key=distance)
    )
    categories = sorted(found.categories, key=lambda option: -float(goal.progress(option.outputs)))
    closest = variant(_roundest(study, index, found.closest, goal)) if found.closest else None
    return Boundaries(reaches, tuple(map(variant, categories)), closest, found.exact)


def _roundest(study: CaseStudy, index: int, best: Option, goal: Goal) -> Option:
    """A rounder value that does just as well: 73,000 for a step that starts at 72,501."""
    runner, code = study.runner, best.changes[index]
    described = runner.space.inputs[index]
    if described.kind not in (Kind.NUMBER, Kind.INTEGER) or not code:
        return best
    coarsest = 1 - math.floor(math.log10(abs(code)))
    scales = 10.0 ** np.arange(coarsest, described.decimals)
    codes = np.column_stack([np.floor(code * scales) / scales, np.ceil(code * scales) / scales]).ravel()
    codes = described.ordinary(codes).round(described.decimals)
    rows = np.tile(study.row, (len(codes), 1))
    rows[:, index] = codes
    outputs = score_variants(runner, study.row, rows)
    as_good = np.flatnonzero(goal.progress(outputs) >= goal.progress(best.outputs) - 1e-9 * runner.output_span)
    return Option({index: float(codes[as_good[0]])}, outputs[as_good[0]]) if len(as_good) else best


def default_goal(study: CaseStudy, preferred: int | None) -> OutcomeGoal:
    return another_outcome(study) if preferred is None else OutcomeGoal(study.runner.rule, preferred)


def another_outcome(study: CaseStudy) -> OutcomeGoal:
    rule, chosen = study.runner.rule, study.prediction.chosen or 0
    return OutcomeGoal(rule, 1 - chosen) if len(study.outputs) == 2 else OutcomeGoal(rule, chosen, leave=True)
