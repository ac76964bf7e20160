"""Why the model decided as it did, and why not otherwise."""

from collections.abc import Sequence
from typing import Any

from ciu.facts.records import Effects
from ciu.measuring.spans import Effect
from nlg.audiences.audience import Audience
from nlg.message import Message
from nlg.plans.values import usual_by_input
from nlg.reasons import Reason, by_influence, leading, pulling, reasons_for
from nlg.viewpoint import Viewpoint

# A reason with less than this share of the strongest one's pull is no main reason.
MAIN_SHARE = 0.3
# With so few inputs, an audience that wants detail hears of all of them, as in the paper.
FEW_INPUTS = 4


def top_concepts(audience: Audience) -> list[str]:
    """The audience's concepts that are not part of another."""
    concepts = audience.vocabulary.concepts
    parts = {part for name in concepts for part in audience.vocabulary.space.concepts[name]}
    return [name for name in concepts if name not in parts]


def level_of_detail(audience: Audience) -> list[str]:
    """What the audience hears of first. A person who is decided about needs specific reasons, not concepts."""
    space = audience.vocabulary.space
    concepts = top_concepts(audience) if audience.manner.starts_with_concepts and not audience.is_addressed else []
    covered = {index for name in concepts for index in space.members(name)}
    return concepts + [name for index, name in enumerate(space.names) if index not in covered]


def main_reasons(view: Viewpoint, effects: Effects, names: Sequence[str] | None = None) -> list[Reason]:
    """Every reason on the side of the result, strongest first. Chat answers and letters both start here."""
    return pulling(reasons_for(view, effects, names), "for" if view.is_high else "against")


def plan_why(
    view: Viewpoint, effects: Effects, names: Sequence[str], *, states_result: bool = False, is_fallback: bool = False
) -> Message:
    """`is_fallback` says that `names` are concepts, because no single input moves anything."""
    reasons, main = reasons_for(view, effects, names), main_reasons(view, effects, names)
    return _plan("why", view, reasons, main, states_result=states_result, is_fallback=is_fallback)


def plan_jointly(view: Viewpoint, effects: Effects, members: Sequence[int], joint: Effect) -> Message:
    """A set of inputs that together move a model which none of them moves alone."""
    reasons = by_influence(reasons_for(view, effects, [view.audience.vocabulary.space.names[i] for i in members]))
    furthest = joint.cmin if joint.out - joint.cmin > joint.cmax - joint.out else joint.cmax
    facts = {"inputs": reasons, "joint": joint, "falls": furthest < joint.out, "furthest": view.show(furthest)}
    return Message("jointly", view, facts, tuple(reasons))


def plan_why_not(
    view: Viewpoint, effects: Effects, names: Sequence[str] | None = None, *, wants_higher: bool = True
) -> Message:
    """`view` is about the outcome that wasn't chosen. Among many, its margin to the chosen one ranks the reasons."""
    reasons = reasons_for(view, effects, names)
    main = pulling(reasons, "against" if wants_higher else "for")
    rivals: list[str] = []
    if len(view.outcomes) > 2 and view.prediction.chosen is not None:
        chosen = Viewpoint(view.audience, view.background, view.prediction, view.prediction.chosen)
        lift = {each.input: each.effect.influence for each in reasons_for(chosen, effects, names) if each.lean}
        margin = {each.input: each.effect.influence - lift.get(each.input, 0) for each in reasons}
        main = [r for r in reasons if r.side == "against" and (r.lean or r.input in lift) and margin[r.input] < 0]
        main.sort(key=lambda each: margin[each.input])
        main = [each for each in main if margin[each.input] <= MAIN_SHARE * margin[main[0].input]]
        rivals = [name for name, influence in lift.items() if influence > 0]
    return _plan("why_not", view, reasons, main, wants_higher=wants_higher, rivals=rivals)


def plan_in_short(plan: Message, *, states_result: bool) -> Message:
    """Only the first reason of a longer message."""
    return Message("in_short", plan.view, {"reason": plan.reasons[0], "states_result": states_result}, plan.reasons[:1])


def plan_as_before(plan: Message, template: str, **facts: Any) -> Message:
    """The same reasons as the last answer gave, which are only named this time."""
    return Message(template, plan.view, {"main": plan.facts["main"], **facts}, plan.reasons)


def _plan(template: str, view: Viewpoint, reasons: list[Reason], main: list[Reason], **facts: Any) -> Message:
    manner = view.audience.manner
    is_brief, most_main, most_other = manner.is_brief, manner.most_reasons, manner.most_opposed
    others = [
        reason for reason in pulling(reasons) if reason not in main and not (main and reason.side == main[0].side)
    ]
    main = main[:most_main] if facts.get("rivals") else leading(main, most_main, manner.least_share)
    least = 0.15 * abs(main[0].effect.influence) if main and is_brief else 0
    others = [each for each in leading(others, most_other) if abs(each.effect.influence) >= least]
    if is_brief and template == "why_not":
        others = []
    rest = [reason for reason in by_influence(reasons) if reason not in main and reason not in others]
    minor = rest if len(reasons) <= FEW_INPUTS and not is_brief else []
    if is_brief and len(rest) == 1 and template == "why" and main and rest[0].effect.ci < 0.25 * main[0].effect.ci:
        minor = rest
    told = (*main, *others, *(reason for reason in minor if reason.effect.ci))
    facts |= {
        "main": main,
        "others": others,
        "minor": minor,
        "untold": sum(bool(reason.lean) for reason in rest if reason not in minor),
        "anything_matters": any(reason.matters for reason in reasons),
        "is_exact": all(reason.effect.exact for reason in told),
        "usual": usual_by_input(view, told),
        "only_rivals": all(reason.input in facts.get("rivals", ()) for reason in main),
    }
    return Message(template, view, facts, told)
