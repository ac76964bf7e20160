"""Tells people why a model decided what it did, and answers their follow-up questions."""

from ciu.errors import SaywhyError
from dialogue.answer import Answer
from saywhy.explainer import Explainer

__all__ = ["Answer", "Explainer", "SaywhyError"]
