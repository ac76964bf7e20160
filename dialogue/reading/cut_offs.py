"""A question about the cut-off, the bands or the score that they cut, which names no input."""

from dialogue.kinds.about_model import AboutModel
from dialogue.kinds.clarify import Clarify
from dialogue.kinds.out_of_scope import OutOfScope
from dialogue.kinds.tipping_point import TippingPoint
from dialogue.kinds.value import Value
from dialogue.question import Question
from dialogue.reading.english import cue, listed, load
from dialogue.reading.sentence import Sentence
from dialogue.reading.words import is_grammar, words_in


def about_the_cut_off(sentence: Sentence, question: Question) -> Question:
    """Only where the message has no other word that could say what is asked."""
    vocabulary = sentence.vocabulary
    if not isinstance(question, AboutModel | Clarify | OutOfScope | TippingPoint | Value) or not vocabulary.outcomes:
        return question
    names = listed(load("grammar")["terms"]["threshold"])
    if vocabulary.is_banded:
        names = [*names, "band", "bands", "score", vocabulary.output.label, *vocabulary.output.synonyms]
    labels = {word for name in vocabulary.told for word in words_in(vocabulary.label(name))}
    telling = {word for name in names for word in words_in(name)} - labels
    outcomes = {word for each in vocabulary.outcomes for word in words_in(each.label)}
    said = {word for word in sentence.words if not is_grammar(word) or word in telling}
    is_asked = said & telling or (vocabulary.is_banded and said & outcomes and "mean" in sentence.words)
    is_all = said <= telling | outcomes | cue("asking_for_a_cut_off")
    return AboutModel(detail="method", topic="threshold") if is_asked and is_all else question
