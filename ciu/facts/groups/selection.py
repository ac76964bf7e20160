"""The reference rows that meet some conditions."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ciu.facts.groups.records import DECISION, ROW, TARGET, Alternatives, Condition, Top, estimate_of
from ciu.facts.model import ExplainedModel
from ciu.runner import ModelRunner

SEED = 0
_COMPARE: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


@dataclass(frozen=True, eq=False)
class Group:
    model: ExplainedModel
    positions: np.ndarray
    """Where each member stands in the reference data."""
    rows: np.ndarray
    outputs: np.ndarray

    @classmethod
    def of(cls, model: ExplainedModel, alternatives: Alternatives = ()) -> "Group":
        """With no alternatives, every reference row."""
        runner = model.runner
        everyone = cls(model, np.arange(len(runner.reference)), runner.reference, runner.reference_outputs)
        return everyone.where(alternatives)

    def where(self, alternatives: Alternatives) -> "Group":
        met = [np.all([meets(self, each) for each in conditions], axis=0) for conditions in alternatives]
        return self.only(np.any(met, axis=0)) if met else self

    def ranked(self, top: Top) -> "Group":
        """In order, with equals as the data has them. Members with no amount to be ranked by are left out."""
        keys = self.keys(top)
        count = int(top.count) if top.count >= 1 else max(1, round(top.count * len(self)))
        order = np.argsort(-keys if top.end == "highest" else keys, kind="stable")
        return self.only(order[~np.isnan(keys[order])][:count])

    def keys(self, top: Top) -> np.ndarray:
        if top.input is None:
            return self.outputs[:, top.output]
        codes = self.rows[:, self.model.space.position[top.input]]
        return np.where(self.model.space[top.input].is_ranked(codes), codes, np.nan)

    @property
    def runner(self) -> ModelRunner:
        return self.model.runner

    def __len__(self) -> int:
        return len(self.positions)

    def only(self, which: np.ndarray) -> "Group":
        return Group(self.model, self.positions[which], self.rows[which], self.outputs[which])

    def sample(self, most: int) -> "Group":
        if len(self) <= most:
            return self
        return self.only(np.sort(np.random.default_rng(SEED).choice(len(self), most, replace=False)))

    def with_rows(self, rows: np.ndarray) -> "Group":
        return Group(self.model, self.positions, rows, self.runner.outputs(rows))

    @cached_property
    def predicted(self) -> np.ndarray:
        """The position of each chosen class, or each predicted value: the same terms as `truth`."""
        runner = self.runner
        return runner.rule.choose(self.outputs) if runner.model.classes else self.outputs[:, 0]

    @property
    def truth(self) -> np.ndarray:
        known = self.model.truth
        return np.full(len(self), np.nan) if known is None else known[self.positions]

    @property
    def labelled(self) -> "Group":
        return self.only(~np.isnan(self.truth))

    @property
    def ids(self) -> list[Any]:
        return [self.model.row_ids[position] for position in self.positions]


def meets(group: Group, condition: Condition) -> np.ndarray:
    """A missing value meets only "= None", as in SQL."""
    column, sign, value = condition
    runner, compare = group.runner, _COMPARE[sign]
    space = runner.space
    if column in space.position:
        codes = group.rows[:, space.position[column]]
    elif column == ROW:
        return _row_meets(group.ids, sign, value)
    elif column not in (TARGET, DECISION):
        return compare(group.outputs[:, list(map(estimate_of, runner.model.classes)).index(column)], value)
    else:
        codes = {TARGET: group.truth, DECISION: group.predicted}[column].astype(float)
    present = ~np.isnan(codes)
    if value is None:
        return present if sign == "!=" else ~present
    if column not in space.position:
        return present & compare(codes, runner.model.classes.index(value) if runner.model.classes else value)
    described = space[column]
    if not described.is_category:
        if sign not in ("=", "!="):
            present &= described.is_amount(codes)
        return present & compare(codes, space.code(space.position[column], value) if isinstance(value, str) else value)
    categories = described.categories
    if sign in ("=", "!=") or not described.ordered:
        meeting = [code for code, category in enumerate(categories) if compare(category, value)]
    else:
        meeting = [code for code in range(described.ordered) if compare(code, categories.index(value))]
    return np.isin(codes, meeting)


def _row_meets(ids: list[Any], sign: str, value: Any) -> np.ndarray:
    if sign in ("=", "!="):
        return _COMPARE[sign](np.array([str(each) for each in ids]), str(value))
    return _COMPARE[sign](pd.to_numeric(pd.Series(ids, dtype=object), errors="coerce").to_numpy(float), value)
