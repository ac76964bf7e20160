"""A model with its inputs and reference data: the one place from which the model is called."""

from functools import cached_property

import numpy as np

from ciu.errors import ModelError, SaywhyError
from ciu.model import DecisionRule, Model
from ciu.space import Space

# Cells in one call to the model, which bounds working memory whatever the number of cases.
BATCH_CELLS = 2_000_000


class Probe:
    def __init__(
        self,
        space: Space,
        model: Model,
        reference: np.ndarray,
        *,
        rule: DecisionRule | None = None,
        output_range: tuple[float, float] | None = None,
        neutral_cu: float | None = None,
    ) -> None:
        self.space = space
        self.model = model
        self.reference = reference
        self.rule = rule or DecisionRule()
        self.declared_range = output_range
        self.neutral_cu = neutral_cu
        """A fixed neutral CU, or None to take it from the reference data."""

    def outputs(self, rows: np.ndarray) -> np.ndarray:
        """The model's outputs for rows of codes, a column for each class."""
        step = max(1, BATCH_CELLS // len(self.space.dtypes))
        batches = [self._call(rows[start : start + step]) for start in range(0, len(rows), step)]
        return np.concatenate(batches) if batches else np.empty((0, len(self.model.classes) or 1))

    def batches(self, count: int, rows_each: int = 1) -> list[slice]:
        """Slices of `count` items, each making few enough rows for one call to the model."""
        step = max(1, BATCH_CELLS // (len(self.space.dtypes) * max(1, rows_each)))
        return [slice(start, start + step) for start in range(0, count, step)]

    @property
    def output_count(self) -> int:
        return len(self.model.classes) or 1

    @property
    def has_complementary_outputs(self) -> bool:
        return self.model.gives_probabilities and self.output_count == 2

    @cached_property
    def reference_outputs(self) -> np.ndarray:
        return self.outputs(self.reference)

    @cached_property
    def output_range(self) -> tuple[float, float]:
        """absmin and absmax: declared, or 0 to 1 for a probability, or the model's range on the data."""
        if self.declared_range is not None:
            return self.declared_range
        if self.model.gives_probabilities:
            return 0.0, 1.0
        return float(self.reference_outputs.min()), float(self.reference_outputs.max())

    @property
    def output_span(self) -> float:
        low, high = self.output_range
        return (high - low) or 1.0

    def _call(self, rows: np.ndarray) -> np.ndarray:
        try:
            outputs = np.asarray(self.model.predict(self.space.decode(rows)), dtype=float)
        except SaywhyError:
            raise
        except Exception as error:
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(f"The model could not score these values: {cause}") from error
        if not np.isfinite(outputs).all():
            raise ModelError("The model returned no number (NaN or infinity) for these values.")
        return outputs
