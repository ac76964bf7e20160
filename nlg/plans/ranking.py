"""The inputs in order: the strongest, those on one side, the weakest."""

from collections.abc import Collection

from ciu.facts.records import Effects
from nlg.message import Message
from nlg.plans.values import usual_by_input
from nlg.reasons import Reason, by_stance, in_order, in_order_told, pulling, reasons_for
from nlg.viewpoint import Viewpoint

MOST_TOLD = 40
BARS = 8
BAR_WIDTH = 12


def plan_ranking(
    view: Viewpoint,
    effects: Effects,
    which: str,
    *,
    count: int | None = None,
    rank: int | None = None,
    outcome_named: bool = False,
    already_told: Collection[str] = (),
    times_continued: int = 0,
    is_aside: bool = False,
) -> Message:
    """`which` is "for", "against", "least" or empty. The least are the end of the same order.

    `is_aside` says that those already told were asked about by name, so the rest need not be weaker.
    """
    reasons = reasons_for(view, effects)
    side = _side(view, which, outcome_named)
    if which == "least":
        ranked = in_order(reasons)[::-1]
    else:
        ranked = pulling(reasons, side)
        if side is None and (count or rank or 0) > len(ranked):
            ranked += [reason for reason in in_order(reasons) if reason not in ranked]
    ranked = [reason for reason in ranked if reason.input not in already_told]
    most = min(count or view.audience.manner.most_reasons, MOST_TOLD)
    if which == "least" and not count:
        idle = sum(not each.lean for each in ranked)
        most = min(most, max(1, min(idle, len(reasons) // 3)))
    told = ranked[rank - 1 : rank] if rank else ranked[:most]
    groups = by_stance(told)
    is_prose = bool(already_told) and which != "least" and view.audience.manner.is_brief
    facts = {
        "reasons": told,
        "groups": groups,
        "is_all": len(told) == len(reasons),
        "is_closer_look": any(name in view.audience.vocabulary.space.concepts for name in already_told)
        and not times_continued,
        "is_aside": is_aside,
        "times_continued": times_continued,
        "side": side,
        "any_matters": any(each.matters for each in told),
        "is_least": which == "least",
        "rank": rank,
        "available": len(ranked),
        "untold": 0 if rank or which == "least" else len(ranked) - len(told),
        "is_further": bool(already_told),
        "usual": usual_by_input(view, told),
    }
    return Message("ranking", view, facts, in_order_told(groups) if is_prose else tuple(told))


def _side(view: Viewpoint, which: str, outcome_named: bool) -> str | None:
    """To be "for" is to favour the named outcome, else the better result, else the chosen one or a higher value."""
    if which not in ("for", "against"):
        return None
    is_reversed = view.liking < 0 and not outcome_named
    return "for" if (which == "for") != is_reversed else "against"


def plan_bars(view: Viewpoint, effects: Effects) -> Message:
    """A picture made of text, for a front end that can't show another."""
    reasons: list[Reason] = pulling(reasons_for(view, effects))[:BARS]
    longest = abs(reasons[0].effect.influence) if reasons else 1
    bars = ["█" * max(1, round(BAR_WIDTH * abs(reason.effect.influence) / longest)) for reason in reasons]
    return Message("bars", view, {"bars": list(zip(reasons, bars, strict=True))}, tuple(reasons))
