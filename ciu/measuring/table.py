"""CIU's figures as a DataFrame, for inputs and sets of inputs as users name them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ciu.errors import SaywhyError
from ciu.inputs.cases import Case, as_mapping, as_pandas
from ciu.inputs.space import Space
from ciu.measuring.measure import measure_sets
from ciu.runner import ModelRunner

Members = str | Iterable[str]
Inputs = str | Iterable[Members] | Mapping[str, Members] | None
"""Names of inputs or concepts. A list among them is a set that varies together, and a mapping names such sets."""


def ciu_table(runner: ModelRunner, cases: Case, inputs: Inputs, neutral_cu: float | None, output: str) -> pd.DataFrame:
    """`output` is what to call a predicted number."""
    if neutral_cu is not None and not (isinstance(neutral_cu, Real) and 0 <= neutral_cu <= 1):
        raise SaywhyError(f"neutral_cu is a number from 0 to 1, or None to take it from the data, not {neutral_cu!r}.")
    space, sets = runner.space, _sets(runner.space, inputs)
    if isinstance(cases := as_pandas(cases), pd.DataFrame):
        rows, labels = space.encode(cases), cases.index
    else:
        rows, labels = space.encode_case(as_mapping(cases))[None], pd.Index([getattr(cases, "name", None) or 0])
    spans = measure_sets(runner, rows, sets)
    if neutral_cu is not None:
        spans = replace(spans, fixed_neutral_cu=float(neutral_cu))
    case, position, column = np.indices(spans.cmin.shape).reshape(3, -1)
    return pd.DataFrame(
        {
            "case": labels.to_flat_index().take(case),
            "input": pd.Index(spans.names).take(position),
            "output": pd.Index(runner.model.classes or [output]).take(column),
            **{name: getattr(spans, name).ravel() for name in ("cmin", "cmax", "ci", "cu", "influence")},
            "exact": spans.exact[case, position],
            "value": pd.Series(_values(space, rows, list(sets.values()))[case, position], dtype=object, copy=False),
            "prediction": spans.out[case, column],
            "neutral_cu": spans.neutral_cu.ravel(),
        },
        copy=False,
    )


def _sets(space: Space, inputs: Inputs) -> dict[str, tuple[int, ...]]:
    if inputs is None:
        return {name: (index,) for index, name in enumerate(space.names)}
    if isinstance(inputs, Mapping):
        named = {str(name): _names(members) for name, members in inputs.items()}
    else:
        named = {" + ".join(names): names for names in map(_names, _as_list(inputs))}
    if not named or not all(named.values()):
        raise SaywhyError("inputs: a list of inputs can't be empty. Leave `inputs` out to measure every one.")
    sets = {
        name: tuple(dict.fromkeys(i for each in names for i in space.members(each))) for name, names in named.items()
    }
    for name, members in sets.items():
        if name in (*space.names, *space.concepts) and set(members) != set(space.members(name)):
            raise SaywhyError(f"inputs: {name!r} is already an input or a concept. Give the set another name.")
    return sets


def _names(members: Any) -> list[str]:
    if isinstance(members, Mapping):
        raise SaywhyError("inputs: a mapping of named sets can't stand in a list. Give the mapping alone.")
    return [str(name) for name in _as_list(members)]


def _as_list(given: Any) -> list[Any]:
    if isinstance(given, set | frozenset):
        return sorted(given, key=str)
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _values(space: Space, rows: np.ndarray, sets: list[tuple[int, ...]]) -> np.ndarray:
    """By case and set, as the data has them. Several inputs' values make a tuple."""
    columns = {index: space.column(index, rows[:, index]) for members in sets for index in members}
    values = np.empty((len(rows), len(sets)), dtype=object)
    for place, members in enumerate(sets):
        parts = [columns[index] for index in members]
        values[:, place] = parts[0] if len(parts) == 1 else np.fromiter(zip(*parts, strict=True), object, len(rows))
    return values
