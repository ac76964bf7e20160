"""Opens the model that a profile names. Whatever would run code needs the user's own word."""

import runpy
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from ciu.adapters.base import adapters
from ciu.errors import SaywhyError, nearest

MAX_BYTES = 2_000_000_000
_OUR_PACKAGES = ("saywhy", "dialogue", "nlg", "ciu")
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
        raise SaywhyError(f"Can't load the model {path} ({type(error).__name__}: {cause}).{_remedy(error)}") from error


def _remedy(error: BaseException) -> str:
    """A pickle holds only the names of the classes and functions that it uses."""
    if isinstance(error, ModuleNotFoundError):
        return f" Install {error.name}, or if it is your own, put {error.name}.py beside the model."
    if isinstance(error, AttributeError) and "__main__" in str(error):
        return (
            " It was defined in the notebook or script that saved the model. Move it to a file such as steps.py beside "
            "the model, import it from there, and save the model again."
        )
    return ""


def modules_beside(path: Path) -> list[Path]:
    """The files and packages in a model's folder that have been imported, as loading its pickle does."""
    folder = path.resolve().parent
    files = (
        Path(file) for module in list(sys.modules.values()) if (file := getattr(module, "__dict__", {}).get("__file__"))
    )
    names = {file.relative_to(folder).parts[0] for file in files if file.is_relative_to(folder)}
    own = (folder / name for name in sorted(names) if Path(name).stem in sys.modules and name not in _OUR_PACKAGES)
    return list(own)


def names_code(name: str) -> bool:
    module, _, attribute = name.rpartition(":")
    return attribute.isidentifier() and (module.endswith(".py") or all(map(str.isidentifier, module.split("."))))


def is_pickle(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(1) == b"\x80" or path.suffix.lower() in _PICKLE_SUFFIXES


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
    readers = [each for each in adapters() if start.startswith(each.file_signatures)]
    readers += [each for each in adapters() if path.suffix.lower() in each.file_suffixes]
    if readers:
        return readers[0].load(path, lambda what: _allow_code(what, path.parent, trust_code))
    if is_pickle(path):
        _allow_code(f"{path} is a pickle", path.parent, trust_code)
        return import_module("joblib").load(path)
    if path.suffix == ".py":
        raise SaywhyError(f"Name the function as well as its file, as in {path.name}:predict.")
    formats = ", ".join(each.file_format for each in adapters() if each.file_format)
    raise SaywhyError(f"{path} is not a model in a known format: {formats}, or a pickle.")


def _allow_code(what: str, folder: Path, trust_code: bool) -> None:
    """Trusted code may import the modules that lie beside it."""
    if not trust_code:
        raise SaywhyError(
            f"{what}, and loading it can run anything on this computer. If you trust where it came from, "
            "pass --trust-code (in Python, trust_code=True)."
        )
    if str(folder.resolve()) not in sys.path:
        sys.path.append(str(folder.resolve()))
