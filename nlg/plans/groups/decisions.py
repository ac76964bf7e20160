"""What the model decides for a group, as it is and with changed values."""

from collections.abc import Sequence

import numpy as np

from ciu.facts.groups.records import GroupChange
from nlg.message import Message
from nlg.plans.groups.naming import GroupWords, classed, tally_outcomes
from nlg.viewpoint import Viewpoint


def plan_predict(view: Viewpoint, group: GroupWords, outputs: np.ndarray, asked: int | None) -> Message:
    if view.is_value:
        return plan_likelihood(view, group, outputs, view.background.average_output or 0)
    tallies = tally_outcomes(view, view.background.rule.choose(outputs), first=asked)
    return Message("group_predict", view, {"group": group, "tallies": tallies})


def plan_likelihood(view: Viewpoint, group: GroupWords, outputs: np.ndarray, overall: float) -> Message:
    values = outputs[:, view.about]
    facts = {
        "group": group,
        "mean": view.show(values.mean()),
        "overall": view.show(overall),
        "extent": view.language.share_unit(view.show(values.min()), view.show(values.max())),
        "tally": None
        if view.is_value
        else tally_outcomes(view, view.background.rule.choose(outputs), first=view.aim)[0],
    }
    return Message("group_likelihood", view, facts)


def plan_group_what_if(
    view: Viewpoint, group: GroupWords, shifts: Sequence[GroupChange], before: np.ndarray, after: np.ndarray
) -> Message:
    old, new = before[:, view.about].mean(), after[:, view.about].mean()
    is_same = abs(new - old) < 5e-4 * np.ptp(view.background.output_range)
    facts = {
        "group": group,
        "changes": [supposed(view, shift) for shift in shifts],
        "old": view.show(old) if is_same else view.show(old, new),
        "new": view.show(new, old),
        "way": 0 if is_same else np.sign(new - old),
    }
    if not view.is_value:
        was, now = (view.background.rule.choose(outputs) for outputs in (before, after))
        facts |= {
            "classed": classed(view, view.aim),
            "had": int(np.sum(was == view.aim)),
            "have": int(np.sum(now == view.aim)),
            "gap": abs(int(np.sum(now == view.aim) - np.sum(was == view.aim))),
            "moved": tally_outcomes(view, now[now != was]) if np.any(now != was) else [],
        }
    return Message("group_what_if", view, facts)


def supposed(view: Viewpoint, shift: GroupChange) -> str:
    """Such as "the loan amount were $500 lower"."""
    vocabulary = view.audience.vocabulary
    if shift.how == "to":
        return view.realiser.mention(shift.input, shift.value).supposed
    name, is_date = view.realiser.mention(shift.input, None).name, vocabulary.space[shift.input].kind == "date"
    if shift.how == "cap":
        return f"{name} were capped at {vocabulary.value_text(shift.input, shift.value)}"
    if shift.how == "times":
        words = {2: "doubled", 0.5: "halved"}.get(shift.value)
        amount = view.language.quantity(round(100 * abs(shift.value - 1), 6), "%")
        return f"{name} were {words or f'{amount} {_way(shift.value - 1)}'}"
    if is_date:
        days = view.language.quantity(abs(shift.value), "days")
        return f"{name} were {days} {'later' if shift.value > 0 else 'earlier'}"
    term = vocabulary.terms[shift.input]
    unit = "points" if term.unit == "%" else term.unit
    return f"{name} were {view.language.quantity(abs(shift.value) * term.scale, unit)} {_way(shift.value)}"


def _way(sign: float) -> str:
    return "higher" if sign > 0 else "lower"
