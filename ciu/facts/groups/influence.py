"""CIU over a group, on a seeded sample that fits a budget of model calls."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ciu.facts.groups.records import Pair, Trend
from ciu.facts.groups.selection import Group
from ciu.measuring.grid import grid
from ciu.measuring.lines import along, together, weighted_mean
from ciu.measuring.measure import measure
from ciu.measuring.spans import Spans
from ciu.runner import ModelRunner

# Variants of cases that one operation may put to the model, and the limits of a sample's size.
BUDGET = 90_000
FEWEST, MOST = 20, 200
PAIRED_INPUTS = 5
PAIRED_CASES = 30
COARSE_POINTS = 7
USUAL_ROWS = 30


def affordable(group: Group, share: float = 1) -> Group:
    runner = group.runner
    if runner.trees:
        return group.sample(MOST)
    variants = sum(len(grid(runner, index).codes) for index in range(len(runner.space.names)))
    return group.sample(int(np.clip(share * BUDGET / max(variants, 1), FEWEST, MOST)) // 10 * 10)


def trend(sample: Group, name: str, about: int) -> Trend:
    runner = sample.runner
    index = runner.space.position[name]
    codes = _coarse(runner, index)
    outputs = along(runner, sample.rows, sample.rows, [index], [codes])[:, :, about]
    return Trend(codes, np.where(np.isnan(outputs), sample.outputs[:, [about]], outputs).mean(axis=0))


def concept_influence(sample: Group, name: str, about: int) -> float:
    """The mean size of the influence, which needs only usual values of the concept and no search for its span."""
    runner = sample.runner
    members = runner.space.members(name)
    usual = Group.of(sample.model).sample(USUAL_ROWS).rows[:, members]
    means = weighted_mean(together(runner, sample.rows, members, usual), np.ones(len(usual)), sample.outputs)
    return float(np.abs(sample.outputs - means)[:, about].mean() / runner.output_span)


def pairs(sample: Group, named: Sequence[str], about: int) -> list[Pair]:
    """Among the named inputs; with fewer than two named, among the strongest."""
    named = list(named[:PAIRED_INPUTS])
    candidates = named if len(named) > 1 else _strongest(measure(sample.runner, sample.rows), about, named)
    wanted = [names for names in combinations(candidates, 2) if len(named) != 1 or named[0] in names]
    return [_pair(sample, names, about) for names in wanted]


def _strongest(spans: Spans, about: int, first: list[str]) -> list[str]:
    order = np.argsort(-spans.ci[:, :, about].mean(axis=0), kind="stable")
    return list(dict.fromkeys([*first, *(spans.names[index] for index in order)]))[:PAIRED_INPUTS]


def _pair(sample: Group, names: tuple[str, str], about: int) -> Pair:
    """The pair and its parts are tried at the same values, so that effects which add up show no excess."""
    runner, rows = sample.runner, sample.rows
    indices = [runner.space.position[name] for name in names]
    codes = [_coarse(runner, index) for index in indices]
    own = sample.outputs[:, [about]]
    alone = [along(runner, rows, rows, [i], [each])[:, :, about] for i, each in zip(indices, codes, strict=True)]
    both = together(runner, rows, indices, np.stack(np.meshgrid(*codes), axis=-1).reshape(-1, 2))[:, :, about]

    def mean_ci(*outputs: np.ndarray) -> float:
        seen = np.hstack([own, *outputs])
        return float((np.nanmax(seen, axis=1) - np.nanmin(seen, axis=1)).mean() / runner.output_span)

    return Pair(names, (mean_ci(alone[0]), mean_ci(alone[1])), mean_ci(both, *alone))


def _coarse(runner: ModelRunner, index: int) -> np.ndarray:
    """A few of the input's values, evenly spaced through the data. A category keeps its commonest."""
    tried = grid(runner, index)
    is_amount = runner.space.inputs[index].is_amount(tried.codes)
    codes, weights = tried.codes[is_amount], tried.weights[is_amount]
    if len(codes) <= COARSE_POINTS:
        return codes
    if runner.space.inputs[index].is_category:
        return np.sort(codes[np.argsort(-weights, kind="stable")[: 2 * COARSE_POINTS]])
    places = np.searchsorted(np.cumsum(weights), np.linspace(0, 1, COARSE_POINTS)[1:-1] * weights.sum())
    return codes[np.unique([0, *places, len(codes) - 1])]
