"""A model with all that is known of it beyond any one case."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ciu.facts.records import Background, Provenance
from ciu.inputs.neighbours import Neighbours
from ciu.inputs.space import Space
from ciu.inputs.usual import Usual
from ciu.runner import ModelRunner


@dataclass(frozen=True, eq=False)
class ExplainedModel:
    runner: ModelRunner
    row_ids: tuple[Any, ...]
    """The reference data's index labels, which is what "row 12" means in a question."""
    truth: np.ndarray | None = None
    """For each reference row, the true class's position among the outputs or the true value; NaN if unknown."""
    provenance: Provenance = field(default_factory=Provenance)

    @property
    def space(self) -> Space:
        return self.runner.space

    @property
    def classes(self) -> tuple[Any, ...]:
        """Empty for a model that predicts a number."""
        return self.runner.model.classes

    @cached_property
    def background(self) -> Background:
        runner = self.runner
        return Background(
            runner.rule,
            runner.model.gives_probabilities,
            runner.output_range,
            None if self.classes else float(runner.reference_outputs.mean()),
            {name: Usual.of(codes) for name, codes in zip(self.space.names, runner.reference.T, strict=True)},
            len(runner.reference),
            runner.neutral_cu,
        )

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours(self.space, self.runner.reference)

    @cached_property
    def usual_gaps(self) -> float:
        """The most missing values that a reference row has, but for the emptiest fiftieth of them."""
        return float(np.quantile(np.isnan(self.runner.reference).sum(axis=1), 0.98, method="lower"))

    @property
    def mean_error(self) -> float | None:
        """For a predicted number, over the reference rows whose true value is known."""
        if self.classes or self.truth is None or np.isnan(self.truth).all():
            return None
        return float(np.nanmean(np.abs(self.runner.reference_outputs[:, 0] - self.truth)))

    def position_of(self, row_id: Any) -> int | None:
        wanted = str(row_id).removesuffix(".0")
        return next((place for place, each in enumerate(self.row_ids) if str(each) == wanted), None)
