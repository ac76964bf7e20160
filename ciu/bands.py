"""One score, cut into named decisions. Each band is a class whose output is that score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ciu.model import DecisionRule, Model
from ciu.trees.cells import Cells
from ciu.trees.recognise import Trees


def in_bands(model: Model, output: int, cuts: Sequence[float], labels: Sequence[Any]) -> Model:
    scorer = replace(model, decide=None, doubtful=(), rule=None)
    return Model(
        partial(_repeated, scorer, output, len(labels)),
        tuple(labels),
        model.gives_probabilities,
        rule=DecisionRule(cuts=tuple(cuts)),
        blank=model.blank,
        banded=(scorer, output),
    )


def _repeated(model: Model, output: int, count: int, cases: pd.DataFrame) -> np.ndarray:
    return np.asarray(model.predict(cases))[:, [output] * count]


@dataclass(frozen=True)
class BandedTrees:
    trees: Trees
    output: int
    count: int
    has_two_classes: bool

    @property
    def cells(self) -> Cells:
        return self.trees.cells

    @property
    def is_bitwise(self) -> bool:
        return self.trees.is_bitwise

    def outputs(self, rows: np.ndarray) -> np.ndarray:
        return self.trees.outputs(rows)[:, [self.output] * self.count]

    def sweep(self, rows: np.ndarray, wanted: np.ndarray, cells: np.ndarray) -> np.ndarray:
        outputs = self.trees.sweep(rows, wanted, cells)
        if self.has_two_classes:
            outputs = np.concatenate([1 - outputs, outputs], axis=1)
        return outputs[:, [self.output] * self.count]
