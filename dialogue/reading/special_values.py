"""A message that has the words of a special code, such as "no bureau record", which the network takes for an amount."""

from dataclasses import replace

from dialogue.kinds.clarify import Clarify
from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.feature import Feature
from dialogue.kinds.out_of_scope import OutOfScope
from dialogue.kinds.value import Value
from dialogue.kinds.what_if import WhatIf
from dialogue.question import Question, WithChanges, WithInputs
from dialogue.reading.candidates.dictionary import content
from dialogue.reading.english import cue
from dialogue.reading.sentence import Sentence
from dialogue.reading.words import is_grammar, stem, words_in
from nlg.plans.questions import Change

# Words that may come between its own, as in "do not have a bureau record".
MOST_BETWEEN = 2


def about_a_special_value(sentence: Sentence, question: Question) -> Question:
    """The code takes the place of whatever else its words were read as."""
    codes, places = _named(sentence)
    if not codes:
        return question
    misread = {*codes, *(each.name for each in sentence.mentions if each.start in places)}
    if isinstance(question, Cohort) and not question.changes:
        kept = [tuple(c for c in each if c[0] not in misread) for each in question.group.alternatives] or [()]
        either = tuple(dict.fromkeys((*each, (name, "=", code)) for each in kept for name, code in codes.items()))
        features = tuple(name for name in question.features if name not in misread)
        return replace(question, features=features, group=replace(question.group, alternatives=either))
    is_so = [name for name, code in codes.items() if sentence.own.get(name) == code]
    if isinstance(question, Clarify | OutOfScope) and not is_so and "if" in sentence.words:
        question = WhatIf()
    if isinstance(question, WithChanges):
        changes = [each for each in question.changes if each.input not in misread]
        changes += [Change(name, "to", code) for name, code in codes.items()]
        return replace(question, changes=tuple(changes), features=(), unused="")
    if isinstance(question, Clarify | OutOfScope | Value) or (isinstance(question, WithInputs) and question.features):
        return Feature(features=tuple(is_so)) if is_so else Value(features=tuple(codes))
    return question


def _named(sentence: Sentence) -> tuple[dict[str, float], range]:
    """The code for each input that is meant, and where its words are. With no input named, all that have it are."""
    terms, space = sentence.vocabulary.terms, sentence.vocabulary.space
    specials = [(name, code) for name in space.shown for code in space[name].special if code in terms[name].values]
    for words in sorted({terms[name].values[code] for name, code in specials}, key=lambda each: (-len(each), each)):
        codes = {name: code for name, code in specials if terms[name].values[code] == words}
        telling = content(words) - set(map(stem, cue("negations")))
        # "No inquiries" is a count of none, where an input counts them.
        is_a_count = any(telling <= content(terms[name].label) for name in space.shown if name not in codes)
        if not is_a_count and (places := _places(sentence.words, words)):
            rest = content(" ".join(word for at, word in enumerate(sentence.words) if at not in places))
            told = {name: code for name, code in codes.items() if len(rest & content(terms[name].label)) > 1}
            return told or codes, places
    return {}, range(0)


def _places(message: tuple[str, ...], phrase: str) -> range:
    def key(word: str) -> str:
        return "not" if word in cue("negations") else stem(word)

    wanted = [key(word) for word in words_in(phrase) if word in cue("negations") or not is_grammar(word)]
    keys = list(map(key, message))
    for start in (at for at, each in enumerate(keys) if wanted and each == wanted[0]):
        window = enumerate(keys[start : start + len(wanted) + MOST_BETWEEN], start)
        found = [next((at for at, each in window if each == word), None) for word in wanted]
        if None not in found:
            return range(start, (found[-1] or 0) + 1)
    return range(0)
