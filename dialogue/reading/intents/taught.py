"""An owner's own examples, which draw the messages that are like them towards their intents."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dialogue.example_files import Example
from dialogue.reading.intents.classifier import classifier
from dialogue.reading.intents.terms import masked
from dialogue.reading.network.linker import Linked, Linker
from nlg.lexicon.vocabulary import Vocabulary

# Likeness runs from 0 to 1. The pull, in log odds, grows from nothing at ALIKE to its most for the very same words.
ALIKE, STRONGEST_PULL = 0.6, 16.0


def with_marked_names(vocabulary: Vocabulary, examples: Sequence[Example]) -> Vocabulary:
    """The words that an example marks as an input become a name for it."""
    terms = dict(vocabulary.terms)
    for mark in (each for example in examples for each in example.stretches if each.target in terms):
        if not mark.value and not any(map(str.isdigit, mark.text)):
            terms[mark.target] = replace(terms[mark.target], synonyms=(*terms[mark.target].synonyms, mark.text))
    return replace(vocabulary, terms=terms)


class Taught:
    def __init__(self, examples: Sequence[Example], linker: Linker) -> None:
        self._examples = [(each.labels[0], *_looks(linker.link(each.text))) for each in examples]

    def pulls(self, linked: Linked) -> dict[str, float]:
        """By label."""
        pulls: dict[str, float] = {}
        gist, terms = _looks(linked)
        for label, its_gist, its_terms in self._examples:
            likeness = (gist @ its_gist + sum(size * its_terms.get(term, 0) for term, size in terms.items())) / 2
            if likeness > ALIKE:
                pulls[label] = max(pulls.get(label, 0), STRONGEST_PULL * ((likeness - ALIKE) / (1 - ALIKE)) ** 1.5)
        return pulls


def _looks(linked: Linked) -> tuple[np.ndarray, dict[str, float]]:
    return linked.gist / np.linalg.norm(linked.gist), classifier().sizes(masked(linked))
