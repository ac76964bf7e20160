"""Imports a library that only some users install."""

from importlib import import_module
from types import ModuleType

from ciu.errors import SaywhyError


def require(module: str, extra: str, purpose: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        library = module.partition(".")[0]
        raise SaywhyError(f"{purpose} needs {library}. Install it with: pip install 'saywhy[{extra}]'") from None
