"""Opens the model that a profile names. Whatever would run code needs the user's own word."""

import json
import runpy
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from ciu.adapters.onnx import OnnxGraph
from ciu.errors import SaywhyError, nearest
from saywhy.extras import require
from saywhy.skops_files import load_skops

MAX_BYTES = 2_000_000_000
_PICKLE_SUFFIXES = (".pkl", ".pickle", ".joblib", ".sav", ".gz", ".bz2", ".xz", ".z")


def load_model(name: str, folder: Path, *, trust_code: bool) -> Any:
    """`name` is a file, `FILE.py:NAME` or `package.module:NAME`."""
    path = folder / name
    try:
        return _from_code(name, folder, trust_code) if names_code(name) else _from_file(path, trust_code)
    except SaywhyError:
        raise
    except (Exception, SystemExit) as error:  # the user's code, or a library with errors of its own
        cause = str(error).strip().partition("\n")[0]
        raise SaywhyError(f"Can't load the model {path} ({type(error).__name__}: {cause}).") from error


def names_code(name: str) -> bool:
    module, _, attribute = name.rpartition(":")
    return attribute.isidentifier() and (module.endswith(".py") or all(map(str.isidentifier, module.split("."))))


def _from_code(name: str, folder: Path, trust_code: bool) -> Any:
    module, _, attribute = name.rpartition(":")
    path = folder / module
    if module.endswith(".py") and not path.is_file():
        raise SaywhyError(f"There is no file {path}.")
    _allow_code(f"{name} is Python code", path.parent, trust_code)
    found = runpy.run_path(str(path)) if module.endswith(".py") else vars(import_module(module))
    if attribute not in found:
        public = [each for each in found if not each.startswith("_")]
        raise SaywhyError(f"{module} defines nothing called {attribute!r}. {nearest(attribute, public)}")
    return found[attribute]


def _from_file(path: Path, trust_code: bool) -> Any:
    """A file's first bytes say what it is, as names such as model.bin and model.json don't."""
    if not path.is_file():
        raise SaywhyError(f"There is no model file {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise SaywhyError(f"{path} is over the limit of {MAX_BYTES // 10**9} GB for a model.")
    with path.open("rb") as file:
        start = file.read(8)
    if start.startswith(b"PK"):
        return load_skops(path, lambda what: _allow_code(what, path.parent, trust_code))
    for signature, load in _OWN_FORMATS.items():
        if start.startswith(signature):
            return load(path)
    if path.suffix.lower() == ".onnx":
        return _onnx(path)
    if start.startswith(b"\x80") or path.suffix.lower() in _PICKLE_SUFFIXES:
        _allow_code(f"{path} is a pickle", path.parent, trust_code)
        return import_module("joblib").load(path)
    if path.suffix == ".py":
        raise SaywhyError(f"Name the function as well as its file, as in {path.name}:predict.")
    raise SaywhyError(
        f"{path} is not a model in a known format: skops, ONNX, XGBoost's JSON or UBJSON, LightGBM's text, "
        "CatBoost's .cbm, or a pickle."
    )


def _allow_code(what: str, folder: Path, trust_code: bool) -> None:
    """Trusted code may import the modules that lie beside it."""
    if not trust_code:
        raise SaywhyError(
            f"{what}, and loading it can run anything on this computer. If you trust where it came from, "
            "pass --trust-code (in Python, trust_code=True)."
        )
    if str(folder.resolve()) not in sys.path:
        sys.path.append(str(folder.resolve()))


def _xgboost(path: Path) -> Any:
    content = path.read_bytes()
    if b"learner" not in content[:100_000]:
        raise SaywhyError(f"{path} is not an XGBoost model. Save a CatBoost model as .cbm, a LightGBM one as text.")
    xgboost = require("xgboost", "xgboost", "An XGBoost model")
    booster = xgboost.Booster(model_file=bytearray(content))
    # An estimator stops at its best iteration and a Booster doesn't, so each is loaded as what it was.
    role = json.loads(booster.attr("scikit_learn") or "{}").get("_estimator_type")
    if role not in ("classifier", "regressor"):
        return booster
    estimator = xgboost.XGBClassifier() if role == "classifier" else xgboost.XGBRegressor()
    estimator.load_model(bytearray(content))
    return estimator


def _lightgbm(path: Path) -> Any:
    text = path.read_text(encoding="utf-8")
    if "end of trees" not in text:  # LightGBM would abort the whole process
        raise SaywhyError(f"{path} is cut short: it is not a whole LightGBM model.")
    return require("lightgbm", "lightgbm", "A LightGBM model").Booster(model_str=text)


def _catboost(path: Path) -> Any:
    return require("catboost", "catboost", "A CatBoost model").CatBoost().load_model(str(path))


def _onnx(path: Path) -> OnnxGraph:
    require("onnxruntime", "onnx", "An ONNX model")
    graph = OnnxGraph(path.read_bytes())
    graph.session.get_inputs()  # a damaged file fails here, where the message can name it
    return graph


_OWN_FORMATS: dict[bytes, Callable[[Path], Any]] = {b"{": _xgboost, b"tree": _lightgbm, b"CBM1": _catboost}
