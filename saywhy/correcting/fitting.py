"""Fits copies of the owner's estimator. The original is only ever cloned."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from ciu.adapters.base import adapter_for
from ciu.adapters.calling import model_of
from ciu.adapters.outputs import Naming
from ciu.bands import in_bands
from ciu.errors import SaywhyError
from ciu.runner import ModelRunner
from ciu.trees.ensemble import kind_of
from saywhy.correcting.rules import Examples

# The least rows in a leaf, by each library's name for it, with what it is unless set. A tree with tiny leaves learns
# each example by heart and nothing between them.
_LEAF_SIZES = {"min_samples_leaf": 1, "min_child_samples": 20, "min_child_weight": 1, "min_data_in_leaf": 1}
LARGER_LEAVES = (5, 20, 60)
_BOOSTING_LIBRARIES = ("xgboost", "lightgbm", "catboost")
SAMPLE_ROWS = 500


class Rows(NamedTuple):
    """To learn from. A target is a class's position, or a number."""

    codes: np.ndarray
    targets: np.ndarray
    weights: np.ndarray

    def only(self, which: np.ndarray) -> "Rows":
        return Rows(*(each[which] for each in self))


def joined(*parts: Rows) -> Rows:
    return Rows(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass(frozen=True)
class Fitter:
    source: Any
    original: ModelRunner
    settings: tuple[tuple[str, Any], ...] = ()
    """What is set differently in the copy."""

    @classmethod
    def of(cls, source: Any, original: ModelRunner) -> "Fitter":
        source = getattr(source, "best_estimator_", source)
        if not all(hasattr(source, name) for name in ("fit", "get_params")):
            raise SaywhyError(
                f"A {type(source).__name__} can't be refitted, as it has no `fit` and `get_params`. Save the "
                "scikit-learn-style estimator or Pipeline, such as an XGBClassifier, with skops or joblib."
            )
        return cls(source, original)

    @property
    def last_step(self) -> tuple[str, Any]:
        """The estimator itself, and how its parameters' names begin."""
        prefix, step = "", self.source
        while isinstance(step, Pipeline):
            name, step = step.steps[-1]
            prefix += f"{name}__"
        return prefix, step

    @property
    def constraint(self) -> str | None:
        """The parameter that makes this kind of model monotonic, if it has one."""
        step = self.last_step[1]
        if len(self.original.unbanded.model.classes) > 2:
            return None
        if kind_of(step)[0] in _BOOSTING_LIBRARIES:
            return "monotone_constraints"
        return "monotonic_cst" if "monotonic_cst" in step.get_params() else None

    def smoother(self) -> list["Fitter"]:
        prefix, step = self.last_step
        for name, usual in _LEAF_SIZES.items():
            if name in step.get_params() and (now := step.get_params()[name] or usual) >= 1:
                return [replace(self, settings=((prefix + name, size),)) for size in LARGER_LEAVES if size > now]
        # Each example is given to it many times over, which uses up its neighbours.
        neighbours = step.get_params().get("n_neighbors")
        return [
            replace(self, settings=((f"{prefix}n_neighbors", neighbours * each),)) for each in (10, 30) if neighbours
        ]

    def as_rows(self, examples: Examples, weight: float) -> Rows:
        """A probability is taught as the same row once for each class, weighted by that class's share."""
        runner, (codes, outputs) = self.original.unbanded, examples
        if not runner.gives_shares:
            targets = runner.rule.choose(outputs) if runner.model.classes else outputs[:, 0]
            return Rows(codes, targets, np.full(len(codes), weight))
        places, classes = np.nonzero(weights := (weight * outputs).round(3))
        return Rows(codes[places], classes, weights[places, classes])

    def fit(self, rows: Rows) -> Any:
        prefix, step = self.last_step
        weighted: dict[str, Any] = {}
        if has_fit_parameter(step, "sample_weight") and np.any(rows.weights != 1):
            weighted[f"{prefix}sample_weight"] = rows.weights
        else:
            copies = (rows.weights + np.random.default_rng(0).random(len(rows.weights))).astype(int)
            rows = rows.only(np.repeat(np.arange(len(copies)), copies))
        inputs = adapter_for(self.source).prepare(self.original.space.decode(rows.codes))
        is_classes = bool(self.original.unbanded.model.classes)
        targets = np.asarray(self.source.classes_)[rows.targets.astype(int)] if is_classes else rows.targets
        try:
            return clone(self.source).set_params(**dict(self.settings)).fit(inputs, targets, **weighted)
        except Exception as error:  # the estimator's own, of any kind
            cause = str(error).strip().partition("\n")[0]
            raise SaywhyError(f"A copy of the model could not be fitted ({type(error).__name__}: {cause}).") from error

    def runner_of(self, fitted: Any) -> ModelRunner:
        """With the original's inputs, cut-off and bands."""
        old, own = self.original, self.original.unbanded.model
        model = model_of(adapter_for(fitted), old.space.decode(old.reference[:SAMPLE_ROWS]), Naming())
        if len(model.classes) != len(own.classes):
            raise SaywhyError("The training data has too few rows of some of the model's classes to refit it.")
        model = replace(model, classes=own.classes)
        model = in_bands(model, old.model.banded[1], old.rule.cuts, old.model.classes) if old.model.banded else model
        return ModelRunner(old.space, model, old.reference, rule=old.rule, output_range=old.output_range)
