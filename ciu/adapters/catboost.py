"""CatBoost: a classifier, a regressor, or a model loaded from its own file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from ciu.adapters.base import Adapter, AllowCode, given_names, not_fitted
from ciu.adapters.outputs import Gives
from ciu.extras import require
from ciu.model import DecisionRule

_THRESHOLD = "binclass_probability_threshold"


class CatBoostAdapter(Adapter):
    library = "catboost"
    file_format = "CatBoost's .cbm"
    file_signatures = (b"CBM1",)
    trusted_types = r"catboost\.core\.CatBoost(Classifier|Regressor)?"

    def __init__(self, source: Any) -> None:
        super().__init__(source)
        if not source.is_fitted():
            raise not_fitted(source)
        self.columns = given_names(source.feature_names_)
        self.width = len(source.feature_names_)
        self.classes = tuple(source.classes_)
        self.gives = Gives.PROBABILITIES if self.classes else Gives.NUMBER
        if len(self.classes) == 2 and (threshold := float(source.get_metadata().get(_THRESHOLD, 0.5))) != 0.5:
            self.rule = DecisionRule(threshold)
        loss = source.get_all_params().get("loss_function", "")
        is_logarithm = loss.startswith(("Poisson", "Tweedie"))
        self.prediction_type = "Probability" if self.classes else "Exponent" if is_logarithm else "RawFormulaVal"

    @staticmethod
    def load(path: Path, allow_code: AllowCode) -> Any:
        return require("catboost", "catboost", "A CatBoost model").CatBoost().load_model(str(path))

    @staticmethod
    def kind(source: Any) -> str:
        return "gradient boosting model"

    def categories(self, inputs: pd.DataFrame) -> dict[str, Sequence[Any]]:
        return {inputs.columns[place]: () for place in self.source.get_cat_feature_indices()}

    def prepare(self, cases: pd.DataFrame) -> Any:
        cases = cases.set_axis(self.source.feature_names_, axis=1)
        for place in self.source.get_cat_feature_indices():
            column = cases.iloc[:, place]
            if column.hasnans or column.dtype.kind == "f":
                cases.isetitem(place, column.astype(object).map(_as_text))
        return cases

    def predict(self, prepared: Any) -> Any:
        return self.source.predict(prepared, prediction_type=self.prediction_type)


def _as_text(value: Any) -> str:
    """CatBoost takes a category only as text or a whole number. A missing one is "nan", as astype(str) made it."""
    return "nan" if pd.isna(value) else str(int(value) if isinstance(value, float) and value.is_integer() else value)
