"""Turns the field that a batch describes into a model of synthetic data, set up as well or as barely as owners do."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from saywhy.loading.project import Project
from saywhy.profile.schema import read_profile

ROWS = 60


@dataclass(frozen=True)
class Setup:
    has_labels: bool = True
    has_units: bool = True
    synonyms: int = 0
    flags: tuple[Any, Any] = (False, True)
    left_out: frozenset[str] = frozenset()
    """Inputs that this model lacks, so that the words for them are tied to none."""

    @classmethod
    def drawn(cls, field: Mapping[str, Any], dice: random.Random) -> "Setup":
        has_labels = dice.random() < 0.7
        return cls(
            has_labels,
            has_units=dice.random() < (0.85 if has_labels else 0.15),
            synonyms=dice.choice([0, 0, 1, 2]) * has_labels,
            flags=dice.choice([(False, True), (0, 1), ("No", "Yes")]),
            left_out=frozenset(dice.sample(list(field["inputs"]), dice.choice([0, 0, 0, 1, 2]))),
        )


def project_of(field: Mapping[str, Any], setup: Setup) -> Project:
    """The profile's `case` is the one that the batch is about, and the model gives it the decision that it had."""
    inputs = {name: each for name, each in field["inputs"].items() if name not in setup.left_out}
    dice = np.random.default_rng(0)
    table = pd.DataFrame({name: dice.permutation(_column(each, setup)) for name, each in inputs.items()})
    concepts = {name: [m for m in members if m in inputs] for name, members in (field.get("concepts") or {}).items()}
    profile = {
        "subject": field["subject"],
        "target": field["target"],
        "case": {name: setup.flags[bool(e["now"])] if e.get("flag") else e["now"] for name, e in inputs.items()},
        "features": {name: _feature(each, setup) for name, each in inputs.items()},
        "concepts": {name: members for name, members in concepts.items() if len(members) > 1},
    }
    model = StandIn(field, table)
    if "classes" in field:
        profile["outcomes"] = {
            value: {"label": str(label), "preferred": bool(field.get("preferred")) and not at}
            for at, (value, label) in enumerate(field["classes"].items())
        }
    else:
        profile["output"] = {key: field["output"][key] for key in ("label", "unit") if field["output"].get(key)}
    table[field["target"]] = model.predict(table)
    return Project.of(model, table, read_profile(profile)[0], Path())


def _column(described: Mapping[str, Any], setup: Setup) -> list[Any]:
    if "range" not in described or "values" in described:
        return list(np.resize(np.array(list(described.get("values", setup.flags)), dtype=object), ROWS))
    numbers = np.linspace(*described["range"], ROWS)
    is_whole = all(isinstance(each, int) for each in (*described["range"], described["now"]))
    return (numbers.round().astype(int) if is_whole and np.ptp(numbers) > 1 else numbers.round(4)).tolist()


def _feature(described: Mapping[str, Any], setup: Setup) -> dict[str, Any]:
    feature = {"synonyms": [str(each) for each in described.get("said", [])[: setup.synonyms]]}
    feature |= {"label": str(described["label"])} if setup.has_labels and "label" in described else {}
    feature |= {"unit": str(described["unit"])} if setup.has_units and described.get("unit") else {}
    if "values" in described:
        is_coded = {
            value: len(str(value)) < 4 or setup.synonyms for value, names in described["values"].items() if names
        }
        labels = {value: str(described["values"][value][0]) for value, coded in is_coded.items() if coded}
        feature |= {"order": list(described["values"]), "values": labels if setup.has_labels else {}}
    return feature


class StandIn:
    """Only what is asked of it matters here, so it gives every case the batch's result, give or take."""

    def __init__(self, field: Mapping[str, Any], table: pd.DataFrame) -> None:
        self._field, self._first = field, table.columns[0]
        if "classes" in field:
            self.classes_ = np.array(list(field["classes"]))
            self.predict_proba = self._probabilities

    def _wobble(self, rows: pd.DataFrame) -> np.ndarray:
        return pd.util.hash_array(rows[self._first].astype(str).to_numpy(dtype=object)) % 100 / 100

    def _probabilities(self, rows: pd.DataFrame) -> np.ndarray:
        is_decided = np.array([str(each) == str(self._field["decided"]) for each in self._field["classes"].values()])
        odds = 1 + is_decided * (1 + self._wobble(rows)[:, None])
        return odds / odds.sum(axis=1, keepdims=True)

    def predict(self, rows: pd.DataFrame) -> np.ndarray:
        if "classes" in self._field:
            return self.classes_[self._probabilities(rows).argmax(axis=1)]
        low, high = self._field["output"]["range"]
        return low + (high - low) * self._wobble(rows)
