"""CIU over a group: which inputs matter, what lies behind the decisions, which inputs act together, what would help."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ciu.facts.groups.records import Pair, SingleChange, Trend
from ciu.measuring.spans import Spans
from nlg.lexicon.levels import CI_FLOOR, INFLUENCE_FLOOR
from nlg.message import Message
from nlg.plans.groups.data import average_text, category_text, tally_categories
from nlg.plans.groups.naming import GroupWords, Table, classed
from nlg.realisers.names import Mention
from nlg.viewpoint import Viewpoint

MOST_PAIRS = 3
MOST_LEVERS = 3
# A reason with less than this share of the strongest one's mean influence is left out.
MINOR_SHARE = 0.2
# A curve runs one way when its net change is this share of all its ups and downs.
STEADY = 0.6


def ranked(spans: Spans, about: int) -> list[str]:
    """Inputs by the mean size of their influence, largest first."""
    return [spans.names[index] for index in np.argsort(-mean_sizes(spans, about).round(9), kind="stable")]


def mean_sizes(spans: Spans, about: int) -> np.ndarray:
    return np.abs(spans.influence[:, :, about]).mean(axis=0)


def plan_important(
    view: Viewpoint,
    group: GroupWords,
    spans: Spans,
    trends: Mapping[str, Trend],
    concepts: Mapping[str, float],
    focus: str,
) -> Message:
    """`trends` has the inputs to tell of, in order. `focus` says which they are: "top", "least" or "named"."""
    order, sizes = ranked(spans, view.about), mean_sizes(spans, view.about)
    inputs = []
    for name, trend in trends.items():
        index = spans.names.index(name)
        inputs.append(
            {
                "input": view.realiser.mention(name, None),
                "rank": order.index(name) + 1,
                "matters": sizes[index] >= INFLUENCE_FLOOR * view.background.yardstick(),
                "effect": view.show_gap(sizes[index] * spans.output_span),
                "size": sizes[index],
                "ci": spans.ci[:, index, view.about].mean(),
                "way": _way(view, name, trend),
            }
        )
    labels = view.audience.vocabulary.label
    tells_ciu = view.audience.manner.tells_ciu
    head = ["input", *(["mean |influence|", "mean CI"] if tells_ciu else ["average effect"]), "highest with"]
    rows = [
        [
            each["input"].label,
            *(
                [view.language.fixed(each["size"], 3), view.language.fixed(each["ci"])]
                if tells_ciu
                else [each["effect"]]
            ),
            each["way"],
        ]
        for each in inputs
    ]
    facts = {
        "group": group,
        "inputs": inputs,
        "focus": focus,
        "sizes": dict(zip(spans.names, sizes.tolist(), strict=True)),
        "among": len(order),
        "table": Table(head, rows),
        "concepts": [labels(name) for name in sorted(concepts, key=lambda name: -concepts[name])],
    }
    return Message("group_important", view, facts)


def _way(view: Viewpoint, name: str, trend: Trend) -> str:
    """The values with which the measure is highest."""
    steps = np.diff(trend.outputs)
    if not len(steps) or not np.any(steps):
        return "any value"
    described, best = view.audience.vocabulary.space[name], trend.codes[trend.outputs.argmax()]
    if described.is_category:
        return category_text(view, name, best)
    if abs(steps.sum()) < STEADY * np.abs(steps).sum():
        return f"values near {view.audience.vocabulary.code_text(_index(view, name), best, rounded=True)}"
    ways = ("later dates", "earlier dates") if described.kind == "date" else ("higher values", "lower values")
    return ways[int(steps.sum() < 0)]


def plan_explain(view: Viewpoint, rows: np.ndarray, spans: Spans, defining: Sequence[str]) -> Message:
    """Why these rows got the outcome `view.about`, or their predicted values. `spans` may be of a sample."""
    influence = spans.influence[:, :, view.about]
    is_high = not view.is_value or spans.out.mean() >= (view.background.average_output or 0)
    if view.is_banded:
        is_high = view.aim == view.about or (view.liking < 0 < view.aim)
    shown = np.isin(spans.names, view.audience.vocabulary.space.shown)
    means = influence.mean(axis=0) * (1 if is_high else -1) * shown
    least = max(INFLUENCE_FLOOR * view.background.yardstick(), MINOR_SHARE * means.max())

    def reason(index: int) -> dict[str, Any]:
        name = spans.names[index]
        return {
            "input": view.realiser.mention(name, None),
            "typical": _typical(view, name, rows[:, index]),
            "effect": view.show_gap(means[index] * spans.output_span),
            "influence": influence[:, index].mean(),
            "ci": spans.ci[:, index, view.about].mean(),
        }

    order = np.argsort(-means.round(9), kind="stable")
    facts = {
        "size": len(rows),
        "classed": None if view.is_value else classed(view, view.aim),
        "is_high": is_high,
        "main": [reason(i) for i in order[: view.audience.manner.most_reasons] if means[i] >= least],
        "others": [reason(i) for i in order[:-2:-1] if means[i] <= -least],
        "idle": [
            view.realiser.mention(name, None)
            for name in defining
            if np.abs(influence[:, spans.names.index(name)]).mean() < least / 2
        ],
    }
    return Message("group_explain", view, facts)


def _typical(view: Viewpoint, name: str, codes: np.ndarray) -> str:
    present, usual = codes[view.audience.vocabulary.space[name].is_amount(codes)], view.background.usual[name].present
    if 2 * len(present) < len(codes):
        return "mostly missing"
    if not view.audience.vocabulary.space[name].is_category:
        own, overall = average_text(view, name, present.mean()), average_text(view, name, usual.mean())
        return f"{own} on average, against {overall} overall"
    commonest = tally_categories(view, name, present)[0]
    share = commonest.count / len(codes)
    return f"{commonest.name} for {'all' if share == 1 else view.language.percent(share)} of them"


def plan_interact(view: Viewpoint, group: GroupWords, pairs: Sequence[Pair], span: float, *, is_named: bool) -> Message:
    strongest = sorted(pairs, key=lambda pair: -abs(pair.excess))
    told = [
        {
            "inputs": [view.realiser.mention(name, None) for name in pair.names],
            "alone": [view.show_gap(ci * span) for ci in pair.alone],
            "together": view.show_gap(pair.together * span),
            "pair": pair,
            "interacts": abs(pair.excess) >= CI_FLOOR / 2,
        }
        for pair in strongest[:MOST_PAIRS]
    ]
    facts = {"group": group, "pairs": told, "is_named": is_named, "among": len({n for p in pairs for n in p.names})}
    return Message("group_interact", view, facts)


def plan_single_changes(
    view: Viewpoint,
    group: GroupWords,
    changes: Sequence[SingleChange],
    *,
    short: int,
    tried: int,
    helped: int,
    raises: bool,
) -> Message:
    """Of the `short` members that lack the wanted outcome, `tried` were tried and `helped` can get it by one change."""
    useful = [each for each in changes if (each.gain > 0 if view.is_value else each.reached)]
    told = [
        {
            "input": _changed_input(view, each),
            "way": each.way,
            "reached": each.reached,
            "gain": view.show_gap(each.gain),
        }
        for each in sorted(useful, key=lambda each: (-each.reached, -each.gain))[:MOST_LEVERS]
    ]
    facts = {"group": group, "levers": told, "short": short, "tried": tried, "helped": helped, "raises": raises}
    return Message("group_levers", view, facts | {"classed": None if view.is_value else classed(view, view.aim)})


def _changed_input(view: Viewpoint, change: SingleChange) -> Mention:
    space = view.audience.vocabulary.space
    return view.realiser.mention(
        change.input, None if change.way else space.value(_index(view, change.input), change.code)
    )


def _index(view: Viewpoint, name: str) -> int:
    return view.audience.vocabulary.space.position[name]
