"""What one input, one concept or a few of them did."""

from collections.abc import Sequence

import numpy as np

from ciu.curves import Curve
from nlg.findings import Effects
from nlg.mentions import Mention, mention
from nlg.message import Message
from nlg.plans.values import usual_of
from nlg.plans.why import LAY_SHARE, main_reasons
from nlg.reasons import by_influence, leading, reasons_for
from nlg.viewpoint import Viewpoint

# A curve has a trend when its two ends differ by this share of its whole span.
TREND_SHARE = 0.75
# Two figures are about the same when the smaller is this share of the larger.
ABOUT_THE_SAME = 0.9


def plan_input(view: Viewpoint, effects: Effects, name: str, along: Curve, *, is_brief: bool = False) -> Message:
    (reason,) = reasons_for(view, effects, [name])
    facts = {
        "reason": reason,
        "usual": usual_of(view, name),
        "is_brief": is_brief,
        "trend": _trend(view, name, along),
        "best": _best_category(view, name, along),
    }
    return Message("input", view, facts, (reason,))


def _trend(view: Viewpoint, name: str, along: Curve) -> str | None:
    """A direction is claimed only where the curve shows it."""
    outputs = along.outputs[~np.isnan(along.codes), view.about]
    if view.audience.vocabulary.space[name].is_category or len(outputs) < 2 or not np.ptp(outputs):
        return None
    rise = (outputs[-1] - outputs[0]) / np.ptp(outputs)
    highest_since = np.maximum.accumulate(outputs * np.sign(rise))
    worst_reversal = (highest_since - outputs * np.sign(rise)).max() / np.ptp(outputs)
    if abs(rise) < TREND_SHARE or worst_reversal > 1 - TREND_SHARE:
        return None
    return "rises" if rise > 0 else "falls"


def _best_category(view: Viewpoint, name: str, along: Curve) -> Mention | None:
    """The category that gives the best result or, where none is better, the highest; None if it is the case's own."""
    space = view.audience.vocabulary.space
    if not space[name].is_category or not len(along.codes):
        return None
    merit = along.outputs[:, view.about] * (view.liking or 1)
    value = space.value(space.position[name], along.codes[merit.argmax()])
    is_better = merit.max() > view.out * (view.liking or 1) + 1e-9
    return mention(view.audience, name, value) if is_better and value is not None else None


def plan_concept(view: Viewpoint, effects: Effects, name: str) -> Message:
    (whole,) = reasons_for(view, effects, [name])
    parts = reasons_for(view, effects, view.audience.vocabulary.space.concepts[name])
    parts.sort(key=lambda part: -part.effect.ci)
    facts = {
        "reason": whole,
        "parts": parts,
        "within": {part.input: part.effect.ci / whole.effect.ci if whole.effect.ci else 0 for part in parts},
        "is_even": len(parts) > 1 and parts[1].effect.ci >= ABOUT_THE_SAME * parts[0].effect.ci,
        "any_part_matters": parts[0].matters,
    }
    return Message("concept", view, facts, (whole,))


def plan_outweighed(view: Viewpoint, effects: Effects, names: Sequence[str]) -> Message:
    """For an objection: what decided the result, where the named inputs didn't."""
    main = leading(main_reasons(view, effects), 2, LAY_SHARE)
    space = view.audience.vocabulary.space
    named = {space.names[index] for name in names for index in space.members(name)}
    deciding = [] if named & {reason.input for reason in main} else main
    return Message("outweighed", view, {"main": deciding}, tuple(deciding))


def plan_comparison(view: Viewpoint, effects: Effects, names: Sequence[str]) -> Message:
    """Inputs are ranked by influence, as everywhere; where CI would rank them otherwise, the text says so."""
    reasons = by_influence(reasons_for(view, effects, names))
    if not reasons[0].lean:
        reasons.sort(key=lambda reason: -reason.effect.ci)
    first, second = reasons[:2]
    sizes = [abs(each.effect.influence) if first.lean else each.effect.ci for each in (first, second)]
    widest = max(reasons, key=lambda reason: reason.effect.ci)
    facts = {
        "reasons": reasons,
        "is_even": sizes[1] >= ABOUT_THE_SAME * sizes[0],
        "widest": widest if first.effect.ci < ABOUT_THE_SAME * widest.effect.ci else None,
        "anything_matters": widest.matters,
    }
    return Message("comparison", view, facts, tuple(reasons))


def plan_fairness(view: Viewpoint, effects: Effects, asked: Sequence[str], *, contact: str | None) -> Message:
    reasons = by_influence(r for r in reasons_for(view, effects) if r.protected or r.input in asked)
    protected = [reason for reason in reasons if reason.protected]
    return Message("fairness", view, {"reasons": reasons, "protected": protected, "contact": contact}, tuple(reasons))
