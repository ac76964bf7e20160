"""The reference rows that meet some conditions."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from dialogue.setting import Setting
from nlg.plans.group import DECISION, ROW, TARGET, Alternatives, Condition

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
    setting: Setting
    positions: np.ndarray
    """Where each member stands in the reference data."""
    rows: np.ndarray
    outputs: np.ndarray

    @classmethod
    def of(cls, setting: Setting, alternatives: Alternatives = ()) -> "Group":
        """With no alternatives, every reference row."""
        probe = setting.probe
        everyone = cls(setting, np.arange(len(probe.reference)), probe.reference, probe.reference_outputs)
        if not alternatives:
            return everyone
        met = [np.all([meets(everyone, each) for each in conditions], axis=0) for conditions in alternatives]
        return everyone.only(np.any(met, axis=0))

    def __len__(self) -> int:
        return len(self.positions)

    def only(self, which: np.ndarray) -> "Group":
        return Group(self.setting, self.positions[which], self.rows[which], self.outputs[which])

    def sample(self, most: int) -> "Group":
        if len(self) <= most:
            return self
        return self.only(np.sort(np.random.default_rng(SEED).choice(len(self), most, replace=False)))

    def with_rows(self, rows: np.ndarray) -> "Group":
        return Group(self.setting, self.positions, rows, self.setting.probe.outputs(rows))

    @cached_property
    def predicted(self) -> np.ndarray:
        """The position of each chosen class, or each predicted value: the same terms as `truth`."""
        probe = self.setting.probe
        return probe.rule.choose(self.outputs) if probe.model.classes else self.outputs[:, 0]

    @property
    def truth(self) -> np.ndarray:
        known = self.setting.truth
        return np.full(len(self), np.nan) if known is None else known[self.positions]

    @property
    def labelled(self) -> "Group":
        return self.only(~np.isnan(self.truth))

    @property
    def ids(self) -> list[Any]:
        return [self.setting.row_ids[position] for position in self.positions]


def meets(group: Group, condition: Condition) -> np.ndarray:
    """A missing value meets only "= None", as in SQL."""
    column, sign, value = condition
    probe, compare = group.setting.probe, _COMPARE[sign]
    space = probe.space
    if column in space.position:
        codes = group.rows[:, space.position[column]]
    elif column == ROW:
        return _row_meets(group.ids, sign, value)
    else:
        codes = {TARGET: group.truth, DECISION: group.predicted}[column].astype(float)
    present = ~np.isnan(codes)
    if value is None:
        return present if sign == "!=" else ~present
    if column not in space.position:
        return present & compare(codes, probe.model.classes.index(value) if probe.model.classes else value)
    described = space[column]
    if not described.is_category:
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
