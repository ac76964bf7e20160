"""Chooses between the readings of a question, and asks back where none is clearly the best."""

from collections import defaultdict
from dataclasses import replace

from ciu.facts.model import ExplainedModel
from dialogue.catalogue import kind_of
from dialogue.kinds.about_model import AboutModel
from dialogue.kinds.clarify import Clarify
from dialogue.kinds.compare_features import CompareFeatures
from dialogue.kinds.confidence import Confidence
from dialogue.kinds.feature import Feature
from dialogue.kinds.help import Help
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.more import More
from dialogue.kinds.out_of_scope import OutOfScope
from dialogue.kinds.restyle import Restyle
from dialogue.kinds.tipping_point import TippingPoint
from dialogue.kinds.top_factors import TopFactors
from dialogue.kinds.value import Value
from dialogue.kinds.verdict import Verdict
from dialogue.kinds.why import Why
from dialogue.kinds.why_not import WhyNot
from dialogue.question import (
    Question,
)
from dialogue.reading.classifier import Ranking, rank
from dialogue.reading.context import follow_up, reply_to
from dialogue.reading.filling import Reading, fill
from dialogue.reading.parts import parts_of
from dialogue.reading.sentence import Sentence
from dialogue.reading.spelling import is_known
from dialogue.reading.spotter import Spotter
from dialogue.reading.tokens import masked, tokens_of
from dialogue.reading.words import is_grammar, words_in
from dialogue.state import State
from nlg.audiences.audience import Audiences
from nlg.plans.questions import QuestionProblem

LONGEST_MESSAGE = 2000
READINGS_TRIED = 6
# Below this share of the confidence, the chat asks back; a reading is offered if it has this share of the best one's.
SURE_ENOUGH = 0.42
WORTH_OFFERING = 0.3
# An answer to one of these serves someone who meant another, so doubt between them is no reason to ask back.
_AKIN: tuple[set[type[Question]], ...] = (
    {Why, WhyNot, TopFactors, Verdict},
    {Why, More, Restyle},
    {Verdict, Confidence},
    {Feature, Value},
    {Feature, CompareFeatures},
    {HowToChange, TippingPoint},
    {HowToChange, WhyNot},
    {AboutModel, Help},
    {Why, AboutModel},
)
# How much likelier an off-topic message is for each word that no question about a decision uses.
_PER_STRANGE_WORD = 3.0
_NOTHING_STRANGE = 0.3
# How much likelier the last kind of question is in a message that starts with "and" or "or".
_GOING_ON = 3.0


class Reader:
    def __init__(self, model: ExplainedModel, audiences: Audiences) -> None:
        self._spotter = Spotter(model, audiences)
        self._model, self._audiences = model, audiences

    def split(self, text: str) -> list[str]:
        """The separate questions in a message."""
        return (
            [text]
            if len(text) > LONGEST_MESSAGE
            else parts_of(text, self._spotter.spot, lambda part: rank(self.tokens(part)))
        )

    def tokens(self, text: str) -> list[str]:
        """What an intent classifier is given."""
        spotted = self._spotter.spot(text[:LONGEST_MESSAGE])
        return tokens_of(masked(spotted), spotted.strange_words)

    def read(self, text: str, ranking: Ranking, state: State, chosen: int | None) -> Question:
        """`ranking` is a classifier's intents with their confidences, best first."""
        if len(text) > LONGEST_MESSAGE:
            return Clarify(problem=QuestionProblem("too_long"))
        spotter = self._spotter
        sentence = Sentence(spotter.spot(text), spotter.scales, spotter.vocabulary, self._model, state, chosen)
        if not any(word.isalnum() for word in sentence.words):
            return Help() if "?" in sentence.words else OutOfScope()
        question = reply_to(sentence, state.pending) if isinstance(state.pending, Clarify) else None
        question = question or follow_up(sentence)
        if question is None and _is_noise(sentence):
            return OutOfScope()
        question = question or _choose(_weighed(sentence, ranking))
        if isinstance(question, Restyle):
            named = (name for name in self._audiences if sentence.says(" ".join(words_in(name))))
            return replace(question, audience=next(named, None))
        return question


def _is_noise(sentence: Sentence) -> bool:
    return not sentence.spotted.spots and not any(map(is_known, filter(str.isalnum, sentence.words)))


def _weighed(sentence: Sentence, ranking: Ranking) -> list[tuple[float, Reading]]:
    tried = [*ranking[:READINGS_TRIED], *(each for each in ranking[READINGS_TRIED:] if each[0] == OutOfScope.intent)]
    weighed = []
    for label, confidence in tried:
        reading = fill(sentence, label)
        weighed.append((confidence * reading.fit * _prior(sentence, label), reading))
    total = sum(weight for weight, _ in weighed) + sum(each for _, each in ranking[READINGS_TRIED:]) / 4
    return sorted(((weight / (total or 1), reading) for weight, reading in weighed), key=lambda each: -each[0])


def _prior(sentence: Sentence, label: str) -> float:
    if label == OutOfScope.intent:
        return _strangeness(sentence)
    goes_on = sentence.words[0] in ("and", "or") or sentence.words[:2] in (("what", "about"), ("how", "about"))
    return _GOING_ON if goes_on and sentence.follows(kind_of(label)) else 1.0


def _strangeness(sentence: Sentence) -> float:
    strange = len(sentence.strange_words)
    if not strange:
        return _NOTHING_STRANGE
    share = strange / max(sum(not is_grammar(word) for word in sentence.words), 1)
    if sentence.spotted.of("input", "value", "outcome", "output", "case"):
        return _PER_STRANGE_WORD if strange > 1 and share >= 0.5 else 1.0
    return _PER_STRANGE_WORD ** (min(strange, 3) * min(1.0, 2 * share) + (share == 1))


def _choose(weighed: list[tuple[float, Reading]]) -> Question:
    shares: dict[type[Question], float] = defaultdict(float)
    best: dict[type[Question], Question] = {}
    for share, reading in weighed:
        kind = _kind(reading.question)
        shares[kind] += share
        best.setdefault(kind, reading.question)
    ranked = sorted(shares, key=lambda kind: -shares[kind])
    first = ranked[0]
    support = max(sum(shares.get(each, 0) for each in akin) for akin in ({first}, *_AKIN) if first in akin)
    if support >= SURE_ENOUGH or first is OutOfScope or isinstance(best[first], Clarify):
        return best[first]
    likely = [best[each] for each in ranked[:3] if shares[each] >= WORTH_OFFERING * shares[first]]
    options = tuple(question for question in likely if question.is_offered)
    return Clarify(problem=QuestionProblem("which_reading"), options=options)


def _kind(question: Question) -> type[Question]:
    return type(question.options[0] if isinstance(question, Clarify) and question.options else question)
