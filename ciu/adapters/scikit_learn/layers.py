"""Looks inside scikit-learn's wrappers, for the estimator and for the encoders before it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ciu.adapters.base import comes_from


def innermost(model: Any, *, step: int) -> Any:
    """The estimator inside any searches, calibration and Pipelines: their first (0) or last (-1) step."""
    return list(layers(model, step=step))[-1]


def layers(model: Any, *, step: int) -> Iterator[Any]:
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
        yield from layers(inner, step=step)


def branches(splitter: Any, names: Sequence[str]) -> Iterator[tuple[Any, list[str]]]:
    """Each of a ColumnTransformer's transformers, with the columns that it gets."""
    by_name = pd.Series(list(names), index=list(names))
    for _, transformer, chosen in splitter.transformers_:
        if transformer != "drop":
            ends = [chosen.start, chosen.stop] if isinstance(chosen, slice) else np.ravel(chosen).tolist()
            chosen = chosen if isinstance(chosen, slice) else ends
            is_named = any(isinstance(each, str) for each in ends)
            yield transformer, list((by_name.loc if is_named else by_name.iloc)[chosen])


def encoded(step: Any, names: list[str]) -> Iterator[tuple[str, Sequence[Any]]]:
    """The columns that reach an encoder unchanged, with the categories that it learned."""
    if hasattr(step, "steps"):
        steps = [each for _, each in step.steps if not hasattr(each, "statistics_") or each.add_indicator]
        yield from encoded(steps[0], names) if steps else ()
    elif hasattr(step, "transformers_"):
        for transformer, columns in branches(step, names):
            yield from encoded(transformer, columns)
    elif len(getattr(step, "categories_", ())) == len(names) > 0:
        yield from zip(names, (each.tolist() for each in step.categories_), strict=True)
    elif getattr(step, "is_categorical_", None) is not None:
        yield from ((name, ()) for name, is_category in zip(names, step.is_categorical_, strict=True) if is_category)
