"""Joins a model, its reference data and a profile into the Setting that everything else works from."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ciu.adapters import adapt, columns_used
from ciu.errors import SaywhyError, nearest
from ciu.formula import Formula
from ciu.inputs import Declared, plain
from ciu.model import DecisionRule, Model
from ciu.probe import Probe
from ciu.space import Space
from dialogue.setting import ModelFacts, Setting
from saywhy.keys import keyed_by, match_key
from saywhy.profile import FeatureSection, Profile
from saywhy.wording import audiences_of


def assemble(source: Any, reference: pd.DataFrame, profile: Profile, folder: Path) -> Setting:
    if not isinstance(reference, pd.DataFrame) or reference.empty:
        raise SaywhyError("The reference data must be a DataFrame with at least one row.")
    reference = reference.rename(columns=str)
    inputs = reference[_input_columns(source, reference, profile)]
    declared = {name: _declared(name, section, inputs) for name, section in profile.features.items()}
    space = Space(inputs, declared, _all_concepts(profile))
    model = adapt(source, inputs, tuple(profile.outcomes))
    probe = Probe(
        space,
        model,
        space.encode(inputs),
        rule=_decision_rule(profile, model),
        output_range=_output_range(profile),
        neutral_cu=profile.neutral_cu,
    )
    return Setting(
        probe,
        audiences_of(profile, folder, space, model),
        tuple(map(plain, reference.index)),
        _truth(reference, profile, model),
        ModelFacts(None, profile.training.used_data, profile.training.held_out),
        profile.letter.sender,
        profile.letter.contact,
    )


def _input_columns(source: Any, reference: pd.DataFrame, profile: Profile) -> list[str]:
    columns = columns_used(source) or [c for c in reference if c not in (profile.target, *profile.ignore)]
    _require(columns, reference.columns, "The model needs")
    return columns


def _require(names: Iterable[str], columns: Iterable[str], who: str) -> None:
    columns = list(columns)
    for name in names:
        if name not in columns:
            raise SaywhyError(f"{who} the column {name!r}, which the data lacks. {nearest(name, columns)}")


def _declared(name: str, section: FeatureSection, inputs: pd.DataFrame) -> Declared:
    if section.one_hot:
        _require(filter(None, section.one_hot.values()), inputs.columns, f"features.{name}.one_hot names")
        return Declared(one_hot=section.one_hot)
    if name not in inputs:
        raise SaywhyError(f"features.{name} is not an input of the model. {nearest(name, inputs.columns)}")
    seen = [plain(value) for value in inputs[name].dropna().unique()] if section.order or section.values else []
    low, high = (Formula(end) if isinstance(end, str) else end for end in section.range or (None, None))
    return Declared(
        low,
        high,
        [match_key(value, seen, f"features.{name}.order") for value in section.order],
        list(keyed_by(section.values, seen, f"features.{name}.values")),
        formula=Formula(section.formula) if section.formula else None,
    )


def _all_concepts(profile: Profile) -> Mapping[str, list[str]]:
    concepts = dict(profile.concepts)
    for audience, section in profile.audiences.items():
        for name, parts in (section.concepts or {}).items():
            if set(concepts.setdefault(name, parts)) != set(parts):
                raise SaywhyError(f"audiences.{audience}.concepts.{name} has other members elsewhere. Rename it.")
    return concepts


def _decision_rule(profile: Profile, model: Model) -> DecisionRule:
    outcomes = keyed_by(profile.outcomes, model.classes, "outcomes")
    limits = {value: each.threshold for value, each in outcomes.items() if each.threshold is not None}
    if not limits:
        return DecisionRule()
    if len(model.classes) != 2 or len(limits) > 1:
        raise SaywhyError("outcomes: a threshold goes on one outcome of a model that has exactly two.")
    ((value, threshold),) = limits.items()
    if model.gives_probabilities and not 0 < threshold < 1:
        raise SaywhyError(f"outcomes.{value}.threshold must lie between 0 and 1, such as 0.6 for 60%.")
    return DecisionRule(threshold, model.classes.index(value))


def _output_range(profile: Profile) -> tuple[float, float] | None:
    if profile.output.range and profile.output.range[0] >= profile.output.range[1]:
        raise SaywhyError("output.range must run from a lower number to a higher one.")
    return profile.output.range


def _truth(reference: pd.DataFrame, profile: Profile, model: Model) -> np.ndarray | None:
    if profile.target not in reference:
        return None
    target = reference[profile.target]
    if model.classes:
        target = target.astype(object).map({value: index for index, value in enumerate(model.classes)})
    return pd.to_numeric(target, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
