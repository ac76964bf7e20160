"""Writes the corrected model with a profile of its own, and the examples that it learned from."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED

import joblib
import numpy as np
import pandas as pd
import yaml

from saywhy.correcting.correction import Correction
from saywhy.loading.model_files import is_pickle, modules_beside
from saywhy.loading.project import Project
from saywhy.profile.schema import FILE_NAME
from saywhy.tables.writing import never_a_formula

EXAMPLES = "examples.csv"
_HELD_OUT = ("accuracy", "auc", "r2", "mae")


def write_folder(project: Project, correction: Correction, folder: Path, *, learned_the_reference: bool) -> None:
    keys = project.profile.model_dump(exclude_defaults=True)
    if project.profile.data is None:
        keys["data"] = "reference.csv"
        project.reference.to_csv(folder / keys["data"], index=False)
    for section, key in _paths_in(keys, has_data=project.profile.data is not None):
        section[key] = _copied(project.folder / section[key], folder)
    keys["model"] = _saved(project, correction.attempt.fitted, folder)
    scores = {name: float(f"{score:.3g}") for name, score in correction.scores[1].items() if name in _HELD_OUT}
    held_out = {name: score for name, score in scores.items() if not np.isnan(score)}
    training = keys.setdefault("training", {})
    training |= {"used_data": True} if learned_the_reference else {}
    training |= {"held_out": held_out, "pseudo_examples": correction.attempt.example_rows}
    first = {key: keys[key] for key in ("version", "model", "data")}
    text = yaml.safe_dump(first | keys, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)
    (folder / FILE_NAME).write_text(f"# The model was refitted by `saywhy correct`.\n{text}", encoding="utf-8")
    _examples(project, correction).map(never_a_formula).to_csv(folder / EXAMPLES, index=False)


def _paths_in(keys: dict[str, Any], *, has_data: bool) -> Iterator[tuple[dict[str, Any], str]]:
    places = [(keys, "templates"), (keys, "examples"), (keys.get("letter", {}), "logo"), *[(keys, "data")] * has_data]
    places += [(each, "templates") for each in keys.get("audiences", {}).values()]
    return ((section, key) for section, key in places if key in section)


def _copied(source: Path, folder: Path) -> str:
    """So that the new folder stands by itself."""
    target = folder / source.resolve().name
    while target.exists() or target.name in (FILE_NAME, EXAMPLES):
        target = target.with_name(f"own-{target.name}")
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns(folder.name, "__pycache__"))
    else:
        shutil.copyfile(source, target)
    return target.name


def _saved(project: Project, fitted: Any, folder: Path) -> str:
    """As a pickle if the original was one, since it may hold what skops can't."""
    import skops.io  # noqa: PLC0415 - slow to import

    original = project.folder / (project.profile.model or "")
    is_skops = not (original.is_file() and is_pickle(original))
    for module in modules_beside(original) if original.is_file() else ():
        _copied(module, folder)
    name = "model.skops" if is_skops else "model.joblib"
    save = partial(skops.io.dump, compression=ZIP_DEFLATED) if is_skops else joblib.dump
    save(fitted, folder / name)
    return name


def _examples(project: Project, correction: Correction) -> pd.DataFrame:
    """In the data's own columns, so that they can be added to it for any later training."""
    space, classes, tables = project.model.space, project.model.runner.unbanded.model.classes, []
    for number, rows in correction.attempt.examples:
        table = space.decode(rows.codes)
        targets = [classes[int(each)] for each in rows.targets] if classes else rows.targets
        added = {project.profile.target: targets, "saywhy_weight": rows.weights}
        tables.append(table.assign(**added, saywhy_rule=number))  # type: ignore[arg-type]
    return pd.concat(tables, ignore_index=True)
