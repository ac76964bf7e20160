"""CatBoost: a classifier, a regressor, or a model loaded from its own file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from ciu.adapters.base import Adapter, AllowCode, given_names, not_fitted
from ciu.adapters.outputs import Gives
from ciu.adapters.trying import NONSENSE, TRIED_ROWS
from ciu.extras import require
from ciu.model import DecisionRule

_THRESHOLD = "binclass_probability_threshold"
_GAPS: tuple[str, ...] = ("nan", "", "?", "NA", "N/A", "NaN", "<NA>", "-1", "-999", "__missing__")
_GAPS += tuple(form(word) for word in ("missing", "unknown", "none") for form in (str.lower, str.title, str.upper))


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
        self.stand_ins: dict[int, str] = {}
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
                texts = column.astype(object).map(_as_text, na_action="ignore")
                cases.isetitem(place, texts.astype(object).mask(column.isna(), self.stand_ins.get(place, _GAPS[0])))
        return cases

    def learn_gaps(self, inputs: pd.DataFrame) -> None:
        """CatBoost takes no missing category, so training had a word in its place: one that the model knows."""
        rows = inputs.iloc[:: 1 + len(inputs) // TRIED_ROWS].copy()
        for place in (each for each in self.source.get_cat_feature_indices() if inputs.iloc[:, each].hasnans):
            words = [word for word in _GAPS if word not in set(inputs.iloc[:, place].dropna())]
            tried = (self.prepare(rows.assign(**{inputs.columns[place]: word})) for word in (NONSENSE, *words))
            unknown, *outputs = (self.predict(each).tolist() for each in tried)
            self.stand_ins[place] = next((w for w, each in zip(words, outputs, strict=True) if each != unknown), "nan")

    def predict(self, prepared: Any) -> Any:
        return self.source.predict(prepared, prediction_type=self.prediction_type)

    def decide(self, prepared: Any) -> Any:
        return self.source.predict(prepared, prediction_type="Class") if self.classes else None


def _as_text(value: Any) -> str:
    """CatBoost takes a category only as text or a whole number."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
