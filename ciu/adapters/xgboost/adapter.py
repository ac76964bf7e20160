"""XGBoost: a Booster, or one of its scikit-learn estimators."""

import json
import re
from collections.abc import Sequence
from copy import copy
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy

from ciu.adapters.base import Adapter, AllowCode, given_names, not_fitted
from ciu.adapters.outputs import Gives
from ciu.adapters.trying import without_gap_words
from ciu.adapters.xgboost.trees import read_ensemble
from ciu.errors import SaywhyError
from ciu.extras import require
from ciu.trees.ensemble import Ensemble

# These give log-odds or a bare class, so the probabilities are worked out from the margins.
_FROM_MARGINS = ("binary:logitraw", "multi:softmax")


class XgBoostAdapter(Adapter):
    library = "xgboost"
    file_format = "XGBoost's JSON or UBJSON"
    file_signatures = (b"{",)
    trusted_types = r"xgboost\.(core\.Booster|sklearn\.XGB\w+)"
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
        self.gap = np.nan
        if self.objective == "binary:hinge":
            self.gives = Gives.SCORES
        else:
            is_classifier = self.classes or self.objective.startswith(("binary:", "multi:"))
            self.gives = Gives.PROBABILITIES if is_classifier else Gives.NUMBER

    @staticmethod
    def load(path: Path, allow_code: AllowCode) -> Any:
        content = path.read_bytes()
        if b"learner" not in content[:100_000]:
            raise SaywhyError(f"{path} is not an XGBoost model. Save a CatBoost model as .cbm, a LightGBM one as text.")
        xgboost = require("xgboost", "xgboost", "An XGBoost model")
        booster = xgboost.Booster(model_file=bytearray(content))
        # An estimator stops at its best iteration and a Booster doesn't, so each is loaded as what it was.
        role = json.loads(booster.attr("scikit_learn") or "{}").get("_estimator_type")
        if role not in ("classifier", "regressor"):
            return booster
        estimator = xgboost.XGBClassifier() if role == "classifier" else xgboost.XGBRegressor()
        estimator.load_model(bytearray(content))
        return estimator

    @staticmethod
    def kind(source: Any) -> str:
        return "random forest" if "XGBRF" in type(source).__name__ else "gradient boosting model"

    @staticmethod
    def read_trees(source: Any, sample: Any) -> Ensemble:
        return read_ensemble(source, is_sparse=hasattr(sample, "toarray"))

    def categories(self, inputs: pd.DataFrame) -> dict[str, Sequence[Any]]:
        for place, known in self.trained.items():
            if None in known:
                self.trained[place] = _as_many(inputs.iloc[:, place], len(known))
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
            matrix = require("xgboost", "xgboost", "An XGBoost model").DMatrix(
                prepared, missing=self.gap, enable_categorical=True
            )
            outputs = self.source.predict(matrix, output_margin=needs_margins)
        elif self.classes and not needs_margins:
            return self.source.predict_proba(prepared)
        else:
            outputs = self.source.predict(prepared, output_margin=needs_margins)
        if self.objective not in _FROM_MARGINS:
            return outputs
        return scipy.special.expit(outputs) if outputs.ndim == 1 else scipy.special.softmax(outputs, axis=1)

    def decide(self, prepared: Any) -> Any:
        return self.source.predict(prepared) if self.is_estimator and self.classes else None

    def learn_gaps(self, inputs: pd.DataFrame) -> None:
        """A file doesn't keep `missing=-999`. But trees learn where to send gaps only if there were some."""
        if self.is_estimator and not pd.isna(self.source.missing):
            return
        codes = {place: _gap_codes(column) for place, (_, column) in enumerate(inputs.items())}
        if not any(codes.values()):
            return
        booster = self.source.get_booster() if self.is_estimator else self.source
        splits = _splits(booster)
        for place in (place for place in codes if codes[place]):
            own, (code, nearest) = splits[splits["input"] == place], codes[place][0]
            # A split beyond all the values can only part the gaps from the rest.
            is_beyond = own["at"] > inputs.iloc[:, place].max() if code < 0 else own["at"] < inputs.iloc[:, place].min()
            is_below_all = code < 0 and own["at"].between(code / 2, nearest, inclusive="neither").any() and code < -9
            if own["gaps_left"].nunique() > 1 or is_beyond.any() or (is_below_all and own["gaps_left"].any()):
                self.gap = code
        if self.is_estimator and not np.isnan(self.gap):
            self.source = copy(self.source)
            self.source.missing = self.gap


def _gap_codes(column: pd.Series) -> list[tuple[float, float]]:
    """A value such as -999 or -1 at one end of a column that has no gaps of its own, with the nearest other value."""
    values = (
        np.unique(column.to_numpy(dtype=float)) if column.dtype.kind in "iuf" and not column.hasnans else np.empty(0)
    )
    ends = [(values[0], values[1]), (values[-1], values[-2])] if len(values) > 2 else []
    return [
        (code, other)
        for code, other in ends
        if re.fullmatch(r"-1|-9+|99+", f"{code:.10g}") and (code < 0 <= other or abs(code) > 2 * abs(other))
    ]


def _splits(booster: Any) -> pd.DataFrame:
    saved = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]
    keys = {"input": "split_indices", "at": "split_conditions", "gaps_left": "default_left", "child": "left_children"}
    trees = saved.get("gbtree", saved)["model"].get("trees", [])
    nodes = pd.DataFrame({name: [each for tree in trees for each in tree[key]] for name, key in keys.items()})
    return nodes[nodes["child"] >= 0]


def _trained_categories(booster: Any) -> dict[int, list[Any]]:
    places = [place for place, kind in enumerate(booster.feature_types or ()) if kind == "c"]
    if not places:
        return {}
    # Booster.get_categories would need pyarrow.
    saved = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]
    stored = saved.get("gbtree", saved)["model"].get("cats", {}).get("enc")
    return {place: _decoded(stored[place]) if stored else [] for place in places}


def _as_many(column: pd.Series, count: int) -> list[Any]:
    """The data's own categories, with or without words such as NA, if there are as many as were trained on."""
    found = (list(each.astype("category").cat.categories) for each in (without_gap_words(column), column))
    return next((each for each in found if len(each) == count), [])


def _decoded(stored: dict[str, list[int]]) -> list[Any]:
    values = stored["values"]
    if "offsets" not in stored:
        return values
    if not all(0 <= byte < 128 for byte in values):
        return [None] * (len(stored["offsets"]) - 1)  # XGBoost 3.2 cuts such names in the wrong places
    return [bytes(values[start:end]).decode() for start, end in pairwise(stored["offsets"])]
