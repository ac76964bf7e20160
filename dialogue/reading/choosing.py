"""Chooses among the readings of a question, and asks back where none is likely enough."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from dialogue.catalogue import kind_of
from dialogue.kinds.about_model import AboutModel
from dialogue.kinds.clarify import Clarify
from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.compare_features import CompareFeatures
from dialogue.kinds.confidence import Confidence
from dialogue.kinds.feature import Feature
from dialogue.kinds.help import Help
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.more import More
from dialogue.kinds.out_of_scope import OutOfScope
from dialogue.kinds.restyle import Restyle
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.similar import Similar
from dialogue.kinds.tipping_point import TippingPoint
from dialogue.kinds.top_factors import TopFactors
from dialogue.kinds.undo import Undo
from dialogue.kinds.value import Value
from dialogue.kinds.verdict import Verdict
from dialogue.kinds.what_if import WhatIf
from dialogue.kinds.why import Why
from dialogue.kinds.why_not import WhyNot
from dialogue.question import Question, WithChanges, WithInputs, changes_of, features_of
from dialogue.reading.english import cue
from dialogue.reading.filling import changes_nothing, fill, is_trying_out, supposes_a_change
from dialogue.reading.groups.earlier import goes_on_about_a_group
from dialogue.reading.groups.operations import names_a_score
from dialogue.reading.groups.plain import is_plainly_of_many
from dialogue.reading.groups.question import speaks_of_many
from dialogue.reading.groups.traits import members_at
from dialogue.reading.intents.classifier import Ranking
from dialogue.reading.network.runtime import fitted
from dialogue.reading.sentence import Sentence
from dialogue.reading.setting import Setting
from dialogue.reading.slots.inputs import CLEARLY_MEANT, pointers
from dialogue.reading.slots.numbers import rows_in
from nlg.plans.questions import QuestionProblem

READINGS_TRIED = 8
SURE_ENOUGH = 0.58
"""The probability below which the chat asks back."""
WORTH_OFFERING = 0.1
# An answer to one of these serves someone who meant another, so doubt between them is no reason to ask back.
_AKIN: tuple[set[type[Question]], ...] = (
    {Why, WhyNot, TopFactors},
    {Why, Verdict},
    {Why, More},
    {Verdict, Confidence},
    {Feature, Value},
    {Feature, CompareFeatures},
    {HowToChange, TippingPoint},
    {HowToChange, WhyNot},
    {WhatIf, SetCase},
    {AboutModel, Help},
)
# In log odds. These aren't fitted, since they stand for the harm of a misreading and not for its likelihood.
_UNMEANT_GROUP, _UNMEANT_CORRECTION = math.log(0.2), math.log(0.03)
# For a form of words that leaves no doubt.
_PLAIN = 10.0
_SURELY = 0.8


@dataclass(frozen=True)
class Heard:
    """What was made of a message out of context."""

    words: list[str]
    by_words: Ranking
    by_network: Mapping[str, float]
    pulls: Mapping[str, float]
    """Towards the labels of the owner's own examples, in log odds."""


@dataclass(frozen=True)
class Reading:
    label: str
    question: Question
    signs: dict[str, float]
    """What speaks for it. `scripts/train` fits a weight to each."""
    prior: float

    @property
    def kind(self) -> type[Question]:
        question = self.question
        return type(question.options[0] if isinstance(question, Clarify) and question.options else question)


def readings_of(sentence: Sentence, heard: Heard, most: int = READINGS_TRIED) -> list[Reading]:
    """A kind of question that is newer than the network is judged by its words alone."""
    shares = {label: (share, heard.by_network.get(label, share)) for label, share in heard.by_words}
    setting = Setting(sentence, heard.words, max(shares, key=lambda label: shares[label][1]))
    signs = {label: setting.signs(label, *(math.log(max(p, 1e-9)) for p in each)) for label, each in shares.items()}
    readings, pulls = [], dict.fromkeys(_plainly_meant(sentence, heard), _PLAIN) | dict(heard.pulls)
    for label in sorted(signs, key=lambda each: -_weight(signs[each]) - pulls.get(each, 0))[:most]:
        question, prior = fill(sentence, label), _caution(sentence, kind_of(label)) + pulls.get(label, 0)
        readings.append(Reading(label, question, signs[label] | _misfits(sentence, label, question), prior))
    return readings


def _plainly_meant(sentence: Sentence, heard: Heard) -> list[str]:
    is_off_topic = heard.by_network.get(OutOfScope.intent, 0) > _SURELY and not any(e.senses for e in sentence.mentions)
    if is_plainly_of_many(sentence) and not is_off_topic:
        return Cohort.labels()
    if rows_in(sentence) and sentence.has("groups.comparing") and not sentence.has("groups.opening"):
        return [Similar(detail="compare").label]
    if rows_in(sentence) == list(sentence.mentions) != [] and not any(map(str.isalnum, sentence.free_words)):
        return [SetCase(detail="pick").label] * (not sentence.mentions[0].amount)
    if sentence.has("own_risk") and sentence.is_fragment("being", "groups.risk") and not sentence.mentions:
        return [Confidence().label]
    if names_a_score(sentence):
        is_of_a_group = speaks_of_many(sentence) and bool(pointers(sentence) or goes_on_about_a_group(sentence))
        return [(Cohort(detail="score") if is_of_a_group else AboutModel(detail="accuracy")).label]
    return [Restyle(detail="picture").label] * _asks_to_draw(sentence)


def _asks_to_draw(sentence: Sentence) -> bool:
    """A picture of named inputs comes with the answer about them, so it also serves whoever meant only that."""
    is_asked = sentence.has("drawing") or 0 in sentence.places_of(cue("draw"))
    return is_asked and bool(pointers(sentence)) and not sentence.of("amount") and not speaks_of_many(sentence)


def _weight(signs: Mapping[str, float]) -> float:
    weights = fitted("choice")
    return float(sum(weights.get(name, 0) * sign for name, sign in signs.items()))


def _misfits(sentence: Sentence, label: str, question: Question) -> dict[str, float]:
    kind, is_named = kind_of(label), any(each.weight >= CLEARLY_MEANT and each.name for each in pointers(sentence))
    needs_inputs = kind in (Feature, CompareFeatures, TippingPoint) or (
        kind is Value and label != Value(detail="all").label
    )
    needs_changes = kind is WhatIf or label == SetCase.intent
    is_unknown = isinstance(question, Clarify) and question.problem.kind in ("unknown_name", "unused_amount")
    return {
        "lacks inputs": needs_inputs and not (pointers(sentence) or sentence.of("it") or is_unknown),
        "lacks a second input": isinstance(question, CompareFeatures) and len(features_of(question)) < 2,
        "lacks changes": needs_changes and not isinstance(question, Clarify) and not changes_of(question),
        "is of an unknown thing": is_unknown,
        "leaves an input": is_named and (not issubclass(kind, WithInputs) or kind is AboutModel),
        "leaves a change": supposes_a_change(sentence) and not issubclass(kind, WithChanges),
        "names no group": kind is Cohort and not speaks_of_many(sentence),
        "leaves what is ruled out": kind is not HowToChange and any(e.plays("keep") > 0.3 for e in sentence.mentions),
    }


def _caution(sentence: Sentence, kind: type[Question]) -> float:
    is_of_the_case = sentence.follows(Cohort) and sentence.has("groups.the_asker") and not speaks_of_many(sentence)
    if kind is Cohort and (sentence.state.scope != "all" or is_of_the_case):
        return _UNMEANT_GROUP
    is_of_many = members_at(sentence) and sentence.state.scope == "all" and not sentence.has("groups.the_asker")
    if kind is SetCase and (is_trying_out(sentence) or is_of_many) and not sentence.of("row"):
        return _UNMEANT_CORRECTION
    return _UNMEANT_CORRECTION if kind is Undo and not sentence.has("undoing") else 0.0


def choose(sentence: Sentence, readings: list[Reading]) -> Question:
    scores = [_weight(each.signs) + each.prior for each in readings]
    odds = [math.exp(score - max(scores)) for score in scores]
    shares, best = Counter[type[Question]](), dict[type[Question], Question]()
    for share, reading in sorted(zip(odds, readings, strict=True), key=lambda each: -each[0]):
        shares[reading.kind] += share / sum(odds)  # type: ignore[assignment]
        best.setdefault(reading.kind, reading.question)
    first = shares.most_common(1)[0][0]
    of_a_row: set[type[Question]] = {SetCase, Cohort} if rows_in(sentence) else set()
    support = max(sum(shares[each] for each in akin) for akin in ({first}, of_a_row, *_AKIN) if first in akin)
    if support >= SURE_ENOUGH or isinstance(best[first], Clarify) or first is OutOfScope:
        return best[first]
    likely = [best[kind] for kind, share in shares.most_common(3) if share >= WORTH_OFFERING]
    offered = [each.choices[0] if isinstance(each, Clarify) and each.choices else each for each in likely]
    offered = [each for each in offered if each.is_offered]
    options = [each for each in offered if not changes_nothing(sentence, each)] or offered
    return Clarify(problem=QuestionProblem("which_reading"), options=tuple(options))
