"""The numbers that several checks share, for a sample of the reference data."""

from functools import cached_property

import numpy as np
import pandas as pd

from ciu.inputs.description import Input
from ciu.measuring.grid import grid
from ciu.measuring.lines import along
from ciu.measuring.measure import measure
from nlg.lexicon.levels import CI_FLOOR, INFLUENCE_FLOOR
from saywhy.loading.project import Project

# Enough rows to learn which values go together.
REAL_ROWS = 3000


class Survey:
    def __init__(self, project: Project, count: int) -> None:
        self.runner, self.space = project.model.runner, project.model.space
        self.vocabulary = project.audiences.default.vocabulary
        self.model = project.model
        self.hoped = len(self.runner.rule.cuts) or self.vocabulary.preferred or 0
        """The output that `expect` is about."""
        shuffled = np.random.default_rng(0).permutation(len(self.runner.reference))
        self.rows = np.sort(shuffled[:count])
        """The sampled cases' positions, as `--row` counts them."""
        self.cases = self.runner.reference[self.rows]
        self.real = self.runner.reference[shuffled[: max(count, REAL_ROWS)]]
        self.yardstick = project.model.background.yardstick()
        spans = measure(self.runner, self.cases)
        self.out = spans.out
        self.chosen = self.runner.rule.choose(spans.out)
        each = np.arange(len(self.rows))
        self.ci, self.influence = spans.ci[each, :, self.chosen], spans.influence[each, :, self.chosen]
        """By case and input, for the output that was chosen."""

    @cached_property
    def is_reason(self) -> np.ndarray:
        """By case and input: whether an explanation could give it as a reason."""
        return (self.ci >= CI_FLOOR * self.yardstick) & (np.abs(self.influence) >= INFLUENCE_FLOOR * self.yardstick)

    @cached_property
    def strongest(self) -> list[int]:
        """The inputs that can move the output noticeably in some case, the most important first."""
        ranked = np.argsort(-self.ci.mean(axis=0), kind="stable")
        return [int(index) for index in ranked if self.ci[:, index].max() >= CI_FLOOR * self.yardstick]

    @cached_property
    def correlation(self) -> np.ndarray:
        """Spearman's, between inputs; 0 for an input with itself, and for categories that have no order."""
        real = self.space.amounts(self.real)
        ranks = pd.DataFrame(np.where(real < list(map(_ordered_below, self.space.inputs)), real, np.nan))
        found = ranks.rank().corr(min_periods=30).fillna(0).to_numpy(copy=True)
        np.fill_diagonal(found, 0)
        return found

    def sweep(self, index: int) -> tuple[np.ndarray, np.ndarray]:
        """The codes at which an input is tried, and the outputs by case, code and output."""
        codes = grid(self.runner, index).codes
        return codes, along(self.runner, self.cases, self.cases, [index], [codes])

    def share_of(self, is_so: np.ndarray) -> str:
        return f"{int(is_so.sum()):,} of {len(is_so):,} cases"

    def names(self, indices: list[int]) -> tuple[str, ...]:
        return tuple(self.space.names[index] for index in indices)


def _ordered_below(described: Input) -> float:
    return described.ordered if described.is_category and len(described.categories) > 2 else np.inf
