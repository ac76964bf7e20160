"""ONNX, with one input for the whole table or one for each column."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ciu.adapters.base import Adapter, AllowCode, comes_from
from ciu.adapters.naming import matched_to
from ciu.adapters.outputs import Gives, Naming
from ciu.errors import ModelError
from ciu.extras import require

_DTYPES = {"float": "float32", "double": "float64", "int64": "int64", "int32": "int32", "bool": "bool", "string": "O"}


class OnnxGraph:
    """A model's bytes. Unlike the session that runs them, they can be sent to another process."""

    def __init__(self, content: bytes) -> None:
        self.content = content

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return OnnxGraph, (self.content,)

    @cached_property
    def session(self) -> Any:
        onnxruntime = require("onnxruntime", "onnx", "An ONNX model")
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # a failure is raised, and needn't be printed as well
        return onnxruntime.InferenceSession(self.content, options, providers=["CPUExecutionProvider"])


class OnnxAdapter(Adapter):
    library = "onnx"
    file_format = "ONNX"
    file_suffixes = (".onnx",)

    def __init__(self, source: Any) -> None:
        super().__init__(_as_graph(source))
        inputs, outputs = self.source.session.get_inputs(), self.source.session.get_outputs()
        self.feeds = [(each.name, _dtype(each), len(each.shape) != 1) for each in inputs]
        widths = [each.shape[1] if len(each.shape) == 2 else 1 for each in inputs]
        if len(inputs) == 1:
            self.width = widths[0] if isinstance(widths[0], int) else None
        elif set(widths) == {1}:
            self.columns = [each.name for each in inputs]
        else:
            raise ModelError("An ONNX model needs one input for the whole table, or one input for each column.")
        self.label = next((each.name for each in outputs if each.type in ("tensor(int64)", "tensor(string)")), None)
        self.output = next((each.name for each in outputs if each.name != self.label), self.label)
        if self.output == self.label:
            self.gives = Gives.LABELS

    @classmethod
    def accepts(cls, source: Any) -> bool:
        return isinstance(source, OnnxGraph) or comes_from("onnxruntime", source) or comes_from("onnx", source)

    @staticmethod
    def load(path: Path, allow_code: AllowCode) -> OnnxGraph:
        graph = OnnxGraph(path.read_bytes())
        graph.session.get_inputs()  # a damaged file fails here, where the message can name it
        return graph

    def categories(self, inputs: pd.DataFrame) -> dict[str, Sequence[Any]]:
        kinds = [dtype for _, dtype, _ in self.feeds] * (inputs.shape[1] if self.columns is None else 1)
        return {name: () for name, dtype in zip(inputs.columns, kinds, strict=True) if dtype == "O"}

    def prepare(self, cases: pd.DataFrame) -> Any:
        parts = [cases] if self.columns is None else [cases[[name]] for name in cases]
        return {
            name: _tensor(part, dtype) if is_table else _tensor(part, dtype).ravel()
            for (name, dtype, is_table), part in zip(self.feeds, parts, strict=True)
        }

    def predict(self, prepared: Any) -> Any:
        (outputs,) = self.source.session.run([self.output], prepared)
        return pd.DataFrame(outputs) if isinstance(outputs, list) else outputs

    def decide(self, prepared: Any) -> Any:
        return None if self.label is None else self.source.session.run([self.label], prepared)[0]

    def learn_classes(self, inputs: pd.DataFrame, naming: Naming) -> Sequence[Any]:
        """The label that comes with each column's highest output is that column's class."""
        if self.label in (None, self.output):
            return ()
        labels, outputs = self.source.session.run([self.label, self.output], self.prepare(inputs))
        if isinstance(outputs, list):
            return list(outputs[0])
        if outputs.ndim == 1 or outputs.shape[1] == 1:
            rising = pd.Series(outputs.ravel()).groupby(labels.ravel()).mean().sort_values().index
            return list(rising) if len(rising) == 2 else naming.classes(2)
        if (matched := matched_to(pd.Series(labels.ravel()), outputs)) is not None:
            return matched
        chosen = pd.Series(labels.ravel()).groupby(outputs.argmax(axis=1)).agg(lambda each: each.mode()[0])
        return [chosen.get(place, name) for place, name in enumerate(naming.classes(outputs.shape[1]))]


def _as_graph(source: Any) -> OnnxGraph:
    if isinstance(source, OnnxGraph):
        return source
    if hasattr(source, "SerializeToString"):
        return OnnxGraph(source.SerializeToString())
    graph = OnnxGraph(source._model_bytes or Path(source._model_path).read_bytes())
    graph.session = source
    return graph


def _dtype(described: Any) -> str:
    element = described.type.removeprefix("tensor(").removesuffix(")")
    if element not in _DTYPES:
        raise ModelError(f"The ONNX input {described.name!r} is a {described.type}, which a table can't fill.")
    return _DTYPES[element]


def _tensor(part: pd.DataFrame, dtype: str) -> np.ndarray:
    if dtype == "O":
        return part.astype(object).fillna("").to_numpy().astype(str).astype(object)
    numbers = part.to_numpy(dtype=float, na_value=np.nan)
    if not dtype.startswith("float") and (numbers % 1 != 0).any():
        raise ValueError("a whole number can't be missing, or have decimals")
    return numbers.astype(dtype)
