"""LightGBM: a Booster, or one of its scikit-learn estimators."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from ciu.adapters.base import Adapter, AllowCode, given_names, not_fitted
from ciu.adapters.lightgbm.trees import read_ensemble
from ciu.adapters.outputs import Gives
from ciu.errors import SaywhyError
from ciu.extras import require
from ciu.trees.ensemble import Ensemble


class LightGbmAdapter(Adapter):
    library = "lightgbm"
    file_format = "LightGBM's text"
    file_signatures = (b"tree",)
    trusted_types = r"lightgbm\.(basic\.Booster|sklearn\.LGBM\w+)"

    def __init__(self, source: Any) -> None:
        super().__init__(source)
        is_estimator = hasattr(source, "fit")
        if is_estimator and not source.__sklearn_is_fitted__():
            raise not_fitted(source)
        self.booster = source.booster_ if is_estimator else source
        self.columns = given_names(self.booster.feature_name())
        self.width = self.booster.num_feature()
        self.needs_category_dtype = bool(self.booster.pandas_categorical)
        self.classes = tuple(getattr(source, "classes_", ()))
        description = self.booster.dump_model(num_iteration=1)
        infos = description["feature_infos"]
        self.is_category = [bool(infos.get(name, {}).get("values")) for name in description["feature_names"]]
        objective = description.get("objective", "")
        if objective.startswith(("binary", "multiclass")) or (objective == "cross_entropy" and self.classes):
            self.gives = Gives.PROBABILITIES
        else:
            self.gives = Gives.SCORES if self.classes or description["num_class"] > 1 else Gives.NUMBER

    @staticmethod
    def load(path: Path, allow_code: AllowCode) -> Any:
        text = path.read_text(encoding="utf-8")
        if "end of trees" not in text:  # LightGBM would abort the whole process
            raise SaywhyError(f"{path} is cut short: it is not a whole LightGBM model.")
        return require("lightgbm", "lightgbm", "A LightGBM model").Booster(model_str=text)

    @staticmethod
    def kind(source: Any) -> str:
        return "gradient boosting model"

    @staticmethod
    def read_trees(source: Any, sample: Any) -> Ensemble:
        return read_ensemble(source)

    def categories(self, inputs: pd.DataFrame) -> dict[str, Sequence[Any]]:
        coded = [name for name, is_category in zip(inputs.columns, self.is_category, strict=True) if is_category]
        waiting = list(self.booster.pandas_categorical or ())
        if not waiting:
            return dict.fromkeys(coded, ())
        # The model keeps a list of values for each column of category dtype, in order, without the column's name.
        certain = [name for name in inputs if not pd.api.types.is_numeric_dtype(inputs[name])]
        spare = len(waiting) - len(certain)
        found: dict[str, Sequence[Any]] = {}
        for name, column in inputs.items():
            if waiting and (name in certain or (spare > 0 and (name in coded or _are_among(column, waiting[0])))):
                spare -= name not in certain
                found[str(name)] = waiting.pop(0)
        return found

    def predict(self, prepared: Any) -> Any:
        return self.booster.predict(prepared)

    def decide(self, prepared: Any) -> Any:
        return self.source.predict(prepared) if self.classes else None


def _are_among(column: pd.Series, values: Sequence[Any]) -> bool:
    return {str(value).removesuffix(".0") for value in column.dropna().unique()} == set(map(str, values))
