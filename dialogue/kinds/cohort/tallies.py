"""The operations that only look up or tally: rows, statistics, true outcomes, decisions and scores."""

import numpy as np

from ciu.facts.groups.mistakes import errors_of, weak_spot
from ciu.facts.groups.scores import scores_of
from ciu.facts.groups.selection import Group
from dialogue.kinds.cohort.query import GroupQuery
from dialogue.kinds.cohort.tables import ranking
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
from nlg.plans.groups.tables import plan_against_truth

EXAMPLES = 5
MOST_EXAMPLES = 25
MOST_STATISTICS = 6
_TABLED = ("calibration", "confusion")


def count(query: GroupQuery) -> list[Message]:
    return [plan_count(query.view, query.words)]


def show(query: GroupQuery) -> list[Message]:
    if query.asked.top:
        return ranking(query, query.asked.top)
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
    return [
        plan_label(query.view, query.words, truth, Group.of(query.group.model).labelled.truth, query.question.outcome)
    ]


def predict(query: GroupQuery) -> list[Message]:
    return [plan_predict(query.view, query.words, query.group.outputs, query.question.outcome)]


def likelihood(query: GroupQuery) -> list[Message]:
    view, everyone = query.view, query.group.runner.reference_outputs
    return [plan_likelihood(view, query.words, query.group.outputs, everyone[:, view.about].mean())]


def score(query: GroupQuery) -> list[Message]:
    group, view, asked = query.group, query.view, query.asked.metrics
    tabled = [each for each in asked if each in _TABLED] if len(group.labelled) else []
    messages = [against_truth(query, by_estimate=each == "calibration")[0] for each in tabled]
    if tabled and len(tabled) == len(asked):
        return messages
    scores = scores_of(group, view.about)
    return [plan_score(view, query.words, len(group.labelled), scores, asked, group.model.provenance), *messages]


def against_truth(query: GroupQuery, *, by_estimate: bool = False) -> list[Message]:
    known, view = query.group.labelled, query.view
    if not len(known):
        return [query.notice("no_truth"), *predict(query)]
    figures = known.outputs[:, view.about], known.predicted, known.truth
    by_estimate = view.is_value or (by_estimate and view.background.gives_probabilities)
    used_data = known.model.provenance.trained_on_reference
    return [plan_against_truth(view, query.words, *figures, by_estimate=by_estimate, used_data=used_data)]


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
