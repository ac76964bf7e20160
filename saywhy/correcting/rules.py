"""What a model ought to do, where it doesn't, and pseudo-examples that show it how."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sklearn.isotonic import isotonic_regression

from ciu.facts.groups.records import Alternatives
from ciu.facts.groups.selection import Group
from ciu.facts.model import ExplainedModel
from ciu.measuring.lines import along
from ciu.runner import ModelRunner

POINTS_TRIED = 60
# Each case gives enough for about this many in all, within the limits.
ENOUGH_EXAMPLES, FEWEST_A_CASE, MOST_A_CASE = 6000, 6, 20
# A point that misses the fitted line by this share of the line's whole height starts to count for less.
ODD = 0.05
REWEIGHINGS = 5


class Examples(NamedTuple):
    rows: np.ndarray
    outputs: np.ndarray
    """What the model ought to give."""


@dataclass(frozen=True, eq=False)
class Direction:
    """With all else the same, more of an input must not lower the output, or raise it, or with `slope` 0 do either."""

    input: str
    slope: int
    output: int
    where: Alternatives
    codes: np.ndarray
    """The input's values at which that is tried, in order."""

    def cases(self, everyone: Group) -> np.ndarray:
        """A condition on the input itself limits `codes`, and not the cases."""
        others = tuple(tuple(each for each in conditions if each[0] != self.input) for conditions in self.where)
        return everyone.where(others if all(others) else ()).rows

    def breaches(self, runner: ModelRunner, rows: np.ndarray) -> np.ndarray:
        """For each case, the furthest that its line goes the wrong way."""
        lines = self._lines(runner, rows)[:, :, self.output]
        ways = [self.slope * lines] if self.slope else [lines, -lines]
        return np.max([np.nan_to_num(np.fmax.accumulate(e, axis=1) - e).max(axis=1, initial=0) for e in ways], axis=0)

    def examples(self, runner: ModelRunner, rows: np.ndarray, random: np.random.Generator) -> Examples:
        """Points on a line that keeps the rule: mostly where it differs from the model's, and some elsewhere."""
        made, outputs = [], []
        count = int(np.clip(ENOUGH_EXAMPLES / len(rows), FEWEST_A_CASE, MOST_A_CASE))
        for row, line in zip(rows, self._lines(runner, rows), strict=True):
            is_allowed = ~np.isnan(line[:, self.output])
            codes, line = self.codes[is_allowed], line[is_allowed]
            now = line[:, self.output]
            ought = self.slope * _rising(codes, self.slope * now) if self.slope else np.full_like(now, now.mean())
            need = np.abs(ought - now) + np.abs(ought - now).mean() + np.finfo(float).tiny
            picked = random.choice(len(codes), min(count, len(codes)), replace=False, p=need / need.sum())
            variants = np.tile(row, (len(picked), 1))
            variants[:, runner.space.position[self.input]] = codes[picked]
            made.append(runner.space.vary(variants, row))
            outputs.append(with_output(runner, line[picked], self.output, ought[picked]))
        return Examples(np.vstack(made), np.vstack(outputs))

    def _lines(self, runner: ModelRunner, rows: np.ndarray) -> np.ndarray:
        return along(runner, rows, rows, [runner.space.position[self.input]], [self.codes])


@dataclass(frozen=True)
class Bound:
    """In a region, the output must lie between two limits."""

    low: float
    high: float
    output: int
    where: Alternatives
    stated: tuple[float | None, float | None]
    outcome: int | None
    """What the owner asked for, to put it into words."""
    margin: float
    """How far inside the limits the pseudo-examples aim."""

    def cases(self, everyone: Group) -> np.ndarray:
        """Every case, moved into the region if it lies outside, since real ones may be rare just there."""
        space, rows = everyone.model.space, everyone.rows.copy()
        random = np.random.default_rng(0)
        for name in dict.fromkeys(each[0] for conditions in self.where for each in conditions):
            own = tuple(tuple(each for each in conditions if each[0] == name) for conditions in self.where)
            allowed, index = Group.of(everyone.model).where(own).rows, space.position[name]
            is_outside = ~np.isin(everyone.positions, everyone.where(own).positions)
            rows[is_outside, index] = random.choice(allowed[:, index], is_outside.sum())
        rows = space.vary(rows, everyone.rows)
        moved = Group(everyone.model, everyone.positions, rows, everyone.outputs)
        return moved.only(space.possible(rows, everyone.rows)).where(self.where).rows

    def breaches(self, runner: ModelRunner, rows: np.ndarray) -> np.ndarray:
        out = runner.outputs(rows)[:, self.output]
        return np.abs(out - out.clip(self.low, self.high))

    def examples(self, runner: ModelRunner, rows: np.ndarray, random: np.random.Generator) -> Examples:
        return self._clipped(runner, Examples(rows, runner.outputs(rows)), np.ones(len(rows), dtype=bool))

    def imposed_on(self, examples: Examples, model: ExplainedModel) -> Examples:
        """Another rule's examples mustn't teach the opposite."""
        places = np.arange(len(examples.rows))
        inside = Group(model, places, *examples).where(self.where).positions
        return self._clipped(model.runner, examples, np.isin(places, inside))

    def _clipped(self, runner: ModelRunner, examples: Examples, is_inside: np.ndarray) -> Examples:
        now, margin = examples.outputs[:, self.output], min(self.margin, (self.high - self.low) / 2)
        ought = np.where(is_inside, now.clip(self.low + margin, self.high - margin), now)
        return Examples(examples.rows, with_output(runner, examples.outputs, self.output, ought))


Rule = Direction | Bound


def _rising(codes: np.ndarray, line: np.ndarray) -> np.ndarray:
    """A rising line through most of the points, that bridges the odd stretch. A mean would spread its error about."""
    weights, scale = np.ones(len(line)), ODD * np.ptp(line) or 1.0
    for _ in range(REWEIGHINGS):
        misses = np.abs(isotonic_regression(line, sample_weight=weights) - line)
        weights = 1 / (1 + (misses / scale) ** 2) ** 2
    is_kept = misses <= max(2 * scale, np.median(misses))
    return np.interp(codes, codes[is_kept], isotonic_regression(line[is_kept]))


def with_output(runner: ModelRunner, outputs: np.ndarray, output: int, ought: np.ndarray) -> np.ndarray:
    """The other classes share what probability is left, as they did before. Of two scores, each mirrors the other."""
    if runner.gives_shares:
        ought, others = ought.clip(0, 1), np.where(np.arange(outputs.shape[1]) == output, 0, outputs + 1e-9)
        changed = others / others.sum(axis=1, keepdims=True) * (1 - ought[:, None])
    else:
        changed = outputs - (ought - outputs[:, output])[:, None] * (outputs.shape[1] == 2)
    changed[:, output] = ought
    return changed
