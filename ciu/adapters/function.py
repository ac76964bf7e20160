"""A function of a DataFrame."""

from typing import Any

from ciu.adapters.base import Adapter, Precedence


class FunctionAdapter(Adapter):
    precedence = Precedence.CALLABLE

    @classmethod
    def accepts(cls, source: Any) -> bool:
        return callable(source)

    def predict(self, prepared: Any) -> Any:
        return self.source(prepared)
