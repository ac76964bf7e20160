"""Reads a question about a group of cases."""

from dialogue.question import GroupQuestion, Question
from dialogue.reading.sentence import Sentence


def fill_group(sentence: Sentence, question: Question) -> tuple[Question, float]:
    return Question("cohort", group=GroupQuestion(operations=(question.detail,))), 1.0
