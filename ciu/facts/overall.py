"""What matters over many cases, and how the output runs along one input."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ciu.facts.groups.records import Lines
from ciu.facts.groups.selection import Group
from ciu.facts.model import ExplainedModel
from ciu.measuring.grid import grid
from ciu.measuring.lines import along
from ciu.measuring.measure import measure
from ciu.measuring.spans import Spans
from ciu.runner import ModelRunner

# Of the reference data, as many rows are measured as this many variants allow, within the limits.
BUDGET = 2_000_000
FEWEST_CASES, MOST_CASES = 200, 5000
# A concept's extremes take a search.
CONCEPT_CASES = 200
LINE_POINTS = 80
MOST_CATEGORIES = 12


@dataclass(frozen=True)
class Overall:
    rows: np.ndarray
    spans: Spans
    chosen: np.ndarray

    @classmethod
    def of(cls, runner: ModelRunner, rows: np.ndarray, names: tuple[str, ...]) -> "Overall":
        spans = measure(runner, rows, names)
        return cls(rows, spans, runner.rule.choose(spans.out))

    @property
    def ci(self) -> np.ndarray:
        """The mean for each name, with each case's own class."""
        return self.spans.ci[np.arange(len(self.rows)), :, self.chosen].mean(axis=0)

    @property
    def influence(self) -> np.ndarray:
        return np.abs(self.spans.influence[np.arange(len(self.rows)), :, self.chosen]).mean(axis=0)


def overall(model: ExplainedModel, rows: np.ndarray | None = None) -> list[Overall]:
    """For the inputs, and then for any concepts."""
    runner, space, everyone = model.runner, model.space, Group.of(model)
    asked = [(space.names, _affordable(runner)), (tuple(space.concepts), CONCEPT_CASES)]
    return [
        Overall.of(runner, everyone.sample(most).rows if rows is None else rows, names)
        for names, most in asked
        if names
    ]


def _affordable(runner: ModelRunner) -> int:
    """One visit to each tree serves every input that no rule ties to another."""
    space = runner.space
    is_swept = runner.trees and not (space.derived or space.has_rules)
    variants = 1 if is_swept else sum(len(grid(runner, index).codes) for index in range(len(space.names)))
    return int(np.clip(BUDGET // variants, FEWEST_CASES, MOST_CASES)) // 100 * 100


def line_codes(runner: ModelRunner, index: int) -> np.ndarray:
    """A category's commonest values, or round steps through all but the rarest hundredth at each end."""
    described, codes = runner.space.inputs[index], runner.reference[:, index]
    seen, counts = np.unique(codes[described.is_amount(codes)], return_counts=True)
    if described.is_category or len(seen) <= MOST_CATEGORIES:
        return np.sort(seen[np.argsort(-counts, kind="stable")[:MOST_CATEGORIES]])
    low, high = np.quantile(np.repeat(seen, counts), [0.01, 0.99], method="nearest")
    low, high = (low, high) if high > low else seen[[0, -1]]
    power = 10 ** np.floor(np.log10((high - low) / LINE_POINTS))
    step = next(each * power for each in (1, 2, 5, 10) if (high - low) / (each * power) <= LINE_POINTS)
    steps = np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step
    ends = (float(f"{end:.3g}") if described.kind == "number" else end for end in (low, high))
    return np.unique([*ends, *steps.round(0 if described.is_whole else 12)])


def lines_along(runner: ModelRunner, rows: np.ndarray, name: str, codes: np.ndarray) -> Lines:
    """Where a range rule forbids a value, the line stays level from the nearest that is allowed."""
    outputs = along(runner, rows, rows, [runner.space.position[name]], [codes])
    by_code = pd.DataFrame(outputs.transpose(1, 0, 2).reshape(len(codes), -1)).ffill().bfill().to_numpy()
    level = by_code.reshape(len(codes), len(rows), -1).transpose(1, 0, 2)
    return Lines(name, codes, level[~np.isnan(level).any(axis=(1, 2))])
