"""A question about a reason code that a letter printed."""

import re

from dialogue.kinds.feature import Feature
from dialogue.question import Question, changes_of
from dialogue.reading.english import cue
from nlg.lexicon.vocabulary import Vocabulary


def about_a_code(text: str, vocabulary: Vocabulary, otherwise: Question) -> Question:
    """A code that is only a number or only a word counts where it is called a code."""
    called, space = rf"(?:{'|'.join(cue('called_a_code'))})\W{{0,3}}", vocabulary.space
    for code, entry in vocabulary.catalogue.items():
        parts = re.findall(r"[^\W\d_]+|\d+", code)
        spelled = r"[\W_]?".join(f"0*{int(each)}" if each.isdecimal() else re.escape(each) for each in parts)
        is_named = parts and re.search(rf"\b{called * (len(parts) == 1)}{spelled}\b", text, re.IGNORECASE)
        if is_named and not changes_of(otherwise):
            shown = (each for name in entry.inputs for each in space.told_as(name))
            return Feature(features=tuple(dict.fromkeys(shown)), code=code)
    return otherwise
