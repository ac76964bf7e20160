"""Answers about many cases that come as a table: a ranking, a breakdown, and the model against what really happened."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from ciu.facts.groups.records import TARGET, Condition, End
from nlg.lexicon.language import capitalised
from nlg.message import Message
from nlg.plans.groups.data import average_text
from nlg.plans.groups.naming import TINY, GroupWords, Table, classed, true_name, value_words, where_clause
from nlg.plans.groups.scores import SCORE_NAMES, score_text
from nlg.viewpoint import Viewpoint

MOST_CLASSES = 6
NO_FIGURE = "n/a"


@dataclass(frozen=True)
class Column:
    """One figure, for each part of a group and then for the whole."""

    head: str
    name: str
    """Such as "the average risk of churn"."""
    values: Sequence[float]
    show: Callable[[float], str]

    def text(self, at: int) -> str:
        return NO_FIGURE if np.isnan(self.values[at]) else self.show(self.values[at])


def estimate_column(view: Viewpoint, values: Sequence[float]) -> Column:
    measure = view.realiser.bare(view.estimate)
    return Column(f"average {measure}", f"the average {measure}", values, view.show)


def decided_column(view: Viewpoint, outcome: int, shares: Sequence[float], suffix: str = "") -> Column:
    words = classed(view, outcome) + suffix
    return Column(words, f"the share {words}", shares, view.language.percent)


def truth_column(view: Viewpoint, outcome: int, values: Sequence[float]) -> Column:
    if view.is_value:
        label = view.audience.vocabulary.output.label
        return Column(f"average actual {label}", f"the average actual {label}", values, view.show)
    name = true_name(view, outcome)
    return Column(f"actually {name}", f"the share whose actual outcome is {name}", values, view.language.percent)


def score_column(view: Viewpoint, metric: str, values: Sequence[float]) -> Column:
    name = SCORE_NAMES[metric]
    return Column(name, f"the model's {name}", values, lambda value: score_text(view, metric, value))


def input_column(view: Viewpoint, name: str, statistic: str, values: Sequence[float]) -> Column:
    named = view.realiser.mention(name, None)
    words = f"{statistic} {'of ' * (named.is_label_plural or ' ' in statistic)}{named.label}"
    return Column(words, f"the {words}", values, lambda code: average_text(view, name, code))


def category_column(view: Viewpoint, name: str, value: Any, shares: Sequence[float]) -> Column:
    where = where_clause(view, (((name, "=", value),),))
    head = f"{view.audience.vocabulary.label(name)}: {view.audience.vocabulary.value_text(name, value)}"
    return Column(head, f"the share {where}", shares, view.language.percent)


def column_label(view: Viewpoint, name: str) -> str:
    vocabulary = view.audience.vocabulary
    return vocabulary.label(name) if name in vocabulary.terms else "actual outcome" if name == TARGET else "decision"


def part_name(view: Viewpoint, conditions: Sequence[Condition]) -> str:
    """Such as "renting", "under 15 months" and "North, 15 to 29 months"."""
    return ", ".join(_one_inputs_part(view, list(own)) for _, own in groupby(conditions, key=lambda each: each[0]))


def _one_inputs_part(view: Viewpoint, conditions: Sequence[Condition]) -> str:
    space, (name, sign, value) = view.audience.vocabulary.space, conditions[0]
    first = value_words(view, name, value).strip("“”")
    if sign == "=":
        return first
    is_date = space[name].kind == "date"
    if len(conditions) == 1:
        return (
            f"{'before' if is_date else 'under'} {first}"
            if sign == "<"
            else f"{first} or {'later' if is_date else 'more'}"
        )
    if space[name].kind != "integer" or view.audience.vocabulary.terms[name].scale != 1 or conditions[1][2] > 200:
        low, high = view.language.share_unit(first, value_words(view, name, conditions[1][2]))
        return f"{low} to {'before' if is_date else 'under'} {high}"
    last = value_words(view, name, conditions[1][2] - 1)
    return first if first == last else " to ".join(view.language.share_unit(first, last))


def plan_breakdown(
    view: Viewpoint,
    group: GroupWords,
    inputs: Sequence[str],
    parts: Sequence[tuple[Sequence[Condition], int]],
    columns: Sequence[Column],
    end: End | None,
) -> Message:
    """`parts` has each one's conditions and size. The words are about the first column, or else the sizes."""
    names, sizes = [part_name(view, conditions) for conditions, _ in parts], [size for _, size in parts]
    shares = [size / group.size for size in (*sizes, group.size)]
    lead, *_ = columns = columns or [Column("share", f"the share of {group.cases}", shares, view.language.percent)]
    # A handful of cases would be the highest or the lowest by luck.
    known = [at for at in range(len(parts)) if not np.isnan(lead.values[at])]
    solid = [at for at in known if sizes[at] >= TINY]
    order = sorted(solid if len(solid) > 1 else known, key=lambda at: lead.values[at], reverse=end != "lowest")
    ends = [
        {"names": [f"“{names[at]}”" for at in order if lead.text(at) == lead.text(each)], "figure": lead.text(each)}
        for each in (order[:1] + order[-1:])
    ]
    facts = {
        "group": group,
        "label": (label := " and ".join(column_label(view, name) for name in inputs)),
        "figure": lead.name,
        "ends": ends,
        "words": ("lowest", "highest") if end == "lowest" else ("highest", "lowest"),
        "is_only_part": len(parts) == 1,
        "tiny": [f"“{each}”" for each, size in zip(names, sizes, strict=True) if size < TINY],
        "skips_tiny": len(order) < len(known),
        "untold": group.size - sum(sizes),
        "table": _table(view, label, names, sizes, group, columns),
    }
    return Message("group_breakdown", view, facts)


def plan_segments(
    view: Viewpoint,
    group: GroupWords,
    parts: Sequence[tuple[Sequence[Condition], int]],
    columns: Sequence[Column],
    end: End,
    least: int,
) -> Message:
    """The last of the parts may be where two of the others overlap."""
    label, lead = view.audience.vocabulary.label, columns[0]
    inputs = [list(dict.fromkeys(each[0] for each in conditions)) for conditions, _ in parts]
    names = [
        "; ".join(f"{label(name)}: {part_name(view, [c for c in conditions if c[0] == name])}" for name in own)
        for own, (conditions, _) in zip(inputs, parts, strict=True)
    ]
    told = [
        {"size": size, "where": where_clause(view, (tuple(conditions),)), "figure": lead.text(at)}
        for at, (conditions, size) in enumerate(parts)
    ]
    facts = {
        "group": group,
        "figure": lead.name,
        "overall": lead.text(-1),
        "end": end,
        "least": least,
        "first": next(iter(told), None),
        "pair": told[-1] if inputs and len(inputs[-1]) > 1 else None,
        "table": _table(view, "segment", names, [size for _, size in parts], group, columns),
    }
    return Message("group_segments", view, facts)


def _table(
    view: Viewpoint, head: str, names: Sequence[str], sizes: Sequence[int], group: GroupWords, columns: Sequence[Column]
) -> Table:
    rows = [
        [name, view.language.number(size), *(each.text(at) for each in columns)]
        for at, (name, size) in enumerate(zip((*names, "all of them"), (*sizes, group.size), strict=True))
    ]
    return Table([head, group.cases, *(each.head for each in columns)], rows)


def plan_against_truth(
    view: Viewpoint,
    group: GroupWords,
    estimates: np.ndarray,
    predicted: np.ndarray,
    truth: np.ndarray,
    *,
    by_estimate: bool,
    used_data: bool | None,
) -> Message:
    """For the members whose truth is known. The table is of decisions, or `by_estimate`, in fifths."""
    actual = truth if view.is_value else (truth == view.about) * 1.0
    show = view.show if view.is_value else view.language.percent
    facts: dict[str, Any] = {"group": group, "known": len(truth), "used_data": used_data, "by_estimate": by_estimate}
    facts |= {"estimate": view.show(estimates.mean()), "actual": show(actual.mean())}
    if not view.is_value:
        facts |= {
            "outcome": true_name(view, view.about),
            "real": int(actual.sum()),
            "classed": classed(view, view.about),
        }
        facts |= {"said": int(np.sum(predicted == view.about)), "said_share": np.mean(predicted == view.about)}
        both = int(actual[predicted == view.about].sum())
        facts |= {"both": both, "false_positives": facts["said"] - both, "false_negatives": facts["real"] - both}
    if by_estimate:
        fifths = np.searchsorted(np.unique(np.quantile(estimates, [0.2, 0.4, 0.6, 0.8])), estimates, side="right")
        head = [
            view.realiser.bare(view.estimate),
            group.cases,
            "average estimate",
            truth_column(view, view.about, ()).head,
        ]
        rows = [
            [
                " to ".join(dict.fromkeys(view.show_pair(estimates[part].min(), estimates[part].max()))),
                view.language.number(part.sum()),
                view.show(estimates[part].mean()),
                show(actual[part].mean()),
            ]
            for part in (fifths == each for each in np.unique(fifths))
        ]
    else:
        classes = np.sort(np.argsort(-np.bincount(np.r_[truth, predicted].astype(int)))[:MOST_CLASSES]).tolist()
        head = ["actual outcome", *(f"model says {view.outcomes[each].name}" for each in classes)]
        rows = [
            [
                true_name(view, real).strip("“”"),
                *(view.language.number(np.sum((truth == real) & (predicted == said))) for said in classes),
            ]
            for real in classes
        ]
    return Message("group_against_truth", view, facts | {"table": Table(head, rows)})


def plan_ranking(
    view: Viewpoint, group: GroupWords, columns: dict[str, Sequence[Any]], *, tied: int, is_cut: bool
) -> Message:
    """`tied` is how many that didn't make the list equal its last."""
    table = Table(list(columns), list(zip(*columns.values(), strict=True)))
    return Message("group_ranking", view, {"group": group, "table": table, "tied": tied, "is_cut": is_cut})


def reasons_cell(view: Viewpoint, names: Sequence[str]) -> str:
    mentions = map(view.mention, names)
    return capitalised("; ".join(f"{each.label}: {each.value}" for each in mentions)) or "none stands out"
