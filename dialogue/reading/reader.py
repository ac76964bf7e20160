"""Chooses between the readings of a question, and asks back where none is clearly the best."""

from collections import defaultdict
from dataclasses import replace

from dialogue.question import Problem, Question
from dialogue.reading.classifier import Ranking, rank
from dialogue.reading.context import follow_up, reply_to
from dialogue.reading.filling import Reading, fill
from dialogue.reading.parts import parts_of
from dialogue.reading.sentence import Sentence
from dialogue.reading.spelling import is_known
from dialogue.reading.spotter import Spotter
from dialogue.reading.tokens import masked, tokens_of
from dialogue.reading.words import is_grammar, words_in
from dialogue.setting import Setting
from dialogue.state import State

LONGEST_MESSAGE = 2000
READINGS_TRIED = 6
# Below this share of the confidence, the chat asks back; a reading is offered if it has this share of the best one's.
SURE_ENOUGH = 0.42
WORTH_OFFERING = 0.3
# An answer to one of these serves someone who meant another, so doubt between them is no reason to ask back.
_AKIN = (
    {"why", "why_not", "top_factors", "verdict"},
    {"why", "more", "restyle"},
    {"verdict", "confidence"},
    {"feature", "value"},
    {"feature", "compare_features"},
    {"how_to_change", "tipping_point"},
    {"how_to_change", "why_not"},
    {"about_model", "help"},
    {"why", "about_model"},
)
_NEVER_OFFERED = ("out_of_scope", "social", "clarify")
# How much likelier an off-topic message is for each word that no question about a decision uses.
_PER_STRANGE_WORD = 3.0
_NOTHING_STRANGE = 0.3
# How much likelier the last kind of question is in a message that starts with "and" or "or".
_GOING_ON = 3.0


class Reader:
    def __init__(self, setting: Setting) -> None:
        self._spotter = Spotter(setting)
        self._setting = setting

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
            return Question("clarify", problem=Problem("too_long"))
        spotter = self._spotter
        sentence = Sentence(spotter.spot(text), spotter.scales, spotter.vocabulary, self._setting, state, chosen)
        if not any(word.isalnum() for word in sentence.words):
            return Question("help" if "?" in sentence.words else "out_of_scope")
        question = (state.pending and reply_to(sentence, state.pending)) or follow_up(sentence)
        if question is None and _is_noise(sentence):
            return Question("out_of_scope")
        question = question or _choose(_weighed(sentence, ranking))
        if question.intent == "restyle":
            named = (name for name in self._setting.audiences if sentence.says(" ".join(words_in(name))))
            return replace(question, audience=next(named, None))
        return question


def _is_noise(sentence: Sentence) -> bool:
    return not sentence.spotted.spots and not any(map(is_known, filter(str.isalnum, sentence.words)))


def _weighed(sentence: Sentence, ranking: Ranking) -> list[tuple[float, Reading]]:
    tried = [*ranking[:READINGS_TRIED], *(each for each in ranking[READINGS_TRIED:] if each[0] == "out_of_scope")]
    weighed = []
    for label, confidence in tried:
        reading = fill(sentence, label)
        weighed.append((confidence * reading.fit * _prior(sentence, label), reading))
    total = sum(weight for weight, _ in weighed) + sum(each for _, each in ranking[READINGS_TRIED:]) / 4
    return sorted(((weight / (total or 1), reading) for weight, reading in weighed), key=lambda each: -each[0])


def _prior(sentence: Sentence, label: str) -> float:
    if label == "out_of_scope":
        return _strangeness(sentence)
    goes_on = sentence.words[0] in ("and", "or") or sentence.words[:2] in (("what", "about"), ("how", "about"))
    return _GOING_ON if goes_on and label.partition("__")[0] == sentence.last_intent else 1.0


def _strangeness(sentence: Sentence) -> float:
    strange = len(sentence.strange_words)
    if not strange:
        return _NOTHING_STRANGE
    share = strange / max(sum(not is_grammar(word) for word in sentence.words), 1)
    if sentence.spotted.of("input", "value", "outcome", "output", "case"):
        return _PER_STRANGE_WORD if strange > 1 and share >= 0.5 else 1.0
    return _PER_STRANGE_WORD ** (min(strange, 3) * min(1.0, 2 * share) + (share == 1))


def _choose(weighed: list[tuple[float, Reading]]) -> Question:
    shares: dict[str, float] = defaultdict(float)
    best: dict[str, Question] = {}
    for share, reading in weighed:
        intent = _intent(reading.question)
        shares[intent] += share
        best.setdefault(intent, reading.question)
    ranked = sorted(shares, key=lambda intent: -shares[intent])
    first = ranked[0]
    support = max(sum(shares.get(each, 0) for each in akin) for akin in ({first}, *_AKIN) if first in akin)
    if support >= SURE_ENOUGH or first == "out_of_scope" or best[first].intent == "clarify":
        return best[first]
    likely = [best[each] for each in ranked[:3] if shares[each] >= WORTH_OFFERING * shares[first]]
    options = tuple(question for question in likely if question.intent not in _NEVER_OFFERED)
    return Question("clarify", problem=Problem("which_reading"), options=options)


def _intent(question: Question) -> str:
    return question.options[0].intent if question.intent == "clarify" and question.options else question.intent
