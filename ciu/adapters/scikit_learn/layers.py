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
            if is_named and not {*ends} <= {*names, None}:  # a later step, which knows them with a prefix
                chosen = [each.partition("__")[2] if each not in names else each for each in ends]
                yield transformer, [each if each in names else f"\n{each}" for each in chosen]
            else:
                yield transformer, list((by_name.loc if is_named else by_name.iloc)[chosen])


def encoded(step: Any, names: list[str]) -> Iterator[tuple[str, Sequence[Any]]]:
    """The columns that reach an encoder unchanged, with the categories that it learned."""
    if hasattr(step, "steps"):
        steps = [each for _, each in step.steps if not hasattr(each, "statistics_") or each.add_indicator]
        for each in steps:
            yield from encoded(each, names)
            # A later encoder is believed only for the columns that come through by name and unchanged.
            if not (names := _passed_on(each, names)):
                return
    elif hasattr(step, "named_estimators_") or hasattr(step, "transformer_list"):
        parts = (
            step.named_estimators_.values()
            if hasattr(step, "named_estimators_")
            else dict(step.transformer_list).values()
        )
        found = [each for part in parts for each in encoded(entrance(part), names)]
        yield from sorted(found, key=lambda each: len(each[1]))
    elif hasattr(step, "transformers_"):
        for transformer, columns in branches(step, names):
            yield from encoded(transformer, columns)
    elif len(getattr(step, "categories_", ())) == len(names) > 0:
        yield from zip(names, (each.tolist() for each in step.categories_), strict=True)
    elif getattr(step, "is_categorical_", None) is not None:
        coded = [name for name, is_category in zip(names, step.is_categorical_, strict=True) if is_category]
        encoder = getattr(getattr(step, "_preprocessor", None), "named_transformers_", {}).get("encoder")
        yield from encoded(encoder, coded) if encoder else ((name, ()) for name in coded)


def entrance(model: Any) -> Any:
    """The outermost Pipeline inside any searches and calibration, or else the estimator."""
    return next((each for each in layers(model, step=0) if hasattr(each, "steps")), innermost(model, step=0))


def _passed_on(step: Any, names: list[str]) -> list[str]:
    """What a ColumnTransformer gives, by the name that each column came in with. One that it made gets a new name."""
    if not hasattr(step, "output_indices_"):
        return []
    given = [f"\n{place}" for place in range(max(each.stop for each in step.output_indices_.values()))]
    places = (step.output_indices_[name] for name, part, _ in step.transformers_ if part != "drop")
    for place, (part, columns) in zip(places, branches(step, names), strict=True):
        if _passes_through(part) and place.stop - place.start == len(columns):
            given[place] = columns
    return given


def _passes_through(part: Any) -> bool:
    is_identity = type(part).__name__ == "FunctionTransformer" and part.func is None
    return part == "passthrough" or is_identity or (hasattr(part, "statistics_") and not part.add_indicator)
