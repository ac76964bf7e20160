"""Answers that are tables: a ranking, a figure broken down by an input, and the segments where it is extreme."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ciu.facts.groups.changes import changed
from ciu.facts.groups.parts import Part, parts_by, segments, smallest_segment
from ciu.facts.groups.records import GroupChange, Top
from ciu.facts.groups.scores import scores_of
from ciu.facts.groups.selection import Group
from ciu.facts.records import Prediction
from ciu.measuring.measure import measure
from dialogue.kinds.cohort.query import GroupQuery
from nlg.message import Message
from nlg.plans.groups import tables
from nlg.plans.groups.data import true_text
from nlg.plans.groups.scores import SCORE_NAMES
from nlg.plans.groups.tables import Column
from nlg.plans.summary import principal_inputs
from nlg.viewpoint import Viewpoint

MOST_RANKED = 50
REASONS_EACH = 2
MOST_SEGMENTS = 5
MOST_COLUMNS = 4
TABULATED = {"count", "describe", "label", "likelihood", "mistakes", "predict", "score", "show", "statistic"}
"""The operations whose answer for a part is a figure."""

_STATISTICS: dict[str | None, tuple[str, Callable[[np.ndarray], Any]]] = {
    None: ("average", np.mean),
    "median": ("median", np.median),
    "lowest": ("lowest", np.min),
    "highest": ("highest", np.max),
    "total": ("total", np.sum),
    "spread": ("standard deviation", lambda codes: codes.std(ddof=1) if len(codes) > 1 else np.nan),
}


def ranking(query: GroupQuery, top: Top) -> list[Message]:
    view, model, shown = query.view, query.group.model, query.group.only(np.arange(len(query.group))[:MOST_RANKED])
    vocabulary = view.audience.vocabulary
    columns: dict[str, Sequence[Any]] = {model.id_column or "row": shown.ids}
    if top.input:
        index = model.space.position[top.input]
        columns[vocabulary.label(top.input)] = [vocabulary.code_text(index, code) for code in shown.rows[:, index]]
    columns[view.realiser.bare(view.estimate)] = [view.show(each) for each in shown.outputs[:, view.about]]
    if not view.is_value:
        columns["decision"] = [view.outcomes[each].label for each in shown.predicted]
    if len(shown.labelled):
        known = [tables.NO_FIGURE if np.isnan(each) else true_text(view, each).strip("“”") for each in shown.truth]
        columns["actual value" if view.is_value else "actual outcome"] = known
    columns["main reasons"] = _reasons(view, shown)
    pool = Group.of(model, top.among)
    listed = pool.ranked(top)
    tied = np.sum(pool.keys(top) == listed.keys(top)[-1]) - np.sum(listed.keys(top) == listed.keys(top)[-1])
    is_whole = len(listed) == len(shown)
    return [
        tables.plan_ranking(view, query.words, columns, tied=int(tied) * is_whole, is_cut=len(shown) < len(query.group))
    ]


def _reasons(view: Viewpoint, group: Group) -> list[str]:
    """For each one's own result."""
    space, cells = group.model.space, []
    spans = measure(group.runner, group.rows, space.shown)
    for number, (row, outputs) in enumerate(zip(group.rows, group.outputs.tolist(), strict=True)):
        chosen = None if view.is_value else int(group.predicted[number])
        own = Viewpoint.of(view.audience, view.background, Prediction(space.values(row), tuple(outputs), chosen))
        ci, influence = (each[number, :, own.about].tolist() for each in (spans.ci, spans.influence))
        cells.append(
            tables.reasons_cell(own, [space.shown[at] for at in principal_inputs(own, ci, influence, REASONS_EACH)])
        )
    return cells


def breakdown(query: GroupQuery, changes: Sequence[GroupChange]) -> list[Message]:
    parts = parts_by(query.group, *query.asked.splits)
    groups = [*(part.group for part in parts), query.group]
    columns = _after(query, groups, changes) if changes else _columns(query, groups)
    return [tables.plan_breakdown(query.view, query.words, query.asked.splits, _sized(parts), columns, query.asked.end)]


def extreme_segments(query: GroupQuery) -> list[Message]:
    end, group = query.asked.end or "highest", query.group

    def figure(part: Group) -> float:
        return (1 if end == "highest" else -1) * (_columns(query, [part]) or _results(query, [part]))[0].values[0]

    singles, pair = segments(group, figure, MOST_SEGMENTS)
    parts = [*singles, *filter(None, [pair])]
    groups = [*(part.group for part in parts), group]
    columns = _columns(query, groups) or _results(query, groups)
    return [tables.plan_segments(query.view, query.words, _sized(parts), columns, end, smallest_segment(group))]


def _sized(parts: Sequence[Part]) -> list[tuple[Any, int]]:
    return [(part.conditions, len(part.group)) for part in parts]


def _columns(query: GroupQuery, groups: Sequence[Group]) -> list[Column]:
    """The figure that was asked for comes first. There is none for a mere count."""
    view, operations = query.view, set(query.asked.operations)
    if operations & {"score", "mistakes"}:
        usual = "mae" if view.is_value else "accuracy" if "score" in operations else "error_rate"
        scores = [scores_of(each, view.about) for each in groups]
        named = [name for name in query.asked.metrics if name in SCORE_NAMES and name in scores[-1]] or [usual]
        return [tables.score_column(view, name, [each.get(name, np.nan) for each in scores]) for name in named]
    if "statistic" in operations and query.named_inputs:
        return [_of_input(query, groups, name) for name in query.named_inputs[:MOST_COLUMNS]]
    return [] if operations == {"count"} else _results(query, groups)


def _of_input(query: GroupQuery, groups: Sequence[Group], name: str) -> Column:
    space = query.group.model.space
    index, described = space.position[name], space[name]
    amounts = [each.rows[described.is_amount(each.rows[:, index]), index] for each in groups]
    if described.is_category:
        code = 1 if len(described.categories) == 2 else query.view.background.usual[name].commonest
        return tables.category_column(
            query.view, name, space.value(index, code), [_mean(each == code) for each in amounts]
        )
    is_undated = described.kind == "date" and query.asked.metric in ("total", "spread")
    word, statistic = _STATISTICS.get(None if is_undated else query.asked.metric, _STATISTICS[None])
    return tables.input_column(query.view, name, word, [statistic(each) if len(each) else np.nan for each in amounts])


def _results(query: GroupQuery, groups: Sequence[Group]) -> list[Column]:
    """What the model gives, and what really happened. "The churn rate" may mean any of them."""
    view, operations = query.view, query.asked.operations
    has_truth, truths = len(query.group.labelled) > 0, [each.labelled.truth for each in groups]

    def decided(outcome: int) -> Column:
        return tables.decided_column(view, outcome, [_mean(each.predicted == outcome) for each in groups])

    def actual(outcome: int) -> Column:
        return tables.truth_column(
            view, outcome, [_mean(each if view.is_value else each == outcome) for each in truths]
        )

    if len(view.outcomes) > 2 and query.question.outcome is None and not view.is_banded:
        commonest = np.argsort(-np.bincount(query.group.predicted), kind="stable")[: tables.MOST_CLASSES].tolist()
        return list(map(actual if has_truth and operations[0] == "label" else decided, commonest))
    usual = view if view.is_value or view.is_banded else view.as_usual
    columns = {"likelihood": tables.estimate_column(usual, [_mean(each.outputs[:, usual.about]) for each in groups])}
    columns |= {} if view.is_value else {"predict": decided(view.aim)}
    columns |= {"label": actual(view.about)} if has_truth else {}
    is_a_rate = operations[0] == "likelihood" and query.asked.metric == "rate"
    # The rate of an event is how often it happened, and the rate of a decision how often it is made.
    first = ("predict" if view.target.form == "decision" or not has_truth else "label") if is_a_rate else operations[0]
    return [columns[each] for each in sorted(columns, key=lambda each: each != first)]


def _after(query: GroupQuery, groups: Sequence[Group], changes: Sequence[GroupChange]) -> list[Column]:
    view, both = query.view, ((" with the change", [changed(each, changes)[0] for each in groups]), (" now", groups))
    if view.is_value:
        columns = ((when, tables.estimate_column(view, [e.outputs.mean() for e in some])) for when, some in both)
        return [Column(each.head + when, each.name + when, each.values, each.show) for when, each in columns]
    return [
        tables.decided_column(view, view.aim, [_mean(each.predicted == view.aim) for each in some], when)
        for when, some in both
    ]


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if len(values) else np.nan
