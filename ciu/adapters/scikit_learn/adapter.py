"""scikit-learn's estimators and Pipelines, and anything else with a predict method."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ciu.adapters.base import Adapter, AllowCode, Precedence, adapter_of_library, adapters, comes_from, not_fitted
from ciu.adapters.outputs import Gives
from ciu.adapters.scikit_learn.layers import branches, encoded, entrance, innermost, layers
from ciu.adapters.scikit_learn.pipelines import require_columnwise, take_apart, transformed
from ciu.adapters.scikit_learn.skops_files import load_skops
from ciu.adapters.scikit_learn.trees import read_ensemble
from ciu.errors import ModelError
from ciu.model import DecisionRule
from ciu.trees.ensemble import Ensemble, kind_of

# The first pattern that matches a class's module and name wins.
_KINDS = {
    r"GradientBoosting": "gradient boosting model",
    r"RandomForest": "random forest",
    r"ExtraTrees": "forest of randomised trees",
    r"IsolationForest": "isolation forest",
    r"^sklearn\.tree\.": "decision tree",
    r"AdaBoost": "boosted ensemble",
    r"^sklearn\.ensemble\.": "ensemble of models",
    r"LogisticRegression": "logistic regression",
    r"^sklearn\.svm\.": "support vector machine",
    r"^sklearn\.linear_model\.|LinearDiscriminant": "linear model",
    r"^sklearn\.neighbors\..*Neighbors": "nearest-neighbours model",
    r"^sklearn\.neural_network\.": "neural network",
    r"^sklearn\.naive_bayes\.": "naive Bayes model",
    r"^sklearn\.gaussian_process\.": "Gaussian process",
}


class ScikitLearnAdapter(Adapter):
    library = "sklearn"
    precedence = Precedence.PREDICT_METHOD
    file_format = "skops"
    file_signatures = (b"PK",)

    def __init__(self, source: Any) -> None:
        super().__init__(source)
        self.first = innermost(source, step=0)
        self.entrance = entrance(source)
        others = (each for each in adapters() if each.precedence is Precedence.OWN_LIBRARY)
        self.intake: Adapter | None = next((each(self.first) for each in others if each.accepts(self.first)), None)
        """Where another library's model gets the table as it is, its own adapter knows the form that it needs."""
        self.is_fitted_on_array = False
        self._learn_inputs()
        self._learn_outputs()

    @classmethod
    def accepts(cls, source: Any) -> bool:
        return hasattr(source, "predict") or hasattr(source, "predict_proba")

    @staticmethod
    def load(path: Path, allow_code: AllowCode) -> Any:
        return load_skops(path, allow_code)

    @staticmethod
    def kind(source: Any) -> str | None:
        last = innermost(source, step=-1)
        if (other := _other_adapter(last)) is not None:
            return other.kind(last)
        name = f"{type(last).__module__}.{type(last).__name__}"
        return next((words for pattern, words in _KINDS.items() if re.search(pattern, name)), None)

    @staticmethod
    def read_trees(source: Any, sample: Any) -> Ensemble:
        steps, estimator = take_apart(source)
        for step in steps:
            require_columnwise(step)
        if (other := _other_adapter(estimator)) is not None:
            ensemble = other.read_trees(estimator, transformed(steps, sample))
        else:
            ensemble = read_ensemble(estimator)
        return replace(ensemble, features=lambda cases: ensemble.features(transformed(steps, cases)))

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
                used = {name for _, columns in branches(self.first, self.columns) for name in columns}
                self.unused = [name for name in self.columns if name not in used]

    def _learn_outputs(self) -> None:
        source, last = self.source, innermost(self.source, step=-1)
        if comes_from("sklearn", last) and hasattr(last, "fit") and not _is_fitted(last):
            raise not_fitted(source)
        classes = getattr(source, "classes_", ())
        if any(np.ndim(each) for each in classes):
            raise ModelError(f"The model predicts {len(classes)} targets at once. Pass a function that returns one.")
        self.classes = tuple(classes)
        cutter = next((each for each in layers(source, step=-1) if hasattr(each, "response_method")), None)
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
        return {given[name]: values for name, values in encoded(self.entrance, list(own_names)) if name in given}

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

    def decide(self, prepared: Any) -> Any:
        return self.source.predict(prepared) if hasattr(self.source, "predict") else None

    def score(self, prepared: Any) -> Any:
        is_by_class = getattr(innermost(self.source, step=-1), "decision_function_shape", "ovr") == "ovr"
        has_scores = hasattr(self.source, "decision_function") and (is_by_class or len(self.classes) == 2)
        return self.source.decision_function(prepared) if has_scores else None


def _other_adapter(estimator: Any) -> type[Adapter] | None:
    """For a Pipeline's last step that another library made."""
    adapter = adapter_of_library(kind_of(estimator)[0])
    return None if adapter is ScikitLearnAdapter else adapter


def _is_fitted(estimator: Any) -> bool:
    """A user's own estimator may need no fitting, so only scikit-learn's are judged."""
    from sklearn import exceptions, utils  # noqa: PLC0415 - slow to import

    try:
        if type(estimator).__module__.startswith("sklearn."):
            utils.validation.check_is_fitted(estimator)
    except exceptions.NotFittedError:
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
