"""Turns whatever a model returns into a column for each class, or one column for a number."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np
import pandas as pd

from ciu.errors import ModelError
from ciu.inputs.values import in_order, plain

MAX_CLASSES = 1000


class Gives(Enum):
    NUMBER = auto()
    PROBABILITIES = auto()
    SCORES = auto()
    LABELS = auto()
    """Only the chosen class, which then scores 1 and the others 0."""


@dataclass(frozen=True)
class Naming:
    """What the profile and the data say of the classes, for a model that doesn't name its own."""

    declared: Sequence[Any] = ()
    observed: Sequence[Any] = ()
    """The target column's values."""
    with_threshold: Any = None

    def classes(self, count: int) -> tuple[Any, ...]:
        """Libraries number classes in sorted order. Without a target column, the profile's order is all there is."""
        numbered = tuple(range(count))
        observed = tuple(in_order(self.observed))
        declared, seen = _texts(self.declared), _texts(observed)
        names_the_observed = declared <= seen or (declared & seen and not declared <= _texts(numbered))
        if len(observed) == count and names_the_observed:
            return observed
        if len(self.declared) == count and _texts(self.declared) != _texts(numbered):
            return tuple(self.declared)
        return numbered


@dataclass(frozen=True)
class OutputFormat:
    gives: Gives
    classes: tuple[Any, ...] = ()
    measured: int = 1
    """The class that a single column is about, where there are two."""
    is_guessed: bool = False
    """Whether only their order ties the classes to the columns."""

    def __call__(self, outputs: Any) -> np.ndarray:
        if self.gives is Gives.LABELS:
            return self._chosen(np.asarray(outputs, dtype=object).ravel())
        numbers = np.asarray(outputs, dtype=float).reshape(len(outputs), -1)
        if numbers.shape[1] > 1 or not self.classes:
            return numbers
        other = 1 - numbers if self.gives is Gives.PROBABILITIES else -numbers
        return np.hstack([other, numbers] if self.measured else [numbers, other])

    def _chosen(self, labels: np.ndarray) -> np.ndarray:
        chosen = labels[:, None] == np.array(self.classes, dtype=object)
        if not chosen.any(axis=1).all():
            label = labels[chosen.any(axis=1).argmin()]
            raise ModelError(f"The model chose {label!r}, a class that the data never gets. Add it under `outcomes`.")
        return chosen.astype(float)


def read_outputs(sample: Any, gives: Gives | None, classes: Sequence[Any], naming: Naming) -> OutputFormat:
    """`gives` and `classes` are what the model says of itself. The sample of its outputs shows the rest."""
    values = np.asarray(sample).reshape(len(sample), -1)
    classes = tuple(map(plain, classes))
    if values.shape[1] == 1 and (gives is Gives.LABELS or (gives is None and _are_labels(values, naming))):
        return _labels(classes or _label_names(values, naming))
    try:
        numbers = values.astype(float)
    except (TypeError, ValueError):
        raise ModelError(f"The model's outputs must be numbers or one label a row, not {values[0].tolist()}.") from None
    count = numbers.shape[1]
    if gives is Gives.NUMBER and count > 1:
        raise ModelError(f"The model predicts {count} numbers at once. Pass a function that returns one of them.")
    if gives is Gives.NUMBER or (gives is None and count == 1 and not classes):
        return OutputFormat(Gives.NUMBER) if gives else _single_column(numbers, naming)
    is_named = isinstance(sample, pd.DataFrame) and not isinstance(sample.columns, pd.RangeIndex)
    is_guessed = not (classes or (is_named and count > 1))
    if not classes:
        classes = tuple(map(plain, sample.columns)) if is_named and count > 1 else naming.classes(max(2, count))
    if len(classes) != max(2, count):
        raise ModelError(f"The model has {len(classes)} classes, but gives {count} outputs for a case.")
    if gives is None:
        adds_up = count == 1 or np.allclose(numbers.sum(axis=1), 1, atol=0.01)
        gives = Gives.PROBABILITIES if adds_up and _are_shares(numbers) else Gives.SCORES
    return OutputFormat(gives, classes, is_guessed=is_guessed)


def _single_column(numbers: np.ndarray, naming: Naming) -> OutputFormat:
    """A function's one number is about class 1 of 0 and 1, or about the outcome that has a threshold."""
    classes = naming.classes(2)
    has_two = 2 in (len(naming.declared), len(naming.observed))
    is_share = _are_shares(numbers)
    if has_two and is_share and set(classes) == {0, 1}:
        return OutputFormat(Gives.PROBABILITIES, classes, classes.index(1))
    if has_two and naming.with_threshold is not None:
        measured = _texts([classes[1]]) == _texts([naming.with_threshold])
        return OutputFormat(Gives.PROBABILITIES if is_share else Gives.SCORES, classes, int(measured))
    if naming.declared:
        raise ModelError(
            "The model gives one number for a case. List two outcomes, and give a `threshold` to the one that "
            "a high number stands for; or describe the number under `output` instead of `outcomes`."
        )
    return OutputFormat(Gives.NUMBER)


def _are_labels(values: np.ndarray, naming: Naming) -> bool:
    kind = pd.api.types.infer_dtype(values.ravel())
    if kind != "integer":
        return kind in ("string", "boolean")
    is_declared = _texts(np.unique(values)) <= _texts((*naming.declared, *naming.observed))
    return is_declared and naming.with_threshold is None and (len(naming.declared) > 0 or len(naming.observed) == 2)


def _label_names(values: np.ndarray, naming: Naming) -> tuple[Any, ...]:
    seen = {plain(value) for value in pd.unique(values.ravel())}
    others = [each for each in naming.declared if not _texts([each]) <= _texts(seen)]
    is_boolean = all(isinstance(each, bool) for each in seen)
    return (False, True) if is_boolean else tuple(in_order({*seen, *others}))


def _labels(classes: tuple[Any, ...]) -> OutputFormat:
    if len(classes) < 2:
        raise ModelError(f"The model chooses {classes[0]!r} for all the data. List its other classes under `outcomes`.")
    if len(classes) > MAX_CLASSES:
        raise ModelError(f"The model gives {len(classes):,} different labels, and the limit is {MAX_CLASSES:,}.")
    return OutputFormat(Gives.LABELS, classes)


def _are_shares(numbers: np.ndarray) -> bool:
    return not ((numbers < 0) | (numbers > 1 + 1e-6)).any()


def _texts(values: Any) -> set[str]:
    """Classes as a profile may spell them, where 1, 1.0, "1" and true are one."""
    return {str(int(each) if isinstance(each, bool) else each).casefold().removesuffix(".0") for each in values}
