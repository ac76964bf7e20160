"""Turns an adapter into a Model, whose failures name their cause."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np
import pandas as pd

from ciu.adapters.base import Adapter
from ciu.adapters.outputs import Gives, Naming, OutputFormat, read_outputs
from ciu.errors import ModelError, SaywhyError, nearest
from ciu.inputs.values import spelling
from ciu.model import Model
from ciu.trees.ensemble import kind_of
from ciu.watching import watched

SAMPLE_ROWS = 500


def model_of(adapter: Adapter, inputs: pd.DataFrame, naming: Naming | None = None) -> Model:
    """`inputs` holds ordinary cases, with the columns and dtypes that the model was trained on."""
    caller, naming = Caller(adapter, adapter.categories(inputs)), naming or Naming()
    gives, classes = adapter.gives, adapter.classes
    # Outputs that could be labels are read in full, as a sample may miss a rare class.
    is_known = gives is not None and (gives is not Gives.LABELS or len(classes) > 0)
    ordinary = inputs.iloc[:: 1 + len(inputs) // SAMPLE_ROWS] if is_known else inputs
    sample = caller(ordinary.copy())  # a model may change the table that it is given
    form = read_outputs(sample, gives, classes or adapter.learn_classes(inputs, naming), naming)
    is_own_class = kind_of(adapter.source)[0] == adapter.library  # a user's subclass may predict in any way
    read_trees = partial(adapter.read_trees, adapter.source) if is_own_class else None
    model = Model(
        Predictor(caller, form),
        form.classes,
        form.gives is Gives.PROBABILITIES,
        read_trees,
        adapter.rule,
        has_guessed_classes=form.is_guessed,
    )
    if form.gives in (Gives.NUMBER, Gives.LABELS):
        return model
    decide = Decider(replace(caller, method="decide"), form.classes)
    scores = Predictor(replace(caller, method="score"), OutputFormat(Gives.SCORES, form.classes))
    few = ordinary.head(SAMPLE_ROWS // 10)
    return replace(
        model,
        decide=decide if _works(decide, few) else None,
        scores=scores if _works(scores, few, len(form.classes)) else None,
    )


def _works(call: Callable[[pd.DataFrame], np.ndarray], cases: pd.DataFrame, *width: int) -> bool:
    """A model may have no such method, or one that gives something else than its classes."""
    try:
        return call(cases.copy()).shape == (len(cases), *width)
    except (ModelError, TypeError, ValueError):
        return False


@dataclass(frozen=True)
class Caller:
    """Calls a model, and puts a failure in terms of the case's columns where it can."""

    adapter: Adapter
    categories: dict[str, Sequence[Any]]
    method: Literal["predict", "decide", "score"] = "predict"

    def __call__(self, cases: pd.DataFrame) -> Any:
        try:
            outputs = self.unexplained(cases)
        except SaywhyError:
            raise
        except Exception as error:
            cause = str(error).strip().partition("\n")[0]
            message = f"The model could not score these values ({type(error).__name__}: {cause})."
            raise ModelError(self._diagnosis(cases) or self._needs_numbers(cases) or message) from error
        if isinstance(outputs, list | tuple) and len({np.shape(each) for each in outputs}) > 1:
            raise ModelError("The model must give one result for each row, and all of the same length.")
        if np.shape(outputs)[:1] != (len(cases),):
            raise ModelError(
                f"The model must give one result for each row, and gave {np.size(outputs)} for {len(cases)}."
            )
        return outputs

    def unexplained(self, cases: pd.DataFrame) -> Any:
        """The outputs, or the library's own error."""
        with watched(len(cases)):
            return getattr(self.adapter, self.method)(self.adapter.prepare(cases))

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

    def _needs_numbers(self, cases: pd.DataFrame) -> str | None:
        words = [str(name) for name, column in cases.items() if pd.api.types.infer_dtype(column) == "string"]
        if not words or self._fails(cases.assign(**dict.fromkeys(words, 0))):
            return None
        return (
            f"The model takes only numbers, and the data has words in {', '.join(map(repr, words[:5]))}. Give the "
            "table as it was encoded for training, or a Pipeline that does the encoding."
        )

    def _mended(self, column: pd.Series, odd: pd.Series) -> pd.Series:
        ordinary = [*column[~odd].head(1), *self.categories.get(str(column.name), ())[:1], 0][0]
        return column.astype(object).mask(odd, ordinary).infer_objects()

    def _fails(self, cases: pd.DataFrame) -> bool:
        try:
            self.unexplained(cases)
        except Exception:
            return True
        return False


@dataclass(frozen=True)
class Predictor:
    caller: Caller
    form: OutputFormat

    def __call__(self, cases: pd.DataFrame) -> np.ndarray:
        return self.form(self.caller(cases))


@dataclass(frozen=True)
class Decider:
    caller: Caller
    classes: tuple[Any, ...]

    def __call__(self, cases: pd.DataFrame) -> np.ndarray:
        positions, labels = pd.factorize(np.asarray(self.caller(cases)).reshape(len(cases), -1)[:, 0])
        places = {key: at for at, each in enumerate(self.classes) for key in (spelling(each), each)}
        found = [places.get(label, places.get(spelling(label))) for label in labels.tolist()]
        if None in found or (positions < 0).any():
            raise ModelError("The model chose something that is not one of its classes.")
        return np.array(found, dtype=int)[positions]
