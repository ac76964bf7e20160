"""XGBoost: a Booster, or one of its scikit-learn estimators."""

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from ciu.adapters.base import Adapter, comes_from, given_names, not_fitted
from ciu.adapters.outputs import Gives

# These give log-odds or a bare class, so the probabilities are worked out from the margins.
_FROM_MARGINS = ("binary:logitraw", "multi:softmax")


class XgBoostAdapter(Adapter):
    needs_category_dtype = True

    def __init__(self, source: Any) -> None:
        super().__init__(source)
        self.is_estimator = hasattr(source, "get_booster")
        if self.is_estimator and not source.__sklearn_is_fitted__():
            raise not_fitted(source)
        booster = source.get_booster() if self.is_estimator else source
        self.objective = json.loads(booster.save_config())["learner"]["objective"]["name"]
        self.has_names = booster.feature_names is not None
        self.columns = given_names(booster.feature_names or ())
        self.width = booster.num_features()
        self.trained = _trained_categories(booster)
        self.classes = tuple(getattr(source, "classes_", ()))
        if self.objective == "binary:hinge":
            self.gives = Gives.SCORES
        else:
            is_classifier = self.classes or self.objective.startswith(("binary:", "multi:"))
            self.gives = Gives.PROBABILITIES if is_classifier else Gives.NUMBER

    @staticmethod
    def accepts(source: Any) -> bool:
        return comes_from("xgboost", source)

    def categories(self, inputs: pd.DataFrame) -> dict[str, Sequence[Any]]:
        return {inputs.columns[place]: values for place, values in self.trained.items()}

    def prepare(self, cases: pd.DataFrame) -> Any:
        cases = cases.copy(deep=False)
        for place, known in self.trained.items():
            column = cases.iloc[:, place].astype("category")
            # XGBoost refuses a category that it wasn't trained on. As missing, it takes each split's default.
            is_same = not known or list(column.cat.categories) == known
            cases.isetitem(place, (column if is_same else column.cat.set_categories(known)).array)
        if not self.has_names and not self.trained:
            return cases.to_numpy(dtype=float, na_value=np.nan)
        return cases.set_axis(pd.Index(self.columns or range(cases.shape[1])), axis=1)

    def predict(self, prepared: Any) -> Any:
        needs_margins = self.objective in _FROM_MARGINS or self.gives is Gives.SCORES
        if not self.is_estimator:
            from xgboost import DMatrix

            outputs = self.source.predict(DMatrix(prepared, enable_categorical=True), output_margin=needs_margins)
        elif self.classes and not needs_margins:
            return self.source.predict_proba(prepared)
        else:
            outputs = self.source.predict(prepared, output_margin=needs_margins)
        if self.objective not in _FROM_MARGINS:
            return outputs
        from scipy.special import expit, softmax

        return expit(outputs) if outputs.ndim == 1 else softmax(outputs, axis=1)


def _trained_categories(booster: Any) -> dict[int, list[Any]]:
    places = [place for place, kind in enumerate(booster.feature_types or ()) if kind == "c"]
    if not places:
        return {}
    # Booster.get_categories would need pyarrow.
    saved = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]
    stored = saved.get("gbtree", saved)["model"].get("cats", {}).get("enc")
    return {place: _decoded(stored[place]) if stored else [] for place in places}


def _decoded(stored: dict[str, list[int]]) -> list[Any]:
    values = stored["values"]
    if "offsets" not in stored:
        return values
    if not all(0 <= byte < 128 for byte in values):
        return []  # XGBoost 3.2 cuts such names in the wrong places, so the data's own categories must serve
    return [bytes(values[start:end]).decode() for start, end in pairwise(stored["offsets"])]
