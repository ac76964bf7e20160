"""A model with all that is known of it beyond any one case."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ciu.errors import ModelError
from ciu.facts.records import Background, Provenance
from ciu.inputs.cases import Case, as_id, as_mapping, label_of
from ciu.inputs.neighbours import Neighbours
from ciu.inputs.space import Space
from ciu.inputs.usual import Usual
from ciu.runner import ModelRunner


@dataclass(frozen=True, eq=False)
class ExplainedModel:
    runner: ModelRunner
    row_ids: tuple[Any, ...]
    """The reference data's ids or index labels, which is what "row 12" means in a question."""
    truth: np.ndarray | None = None
    """For each reference row, the true class's position among the outputs or the true value; NaN if unknown."""
    provenance: Provenance = field(default_factory=Provenance)
    id_column: str | None = None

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
            {each.name: Usual.of(runner.reference[:, at], each.special) for at, each in enumerate(self.space.inputs)},
            len(runner.reference),
            runner.neutral_cu,
            self._usual_margin(),
        )

    @cached_property
    def scored_rows(self) -> tuple[np.ndarray, np.ndarray]:
        """The reference rows and their outputs; none, where the model can't score them all."""
        try:
            return self.runner.reference, self.runner.reference_outputs
        except ModelError:
            return self.runner.reference[:0], np.empty((0, self.runner.output_count))

    def usual_among(self, outcome: int | None, name: str) -> Usual:
        """Over the reference rows for which the model chooses this class, or over them all."""
        if outcome is None:
            return self.background.usual[name]
        if (key := (__name__, (outcome, name))) not in self.runner.remembered:
            self.runner.remembered[key] = Usual.of(
                self.scored_rows[0][self.choices == outcome, self.space.position[name]], self.space[name].special
            )
        return self.runner.remembered[key]

    def correlation(self, name: str, output: int) -> float:
        """Of ranks, between an input and an output over the reference rows."""
        if (key := (__name__, (name, output))) not in self.runner.remembered:
            rows, outputs = self.scored_rows
            codes = rows[:, self.space.position[name]]
            pairs = pd.DataFrame({"input": codes, "output": outputs[:, output]})[self.space[name].is_amount(codes)]
            self.runner.remembered[key] = float(np.nan_to_num(pairs.corr("spearman").to_numpy()[0, 1]))
        return self.runner.remembered[key]

    @cached_property
    def choices(self) -> np.ndarray:
        """The class chosen for each of the scored rows."""
        return self.runner.rule.choose(self.scored_rows[1])

    def _usual_margin(self) -> float | None:
        rule = self.runner.rule
        outputs = self.scored_rows[1] if len(self.classes) == 2 or rule.cuts else ()
        if not len(outputs):
            return None
        if rule.cuts:
            return float(np.median(np.abs(np.asarray(outputs)[:, :1] - rule.cuts).max(axis=1)))
        return float(np.median(np.abs(rule.margin(np.asarray(outputs), 0)))) / (2 if rule.threshold is None else 1)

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

    def position_of(self, row_id: Any, *, or_count: bool = True) -> int | None:
        """With `or_count`, where no id is a number, a number counts the rows from 0."""
        wanted = str(row_id).removesuffix(".0")
        if wanted in self._positions:
            return self._positions[wanted]
        is_counted = or_count and self.id_column and wanted.isdecimal() and not any(map(str.isdecimal, self._positions))
        return int(wanted) if is_counted and int(wanted) < len(self.row_ids) else None

    def id_of(self, case: Case) -> int | str | None:
        return label_of(case) if self.id_column is None else as_id(as_mapping(case).get(self.id_column))

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {str(each): place for place, each in reversed(list(enumerate(self.row_ids)))}
