"""Words: vocabulary, what to say and in what order. It calls no model. Only `describe` is public."""

from nlg.tables.description import describe

__all__ = ["describe"]
