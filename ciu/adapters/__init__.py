"""One way to call every kind of model. A new kind needs one Adapter, and its place in ADAPTERS."""

from typing import Any

import pandas as pd

from ciu.adapters.base import Adapter
from ciu.adapters.catboost import CatBoostAdapter
from ciu.adapters.function import FunctionAdapter
from ciu.adapters.lightgbm import LightGbmAdapter
from ciu.adapters.onnx import OnnxAdapter
from ciu.adapters.outputs import Naming
from ciu.adapters.scikit_learn import ScikitLearnAdapter
from ciu.adapters.xgboost import XgBoostAdapter
from ciu.errors import ModelError
from ciu.model import Model

__all__ = ["Adapter", "Naming", "adapt", "adapter_for"]

# The boosting libraries' estimators look like scikit-learn's, so they come first.
ADAPTERS: tuple[type[Adapter], ...] = (
    XgBoostAdapter,
    LightGbmAdapter,
    CatBoostAdapter,
    OnnxAdapter,
    ScikitLearnAdapter,
    FunctionAdapter,
)


def adapter_for(model: Any) -> Adapter:
    if isinstance(model, type):
        raise ModelError(f"{model.__name__} is a class, not a model. Create one, fit it, and pass that.")
    for adapter in ADAPTERS:
        if adapter.accepts(model):
            return adapter(model)
    raise ModelError(f"A {type(model).__name__} is not a model: it has no predict method and can't be called.")


def adapt(model: Any, inputs: pd.DataFrame) -> Model:
    """`inputs` holds ordinary cases, with the columns and dtypes that the model was trained on."""
    return adapter_for(model).model(inputs, Naming())
