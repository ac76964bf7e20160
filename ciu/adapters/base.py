"""What an adapter knows: its library's files and trees, and what goes into one model and comes out."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum, auto
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar

import pandas as pd

from ciu.adapters.outputs import Gives, Naming
from ciu.errors import ModelError, SaywhyError, nearest
from ciu.model import DecisionRule
from ciu.trees.ensemble import Ensemble, Unrecognised

AllowCode = Callable[[str], None]
"""Is told what in a file would run code, and raises unless the user trusts the file."""


class Precedence(IntEnum):
    """Where several adapters would take a model, the first of these gets it."""

    OWN_LIBRARY = auto()
    PREDICT_METHOD = auto()
    CALLABLE = auto()


class Adapter(ABC):
    """A subclass sets the attributes that its kind of model remembers, and leaves the rest."""

    library: ClassVar[str] = ""
    """The top-level package whose objects it takes."""
    precedence: ClassVar[Precedence] = Precedence.OWN_LIBRARY
    file_format: ClassVar[str] = ""
    """What its files are called in a message; empty if `load` reads none."""
    file_signatures: ClassVar[tuple[bytes, ...]] = ()
    """How those files start, in their first 8 bytes."""
    file_suffixes: ClassVar[tuple[str, ...]] = ()
    """For a format that has no signature."""
    trusted_types: ClassVar[str] = ""
    """A pattern for the library's types that a skops file may name, because loading them runs nothing."""

    columns: Sequence[str] | None = None
    """The names of the columns that the model was trained on, in order."""
    width: int | None = None
    """How many columns it takes, if it was trained on an array."""
    unused: Sequence[str] = ()
    """Columns that it was trained with and can do without."""
    needs_category_dtype = False
    gives: Gives | None = None
    """None where only the outputs can show it."""
    classes: Sequence[Any] = ()
    rule: DecisionRule | None = None

    def __init__(self, source: Any) -> None:
        self.source = source

    @property
    def blank(self) -> float | None:
        """The number that the model, or the last step of its Pipeline, takes for a missing value."""
        steps = getattr(self.source, "steps", None)
        missing = getattr(steps[-1][1] if isinstance(steps, list) and steps else self.source, "missing", None)
        return float(missing) if isinstance(missing, Real) and math.isfinite(missing) else None

    @classmethod
    def accepts(cls, source: Any) -> bool:
        return comes_from(cls.library, source)

    @staticmethod
    def load(path: Path, allow_code: AllowCode) -> Any:
        """The model in a file of the library's own format."""
        raise NotImplementedError

    @staticmethod
    def kind(source: Any) -> str | None:
        """Such as "random forest"; None where the model doesn't show it."""
        return None

    @staticmethod
    def read_trees(source: Any, sample: Any) -> Ensemble:
        """The model's trees, which make CIU exact. `sample` is a row as the model is given it."""
        raise Unrecognised("it isn't a tree ensemble")

    @abstractmethod
    def predict(self, prepared: Any) -> Any: ...

    def decide(self, prepared: Any) -> Any:
        """The classes that the model itself chooses, which saywhy's decisions must match. None if it has no way to."""
        return None

    def score(self, prepared: Any) -> Any:
        """The scores that it chooses by, if those aren't what `predict` gives."""
        return None

    def learn_gaps(self, inputs: pd.DataFrame) -> None:
        """For a model whose file doesn't keep which number stands for a missing value."""
        return

    def prepare(self, cases: pd.DataFrame) -> Any:
        """The cases in the form that the model's library takes."""
        return cases

    def categories(self, inputs: pd.DataFrame) -> dict[str, Sequence[Any]]:
        """The columns that the model reads as categories, with the values it was trained on where it keeps them."""
        return {}

    def find_columns(self, available: Sequence[str]) -> list[str] | None:
        """The data's name for each of the model's columns. Some libraries replace a name's spaces and signs."""
        if self.columns is None:
            return None
        by_spelling: dict[str, list[str]] = {}
        for name in available:
            by_spelling.setdefault(_spelling(name), []).append(name)
        found = []
        for name in self.columns:
            alike = [name] if name in available else by_spelling.get(_spelling(name), [])
            if len(alike) != 1 and name not in self.unused:
                raise SaywhyError(
                    f"The model needs the column {name!r}, which the data lacks. {nearest(name, available)}"
                )
            found += alike[:1]
        return found

    def learn_classes(self, inputs: pd.DataFrame, naming: Naming) -> Sequence[Any]:
        """The classes of a model that shows them only when it is run."""
        return ()


def adapters() -> list[type[Adapter]]:
    return sorted(Adapter.__subclasses__(), key=lambda adapter: (adapter.precedence, adapter.__name__))


def adapter_for(model: Any) -> Adapter:
    if isinstance(model, type):
        raise ModelError(f"{model.__name__} is a class, not a model. Create one, fit it, and pass that.")
    for adapter in adapters():
        if adapter.accepts(model):
            return adapter(model)
    raise ModelError(f"A {type(model).__name__} is not a model: it has no predict method and can't be called.")


def adapter_of_library(library: str) -> type[Adapter] | None:
    return next((adapter for adapter in adapters() if adapter.library == library), None)


def comes_from(library: str, source: Any) -> bool:
    """Tells a library's objects, and subclasses of them, without importing it."""
    return any(kind.__module__.partition(".")[0] == library for kind in type(source).__mro__)


def not_fitted(source: Any) -> ModelError:
    return ModelError(f"The {type(source).__name__} has not been fitted. Call its fit method first.")


def given_names(names: Iterable[str]) -> list[str] | None:
    """None where the library made the names up, because it was trained on an array."""
    names = list(names)
    return None if all(name in (str(place), f"Column_{place}") for place, name in enumerate(names)) else names


def _spelling(name: str) -> str:
    return re.sub(r"[\W_]", "_", name.strip()).casefold()
