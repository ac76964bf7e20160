"""The operations that vary inputs over a sample of the group."""

import numpy as np

from ciu.facts.groups.influence import PAIRED_CASES, affordable, concept_influence, pairs, trend
from ciu.facts.groups.single_changes import single_changes
from ciu.measuring.measure import measure
from ciu.remedies.goals import Goal, OutcomeGoal, ValueGoal
from dialogue.kinds.cohort.query import GroupQuery
from nlg.message import Message
from nlg.plans.groups.reasons import plan_explain, plan_important, plan_interact, plan_single_changes, ranked
from nlg.plans.why import top_concepts

MOST_OUTCOMES = 3
MOST_LISTED = 25


def important(query: GroupQuery) -> list[Message]:
    view, question, sample = query.view, query.question, affordable(query.group)
    runner = sample.runner
    spans = measure(runner, sample.rows, runner.space.shown)
    order = ranked(spans, view.about)
    focus = "named" if query.named_inputs else "least" if query.asked.metric == "least" else "top"
    if focus == "named":
        names = [name for name in order if name in query.named_inputs]
    else:
        names = order[:: -1 if focus == "least" else 1][: question.count or view.audience.manner.most_reasons]
    trends = {name: trend(sample, name, view.about) for name in names[:MOST_LISTED]}
    concepts = top_concepts(view.audience) if focus == "top" else []
    sizes = {name: concept_influence(sample, name, view.about) for name in concepts}
    message = plan_important(view, query.words, spans, trends, sizes, focus)
    return [message, *_sampling(query, len(sample), len(query.group))]


def explain(query: GroupQuery) -> list[Message]:
    """Members with opposite decisions are explained apart, as their reasons would cancel out."""
    group = query.group
    if query.view.is_value:
        parts = {0: group}
    else:
        outcomes, counts = np.unique(group.predicted, return_counts=True)
        commonest = outcomes[np.argsort(-counts, kind="stable")][:MOST_OUTCOMES].tolist()
        named = query.question.outcome
        wanted = [named] if named is not None and named in outcomes.tolist() else commonest
        parts = {outcome: group.only(group.predicted == outcome) for outcome in wanted}
    messages, measured = [], 0
    for outcome, part in parts.items():
        sample = affordable(part, 1 / len(parts))
        spans = measure(group.runner, sample.rows)
        messages.append(plan_explain(query.about(outcome), part.rows, spans, query.defining))
        measured += len(sample)
    return [*messages, *_sampling(query, measured, sum(map(len, parts.values())))]


def interact(query: GroupQuery) -> list[Message]:
    sample, named = affordable(query.group).sample(PAIRED_CASES), query.named_inputs
    if len(sample.model.space.names) < 2:
        return [query.notice("one_input")]
    found = pairs(sample, named, query.view.about)
    message = plan_interact(query.view, query.words, found, sample.runner.output_span, is_named=len(named) == 2)
    return [message, *_sampling(query, len(sample), len(query.group))]


def how_to_change(query: GroupQuery) -> list[Message]:
    view, group, runner = query.view, query.group, query.group.runner
    raises = view.liking >= 0
    goal: Goal
    if view.is_value:
        # No value is enough, so every member is short of the goal, and only the gain counts.
        goal = ValueGoal(float(np.abs(runner.output_range).max() * 1e3 + 1) * (1 if raises else -1), raises)
    else:
        view = query.about(_wanted(query))
        goal = OutcomeGoal(runner.rule, view.aim)
    short = group.only(~goal.met(group.outputs))
    sample = affordable(short)
    changes, helped = single_changes(sample, view.audience.vocabulary.changeable(goal, query.question.keep), goal)
    counts = {"short": len(short), "tried": len(sample), "helped": helped}
    return [
        plan_single_changes(view, query.words, changes, raises=raises, **counts),
        *_sampling(query, len(sample), len(short)),
    ]


def _wanted(query: GroupQuery) -> int:
    """The outcome named, else the preferred one, else the likeliest one that most members don't have."""
    preferred, group = query.view.audience.vocabulary.preferred, query.group
    named = preferred if query.question.outcome is None else query.question.outcome
    if named is not None:
        return named
    means = group.outputs.mean(axis=0)
    means[np.bincount(group.predicted).argmax()] = -np.inf
    return int(means.argmax())


def _sampling(query: GroupQuery, measured: int, size: int) -> list[Message]:
    return [query.notice("sampled", measured=measured, size=size)] if measured < size else []
