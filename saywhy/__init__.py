"""Tells people why a model decided what it did, and answers their follow-up questions."""

from ciu.errors import SaywhyError
from dialogue.answer import Answer
from saywhy.explainer import Explainer
from saywhy.letters.letter import Letter

__all__ = ["Answer", "Explainer", "Letter", "SaywhyError"]
