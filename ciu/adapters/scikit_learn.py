"""scikit-learn's estimators and Pipelines, and anything else with a predict method."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ciu.adapters.base import Adapter, comes_from, not_fitted
from ciu.adapters.catboost import CatBoostAdapter
from ciu.adapters.lightgbm import LightGbmAdapter
from ciu.adapters.outputs import Gives
from ciu.adapters.xgboost import XgBoostAdapter
from ciu.errors import ModelError
from ciu.model import DecisionRule


class ScikitLearnAdapter(Adapter):
    def __init__(self, source: Any) -> None:
        super().__init__(source)
        self.first = innermost(source, step=0)
        self.entrance = next((each for each in _layers(source, step=0) if hasattr(each, "steps")), self.first)
        boosting = (XgBoostAdapter, LightGbmAdapter, CatBoostAdapter)
        self.intake: Adapter | None = next((kind(self.first) for kind in boosting if kind.accepts(self.first)), None)
        """Where a boosted model gets the table as it is, its own adapter knows the form that it needs."""
        self.is_fitted_on_array = False
        self._learn_inputs()
        self._learn_outputs()

    @staticmethod
    def accepts(source: Any) -> bool:
        return hasattr(source, "predict") or hasattr(source, "predict_proba")

    def _learn_inputs(self) -> None:
        if self.intake is not None:
            self.columns, self.width = self.intake.columns, self.intake.width
            self.needs_category_dtype = self.intake.needs_category_dtype
            return
        names = getattr(self.source, "feature_names_in_", getattr(self.first, "feature_names_in_", None))
        self.width = getattr(self.source, "n_features_in_", None)
        self.is_fitted_on_array = names is None and self.width is not None
        if names is not None:
            self.columns = [str(name) for name in names]
            if hasattr(self.first, "transformers_"):
                used = {name for _, columns in _branches(self.first, self.columns) for name in columns}
                self.unused = [name for name in self.columns if name not in used]

    def _learn_outputs(self) -> None:
        source, last = self.source, innermost(self.source, step=-1)
        if comes_from("sklearn", last) and hasattr(last, "fit") and not _is_fitted(last):
            raise not_fitted(source)
        classes = getattr(source, "classes_", ())
        if any(np.ndim(each) for each in classes):
            raise ModelError(f"The model predicts {len(classes)} targets at once. Pass a function that returns one.")
        self.classes = tuple(classes)
        cutter = next((each for each in _layers(source, step=-1) if hasattr(each, "response_method")), None)
        scores = hasattr(source, "decision_function") and getattr(last, "decision_function_shape", "ovr") == "ovr"
        if hasattr(source, "predict_proba") and getattr(cutter, "response_method", "") != "decision_function":
            self.method, self.gives = "predict_proba", Gives.PROBABILITIES
        elif scores or (len(self.classes) == 2 and hasattr(source, "decision_function")):
            self.method, self.gives = "decision_function", Gives.SCORES
            self.classes = self.classes or ((-1, 1) if hasattr(last, "fit_predict") else ())  # outlier, inlier
        elif self.classes or hasattr(last, "cluster_centers_"):
            self.method, self.gives = "predict", Gives.LABELS
        else:
            self.method, self.gives = "predict", Gives.NUMBER if comes_from("sklearn", last) else None
        if cutter is not None:
            self.rule = _tuned_rule(cutter)

    def categories(self, inputs: pd.DataFrame) -> dict[str, Sequence[Any]]:
        if self.intake is not None:
            return self.intake.categories(inputs)
        own_names = self.columns or list(inputs.columns)
        given = dict(zip([n for n in own_names if n not in self.unused or n in inputs], inputs.columns, strict=True))
        return {given[name]: values for name, values in _encoded(self.entrance, list(own_names)) if name in given}

    def prepare(self, cases: pd.DataFrame) -> Any:
        if self.intake is not None:
            return self.intake.prepare(cases)
        if self.is_fitted_on_array:
            is_numeric = all(map(pd.api.types.is_numeric_dtype, cases.dtypes))
            return cases.to_numpy(dtype=float if is_numeric else object, na_value=np.nan)
        if self.columns is None or list(cases.columns) == self.columns:
            return cases
        return cases.set_axis([name for name in self.columns if name not in self.unused or name in cases], axis=1)

    def predict(self, prepared: Any) -> Any:
        return getattr(self.source, self.method)(prepared)


def innermost(model: Any, *, step: int) -> Any:
    """The estimator inside any searches, calibration and Pipelines: their first (0) or last (-1) step."""
    return list(_layers(model, step=step))[-1]


def _layers(model: Any, *, step: int) -> Iterator[Any]:
    yield model
    if not comes_from("sklearn", model):
        return
    if hasattr(model, "steps"):
        inner = [each for _, each in model.steps if each not in (None, "passthrough")][step]
    elif hasattr(model, "calibrated_classifiers_"):
        inner = model.calibrated_classifiers_[0].estimator
    elif type(model).__name__ == "FrozenEstimator":
        inner = model.estimator
    elif hasattr(model, "response_method"):
        inner = getattr(model, "estimator_", model.estimator)
    else:
        inner = getattr(model, "best_estimator_", getattr(model, "regressor_", None))
    if inner is not None:
        yield from _layers(inner, step=step)


def _is_fitted(estimator: Any) -> bool:
    """A user's own estimator may need no fitting, so only scikit-learn's are judged."""
    from sklearn.exceptions import NotFittedError
    from sklearn.utils.validation import check_is_fitted

    try:
        if type(estimator).__module__.startswith("sklearn."):
            check_is_fitted(estimator)
    except NotFittedError:
        return False
    return True


def _tuned_rule(cutter: Any) -> DecisionRule | None:
    """The cut-off of a TunedThresholdClassifierCV or a FixedThresholdClassifier."""
    threshold = getattr(cutter, "best_threshold_", getattr(cutter, "threshold", "auto"))
    if threshold == "auto":
        return None
    scorer = getattr(cutter, "_curve_scorer", None)
    positive = getattr(cutter, "pos_label", None) if scorer is None else scorer._get_pos_label()
    classes = list(cutter.classes_)
    return DecisionRule(float(threshold), classes.index(positive) if positive in classes else 1)


def _branches(splitter: Any, names: Sequence[str]) -> Iterator[tuple[Any, list[str]]]:
    """Each of a ColumnTransformer's transformers, with the columns that it gets."""
    by_name = pd.Series(list(names), index=list(names))
    for _, transformer, chosen in splitter.transformers_:
        if transformer != "drop":
            ends = [chosen.start, chosen.stop] if isinstance(chosen, slice) else np.ravel(chosen).tolist()
            chosen = chosen if isinstance(chosen, slice) else ends
            is_named = any(isinstance(each, str) for each in ends)
            yield transformer, list((by_name.loc if is_named else by_name.iloc)[chosen])


def _encoded(step: Any, names: list[str]) -> Iterator[tuple[str, Sequence[Any]]]:
    """The columns that reach an encoder unchanged, with the categories that it learned."""
    if hasattr(step, "steps"):
        steps = [each for _, each in step.steps if not hasattr(each, "statistics_") or each.add_indicator]
        yield from _encoded(steps[0], names) if steps else ()
    elif hasattr(step, "transformers_"):
        for transformer, columns in _branches(step, names):
            yield from _encoded(transformer, columns)
    elif len(getattr(step, "categories_", ())) == len(names) > 0:
        yield from zip(names, (each.tolist() for each in step.categories_), strict=True)
    elif getattr(step, "is_categorical_", None) is not None:
        yield from ((name, ()) for name, is_category in zip(names, step.is_categorical_, strict=True) if is_category)
