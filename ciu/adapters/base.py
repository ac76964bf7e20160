"""What every adapter tells about its model: what goes in, and what comes out."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ciu.adapters.outputs import Gives, Naming, Reading, read_outputs
from ciu.errors import ModelError, SaywhyError, nearest
from ciu.model import DecisionRule, Model

SAMPLE_ROWS = 500


class Adapter(ABC):
    """A subclass sets the attributes that its kind of model remembers, and leaves the rest."""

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

    @staticmethod
    @abstractmethod
    def accepts(source: Any) -> bool: ...

    @abstractmethod
    def predict(self, prepared: Any) -> Any: ...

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

    def model(self, inputs: pd.DataFrame, naming: Naming) -> Model:
        caller = Caller(self, self.categories(inputs))
        gives, classes = self.gives, self.classes
        # Outputs that could be labels are read in full, as a sample may miss a rare class.
        is_known = gives is not None and (gives is not Gives.LABELS or len(classes) > 0)
        ordinary = inputs.iloc[:: 1 + len(inputs) // SAMPLE_ROWS] if is_known else inputs
        sample = caller(ordinary.copy())  # a model may change the table that it is given
        reading = read_outputs(sample, gives, classes or self.learn_classes(inputs, naming), naming)
        is_probability = reading.gives is Gives.PROBABILITIES
        return Model(Predictor(caller, reading), reading.classes, is_probability, self.source, self.rule)

    def learn_classes(self, inputs: pd.DataFrame, naming: Naming) -> Sequence[Any]:
        """The classes of a model that shows them only when it is run."""
        return ()


@dataclass(frozen=True)
class Caller:
    """Calls a model, and puts a failure in terms of the case's columns where it can."""

    adapter: Adapter
    categories: dict[str, Sequence[Any]]

    def __call__(self, cases: pd.DataFrame) -> Any:
        try:
            outputs = self._outputs(cases)
        except SaywhyError:
            raise
        except Exception as error:
            cause = str(error).strip().partition("\n")[0]
            message = (
                self._diagnosis(cases) or f"The model could not score these values ({type(error).__name__}: {cause})."
            )
            raise ModelError(message) from error
        if isinstance(outputs, list | tuple) and len({np.shape(each) for each in outputs}) > 1:
            raise ModelError("The model must give one result for each row, and all of the same length.")
        if np.shape(outputs)[:1] != (len(cases),):
            raise ModelError(
                f"The model must give one result for each row, and gave {np.size(outputs)} for {len(cases)}."
            )
        return outputs

    def _outputs(self, cases: pd.DataFrame) -> Any:
        return self.adapter.predict(self.adapter.prepare(cases))

    def _diagnosis(self, cases: pd.DataFrame) -> str | None:
        """Blames a value only if the model fails with it and works once it is replaced."""
        odd = cases.isna()
        for name, known in self.categories.items():
            odd[name] |= ~cases[name].isin(known) & (len(known) > 0)
        names = [name for name in cases.columns if odd[name].any()]
        mended = cases.assign(**{name: self._mended(cases[name], odd[name]) for name in names})
        if not names or self._fails(mended):
            return None
        name = next((name for name in names if self._fails(mended.assign(**{name: cases[name]}))), names[0])
        values = cases[name][odd[name]].dropna().tolist()
        if values and self._fails(mended.assign(**{name: cases[name].fillna(mended[name])})):
            known = nearest(values[0], self.categories[name])
            return f"The model can't take {values[0]!r} for {name!r}, as it never saw that value in training. {known}"
        return f"The model can't take a missing value for {name!r}."

    def _mended(self, column: pd.Series, odd: pd.Series) -> pd.Series:
        ordinary = [*column[~odd].head(1), *self.categories.get(str(column.name), ())[:1], 0][0]
        return column.astype(object).mask(odd, ordinary).infer_objects()

    def _fails(self, cases: pd.DataFrame) -> bool:
        try:
            self._outputs(cases)
        except Exception:
            return True
        return False


@dataclass(frozen=True)
class Predictor:
    caller: Caller
    reading: Reading

    def __call__(self, cases: pd.DataFrame) -> np.ndarray:
        return self.reading(self.caller(cases))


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
