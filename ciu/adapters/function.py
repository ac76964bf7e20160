"""A function of a DataFrame."""

from typing import Any

from ciu.adapters.base import Adapter


class FunctionAdapter(Adapter):
    @staticmethod
    def accepts(source: Any) -> bool:
        return callable(source)

    def predict(self, prepared: Any) -> Any:
        return self.source(prepared)
