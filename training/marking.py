"""Judges how the reader takes a batch's messages, against what their marks say."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from dialogue.example_files import Example, Marked
from dialogue.kinds.clarify import Clarify
from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.out_of_scope import OutOfScope
from dialogue.kinds.what_if import WhatIf
from dialogue.question import Question, changes_of, features_of, kept_by
from dialogue.reading.candidates.amounts import amount_at
from dialogue.reading.candidates.finder import Finder
from dialogue.reading.choosing import Heard
from dialogue.reading.filling import fill
from dialogue.reading.intents.classifier import classifier
from dialogue.reading.network.mentions import Mention, Tie
from dialogue.reading.reader import Reader
from dialogue.reading.sentence import Sentence
from dialogue.state import State
from saywhy.asking.answerer import Answerer
from training.batch_files import Batch, Said
from training.fields import Setup, project_of

RIGHT, ASKED, WRONG = "right", "asked back or declined", "confidently wrong"
_WITH_FEATURES = ("feature", "compare_features", "tipping_point", "value")


@dataclass(frozen=True)
class Trial:
    example: Example
    sentence: Sentence
    heard: Heard
    read: Question
    expected: list[Question]
    """What the marks come to, for each acceptable label."""

    @property
    def verdict(self) -> str:
        read = self.read
        if isinstance(read, Clarify | OutOfScope):
            return RIGHT if any(isinstance(each, Clarify | OutOfScope) for each in self.expected) else ASKED
        if _asks_for_more(read):
            return RIGHT if any(isinstance(each, Clarify) or each == read for each in self.expected) else ASKED
        fitting = (
            choice for each in self.expected for choice in (each.choices if isinstance(each, Clarify) else [each])
        )
        return RIGHT if _essence(read) in map(_essence, fitting) else WRONG


def _asks_for_more(question: Question) -> bool:
    """The chat answers these with a question, such as "which input?"."""
    if question.intent in ("what_if", "set_case"):
        return not (changes_of(question) or question.detail)
    return question.intent in ("feature", "tipping_point", "compare_features") and not features_of(question)


def trials(batch: Batch, setup: Setup) -> Iterator[Trial]:
    """Of each message that needs no earlier one."""
    examiner = _Examiner(batch, setup)
    for example in batch.examples:
        if not any(each.target == "it" for each in example.stretches) and example.labels != ("cohort__same",):
            yield examiner.trial(Said(example), examiner.start)


def conversation_trials(batch: Batch, setup: Setup) -> Iterator[Trial]:
    """Of each turn. After a miss the conversation goes on as it was meant, so one miss counts once."""
    examiner = _Examiner(batch, setup)
    for conversation in batch.conversations:
        state = examiner.dialogue.opening(examiner.start)[1]
        for said in conversation:
            yield (trial := examiner.trial(said, state))
            is_followed = trial.verdict == RIGHT and trial.read.label in said.example.labels
            state = examiner.dialogue.answer(state, trial.read if is_followed else trial.expected[0])[1]


class _Examiner:
    def __init__(self, batch: Batch, setup: Setup) -> None:
        project = project_of(batch.field, setup)
        self.dialogue, self._reader = Answerer(project).dialogue, Reader(project.model, project.audiences)
        self._finder = Finder([project.audiences.default.vocabulary])
        self.start = self.dialogue.start(project.usual_case, "layperson", "all")

    def trial(self, said: Said, state: State) -> Trial:
        text, chosen = said.example.text, self.dialogue.study(state).prediction.chosen
        ranking = classifier().rank(self._reader.tokens(text))
        sentence, heard = self._reader.hear(text, ranking, state, chosen)
        marked = _as_marked(said.example, sentence, self._finder)
        marked = replace(marked, state=replace(state, focus=said.implied)) if said.implied else marked
        expected = [fill(marked, label) for label in said.example.labels]
        expected = [replace(e, builds_on_last=said.builds_on_last) if isinstance(e, WhatIf) else e for e in expected]
        return Trial(said.example, sentence, heard, self._reader.read(text, ranking, state, chosen), expected)


def _as_marked(example: Example, sentence: Sentence, finder: Finder) -> Sentence:
    words: list[str] = []
    mentions = []
    for mark in example.stretches:
        own = finder.words(mark.text)
        if mark.target and own:
            is_name = mark.role in ("", "with", "without", "keep", "aside") and not any(map(str.isdigit, mark.text))
            is_worded = (is_name and mark.target not in ("count", "row")) or (mark.value and mark.target != "outcome")
            found = ((at, *each) for at in range(len(own)) if not is_worded and (each := amount_at(own, at)))
            start, amount, end = next(found, (0, None, len(own)))
            # A mark may hold the "over" of "over 70", which a mention leaves outside.
            start, end = (start, end) if mark.role == "where" else (0, len(own))
            tie, roles = _tie(mark, sentence), {mark.role: 1.0}
            mentions.append(Mention(len(words) + start, len(words) + end, (tie,), amount, roles=roles))
        words += own
    return replace(sentence, words=tuple(words), mentions=tuple(mentions))


def _tie(mark: Marked, sentence: Sentence) -> Tie:
    if mark.target == "outcome":
        return Tie("outcome", values=(([each.label for each in sentence.vocabulary.outcomes].index(mark.value), 1),))
    if mark.target not in sentence.vocabulary.terms:
        return Tie(mark.target if mark.target in ("output", "count", "row", "it") else "none")
    categories = sentence.scales[mark.target].input.categories if mark.value else ()
    return Tie("input", mark.target, values=tuple((each, 1) for each in categories if str(each) == mark.value))


def _essence(question: Question) -> tuple[Any, ...]:
    """The kind, and the slots that it depends on. How much "a bit more" is doesn't count."""
    changes = {
        (each.input, each.how, each.value if each.how in ("to", "by", "times") else None)
        for each in changes_of(question)
    }
    features = set(features_of(question)) if question.intent in _WITH_FEATURES else None
    group = set(map(frozenset, question.group.alternatives)) if isinstance(question, Cohort) else None
    return question.intent, features, changes, set(kept_by(question)), group
