"""Built-in examples. Each is a module with a `build` function, and a profile of the same name."""

from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

NAMES = ("iris", "loan", "bureau", "tumour", "cars")


def build(name: str) -> tuple[Any, pd.DataFrame]:
    """The example's model and reference data."""
    return import_module(f"{__name__}.{name}").build()


def profile_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.yaml")
