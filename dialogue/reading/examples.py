"""The training examples as the classifier sees them."""

import re
from functools import cache

from dialogue.catalogue import labels
from dialogue.example_files import written_examples
from dialogue.reading.amounts import amount_at
from dialogue.reading.spelling import Speller, is_strange
from dialogue.reading.tokens import tokens_of
from dialogue.reading.words import words_in

_PLACEHOLDER = re.compile(r"\b(INPUT|VALUE|NUMBER|OUTCOME|CASES?)\b")


@cache
def training_examples() -> list[tuple[str, list[str]]]:
    """Each example's label and tokens."""
    speller, known = Speller(), labels()
    return [(label, example_tokens(text, speller)) for label, text in written_examples() if label in known]


def example_tokens(text: str, speller: Speller) -> list[str]:
    words = _masked(text, speller)
    # A word that only this example uses would be strange in a new question.
    return tokens_of(words, {word for word in words if word.islower() and is_strange(word, allowed_uses=1)})


def _masked(text: str, speller: Speller) -> list[str]:
    """Do to an example what the spotter does to a question, as far as that needs no model."""
    masked = []
    for piece in _PLACEHOLDER.split(text):
        words = [piece] if _PLACEHOLDER.fullmatch(piece) else speller.mend(words_in(piece))
        at = 0
        while at < len(words):
            found = amount_at(words, at)
            is_amount = found is not None and words[at : found[1]] != ["one"]
            masked.append("NUMBER" if is_amount else words[at])
            at = found[1] if found and is_amount else at + 1
    return masked
