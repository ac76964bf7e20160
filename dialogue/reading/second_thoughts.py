"""Messages that point back at the last answer: "forget that", "I meant the rent", "the 2nd", "and those without?"."""

from dataclasses import replace
from itertools import pairwise

from dialogue.kinds.clarify import Clarify
from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.compare_features import CompareFeatures
from dialogue.kinds.feature import Feature
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.similar import Similar
from dialogue.kinds.tipping_point import TippingPoint
from dialogue.kinds.undo import Undo
from dialogue.kinds.value import Value
from dialogue.kinds.what_if import WhatIf
from dialogue.question import Question, changes_of
from dialogue.reading.candidates.amounts import ordinal
from dialogue.reading.english import cue
from dialogue.reading.network.mentions import Mention
from dialogue.reading.sentence import Sentence
from dialogue.reading.slots.inputs import pointers
from dialogue.reading.words import is_mark
from nlg.plans.questions import QuestionProblem


def second_thought(sentence: Sentence) -> Question | None:
    last = sentence.state.last
    is_earlier_change = sentence.state.values.corrections and last and not changes_of(last)
    if last and is_earlier_change and sentence.has("taking_back") and _takes_back(sentence, last):
        return Clarify(problem=QuestionProblem("which_reading"), options=(Undo(),))
    match last:
        case WhatIf() | SetCase() if last.changes:
            return Undo() if _takes_back(sentence, last) else None
        case Feature() | CompareFeatures() | Value() | TippingPoint() if sentence.has("meaning_instead"):
            features = _inputs_meant(sentence, last.features)
            return replace(last, features=features, guessed=()) if features else None
        case Similar(row=None):
            place = next(filter(None, map(ordinal, sentence.words)), None)
            is_of_a_row = place and sentence.is_fragment("picking", "groups.comparing", "comparing_with")
            return replace(last, detail="compare", count=place) if is_of_a_row else None
        case Cohort():
            return _the_other_half(sentence, last)
    return None


def _takes_back(sentence: Sentence, last: Question) -> bool:
    """It may name what was changed, but gives nothing new."""
    named = {each.name for each in pointers(sentence) if each.senses and not _is_so(sentence, each)}
    is_new = sentence.of("amount") or named - {*last.inputs}
    # After "I", a verb such as "was" or "had" begins no question.
    asking = {word for before, word in pairwise(("", *sentence.words)) if before not in cue("speaker")}
    is_more = asking & cue("question_words", "groups.supposing") and not sentence.has("unmeant")
    is_all = sentence.has("starting_afresh", "everything")
    return sentence.has("taking_back", "unmeant") and not (is_new or is_more or is_all)


def _is_so(sentence: Sentence, mention: Mention) -> bool:
    """Whether it names a category that the case has anyway."""
    values = mention.ties[0].values
    return mention.kind == "value" and bool(values) and values[0][0] == sentence.own.get(mention.name)


def _inputs_meant(sentence: Sentence, before: tuple[str, ...]) -> tuple[str, ...]:
    named = [each for each in sentence.of("input") if each.name]
    dropped = {each.name for each in named if sentence.is_negated(each)}
    meant = [each.name for each in named if each.name not in dropped]
    is_bare = sentence.is_fragment("repairing", "negations", "refusing") and not sentence.of("amount")
    if not is_bare or not meant or not (dropped or len(meant) >= len(before)):
        return ()
    return tuple(dict.fromkeys((*(name for name in before if dropped and name not in dropped), *meant)))


def _the_other_half(sentence: Sentence, last: Cohort) -> Question | None:
    """Of a group that one yes or no chose."""
    words = {word for word in sentence.words if not is_mark(word)}
    allowed = cue("follow_up", "with_or_without", "groups.members", "groups.comparing", "those_who")
    conditions = [each for alternative in last.group.alternatives for each in alternative]
    if not (words & cue("with_or_without") and words <= allowed and len(conditions) == 1):
        return None
    ((name, sign, value),) = conditions
    scale = sentence.scales.get(name)
    if not scale or not scale.is_yes_or_no or sign != "=" or value == scale.absent:
        return None
    is_compared = bool(words & cue("groups.comparing"))
    alternatives = (*last.group.alternatives * is_compared, ((name, sign, scale.absent),))
    return replace(last, group=replace(last.group, alternatives=alternatives, is_compared=is_compared))
