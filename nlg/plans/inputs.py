"""What one input, one concept or a few of them did."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ciu.facts.records import TREND_SHARE, Effects
from ciu.measuring.spans import Curve
from nlg.message import Message
from nlg.plans.values import plan_standing, usual_by_input, usual_of
from nlg.plans.why import MAIN_SHARE, level_of_detail, main_reasons
from nlg.reasons import by_stance, in_order, in_order_told, leading, pulling, reasons_for
from nlg.viewpoint import Viewpoint

# Two figures are about the same when the smaller is this share of the larger.
ABOUT_THE_SAME = 0.9


def plan_input(view: Viewpoint, effects: Effects, name: str, along: Curve) -> Message:
    (reason,) = reasons_for(view, effects, [name])
    facts = {
        "reason": reason,
        "usual": usual_of(view, name),
        "trend": _trend(view, name, along),
        "alternative": _telling_category(view, name, along),
        "is_either_or": len(along.codes) == 2,
        "is_at_bottom": view.show(reason.effect.cmin) == view.figure,
        "is_at_top": view.show(reason.effect.cmax) == view.figure,
    }
    return Message("input", view, facts, (reason,))


def plan_inputs(view: Viewpoint, effects: Effects, names: Sequence[str], *, whole: str | None = None) -> Message:
    """Several inputs or concepts at once. `whole` is the concept that they are the parts of."""
    groups = by_stance(reasons_for(view, effects, names))
    reasons = in_order_told(groups)
    facts = {"groups": groups, "reasons": reasons, "whole": whole and view.mention(whole)}
    return Message("inputs", view, facts | {"usual": usual_by_input(view, reasons)}, reasons)


def plan_objection(view: Viewpoint, effects: Effects, name: str, along: Curve) -> Message:
    """The asker thinks that an input should have counted, and it may have."""
    plan = plan_input(view, effects, name, along)
    (reason,) = plan.reasons
    standing = plan_standing(view, name, view.prediction.values[name], is_own=True).facts
    is_outweighed = bool(reason.lean) and (reason.side == "for") != view.is_high
    return Message("objection", view, plan.facts | standing | {"is_outweighed": is_outweighed}, plan.reasons)


def with_trends(plan: Message, curves: Mapping[str, Curve]) -> Message:
    """Adds which way the estimate runs along each of these inputs."""
    trends = {name: _trend(plan.view, name, along) for name, along in curves.items()}
    return replace(plan, facts=plan.facts | {"trends": trends})


def _trend(view: Viewpoint, name: str, along: Curve) -> str | None:
    """A direction is claimed only where the curve shows it."""
    outputs = along.outputs[view.audience.vocabulary.space[name].is_amount(along.codes), view.about]
    if view.audience.vocabulary.space[name].is_category or len(outputs) < 2 or not np.ptp(outputs):
        return None
    rise = (outputs[-1] - outputs[0]) / np.ptp(outputs)
    highest_since = np.maximum.accumulate(outputs * np.sign(rise))
    worst_reversal = (highest_since - outputs * np.sign(rise)).max() / np.ptp(outputs)
    if abs(rise) < TREND_SHARE or worst_reversal > 1 - TREND_SHARE:
        return None
    return "rises" if rise > 0 else "falls"


def _telling_category(view: Viewpoint, name: str, along: Curve) -> dict[str, object] | None:
    """The best category; where nobody has said what is better, the one that does most to undo the result."""
    space = view.audience.vocabulary.space
    if not space[name].is_category or space[name].is_like_names or not len(along.codes):
        return None
    outputs = along.outputs[:, view.about]
    sign = view.liking or (-1 if view.is_high else 1)
    if len(outputs) == 2:
        sign = 1 if outputs.mean() > view.out else -1
    # Where there is an order, a value left out of it, such as "unknown", is nothing to hold up as an example.
    is_ranked = along.codes < (space[name].ordered or np.inf)
    place = (sign * outputs).argmax()
    if not is_ranked[place]:
        return None
    value, figure = space.value(space.position[name], along.codes[place]), view.show(outputs[place])
    if value is None or figure == view.figure:
        return None
    return {"input": view.realiser.mention(name, value), "figure": figure, "is_highest": sign > 0}


def plan_concept(view: Viewpoint, effects: Effects, name: str) -> Message:
    (whole,) = reasons_for(view, effects, [name])
    parts = reasons_for(view, effects, view.audience.vocabulary.space.concepts[name])
    parts.sort(key=lambda part: -part.effect.ci)
    # A part that pulls against the whole would seem to be its reason.
    strongest = next(iter(pulling(parts, whole.side if whole.lean else None)), parts[0])
    things = {part.label.rpartition(" ")[0] for part in parts}
    facts = {
        "reason": whole,
        "strongest": strongest,
        "short": {p.input: p.label.rpartition(" ")[2] if len(things) == 1 else p.label for p in parts},
        "usual": usual_by_input(view, parts),
        "parts": parts,
        "within": {part.input: part.effect.ci / whole.effect.ci if whole.effect.ci else 0 for part in parts},
        "is_even": len(parts) > 1 and parts[1].effect.ci >= ABOUT_THE_SAME * parts[0].effect.ci,
        "any_part_matters": parts[0].matters,
    }
    return Message("concept", view, facts, (whole,))


def plan_outweighed(view: Viewpoint, effects: Effects, names: Sequence[str]) -> Message:
    """For an objection: what decided the result, where the named inputs didn't."""
    main = leading(main_reasons(view, effects, level_of_detail(view.audience)), 3, MAIN_SHARE)
    space = view.audience.vocabulary.space
    named = {index for name in names for index in space.members(name)}
    is_among = any(named & set(space.members(reason.input)) for reason in main)
    deciding = [] if is_among else main[:2]
    facts = {"main": deciding, "is_among": any(reason.input in names for reason in main) and len(names) == 1}
    return Message("outweighed", view, facts, tuple(deciding))


def plan_comparison(view: Viewpoint, effects: Effects, names: Sequence[str]) -> Message:
    """Inputs are ranked by influence, as everywhere; where CI would rank them otherwise, the text says so."""
    reasons = in_order(reasons_for(view, effects, names))
    first, second = reasons[:2]
    sizes = [abs(each.effect.influence) if first.lean else each.effect.ci for each in (first, second)]
    widest = max(reasons, key=lambda reason: reason.effect.ci)
    facts = {
        "reasons": reasons,
        "groups": by_stance(reasons),
        "usual": usual_by_input(view, reasons),
        "is_even": sizes[1] >= ABOUT_THE_SAME * sizes[0],
        "widest": widest if first.effect.ci < ABOUT_THE_SAME * widest.effect.ci else None,
        "anything_matters": widest.matters,
    }
    return Message("comparison", view, facts, tuple(reasons))


def plan_fairness(view: Viewpoint, effects: Effects, asked: Sequence[str], *, contact: str | None) -> Message:
    every, used = reasons_for(view, effects), view.audience.vocabulary.space.used
    groups = by_stance(r for r in every if (r.protected and r.input in used) or r.input in asked)
    reasons = in_order_told(groups)
    facts = {
        "groups": groups,
        "protected": [reason for reason in reasons if reason.protected and reason.input in used],
        "unused": [reason for reason in every if reason.protected and reason.input not in used],
        "widest": max(reasons, key=lambda reason: reason.effect.ci, default=None),
        "is_about_people": view.realiser.is_about_people,
        "contact": contact,
    }
    return Message("fairness", view, facts, reasons)
