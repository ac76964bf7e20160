"""From what was typed to a Question: a trained classifier, joined with what the spotter found."""

from dialogue.reading.reader import Reader

__all__ = ["Reader"]
