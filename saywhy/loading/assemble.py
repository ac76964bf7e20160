"""Joins a model, its reference data and a profile into the model that is explained."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ciu.adapters.base import Adapter, adapter_for
from ciu.adapters.calling import model_of
from ciu.adapters.conform import conform
from ciu.adapters.following import following
from ciu.adapters.naming import are_numbered, matched_to
from ciu.adapters.outputs import MAX_CLASSES, Naming
from ciu.adapters.trying import without_gap_words
from ciu.bands import in_bands
from ciu.errors import SaywhyError, nearest
from ciu.facts.model import ExplainedModel
from ciu.facts.records import Provenance
from ciu.inputs.cases import as_id, as_pandas, with_text_names
from ciu.inputs.description import Declared
from ciu.inputs.space import Space
from ciu.inputs.values import keyed_by, match_key, plain, spelling
from ciu.model import DecisionRule, Model
from ciu.runner import ModelRunner
from saywhy.profile.catalogue import measured_sets
from saywhy.profile.inputs import declarations, input_columns, outside_sources, with_evident_codes, with_evident_groups
from saywhy.profile.schema import BandsSection, Profile

MATCHED_ROWS = 5000


def assemble(
    source: Any, given: pd.DataFrame, profile: Profile, *, is_from_file: bool
) -> tuple[ExplainedModel, pd.DataFrame]:
    """Also gives the reference data, with a file's values as the model knows them."""
    reference, source = with_text_names(given, source)
    adapter, ids = adapter_for(source), _row_ids(reference, profile.id)
    inputs, trained = conform(reference[input_columns(adapter, reference, profile)], adapter, is_from_file=is_from_file)
    if is_from_file:
        given = reference = reference.assign(
            **{str(n): inputs[n] if n in inputs else without_gap_words(c) for n, c in reference.items()}
        )
    profile = with_evident_groups(profile, inputs)
    space, table = _space(profile, reference, inputs, trained, adapter)
    naming, codes = _naming(profile, reference), space.encode(table)
    model = following(
        model_of(adapter, inputs, naming),
        space,
        codes,
        has_own_cutoff=naming.with_threshold is not None or bool(profile.bands),
    )
    model, target = _with_classes_matched(model, inputs, reference.get(profile.target), naming)
    model = replace(model, blank=adapter.blank)
    if profile.bands:
        model, target = _in_bands(profile.bands, profile, model), None
    runner = ModelRunner(
        space,
        model,
        codes,
        rule=_decision_rule(profile, model),
        output_range=profile.output.range,
        neutral_cu=profile.neutral_cu,
    )
    provenance = Provenance(adapter.kind(source), profile.training.used_data, profile.training.held_out)
    explained = ExplainedModel(runner, ids, truth_in(target, model), provenance, profile.id)
    return explained, as_pandas(given)


def _row_ids(reference: pd.DataFrame, column: str | None) -> tuple[Any, ...]:
    if column is None:
        return tuple(reference.index.tolist() if reference.index.dtype.kind in "iu" else map(plain, reference.index))
    if column not in reference:
        raise SaywhyError(f"id: the data has no column called {column!r}. {nearest(column, reference.columns)}")
    ids = pd.Series([as_id(value) for value in reference[column]], dtype=object)
    if ids.isna().any():
        raise SaywhyError(f"id: row {ids.isna().argmax()} has no {column!r}, and every case needs one.")
    if ids.duplicated().any():
        raise SaywhyError(f"id: more than one row has {ids[ids.duplicated()].iloc[0]!r} as its {column!r}.")
    return tuple(ids)


def _space(
    profile: Profile, reference: pd.DataFrame, inputs: pd.DataFrame, trained: Mapping[str, Any], adapter: Adapter
) -> tuple[Space, pd.DataFrame]:
    """Also gives the columns that it is made of."""
    outside = outside_sources(profile, reference, list(inputs.columns))
    table = inputs.assign(**{name: reference[name] for name in outside}) if outside else inputs
    declared = with_evident_codes(declarations(profile, table, trained), profile, table, adapter.blank)
    for name in (*outside, *(name for name in adapter.unused if name in inputs)):
        is_source = any(name in each.formula.sources for each in declared.values() if each.formula)
        own = declared.get(name, Declared())
        declared[name] = replace(own, is_only_a_source=name in outside, is_unused=not is_source)
    return Space(table, declared, _all_concepts(profile), measured_sets(profile, list(table.columns))), table


def _with_classes_matched(
    model: Model, inputs: pd.DataFrame, target: pd.Series | None, naming: Naming
) -> tuple[Model, pd.Series | None]:
    """A model that only numbers its classes takes the target's words, unless the profile speaks of the numbers.

    The target comes back in the model's classes.
    """
    numbers = tuple(range(len(model.classes)))
    has_other_words = set(map(spelling, naming.observed)) != set(map(spelling, numbers))
    if (
        target is None
        or len(naming.observed) != len(numbers)
        or not has_other_words
        or set(naming.observed) == {False, True}
    ):
        return model, target
    if not (model.has_guessed_classes or are_numbered(model.classes)):
        return model, target
    some = slice(None, None, -(-len(inputs) // MATCHED_ROWS))
    matched = matched_to(target.iloc[some], model.predict(inputs.iloc[some].copy()))
    declared = set(map(spelling, naming.declared))
    is_by_number = (
        bool(declared)
        and declared <= set(map(spelling, numbers))
        and not declared <= set(map(spelling, naming.observed))
    )
    if declared and not is_by_number and declared.isdisjoint(map(spelling, naming.observed)):
        return model, target
    if matched is None and declared and not is_by_number:
        raise SaywhyError(
            f"The model only numbers its classes, and the data doesn't show which number is {naming.declared[0]!r}. "
            f"Under `outcomes`, name them by their numbers, as in `0: {{label: {naming.declared[0]}}}`."
        )
    if matched is None or is_by_number:
        by_number = None if matched is None else target.astype(object).map(dict(zip(matched, numbers, strict=True)))
        return replace(model, classes=numbers, has_guessed_classes=False), by_number
    return replace(model, classes=matched, has_guessed_classes=False), target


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
        () if profile.bands else tuple(profile.outcomes),
        tuple(map(plain, observed)) if len(observed) <= MAX_CLASSES else (),
        next((value for value, each in profile.outcomes.items() if each.threshold is not None), None),
    )


def _in_bands(bands: BandsSection, profile: Profile, model: Model) -> Model:
    if any(each.preferred or each.threshold is not None or each.risk for each in profile.outcomes.values()):
        raise SaywhyError(
            "outcomes: with `bands`, this only gives the bands' words. Use `bands.cuts` and `bands.preferred`."
        )
    if model.classes and bands.of is None:
        raise SaywhyError(f"bands.of must name the class whose output is cut. {nearest('', model.classes)}")
    if not model.classes and bands.of is not None:
        raise SaywhyError("bands.of: this model gives one score, and no classes. Leave it out.")
    if model.gives_probabilities and not 0 < bands.cuts[0] <= bands.cuts[-1] < 1:
        raise SaywhyError("bands.cuts must lie between 0 and 1, such as 0.6 for 60%.")
    output = model.classes.index(match_key(bands.of, model.classes, "bands.of")) if model.classes else 0
    return in_bands(model, output, bands.cuts, bands.labels)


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


def truth_in(target: pd.Series | None, model: Model) -> np.ndarray | None:
    """None where the data has no target, or spells its classes in another way than the model."""
    if target is None:
        return None
    if model.classes:
        places = {key: index for index, value in enumerate(model.classes) for key in (value, spelling(value))}
        found = {value: places.get(value, places.get(spelling(value))) for value in target.dropna().unique()}
        if None in found.values() and len(found) <= len(model.classes):
            return None
        target = target.astype(object).map(found)
    truth = pd.to_numeric(target, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    return None if np.isnan(truth).all() else truth
