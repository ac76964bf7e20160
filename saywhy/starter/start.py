"""Reads a table, trains or opens a model, and writes the folder. Nothing is written until all of it works."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from ciu.adapters.base import adapter_for
from ciu.adapters.trying import without_gap_words
from ciu.errors import SaywhyError, nearest
from ciu.inputs.formula import Formula
from ciu.inputs.screening import reason_to_leave_out
from nlg.lexicon.labels import looks_like_id, looks_protected, value_label
from saywhy.loading.model_files import load_model, modules_beside
from saywhy.loading.project import Project
from saywhy.profile.inputs import one_hot_features
from saywhy.profile.schema import FILE_NAME, read_profile
from saywhy.starter import columns as guess
from saywhy.starter.baseline import Baseline, train
from saywhy.starter.concepts import related_inputs
from saywhy.starter.draft import Draft
from saywhy.starter.formulas import evident_formulas
from saywhy.tables import FileOptions, read_table
from saywhy.tables.sheet import EXCEL, PARQUET

# A whole-number target with more different values than this is a score, such as a rating from 1 to 10.
MAX_UNNAMED_CLASSES = 4
BASELINE_FILE = "model.skops"


@dataclass(frozen=True)
class InitOptions:
    data: Path
    out: Path
    target: str | None = None
    model: str | None = None
    columns: Sequence[str] = ()
    ignore: Sequence[str] = ()
    classify: bool | None = None
    trust_code: bool = False
    force: bool = False
    encoding: str | None = None
    sheet: str | None = None
    use_protected: bool = False


@dataclass(frozen=True)
class Started:
    table: pd.DataFrame
    draft: Draft
    baseline: Baseline | None
    project: Project


def start(options: InitOptions) -> Started:
    if options.target is None and options.model is None:
        raise SaywhyError("Name the column to predict with --target, or give your own model with --model.")
    # A workbook is kept as it is only for a model of the user's, which was trained on what its cells store.
    suffix = options.data.suffix.lower()
    is_kept = not options.columns and (suffix in PARQUET or (suffix in EXCEL and options.model is not None))
    data_name = f"reference{suffix if is_kept else '.csv'}"
    model_name = _model_name(options)
    _refuse_to_overwrite(options, data_name, model_name)
    file = FileOptions(options.encoding, options.sheet, options.columns, options.ignore)
    as_read = read_table(options.data, file, for_a_model=options.model is not None)
    table = as_read if options.model is None else as_read.apply(without_gap_words)
    target = None if options.target is None else _column(options.target, table, "--target")
    left_out = {_column(name, table, "--ignore"): "as you asked" for name in options.ignore}
    left_out |= {
        name: reason
        for name in table.columns
        if name != target and name not in left_out
        if (reason := reason_to_leave_out(table[name], is_named_as_id=looks_like_id(name)))
    }
    model = baseline = None
    if options.model is not None:
        model = load_model(options.model, Path(), trust_code=options.trust_code)
        left_out = _not_used_by(model, [name for name in table.columns if name != target], left_out)
    inputs = table[[name for name in table.columns if name != target and name not in left_out]]
    if inputs.columns.empty:
        raise SaywhyError(f"{options.data} has no column that could be an input. Each is the target, an id or text.")
    coded = [name for name in inputs.columns if guess.is_coded(name, inputs[name])]
    formulas = evident_formulas(inputs.drop(columns=coded))
    if model is None:
        classify = _has_classes(table[target]) if options.classify is None else options.classify
        known = table[target].convert_dtypes() if classify else table[target]
        dropped = [] if options.use_protected else _protected_columns(inputs, formulas)
        if len(dropped) == len(inputs.columns):
            raise SaywhyError("Every input looks protected, so nothing is left to train on. Pass --use-protected.")
        baseline = train(inputs, known, classify=classify, coded=coded, dropped=dropped)
        model = baseline.model
    subject = guess.evident_subject(options.data.stem, list(table.columns))
    features = _features(inputs, coded, subject)
    for name, formula in formulas.items():
        features[name] |= {"formula": formula} | ({"hidden": True} if formula.startswith("log(") else {})
    keys = {"target": target, "ignore": list(left_out), "features": features}
    project = Project.of(model, as_read, *read_profile(keys), is_from_file=suffix not in PARQUET)
    runner = project.model.runner
    for each in (each for each in runner.space.inputs if each.special):
        codes = (int(code) if code % 1 == 0 else code for code in each.special)
        features[each.name]["special"] = {c: "missing" if c == runner.model.blank else None for c in codes}
    runner.outputs(runner.reference[:1000])
    held_out = baseline.held_out if baseline else {}
    classes = {each.value: each.label for each in project.audiences.default.vocabulary.outcomes}
    draft = Draft(
        model_name,
        data_name,
        target,
        left_out,
        subject,
        classes,
        features,
        held_out,
        options.encoding,
        options.sheet if is_kept else None,
        _concepts(project, inputs),
        guess.evident_id(table[list(left_out)]),
    )
    try:
        _write(options, as_read, draft, baseline)
    except OSError as error:
        raise SaywhyError(f"Can't write to {options.out}: {error.strerror}.") from None
    return Started(table, draft, baseline, project)


def _model_name(options: InitOptions) -> str:
    """A model's file is copied. A function stays where it is, as it may need the files around it."""
    if options.model is None:
        return BASELINE_FILE
    if Path(options.model).is_file():
        return Path(options.model).name
    return Path(os.path.relpath(options.model, options.out)).as_posix() if ".py:" in options.model else options.model


def _refuse_to_overwrite(options: InitOptions, data_name: str, model_name: str) -> None:
    for name, source in ((FILE_NAME, None), (data_name, options.data), (model_name, options.model)):
        if (options.out / name).exists() and not _is_same(source, options.out / name) and not options.force:
            raise SaywhyError(f"{options.out / name} exists. Choose another --out, or replace it with --force.")
    if options.columns and _is_same(options.data, options.out / data_name):
        raise SaywhyError(f"Naming the columns would overwrite {options.data}. Choose another --out.")


def _is_same(source: Path | str | None, copy: Path) -> bool:
    return source is not None and Path(source).resolve() == copy.resolve()


def _column(name: str, table: pd.DataFrame, option: str) -> str:
    found = [name] if name in table else [each for each in table.columns if each.casefold() == name.strip().casefold()]
    if len(found) != 1:
        raise SaywhyError(f"{option}: the table has no column {name!r}. {nearest(name, table.columns)}")
    return found[0]


def _not_used_by(model: Any, columns: list[str], proposed: dict[str, str]) -> dict[str, str]:
    if used := adapter_for(model).find_columns(columns):
        return {name: "not an input of the model" for name in columns if name not in used}
    return proposed


def _has_classes(target: pd.Series) -> bool:
    if not pd.api.types.is_numeric_dtype(target) or pd.api.types.is_bool_dtype(target):
        return True
    is_whole = bool((target.dropna() % 1 == 0).all())
    return is_whole and (target.nunique() <= MAX_UNNAMED_CLASSES or guess.is_coded(str(target.name), target))


def _protected_columns(inputs: pd.DataFrame, formulas: dict[str, str]) -> list[str]:
    """With the rest of a one-hot group, and what is worked out from one."""
    found = {name for name in inputs.columns if looks_protected(name)}
    for name, keys in one_hot_features(inputs).items():
        columns = set(filter(None, keys["one_hot"].values()))
        found = found | columns if looks_protected(name) else found - columns
    found |= {name for name, formula in formulas.items() if found & set(Formula(formula).sources)}
    return [name for name in inputs.columns if name in found]


def _features(inputs: pd.DataFrame, coded: list[str], subject: str | None) -> dict[str, dict[str, Any]]:
    families = one_hot_features(inputs)
    family_of = {column: name for name, keys in families.items() for column in keys["one_hot"].values()}
    features: dict[str, dict[str, Any]] = {}
    for name in dict.fromkeys(family_of.get(column, column) for column in inputs.columns):
        keys = features[name] = {"protected": True} if looks_protected(name) else {}
        if not keys and guess.is_past(name):
            keys["change"] = "never"
        if label := guess.label_with_subject(name, subject):
            keys["label"] = label
        if name in families:
            keys |= families[name]
        elif name in coded:
            keys["values"] = {code: value_label(code) for code in guess.categories_of(inputs[name])}
        elif letters := guess.evident_letters(name, inputs[name]):
            keys["values"] = letters
        elif order := guess.evident_order(inputs[name]):
            keys["order"] = order
    return features


def _concepts(project: Project, inputs: pd.DataFrame) -> dict[str, list[str]]:
    space, vocabulary = project.model.space, project.audiences.default.vocabulary
    names = [
        each.name
        for each in space.inputs
        if not (each.is_category or each.is_hidden or vocabulary.terms[each.name].protected)
    ]
    quantities = inputs[[name for name in names if name in inputs]].select_dtypes("number")
    return related_inputs(quantities, {name: vocabulary.label(name) for name in space.names})


def _write(options: InitOptions, table: pd.DataFrame, draft: Draft, baseline: Baseline | None) -> None:
    options.out.mkdir(parents=True, exist_ok=True)
    data, model = options.out / draft.data, options.out / draft.model
    if _is_same(options.data, data):
        pass
    elif data.suffix != ".csv":
        shutil.copyfile(options.data, data)
    else:
        table.to_csv(data, index=not table.index.equals(pd.RangeIndex(len(table))), index_label="")
    if baseline:
        import skops.io  # noqa: PLC0415 - slow to import

        skops.io.dump(baseline.model, model, compression=8)
    elif options.model and Path(options.model).is_file() and not _is_same(options.model, model):
        shutil.copyfile(options.model, model)
        for source in modules_beside(Path(options.model)):
            copy = partial(shutil.copytree, dirs_exist_ok=True) if source.is_dir() else shutil.copyfile
            copy(source, options.out / source.name)
    (options.out / FILE_NAME).write_text(draft.text(), encoding="utf-8")
