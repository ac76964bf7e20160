"""Why the model decided as it did, and why not otherwise."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ciu.facts.records import Effects, Enough, Standing, Together
from ciu.measuring.spans import Effect
from nlg.audiences.audience import Audience
from nlg.findings import remedy_of
from nlg.message import Message
from nlg.plans.changes import edits_of
from nlg.plans.values import usual_by_input
from nlg.reasons import MINOR_SHARE, Reason, in_order, leading, one_for_each_code, pulling, reasons_for, with_findings
from nlg.viewpoint import Viewpoint

# A reason with less than this share of the strongest one's pull is no main reason.
MAIN_SHARE = 0.3
# With so few inputs, an audience that wants detail hears of all of them, as in the paper.
FEW_INPUTS = 4
MOST_IN_A_SET = 4
MOST_SENTENCES = 4


def top_concepts(audience: Audience) -> list[str]:
    """The audience's concepts that are not part of another."""
    concepts = audience.vocabulary.concepts
    parts = {part for name in concepts for part in audience.vocabulary.space.concepts[name]}
    return [name for name in concepts if name not in parts]


def level_of_detail(audience: Audience) -> list[str]:
    """What the audience hears of first. A person who is decided about needs specific reasons, not concepts."""
    space = audience.vocabulary.space
    concepts = (
        top_concepts(audience) if audience.manner.starts_with_concepts and not audience.vocabulary.personal else []
    )
    covered = {index for name in concepts for index in space.members(name)}
    return concepts + [name for name in space.shown if space.position[name] not in covered]


def main_reasons(view: Viewpoint, effects: Effects, names: Sequence[str] | None = None) -> list[Reason]:
    """Every reason on the side of the result, strongest first. Chat answers and letters both start here."""
    return _for_the_result(view, _candidates(view, effects, names))


def _for_the_result(view: Viewpoint, reasons: Sequence[Reason]) -> list[Reason]:
    return pulling(reasons, "for" if view.is_high else "against")


def _candidates(view: Viewpoint, effects: Effects, names: Sequence[str] | None) -> list[Reason]:
    return one_for_each_code(view, effects, reasons_for(view, effects, names))


def plan_why(
    view: Viewpoint, effects: Effects, names: Sequence[str], *, states_result: bool = False, is_fallback: bool = False
) -> Message:
    """`is_fallback` says that `names` are concepts, because no single input moves anything."""
    reasons = _candidates(view, effects, names)
    main = _for_the_result(view, reasons)
    facts = {"states_result": states_result, "is_fallback": is_fallback, "remedy": None, "lever_remedy": None}
    return _plan("why", view, reasons, main, None, has_room=False, **facts)


def with_standings(plan: Message, standings: Mapping[str, Standing]) -> Message:
    """The same message, with a finding on each reason that has one."""
    found = {each.input: each for each in with_findings(plan.view, plan.reasons, standings)}

    def anew(fact: Any) -> Any:
        if isinstance(fact, list):
            return list(map(anew, fact))
        return found.get(fact.input, fact) if isinstance(fact, Reason) else fact

    return replace(plan, facts={key: anew(fact) for key, fact in plan.facts.items()}, reasons=tuple(found.values()))


def with_remedies(plan: Message, enough: Enough | None, lever: Enough | None, *, is_crowded: bool) -> Message:
    """A brief answer has room for one more sentence: a warning, else a remedy, else what matters little."""
    view, facts = plan.view, dict(plan.facts)
    facts["remedy"], facts["lever_remedy"] = (each and remedy_of(view, each) for each in (enough, lever))
    if view.audience.manner.is_brief and (is_crowded or enough):
        plan = replace(plan, reasons=tuple(each for each in plan.reasons if each not in facts["minor"]))
        facts |= {"minor": [], "remedy": None if is_crowded else facts["remedy"]}
    others = (
        not facts["states_result"],
        facts["main"][1:] or facts["others"],
        facts["remedy"] or facts["minor"],
        is_crowded,
    )
    return replace(plan, facts=facts | {"has_room": sum(map(bool, others)) + 1 < MOST_SENTENCES})


def may_decide_together(view: Viewpoint, effects: Effects) -> list[str]:
    """An input that pulls against the result on its own is never named as a reason for it."""
    sign = 1 if view.is_high else -1
    space = view.audience.vocabulary.space
    names = (name for name in space.shown if not space[name].formula)
    return [name for name in names if sign * effects[name][view.about].influence > -1e-9]


def members_of(view: Viewpoint, every: Sequence[Reason], together: Together) -> list[Reason]:
    by_name, side = {each.input: each for each in every}, "for" if view.is_high else "against"
    members = [replace(by_name[name], side=side) for name in together.standings]  # type: ignore[arg-type]
    return with_findings(view, sorted(members, key=lambda each: -each.weight), together.standings)


def plan_together(view: Viewpoint, effects: Effects, together: Together, *, states_result: bool) -> Message:
    members = members_of(view, reasons_for(view, effects), together)
    main = members[: MOST_IN_A_SET - (len(members) > MOST_IN_A_SET) if view.audience.manner.is_brief else None]
    facts = {
        "main": main,
        "untold": len(members) - len(main),
        "peers": view.realiser.cases(view.outcomes[together.peers]),
        "after": view.after(together.variant.prediction),
        "edits": edits_of(view, {each.input: together.variant.changes[each.input] for each in members}),
        "states_result": states_result,
    }
    return Message("together", view, facts, tuple(main))


def plan_by_default(view: Viewpoint, effects: Effects, share: float, *, states_result: bool) -> Message:
    """Nothing pulls toward the result, which `share` of the reference rows get."""
    others = leading(pulling(reasons_for(view, effects)), view.audience.manner.most_opposed)
    facts = {"main": [], "others": others, "share": share, "states_result": states_result}
    return Message("by_default", view, facts, tuple(others))


def plan_jointly(
    view: Viewpoint, effects: Effects, members: Sequence[int], joint: Effect, *, states_result: bool
) -> Message:
    """A set of inputs that together move a model which none of them moves alone."""
    reasons = in_order(reasons_for(view, effects, [view.audience.vocabulary.space.names[i] for i in members]))
    furthest = joint.cmin if joint.out - joint.cmin > joint.cmax - joint.out else joint.cmax
    facts = {"inputs": reasons, "joint": joint, "falls": furthest < joint.out, "furthest": view.show(furthest)}
    return Message("jointly", view, facts | {"main": reasons, "states_result": states_result}, tuple(reasons))


def plan_why_not(
    view: Viewpoint, effects: Effects, names: Sequence[str] | None = None, *, wants_higher: bool = True
) -> Message:
    """`view` is about the outcome that wasn't chosen. Among many, its margin to the chosen one ranks the reasons."""
    is_among_many = len(view.outcomes) > 2 and not view.is_banded
    reasons = (reasons_for if is_among_many else _candidates)(view, effects, names)
    main = pulling(reasons, "against" if wants_higher else "for")
    others, rivals = None, []
    if is_among_many and view.prediction.chosen is not None:
        chosen = reasons_for(view.toward(view.prediction.chosen), effects, names)
        margin = {reason.input: size for reason, size in margins(reasons, chosen)}
        main = [each for each in reasons if each.side == "against" and margin.get(each.input, 0) < 0]
        main.sort(key=lambda each: margin[each.input])
        main = [each for each in main if margin[each.input] <= MAIN_SHARE * margin[main[0].input]]
        main = main[:1] + [each for each in main[1:] if each.pull >= MINOR_SHARE * main[0].pull]
        others = [each for each in pulling(reasons, "for") if margin.get(each.input, 0) > 0]
        rivals = [each.input for each in pulling(chosen, "for")]
    return _plan("why_not", view, reasons, main, others, wants_higher=wants_higher, rivals=rivals)


def margins(foil: Sequence[Reason], chosen: Sequence[Reason]) -> list[tuple[Reason, float]]:
    """Each input's influence on the gap between two classes, strongest first. Above 0, it favours the foil."""
    pairs = [(one, other) for one, other in zip(foil, chosen, strict=True) if one.lean or other.lean]
    sizes = [(one, one.effect.influence - other.effect.influence) for one, other in pairs]
    return sorted((each for each in sizes if each[1]), key=lambda each: -round(abs(each[1]), 9))


def plan_in_short(plan: Message, *, states_result: bool) -> Message:
    """Only the first reason of a longer message."""
    return Message("in_short", plan.view, {"reason": plan.reasons[0], "states_result": states_result}, plan.reasons[:1])


def plan_as_before(plan: Message, template: str, **facts: Any) -> Message:
    """The same reasons as the last answer gave, which are only named this time."""
    return Message(template, plan.view, {"main": plan.facts["main"], **facts}, plan.reasons)


def _plan(
    template: str,
    view: Viewpoint,
    reasons: list[Reason],
    main: list[Reason],
    others: list[Reason] | None = None,
    **facts: Any,
) -> Message:
    manner = view.audience.manner
    is_brief, most_main, most_other = manner.is_brief, manner.most_reasons, manner.most_opposed
    if others is None:
        others = [each for each in pulling(reasons) if not main or each.side != main[0].side]
    main = main[:most_main] if facts.get("rivals") else leading(main, most_main, manner.least_share)
    least = 0.15 * main[0].pull if main and is_brief else 0
    others = [each for each in leading(others, most_other) if each.pull >= least]
    if is_brief and template == "why_not":
        others = []
    rest = [reason for reason in in_order(reasons) if reason not in main and reason not in others]
    minor = rest if len(reasons) <= FEW_INPUTS and not is_brief else []
    if is_brief and len(rest) == 1 and template == "why" and main and rest[0].effect.ci < 0.25 * main[0].effect.ci:
        minor = rest
    told = (*main, *others, *(reason for reason in minor if reason.effect.ci))
    widest = max(reasons, key=lambda each: each.effect.ci)
    lever = widest if widest.matters and widest not in (*main, *others) and not is_brief else None
    facts |= {
        "lever": lever,
        "rows": in_order(told if lever in (None, *told) else (*told, widest)),
        "main": main,
        "others": others,
        "minor": minor,
        "untold": sum(bool(reason.lean) for reason in rest if reason not in (*minor, lever)),
        "anything_matters": any(reason.matters for reason in reasons),
        "is_exact": all(reason.effect.exact for reason in told),
        "usual": usual_by_input(view, (*told, widest)),
        "only_rivals": all(reason.input in facts.get("rivals", ()) for reason in main),
    }
    return Message(template, view, facts, told)
