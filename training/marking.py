"""Judges how the reader takes a batch's messages, against what their marks say."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from dialogue.example_files import Example, Marked
from dialogue.kinds.clarify import Clarify
from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.out_of_scope import OutOfScope
from dialogue.question import Question, changes_of, features_of, kept_by
from dialogue.reading.candidates.amounts import amount_at
from dialogue.reading.candidates.finder import Finder
from dialogue.reading.choosing import Reading
from dialogue.reading.filling import fill
from dialogue.reading.intents.classifier import classifier
from dialogue.reading.network.mentions import Mention, Tie
from dialogue.reading.reader import Reader
from dialogue.reading.sentence import Sentence
from saywhy.asking.answerer import Answerer
from training.batch_files import Batch
from training.fields import Setup, project_of

RIGHT, ASKED, WRONG = "right", "asked back or declined", "confidently wrong"
_WITH_FEATURES = ("feature", "compare_features", "tipping_point", "value")


@dataclass(frozen=True)
class Trial:
    example: Example
    readings: list[Reading]
    expected: list[Question]
    """What the marks come to, for each acceptable label."""

    def judge(self, read: Question) -> str:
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
    project = project_of(batch.field, setup)
    dialogue, finder = Answerer(project).dialogue, Finder([project.audiences.default.vocabulary])
    reader, state = Reader(project.model, project.audiences), dialogue.start(project.usual_case, "layperson", "all")
    for example in batch.examples:
        if any(each.target == "it" for each in example.stretches) or example.labels == ("cohort__same",):
            continue
        ranking = classifier().rank(reader.tokens(example.text))
        sentence, readings = reader.readings(example.text, ranking, state, dialogue.study(state).prediction.chosen)
        yield Trial(example, readings, [fill(_as_marked(example, sentence, finder), label) for label in example.labels])


def _as_marked(example: Example, sentence: Sentence, finder: Finder) -> Sentence:
    words: list[str] = []
    mentions = []
    for mark in example.stretches:
        own = finder.words(mark.text)
        if mark.target and own:
            found = (amount_at(own, at) for at in range(len(own)) if not mark.value or mark.target == "outcome")
            is_name = mark.role in ("", "with", "without", "keep", "aside") and not any(map(str.isdigit, mark.text))
            amount = None if is_name and mark.target not in ("count", "row") else next((e[0] for e in found if e), None)
            tie = _tie(mark, sentence)
            mentions.append(Mention(len(words), len(words) + len(own), (tie,), amount, roles={mark.role: 1.0}))
        words += own
    return replace(sentence, words=tuple(words), mentions=tuple(mentions))


def _tie(mark: Marked, sentence: Sentence) -> Tie:
    if mark.target == "outcome":
        return Tie("outcome", values=(([each.label for each in sentence.vocabulary.outcomes].index(mark.value), 1),))
    if mark.target not in sentence.vocabulary.terms:
        return Tie(mark.target if mark.target in ("output", "count", "row") else "none")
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
