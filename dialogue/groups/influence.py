"""The operations that measure CIU over a group. Each takes a seeded sample that fits a budget of model calls."""

from itertools import combinations

import numpy as np

from ciu.grid import grid
from ciu.lines import along, together, weighted_mean
from ciu.measure import measure
from ciu.probe import Probe
from ciu.spans import Spans
from dialogue.groups.request import Request
from dialogue.groups.selection import Group
from nlg.message import Message
from nlg.plans.group_reasons import MOST_REASONS, Pair, Trend, plan_explain, plan_important, plan_interact, ranked
from nlg.plans.why import top_concepts

# Variants of cases that one operation may put to the model, and the limits of a sample's size.
BUDGET = 90_000
FEWEST, MOST = 20, 200
MOST_OUTCOMES = 3
MOST_LISTED = 25
PAIRED_INPUTS = 5
PAIRED_CASES = 30
COARSE_POINTS = 7
USUAL_ROWS = 30


def affordable(group: Group, share: float = 1) -> Group:
    probe = group.setting.probe
    if probe.trees:
        return group.sample(MOST)
    variants = sum(len(grid(probe, index).codes) for index in range(len(probe.space.names)))
    return group.sample(int(np.clip(share * BUDGET / max(variants, 1), FEWEST, MOST)) // 10 * 10)


def sampling(request: Request, measured: int, size: int) -> list[Message]:
    return [request.notice("sampled", measured=measured, size=size)] if measured < size else []


def important(request: Request) -> list[Message]:
    view, question, sample = request.view, request.question, affordable(request.group)
    probe = sample.setting.probe
    spans = measure(probe, sample.rows)
    order = ranked(spans, view.about)
    focus = "named" if request.named_inputs else "least" if request.asked.metric == "least" else "top"
    if focus == "named":
        names = [name for name in order if name in request.named_inputs]
    else:
        names = order[:: -1 if focus == "least" else 1][: question.count or MOST_REASONS[view.audience.style]]
    trends = {name: _trend(sample, name, view.about) for name in names[:MOST_LISTED]}
    concepts = top_concepts(view.audience) if focus == "top" else []
    sizes = {name: _concept_influence(sample, name, view.about) for name in concepts}
    message = plan_important(view, request.words, spans, trends, sizes, focus)
    return [message, *sampling(request, len(sample), len(request.group))]


def _coarse(probe: Probe, index: int) -> np.ndarray:
    """A few of the input's values, evenly spaced through the data. A category keeps its commonest."""
    tried = grid(probe, index)
    codes, weights = tried.codes[~np.isnan(tried.codes)], tried.weights[~np.isnan(tried.codes)]
    if len(codes) <= COARSE_POINTS:
        return codes
    if probe.space.inputs[index].is_category:
        return np.sort(codes[np.argsort(-weights, kind="stable")[: 2 * COARSE_POINTS]])
    places = np.searchsorted(np.cumsum(weights), np.linspace(0, 1, COARSE_POINTS)[1:-1] * weights.sum())
    return codes[np.unique([0, *places, len(codes) - 1])]


def _trend(sample: Group, name: str, about: int) -> Trend:
    probe = sample.setting.probe
    index = probe.space.position[name]
    codes = _coarse(probe, index)
    outputs = along(probe, sample.rows, sample.rows, [index], [codes])[:, :, about]
    return Trend(codes, np.where(np.isnan(outputs), sample.outputs[:, [about]], outputs).mean(axis=0))


def _concept_influence(sample: Group, name: str, about: int) -> float:
    """The mean size of the influence, which needs only usual values of the concept and no search for its span."""
    probe = sample.setting.probe
    members = probe.space.members(name)
    usual = Group.of(sample.setting).sample(USUAL_ROWS).rows[:, members]
    means = weighted_mean(together(probe, sample.rows, members, usual), np.ones(len(usual)), sample.outputs)
    return float(np.abs(sample.outputs - means)[:, about].mean() / probe.output_span)


def explain(request: Request) -> list[Message]:
    """Members with opposite decisions are explained apart, as their reasons would cancel out."""
    group = request.group
    if request.view.is_value:
        parts = {0: group}
    else:
        outcomes, counts = np.unique(group.predicted, return_counts=True)
        commonest = outcomes[np.argsort(-counts, kind="stable")][:MOST_OUTCOMES].tolist()
        named = request.question.outcome
        wanted = [named] if named is not None and named in outcomes.tolist() else commonest
        parts = {outcome: group.only(group.predicted == outcome) for outcome in wanted}
    messages, measured = [], 0
    for outcome, part in parts.items():
        sample = affordable(part, 1 / len(parts))
        spans = measure(group.setting.probe, sample.rows)
        messages.append(plan_explain(request.about(outcome), part.rows, spans, request.defining))
        measured += len(sample)
    return [*messages, *sampling(request, measured, sum(map(len, parts.values())))]


def interact(request: Request) -> list[Message]:
    sample, named = affordable(request.group).sample(PAIRED_CASES), request.named_inputs[:PAIRED_INPUTS]
    probe, about = sample.setting.probe, request.view.about
    if len(probe.space.names) < 2:
        return [request.notice("one_input")]
    candidates = named if len(named) > 1 else _strongest(measure(probe, sample.rows), about, named)
    wanted = [names for names in combinations(candidates, 2) if len(named) != 1 or named[0] in names]
    pairs = [_pair(sample, names, about) for names in wanted]
    message = plan_interact(request.view, request.words, pairs, probe.output_span, is_named=len(named) == 2)
    return [message, *sampling(request, len(sample), len(request.group))]


def _strongest(spans: Spans, about: int, first: list[str]) -> list[str]:
    order = np.argsort(-spans.ci[:, :, about].mean(axis=0), kind="stable")
    return list(dict.fromkeys([*first, *(spans.names[index] for index in order)]))[:PAIRED_INPUTS]


def _pair(sample: Group, names: tuple[str, str], about: int) -> Pair:
    """The pair and its parts are tried at the same values, so that effects which add up show no excess."""
    probe, rows = sample.setting.probe, sample.rows
    indices = [probe.space.position[name] for name in names]
    codes = [_coarse(probe, index) for index in indices]
    own = sample.outputs[:, [about]]
    alone = [along(probe, rows, rows, [i], [each])[:, :, about] for i, each in zip(indices, codes, strict=True)]
    both = together(probe, rows, indices, np.stack(np.meshgrid(*codes), axis=-1).reshape(-1, 2))[:, :, about]

    def mean_ci(*outputs: np.ndarray) -> float:
        seen = np.hstack([own, *outputs])
        return float((np.nanmax(seen, axis=1) - np.nanmin(seen, axis=1)).mean() / probe.output_span)

    return Pair(names, (mean_ci(alone[0]), mean_ci(alone[1])), mean_ci(both, *alone))
