"""Takes a Pipeline apart, and checks that each of its steps treats every column on its own."""

from typing import Any

import numpy as np
import pandas as pd

from ciu.trees.ensemble import Unrecognised, kind_of

# Each makes every output column from one input column: by category, or by a function that never falls.
_COLUMNWISE = {
    *("StandardScaler", "MinMaxScaler", "MaxAbsScaler", "RobustScaler", "PowerTransformer", "QuantileTransformer"),
    *("OneHotEncoder", "OrdinalEncoder", "TargetEncoder", "Binarizer"),
    *("VarianceThreshold", "SelectKBest", "SelectPercentile", "SelectFromModel", "RFE", "RFECV"),
}
_RISING_FUNCTIONS = (None, np.log, np.log1p, np.log2, np.log10, np.sqrt, np.cbrt, np.arcsinh)
_WRAPPED = {
    **dict.fromkeys(("GridSearchCV", "RandomizedSearchCV"), "best_estimator_"),
    **dict.fromkeys(("HalvingGridSearchCV", "HalvingRandomSearchCV"), "best_estimator_"),
    **dict.fromkeys(("FixedThresholdClassifier", "TunedThresholdClassifierCV"), "estimator_"),
    "FrozenEstimator": "estimator",
}


def take_apart(model: Any) -> tuple[list[Any], Any]:
    """The transformers in order, and the estimator that they feed."""
    library, name = kind_of(model)
    if library == "sklearn" and name in _WRAPPED:
        return take_apart(getattr(model, _WRAPPED[name]))
    if (library, name) != ("sklearn", "Pipeline"):
        return [], model
    *first, last = (step for _, step in model.steps)
    inner, estimator = take_apart(last)
    return [step for step in first if step not in (None, "passthrough")] + inner, estimator


def transformed(steps: list[Any], cases: pd.DataFrame) -> Any:
    table = cases.to_numpy() if steps and not hasattr(steps[0], "feature_names_in_") else cases
    for step in steps:
        table = step.transform(table)
    return table


def require_columnwise(step: Any) -> None:
    if step is None or isinstance(step, str):
        return
    library, name = kind_of(step)
    if library == "sklearn" and name in ("Pipeline", "ColumnTransformer", "FeatureUnion"):
        parts = getattr(step, "transformers_", None) or getattr(step, "transformer_list", None) or step.steps
        for _, part, *_ in parts:
            require_columnwise(part)
    elif library != "sklearn" or not _is_columnwise(step, name):
        raise Unrecognised(f"its step {name} may mix columns, or not keep their order")


def _is_columnwise(step: Any, name: str) -> bool:
    match name:
        case "SimpleImputer" | "MissingIndicator":
            return pd.isna(step.missing_values) or isinstance(step.missing_values, str)
        case "FunctionTransformer":
            return step.func in _RISING_FUNCTIONS
        case "KBinsDiscretizer":
            return step.encode == "ordinal"
    return name in _COLUMNWISE
