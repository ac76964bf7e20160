"""A fitted statsmodels model. It takes a table's columns by position, whatever they are called."""

import re
from typing import Any

import pandas as pd

from ciu.adapters.base import Adapter, comes_from

_CONSTANT = "const"


class StatsmodelsAdapter(Adapter):
    library = "statsmodels"

    def __init__(self, source: Any) -> None:
        super().__init__(source)
        self.order: list[str] | None = None
        if getattr(source.model, "formula", None) is None:
            names = [str(name) for name in source.model.data.xnames]
            if (
                any(not re.fullmatch(rf"x\d+|{_CONSTANT}", name) for name in names)
                or source.model.data.row_labels is not None
            ):
                self.columns = self.order = names
                self.unused = [_CONSTANT]

    @classmethod
    def accepts(cls, source: Any) -> bool:
        return comes_from(cls.library, source) and hasattr(source, "params")

    def prepare(self, cases: pd.DataFrame) -> Any:
        if self.order is None:
            return cases
        named = cases.set_axis([name for name in self.order if name != _CONSTANT or name in cases], axis=1)
        return named.assign(**{_CONSTANT: 1.0})[self.order].astype(float)

    def predict(self, prepared: Any) -> Any:
        return self.source.predict(prepared)
