"""What the reference data holds about a group: its size, its rows, an input's statistics, its true outcomes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nlg.lexicon.rounding import decimals_for
from nlg.message import Message
from nlg.plans.groups.naming import GroupWords, Table, Tally, true_name
from nlg.viewpoint import Viewpoint

MOST_CATEGORIES = 8
MOST_COLUMNS = 5
MOST_NAMED_INPUTS = 12
MOST_TRAITS = 3
# A group stands out on an input when its mean is this many standard deviations from everyone's.
STANDS_OUT = 0.25


def plan_count(view: Viewpoint, group: GroupWords, within: GroupWords | None = None) -> Message:
    """`within` is the group that this one was narrowed from; `group.where` then has only what was added."""
    return Message(
        "group_count",
        view,
        {"group": group, "within": within, "share_within": within and group.size / (within.size or 1)},
    )


def rows_table(
    view: Viewpoint,
    ids: Sequence[Any],
    rows: np.ndarray,
    first_inputs: Sequence[str],
    predicted: np.ndarray,
    truth: np.ndarray | None = None,
) -> Table:
    vocabulary = view.audience.vocabulary
    names = list(dict.fromkeys((*first_inputs, *vocabulary.space.shown)))[: MOST_COLUMNS - (truth is not None)]
    columns: dict[str, Sequence[Any]] = {"row": ids}
    for name in names:
        index = vocabulary.space.position[name]
        columns[f"{vocabulary.label(name)} "] = [vocabulary.code_text(index, code) for code in rows[:, index]]
    if view.is_value:
        columns["prediction"] = [view.show(each) for each in predicted]
    else:
        columns["decision"] = [view.outcomes[each].label for each in predicted]
    if truth is not None:
        columns["true value" if view.is_value else "true outcome"] = [true_text(view, v).strip("“”") for v in truth]
    return Table([each.strip() for each in columns], list(zip(*columns.values(), strict=True)))


def true_text(view: Viewpoint, truth: float) -> str:
    return view.show(truth) if view.is_value else true_name(view, int(truth))


def plan_show(view: Viewpoint, group: GroupWords, table: Table) -> Message:
    hidden = max(0, len(view.audience.vocabulary.space.shown) - MOST_COLUMNS)
    return Message("group_show", view, {"group": group, "table": table, "hidden": hidden})


def plan_statistic(view: Viewpoint, group: GroupWords, name: str, codes: np.ndarray, asked: str | None) -> Message:
    vocabulary, usual = view.audience.vocabulary, view.background.usual[name]
    described, present = vocabulary.space[name], codes[vocabulary.space[name].is_amount(codes)]
    facts = {"group": group, "input": view.realiser.mention(name, None), "missing": len(codes) - len(present)}
    if described.is_category or not len(present):
        tallies = tally_categories(view, name, present)
        shown = tallies[:MOST_CATEGORIES]
        return Message("group_categories", view, facts | {"tallies": shown, "untold": len(tallies) - len(shown)})
    is_date = described.kind == "date"
    if is_date and asked in ("spread", "total"):
        asked = None
    figures = _figures(view, present, usual.present, lambda code: average_text(view, name, code), is_date=is_date)
    return Message("group_statistic", view, facts | figures | {"asked": asked, "is_date": is_date})


def _figures(
    view: Viewpoint, values: np.ndarray, everyone: np.ndarray, show: Callable[[float], str], *, is_date: bool = False
) -> dict[str, Any]:
    low, lower, median, upper, high = map(show, np.quantile(values, [0, 0.25, 0.5, 0.75, 1]))
    return {
        "mean": show(values.mean()),
        "overall": show(everyone.mean()),
        "median": median,
        "lowest": low,
        "highest": high,
        "extent": view.language.share_unit(low, high),
        "quartiles": view.language.share_unit(lower, upper),
        "is_one_value": lower == upper,
        "spread": show(values.std(ddof=1) if len(values) > 1 else 0),
        "total": "" if is_date else show(values.sum()),
    }


def average_text(view: Viewpoint, name: str, code: float) -> str:
    """A mean or quantile, with one more decimal than the data where its range is narrow."""
    vocabulary = view.audience.vocabulary
    described = vocabulary.space[name]
    finer = described.kind != "date" and decimals_for(described.high - described.low) > described.decimals
    return vocabulary.code_text(vocabulary.space.position[name], round(float(code), described.decimals + finer))


def category_text(view: Viewpoint, name: str, code: float) -> str:
    vocabulary = view.audience.vocabulary
    return view.realiser.quoted(vocabulary.code_text(vocabulary.space.position[name], code))


def tally_categories(view: Viewpoint, name: str, present: np.ndarray) -> list[Tally]:
    codes, counts = np.unique(present, return_counts=True)
    return [
        Tally(category_text(view, name, codes[place]), int(counts[place]), counts[place] / len(present))
        for place in np.argsort(-counts, kind="stable")
    ]


def plan_label(
    view: Viewpoint, group: GroupWords, truth: np.ndarray, everyone: np.ndarray, first: int | None
) -> Message:
    """`truth` and `everyone` hold only the true outcomes that are known."""
    facts: dict[str, Any] = {"group": group, "missing": group.size - len(truth)}
    if view.is_value:
        return Message("group_label", view, facts | _figures(view, truth, everyone, view.show))
    counts = np.bincount(truth.astype(int))
    order = [place for place in np.argsort(-counts, kind="stable") if counts[place]]
    order.sort(key=lambda place: place != first)
    tallies = [Tally(true_name(view, place), int(counts[place]), counts[place] / len(truth)) for place in order]
    return Message("group_label", view, facts | {"tallies": tallies})


def plan_describe(view: Viewpoint, group: GroupWords, rows: np.ndarray, defining: Sequence[str]) -> Message:
    """All the data is described by its inputs, and a group by how it differs, apart from what defines it."""
    vocabulary = view.audience.vocabulary
    names = vocabulary.space.shown
    traits = [] if group.is_all else [trait(view, name, rows) for name in names if name not in defining]
    facts = {
        "group": group,
        "labels": [vocabulary.label(name) for name in names[:MOST_NAMED_INPUTS]],
        "inputs": len(names),
        "traits": sorted((t for t in traits if t["gap"] >= STANDS_OUT), key=lambda t: -t["gap"])[:MOST_TRAITS],
    }
    return Message("group_describe", view, facts)


def trait(view: Viewpoint, name: str, rows: np.ndarray) -> dict[str, Any]:
    """How the rows differ from all the reference data on one input. `gap` is in standard deviations."""
    space, usual = view.audience.vocabulary.space, view.background.usual[name]
    everyone = usual.present
    codes = rows[:, space.position[name]]
    codes = codes[space[name].is_amount(codes)]
    if 2 * len(codes) < len(rows) or not len(codes) or not np.ptp(everyone):
        return {"gap": 0.0}
    if not space[name].is_category:
        return {
            "gap": abs(codes.mean() - everyone.mean()) / everyone.std(),
            "input": view.realiser.mention(name, None),
            "is_category": False,
            "own": average_text(view, name, codes.mean()),
            "overall": average_text(view, name, everyone.mean()),
        }
    shares = {code: (np.sum(codes == code) / len(rows), usual.share_equal(code)) for code in np.unique(codes)}
    code, (own, overall) = max(shares.items(), key=lambda item: item[1][0] - item[1][1])
    return {
        "gap": (own - overall) / np.sqrt(own * (1 - own) / 2 + overall * (1 - overall) / 2 or 1),
        "input": view.realiser.mention(name, space.value(space.position[name], code)),
        "is_category": True,
        "own": view.language.percent(own),
        "overall": view.language.percent(overall),
    }
