"""The operations that only look up or tally: rows, statistics, true outcomes, decisions and scores."""

import numpy as np

from ciu.facts.groups.mistakes import errors_of, weak_spot
from ciu.facts.groups.scores import scores_of
from ciu.facts.groups.selection import Group
from dialogue.kinds.cohort.query import GroupQuery
from nlg.message import Message
from nlg.plans.groups.data import (
    plan_count,
    plan_describe,
    plan_label,
    plan_show,
    plan_statistic,
    rows_table,
)
from nlg.plans.groups.decisions import plan_likelihood, plan_predict
from nlg.plans.groups.scores import plan_mistakes, plan_score

EXAMPLES = 5
MOST_EXAMPLES = 25
MOST_STATISTICS = 6


def count(query: GroupQuery) -> list[Message]:
    return [plan_count(query.view, query.words)]


def show(query: GroupQuery) -> list[Message]:
    shown = query.group.sample(min(query.question.count or EXAMPLES, MOST_EXAMPLES))
    first = [*query.named_inputs, *query.defining]
    table = rows_table(query.view, shown.ids, shown.rows, first, shown.predicted)
    return [plan_show(query.view, query.words, table)]


def statistic(query: GroupQuery) -> list[Message]:
    position = query.group.model.space.position
    names = query.named_inputs[:MOST_STATISTICS]
    return [
        plan_statistic(
            query.view,
            query.words.again() if number else query.words,
            name,
            query.group.rows[:, position[name]],
            query.asked.metric,
        )
        for number, name in enumerate(names)
    ] or describe(query)


def describe(query: GroupQuery) -> list[Message]:
    group = query.group
    overview = plan_describe(query.view, query.words, group.rows, query.defining)
    if "predict" in query.asked.operations:
        return [overview]
    return [overview, plan_predict(query.view, query.words.again(), group.outputs, None)]


def label(query: GroupQuery) -> list[Message]:
    truth = query.group.labelled.truth
    if not len(truth):
        return [query.notice("no_truth")]
    return [plan_label(query.view, query.words, truth, Group.of(query.group.model).labelled.truth)]


def predict(query: GroupQuery) -> list[Message]:
    return [plan_predict(query.view, query.words, query.group.outputs, query.question.outcome)]


def likelihood(query: GroupQuery) -> list[Message]:
    view, everyone = query.view, query.group.runner.reference_outputs
    return [plan_likelihood(view, query.words, query.group.outputs, everyone[:, view.about].mean())]


def score(query: GroupQuery) -> list[Message]:
    group, view = query.group, query.view
    scores = scores_of(group, view.about)
    return [plan_score(view, query.words, len(group.labelled), scores, query.asked.metric, group.model.provenance)]


def mistakes(query: GroupQuery) -> list[Message]:
    group, view = query.group.labelled, query.view
    if not len(group):
        return [query.notice("no_truth")]
    errors = errors_of(group)
    spot = examples = None
    if query.asked.metric == "typical":
        spot = weak_spot(group, errors)
    elif errors.any():
        most = min(query.question.count or EXAMPLES, MOST_EXAMPLES)
        shown = group.only(np.argsort(-errors)[:most]) if view.is_value else group.only(errors > 0).sample(most)
        examples = rows_table(view, shown.ids, shown.rows, query.defining, shown.predicted, shown.truth)
    used_data = group.model.provenance.trained_on_reference
    return [
        plan_mistakes(
            view, query.words, group.predicted, group.truth, examples=examples, weak_spot=spot, used_data=used_data
        )
    ]
