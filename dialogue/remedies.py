"""What would give another result, within what the profile and the asker allow."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ciu.advice import Direction, Option, advise
from ciu.goals import Goal, OutcomeGoal
from ciu.inputs import Kind
from ciu.tipping import Stretch, tipping_points
from ciu.variants import score_variants
from dialogue.answer import Suggestion
from dialogue.case import CaseStudy, decision_of
from nlg.audience import Audience
from nlg.findings import Boundaries, Reach, Variant


@dataclass(frozen=True)
class Remedies:
    options: tuple[Variant, ...]
    """Best first."""
    closest: Variant | None
    """Where there is no option, the changes that came nearest, if any helped."""
    exhaustive: bool
    """Whether finding no option proves that there is none."""


def remedies(
    study: CaseStudy, audience: Audience, goal: Goal | None = None, keep: Collection[str] = (), most: int = 3
) -> Remedies:
    """By default the goal is the preferred outcome, else any but the chosen one. A regression needs a goal."""
    allowed = changeable(audience, keep)
    if not allowed:
        return Remedies((), None, True)
    advice = advise(study.setting.probe, study.row, goal or default_goal(study, audience), allowed, most=most)
    closest = study.variant(advice.closest.changes, advice.closest.outputs) if advice.closest else None
    options = tuple(study.variant(option.changes, option.outputs) for option in advice.options)
    return Remedies(options, closest, advice.exhaustive)


def boundaries(study: CaseStudy, name: str, goal: Goal) -> Boundaries:
    """The values of one input that meet the goal, with the others held."""
    probe = study.setting.probe
    index = probe.space.position[name]
    found, own = tipping_points(probe, study.row, index, goal), study.row[index]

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
    probe, code = study.setting.probe, best.changes[index]
    described = probe.space.inputs[index]
    if described.kind not in (Kind.NUMBER, Kind.INTEGER) or not code:
        return best
    coarsest = 1 - math.floor(math.log10(abs(code)))
    scales = 10.0 ** np.arange(coarsest, described.decimals)
    codes = np.column_stack([np.floor(code * scales) / scales, np.ceil(code * scales) / scales]).ravel()
    codes = codes[described.in_range(codes)].round(described.decimals)
    rows = np.tile(study.row, (len(codes), 1))
    rows[:, index] = codes
    outputs = score_variants(probe, study.row, rows)
    as_good = np.flatnonzero(goal.progress(outputs) >= goal.progress(best.outputs) - 1e-9 * probe.output_span)
    return Option({index: float(codes[as_good[0]])}, outputs[as_good[0]]) if len(as_good) else best


def default_goal(study: CaseStudy, audience: Audience) -> OutcomeGoal:
    preferred = audience.vocabulary.preferred
    return another_outcome(study) if preferred is None else OutcomeGoal(study.setting.probe.rule, preferred)


def another_outcome(study: CaseStudy) -> OutcomeGoal:
    rule, chosen = study.setting.probe.rule, study.prediction.chosen or 0
    return OutcomeGoal(rule, 1 - chosen) if len(study.outputs) == 2 else OutcomeGoal(rule, chosen, leave=True)


def changeable(audience: Audience, keep: Collection[str] = ()) -> dict[int, Direction]:
    """The inputs that advice may change, by position, and which way."""
    space, terms = audience.vocabulary.space, audience.vocabulary.terms
    kept = {index for name in keep for index in space.members(name)}
    rules = {index: terms[name].change for index, name in enumerate(space.names) if index not in kept}
    return {index: rule for index, rule in rules.items() if rule != "never"}


def suggestion(study: CaseStudy, variant: Variant) -> Suggestion:
    return {"changes": dict(variant.changes), "decision": decision_of(study.setting, variant.prediction)}
