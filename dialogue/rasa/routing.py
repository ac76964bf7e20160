"""Tells a question about the decision from a message for the assistant's own intents."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, zip_longest

import numpy as np

from dialogue.catalogue import kind_of
from dialogue.example_files import kind_examples
from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.contest import Contest
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.out_of_scope import OutOfScope
from dialogue.kinds.social import Social
from dialogue.kinds.value import Value
from dialogue.kinds.verdict import Verdict
from dialogue.kinds.why import Why
from dialogue.kinds.why_not import WhyNot
from dialogue.reading.candidates.dictionary import content
from dialogue.reading.intents.terms import masked, masked_example, terms_of
from dialogue.reading.network.linker import Linked
from dialogue.reading.reader import Reader
from dialogue.reading.words import is_grammar, words_in
from nlg.lexicon.vocabulary import Vocabulary

# The network takes some 10 ms for each, whenever the server starts.
MOST_OWN, OPENERS_OF_A_KIND, OTHER_SAMPLES = 600, 30, 300
NEIGHBOURS = 3
# A word is the assistant's if it is this many times as common in its examples as in saywhy's.
TYPICAL = 8
# Of a constant and each of `signs`. `python -m training.routing` fits them.
WEIGHTS = (-8.01, 0.79, 1.75, 0.78, -1.2, -0.78, 1.06)
_ASIDES = (Social, OutOfScope)
# Most assistants have their own ways to give a status, a balance and a person to talk to.
_SHARED = (Verdict, Value, Contest)


class Router:
    """Learns from the assistant's examples and saywhy's, both as this model's reader sees them."""

    def __init__(self, reader: Reader, own: Mapping[str, Sequence[str]]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer  # noqa: PLC0415 - slow to import
        from sklearn.linear_model import LogisticRegression  # noqa: PLC0415 - slow to import

        vocabulary = reader.finder.vocabularies[0]
        evenly = (text for texts in zip_longest(*own.values()) for text in texts if text)
        theirs = list(filter(None, map(reader.linked, islice(evenly, MOST_OWN))))
        examples = [*(masked_example(text) for _, text in kind_examples()), *map(masked, theirs)]
        are_ours = [kind_of(label) not in _ASIDES for label, _ in kind_examples()] + [False] * len(theirs)
        self._terms = TfidfVectorizer(analyzer=terms_of)
        self._by_words = LogisticRegression(C=5, solver="liblinear").fit(self._terms.fit_transform(examples), are_ours)
        self._case_words = content(" ".join(_case_words(vocabulary)))
        self._their_words = _typical_words(theirs) - _names_in(vocabulary)
        ours = filter(None, map(reader.linked, _filled(_samples(), vocabulary)))
        self._gists = [np.array([_direction(each) for each in side]) for side in (ours, theirs)]

    def odds(self, linked: Linked) -> float:
        """The log odds that a message is a question about the decision."""
        return float(np.dot(WEIGHTS, (1, *self.signs(linked))))

    def is_of_their_business(self, linked: Linked) -> bool:
        topics = _topics(linked)
        return bool(topics & self._their_words) and not topics & self._case_words

    def signs(self, linked: Linked) -> tuple[float, ...]:
        """Its form, whose examples are nearer in meaning, whether it is on topic, and whether it is a look-up.

        Then, since "why was my payment declined?" has the form of either, whose things it names.
        """
        by_words = self._by_words.decision_function(self._terms.transform([masked(linked)]))[0]
        ours, theirs = (np.sort(side @ _direction(linked))[-NEIGHBOURS:].mean() for side in self._gists)
        aside, shared = (
            sum(p for label, p in linked.intents.items() if kind_of(label) in kinds) for kinds in (_ASIDES, _SHARED)
        )
        on_topic, topics = np.log((1.001 - aside) / (0.001 + aside)), _topics(linked)
        named = (min(2, len(topics & self._their_words)), bool(topics & self._case_words))
        return by_words, 10 * (ours - theirs), on_topic, shared, *named


def _topics(linked: Linked) -> frozenset[str]:
    return content(" ".join(word for word in linked.words if word.isalpha()))


def _case_words(vocabulary: Vocabulary) -> list[str]:
    """Where the labels have "loan amount" and "loan term", people call the case their loan."""
    return [vocabulary.subject, *(word for word, count in _label_words(vocabulary).most_common(1) if count > 1)]


def _typical_words(theirs: Sequence[Linked]) -> set[str]:
    ours = [content(text) for label, text in kind_examples() if kind_of(label) not in _ASIDES]
    usual, own = (Counter(word for words in side for word in words) for side in (ours, map(_topics, theirs)))
    return {word for word, count in own.items() if count / len(theirs) > TYPICAL * usual[word] / len(ours)}


def _names_in(vocabulary: Vocabulary) -> set[str]:
    """The model's names of one word. A part of a longer one, as in "missed payments", may well be the assistant's."""
    names = [*_case_words(vocabulary), *map(vocabulary.label, vocabulary.terms)]
    names += [name for each in vocabulary.outcomes for name in (each.label, *each.synonyms)]
    return {word for name in names if len(content(name)) == 1 for word in content(name)}


def _direction(linked: Linked) -> np.ndarray:
    return linked.gist / np.linalg.norm(linked.gist)


def _label_words(vocabulary: Vocabulary) -> Counter[str]:
    """In how many of the labels each is."""
    words = (word for name in vocabulary.terms for word in dict.fromkeys(words_in(vocabulary.label(name))))
    return Counter(word for word in words if word.isalpha() and not is_grammar(word))


def _samples() -> list[str]:
    """The plainest of the questions that people open with, and a seeded choice of the rest."""
    samples = []
    for kind in (Why, WhyNot, Verdict, HowToChange):
        texts = (text for label, text in kind_examples() if label == kind.intent)
        samples += sorted(texts, key=lambda text: (-("OUTCOME" in text) - ("CASE" in text), len(text)))[
            :OPENERS_OF_A_KIND
        ]
    rest = [text for label, text in kind_examples() if kind_of(label) not in (*_ASIDES, Cohort)]
    return samples + random.Random(0).sample(rest, OTHER_SAMPLES)


def _filled(examples: Sequence[str], vocabulary: Vocabulary) -> Iterator[str]:
    """With this model's words in place of the placeholders."""
    chance, space = random.Random(0), vocabulary.space
    words = {
        "INPUT": [vocabulary.label(name) for name in space.shown],
        "VALUE": [label for name in space.shown for label in vocabulary.terms[name].values.values()] or ["high"],
        "NUMBER": ["3", "40", "650", "12000"],
        "OUTCOME": [word for each in vocabulary.outcomes for word in (each.label, *each.synonyms[:2])] or ["higher"],
        "OUTPUT": [vocabulary.output.label],
        "CASE": _case_words(vocabulary),
        "CASES": [f"{vocabulary.subject}s"],
    }
    for text in examples:
        yield re.sub(rf"\b(?:{'|'.join(words)})\b", lambda found: chance.choice(words[found[0]]), text)
