"""A model with its inputs and reference data: the one place from which the model is called."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar

import numpy as np

from ciu.bands import BandedTrees
from ciu.errors import ModelError, SaywhyError
from ciu.inputs.space import Space
from ciu.model import DecisionRule, Model
from ciu.trees.recognise import Trees, recognise

# Cells in one call to the model, which bounds working memory whatever the number of cases.
BATCH_CELLS = 2_000_000
# Within this of a decision's boundary the last bits can matter, so the model itself has the word.
CLOSE_CALL = 1e-6

Result = TypeVar("Result")


class ModelRunner:
    """Threads may share one, and it pickles with all that it has worked out."""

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
        self.remembered: dict[tuple[str, Any], Any] = {}

    def outputs(self, rows: np.ndarray) -> np.ndarray:
        """The model's outputs for rows of codes, a column for each class."""
        return required(self.tried(rows))

    def tried(self, rows: np.ndarray) -> np.ndarray:
        """The same for rows that saywhy made up. Where the model gives no number, they can't exist, and get NaN."""
        outputs = np.empty((len(rows), self.output_count))
        for part in self.batches(len(rows)):
            outputs[part] = self._walk(self.trees, rows[part]) if self.trees else self._call(rows[part])
        return outputs

    def confirm(self, rows: np.ndarray, outputs: np.ndarray, *, only_close_calls: bool = False) -> None:
        """Raises unless the model itself decides each row as its outputs say. The last word is the model's."""
        model, chosen = self.model, self.rule.choose(outputs)
        if only_close_calls and model.doubtful:
            margins = [
                self.rule.margin(each, at) - model.doubtful[at] for each, at in zip(outputs, chosen, strict=True)
            ]
            rows, chosen = rows[np.less(margins, 0)], chosen[np.less(margins, 0)]
        if model.decide is None or not len(rows):
            return
        if len(odd := np.flatnonzero((own := model.decide(self.space.decode(rows))) != chosen)):
            raise ModelError(
                f"For these values the model's own decision is {model.classes[own[odd[0]]]!r}, though its outputs "
                f"point to {model.classes[chosen[odd[0]]]!r}, so saywhy can't explain it. Add cases like this one "
                "to the reference data, or give your own cut-off as a `threshold` under `outcomes`."
            )

    def batches(self, count: int, rows_each: int = 1) -> list[slice]:
        """Slices of `count` items, each making few enough rows for one call to the model."""
        step = max(1, BATCH_CELLS // (len(self.space.dtypes) * max(1, rows_each)))
        return [slice(start, start + step) for start in range(0, count, step)]

    @property
    def output_count(self) -> int:
        return len(self.model.classes) or 1

    @property
    def gives_shares(self) -> bool:
        """Whether each class's output is its own probability."""
        return self.model.gives_probabilities and not self.rule.cuts

    @property
    def has_complementary_outputs(self) -> bool:
        return self.gives_shares and self.output_count == 2

    @cached_property
    def unbanded(self) -> "ModelRunner":
        """With the model's own outputs."""
        if self.model.banded is None:
            return self
        given = {"output_range": self.declared_range, "neutral_cu": self.neutral_cu}
        return ModelRunner(self.space, self.model.banded[0], self.reference, **given)  # type: ignore[arg-type]

    @property
    def free_outputs(self) -> slice:
        """The outputs that need measuring. Of two probabilities, the first follows from the second."""
        return slice(int(self.has_complementary_outputs), self.output_count)

    @cached_property
    def trees(self) -> Trees | BandedTrees | None:
        """The model's structure, if it is a tree ensemble that can be read."""
        if self.model.banded:
            trees, has_two = self.unbanded.trees, self.unbanded.has_complementary_outputs
            return (
                BandedTrees(trees, self.model.banded[1], self.output_count, has_two)
                if isinstance(trees, Trees)
                else None
            )
        read, has_two_classes = self.model.read_trees, self.has_complementary_outputs
        return read and recognise(read, self.space, self.reference, self._call, has_two_classes=has_two_classes)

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
        # An outlier that was kept out of its input's range must not stretch the output's either.
        is_ordinary = np.ones(len(self.reference), dtype=bool)
        for described, codes in zip(self.space.inputs, self.reference.T, strict=True):
            is_ordinary &= described.in_range(codes)
        outputs = self.reference_outputs[is_ordinary] if is_ordinary.mean() > 0.5 else self.reference_outputs
        return float(outputs.min()), float(outputs.max())

    @property
    def output_span(self) -> float:
        low, high = self.output_range
        return (high - low) or 1.0

    def _walk(self, trees: Trees | BandedTrees, rows: np.ndarray) -> np.ndarray:
        is_known = trees.cells.cover(rows)
        outputs = np.zeros((len(rows), self.output_count))
        outputs[is_known] = trees.outputs(rows[is_known])
        if self.output_count > 1 and not trees.is_bitwise:
            rivals = np.sort(outputs, axis=1)[:, -2:]
            margin = rivals[:, 1] - rivals[:, 0] if self.rule.threshold is None else self.rule.margin(outputs, 0)
            if self.rule.cuts:
                margin = np.abs(outputs[:, :1] - self.rule.cuts).min(axis=1) / np.maximum(1, np.abs(outputs[:, 0]))
            is_known &= np.abs(margin) > CLOSE_CALL
        if not is_known.all():
            outputs[~is_known] = self._call(rows[~is_known])
        return outputs

    def _call(self, rows: np.ndarray) -> np.ndarray:
        try:
            outputs = np.asarray(self.model.predict(self.space.decode(rows)), dtype=float)
        except SaywhyError:
            raise
        except Exception as error:
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(f"The model could not score these values: {cause}") from error
        return np.where(np.isfinite(outputs).all(axis=1, keepdims=True), outputs, np.nan)


def required(outputs: np.ndarray) -> np.ndarray:
    if np.isnan(outputs).any():
        raise ModelError("The model returned no number (NaN or infinity) for these values.")
    return outputs


def remembered(work: Callable[[ModelRunner, Any], Result]) -> Callable[[ModelRunner, Any], Result]:
    """Keep a function's results on the runner that they are about, for as long as it lives."""

    @wraps(work)
    def recall(runner: ModelRunner, subject: Any) -> Result:
        key = (f"{work.__module__}.{work.__name__}", subject)
        if key not in runner.remembered:
            runner.remembered[key] = work(runner, subject)
        return runner.remembered[key]

    return recall
