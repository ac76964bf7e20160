"""Joins a model, its reference data and a profile into the model that is explained, and its audiences."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ciu.adapters.base import adapter_for
from ciu.adapters.calling import model_of
from ciu.adapters.conform import conform
from ciu.adapters.outputs import MAX_CLASSES, Naming
from ciu.errors import SaywhyError
from ciu.facts.model import ExplainedModel
from ciu.facts.records import Provenance
from ciu.inputs.cases import with_text_names
from ciu.inputs.space import Space
from ciu.inputs.values import keyed_by, plain, spelling
from ciu.model import DecisionRule, Model
from ciu.runner import ModelRunner
from nlg.audiences.audience import Audiences
from saywhy.profile.audiences import audiences_of
from saywhy.profile.inputs import declarations, input_columns, with_evident_groups
from saywhy.profile.schema import Profile


def assemble(source: Any, reference: pd.DataFrame, profile: Profile, folder: Path) -> tuple[ExplainedModel, Audiences]:
    reference, source = with_text_names(reference, source)
    adapter = adapter_for(source)
    inputs = reference[input_columns(adapter, reference, profile)]
    trained = adapter.categories(inputs)
    inputs = conform(inputs, trained, category_dtype=adapter.needs_category_dtype)
    profile = with_evident_groups(profile, inputs)
    space = Space(inputs, declarations(profile, inputs, trained), _all_concepts(profile))
    model = model_of(adapter, inputs, _naming(profile, reference))
    runner = ModelRunner(
        space,
        model,
        space.encode(inputs),
        rule=_decision_rule(profile, model),
        output_range=profile.output.range,
        neutral_cu=profile.neutral_cu,
    )
    provenance = Provenance(adapter.kind(source), profile.training.used_data, profile.training.held_out)
    explained = ExplainedModel(
        runner, tuple(map(plain, reference.index)), _truth(reference, profile, model), provenance
    )
    return explained, audiences_of(profile, folder, space, model)


def _all_concepts(profile: Profile) -> Mapping[str, list[str]]:
    concepts = dict(profile.concepts)
    for audience, section in profile.audiences.items():
        for name, parts in (section.concepts or {}).items():
            if set(concepts.setdefault(name, parts)) != set(parts):
                raise SaywhyError(f"audiences.{audience}.concepts.{name} has other members elsewhere. Rename it.")
    return concepts


def _naming(profile: Profile, reference: pd.DataFrame) -> Naming:
    observed = reference[profile.target].dropna().convert_dtypes().unique() if profile.target in reference else ()
    return Naming(
        tuple(profile.outcomes),
        tuple(map(plain, observed)) if len(observed) <= MAX_CLASSES else (),
        next((value for value, each in profile.outcomes.items() if each.threshold is not None), None),
    )


def _decision_rule(profile: Profile, model: Model) -> DecisionRule:
    if profile.outcomes and not model.classes:
        raise SaywhyError("outcomes: this model predicts a number, not a class. Describe it under `output` instead.")
    outcomes = keyed_by(profile.outcomes, model.classes, "outcomes")
    limits = {value: each.threshold for value, each in outcomes.items() if each.threshold is not None}
    if not limits:
        return model.rule or DecisionRule()
    if len(model.classes) != 2 or len(limits) > 1:
        raise SaywhyError("outcomes: a threshold goes on one outcome of a model that has exactly two.")
    ((value, threshold),) = limits.items()
    if model.gives_probabilities and not 0 < threshold < 1:
        raise SaywhyError(f"outcomes.{value}.threshold must lie between 0 and 1, such as 0.6 for 60%.")
    return DecisionRule(threshold, model.classes.index(value))


def _truth(reference: pd.DataFrame, profile: Profile, model: Model) -> np.ndarray | None:
    """None where the data has no target, or spells its classes in another way than the model."""
    if profile.target not in reference:
        return None
    target = reference[profile.target]
    if model.classes:
        places = {key: index for index, value in enumerate(model.classes) for key in (value, spelling(value))}
        found = {value: places.get(value, places.get(spelling(value))) for value in target.dropna().unique()}
        if None in found.values() and len(found) <= len(model.classes):
            return None
        target = target.astype(object).map(found)
    truth = pd.to_numeric(target, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    return None if np.isnan(truth).all() else truth
