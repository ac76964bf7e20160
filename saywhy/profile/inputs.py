"""Settles which columns are the model's inputs, and what the profile declares about each."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from ciu.adapters.base import Adapter
from ciu.errors import SaywhyError, nearest
from ciu.inputs.codes import likely_codes
from ciu.inputs.description import Declared, to_days
from ciu.inputs.formula import Formula
from ciu.inputs.one_hot import one_hot_groups
from ciu.inputs.screening import reason_to_leave_out
from ciu.inputs.values import match_key, plain
from nlg.lexicon.labels import looks_like_id, words_of
from saywhy.profile.schema import FeatureSection, Profile


def input_columns(adapter: Adapter, reference: pd.DataFrame, profile: Profile) -> list[str]:
    """The model's own list where it has one; otherwise every column but the target and those to ignore."""
    set_aside = [profile.target, *profile.withheld]
    columns = adapter.find_columns(list(reference.columns))
    if columns is None:
        columns = [name for name in reference.columns if name not in set_aside]
        if adapter.width not in (None, len(columns)) or not columns:
            raise SaywhyError(
                f"The model takes {adapter.width or 'some'} columns and doesn't name them, but the data offers "
                f"{len(columns)}. Name the target under `target`, and other extra columns under `ignore`."
            )
        return columns
    for name in set_aside:
        if name in columns and name not in adapter.unused:
            key = "target" if name == profile.target else "id" if name == profile.id else "ignore"
            raise SaywhyError(f"{key}: {name!r} is one of the model's inputs, so it can't be left out.")
    idle = [name for name in adapter.unused if name in columns and name not in profile.features]
    useless = [n for n in idle if n in set_aside or reason_to_leave_out(reference[n], is_named_as_id=looks_like_id(n))]
    return [name for name in columns if name not in useless]


def outside_sources(profile: Profile, reference: pd.DataFrame, columns: Sequence[str]) -> list[str]:
    """Columns that a formula needs and the model lacks, as income is where the model takes only its logarithm."""
    formulas = [Formula(each.formula) for each in profile.features.values() if each.formula]
    needed = dict.fromkeys(name for each in formulas for name in each.sources)
    return [name for name in needed if name in reference and name not in (*columns, profile.target)]


def one_hot_features(table: pd.DataFrame) -> dict[str, dict[str, Any]]:
    """The profile's keys for each group: `one_hot`, and `values` where the categories are in CamelCase."""
    features: dict[str, dict[str, Any]] = {}
    for name, members in one_hot_groups(table).items():
        spaced = {each: " ".join(words_of(each)) for each in members if each.isalpha()}
        is_camel_case = any(" " in words for words in spaced.values())
        features[name] = {"one_hot": members} | ({"values": spaced} if is_camel_case else {})
    return features


def with_evident_groups(profile: Profile, inputs: pd.DataFrame) -> Profile:
    """Columns that are plainly one-hot vary as one input, unless the profile speaks of any of them."""
    named = {*profile.features, *profile.concepts}
    named |= {column for each in profile.features.values() for column in each.one_hot.values() if column}
    for audience in profile.audiences.values():
        named |= {*audience.labels, *audience.features, *(audience.concepts or ())}
    groups = {
        name: FeatureSection(**keys)
        for name, keys in one_hot_features(inputs).items()
        if named.isdisjoint((name, *keys["one_hot"].values()))
    }
    return profile.model_copy(update={"features": {**profile.features, **groups}})


def declarations(profile: Profile, inputs: pd.DataFrame, trained: Mapping[str, Sequence[Any]]) -> dict[str, Declared]:
    """`trained` has the columns that the model reads as categories, with the values that it knows."""
    declared = {name: Declared(is_category=True, trained=known) for name, known in trained.items()}
    grouped: dict[str, str] = {}
    for name, section in profile.features.items():
        if section.one_hot:
            _claim_columns(name, section, inputs, grouped)
            declared[name] = Declared(one_hot=section.one_hot)
        elif name in inputs:
            declared[name] = _declared(name, section, inputs[name], trained.get(name))
        else:
            raise SaywhyError(f"features.{name} is not an input of the model. {nearest(name, inputs.columns)}")
    for name in profile.features.keys() & grouped.keys():
        raise SaywhyError(f"features.{name} is part of features.{grouped[name]}. Name it under that input's `values`.")
    return declared


def with_evident_codes(
    declared: Mapping[str, Declared], profile: Profile, inputs: pd.DataFrame, blank: float | None
) -> dict[str, Declared]:
    """A number that looks like a code is no amount, unless the profile says otherwise. `blank` is the model's own."""
    found = dict(declared)
    grouped = {column for each in declared.values() for column in each.one_hot.values()}
    for name in inputs.select_dtypes("number").columns.difference(list(grouped - {None})):
        own, section = declared.get(name, Declared()), profile.features.get(name, FeatureSection())
        if own.is_category or own.order or own.categories or section.special == {}:
            continue
        column = inputs[name].to_numpy(dtype=float, na_value=np.nan)
        guessed = likely_codes(column[~np.isin(column, own.special)])
        if isinstance(own.low, float) and isinstance(own.high, float):
            guessed = tuple(each for each in guessed if not own.low <= each <= own.high)
        blanks = [blank] if blank and blank in column else []
        found[name] = replace(own, special=tuple(dict.fromkeys((*own.special, *guessed, *blanks))))
    return found


def _claim_columns(name: str, section: FeatureSection, inputs: pd.DataFrame, grouped: dict[str, str]) -> None:
    where, columns = f"features.{name}.one_hot", list(section.one_hot.values())
    if name in inputs:
        raise SaywhyError(f"{where}: the group needs a name of its own, as {name!r} is a column.")
    if len(columns) < 2 or columns.count(None) > 1:
        raise SaywhyError(f"{where} needs two categories or more, and a column for all but one of them.")
    for column in filter(None, columns):
        if column not in inputs:
            raise SaywhyError(f"{where}: {column!r} is not an input of the model. {nearest(column, inputs.columns)}")
        if column in grouped:
            raise SaywhyError(f"{where}: {column!r} is already used in features.{grouped[column]}.")
        grouped[column] = name


def _declared(name: str, section: FeatureSection, column: pd.Series, trained: Sequence[Any] | None) -> Declared:
    low, high = map(_range_end, section.range or (None, None))
    return Declared(
        low,
        high,
        _categories(section.order, column, trained or (), f"features.{name}.order"),
        _categories(list(section.values), column, trained or (), f"features.{name}.values"),
        is_category=trained is not None,
        trained=trained or (),
        formula=Formula(section.formula) if section.formula else None,
        special=tuple(section.special or ()),
        is_hidden=section.hidden,
    )


def _range_end(end: float | date | str | None) -> float | Formula | None:
    if isinstance(end, date):
        return float(to_days(pd.Series([end]))[0])
    return Formula(end) if isinstance(end, str) else end


def _categories(named: Sequence[Any], column: pd.Series, trained: Sequence[Any], where: str) -> list[Any]:
    """A value that neither the data nor the model has is a slip, unless every value of the data is named too."""
    if not named:
        return []
    seen = [plain(value) for value in column.dropna().unique()]
    listed = column.dtype.categories.tolist() if isinstance(column.dtype, pd.CategoricalDtype) else []
    known = [value for value in dict.fromkeys((*seen, *listed, *map(plain, trained))) if value is not None]
    found = {}
    for key in named:
        with suppress(SaywhyError):
            found[key] = match_key(key, known, where)
    is_complete = set(seen) <= set(found.values())
    is_numeric = pd.api.types.is_numeric_dtype(column)
    return [
        key if key not in found and is_complete and is_numeric != isinstance(key, str) else match_key(key, known, where)
        for key in named
    ]
