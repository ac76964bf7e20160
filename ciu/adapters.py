"""One way to call every kind of model."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ciu.errors import ModelError
from ciu.inputs import plain
from ciu.model import Model


def columns_used(model: Any) -> list[str] | None:
    """The columns that the model was trained on, where it remembers them."""
    names = getattr(model, "feature_names_in_", None)
    return None if names is None else [str(name) for name in names]


def adapt(model: Any, reference: pd.DataFrame, classes: tuple[Any, ...] = ()) -> Model:
    """`classes` names the outputs of a model that doesn't name its own."""
    if hasattr(model, "predict_proba"):
        return Model(model.predict_proba, tuple(map(plain, model.classes_)), True, model)
    if hasattr(model, "predict"):
        return Model(partial(_as_columns, model.predict), source=model)
    if not callable(model):
        raise ModelError(f"A {type(model).__name__} is not a model: it has no predict method.")
    sample = model(reference.head(20))
    if np.ndim(sample) == 1 or np.shape(sample)[1] == 1:
        return Model(partial(_as_columns, model), source=model)
    named = tuple(sample.columns) if isinstance(sample, pd.DataFrame) else classes
    return Model(partial(_as_columns, model), named or tuple(range(np.shape(sample)[1])), True, model)


def _as_columns(predict: Any, cases: pd.DataFrame) -> np.ndarray:
    return np.asarray(predict(cases), dtype=float).reshape(len(cases), -1)
