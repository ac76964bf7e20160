"""Contextual Importance and Utility: the numbers. Only `contextual_importance` and `SaywhyError` are public."""

from ciu.errors import SaywhyError
from ciu.importance import contextual_importance

__all__ = ["SaywhyError", "contextual_importance"]
