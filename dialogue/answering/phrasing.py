"""A question in words that the reader takes back to the same question."""

from dialogue.example_files import examples_in
from dialogue.question import Question, WithRow, changes_of, features_of, kept_by, outcome_of
from nlg.plans.questions import plan_question
from nlg.viewpoint import Viewpoint


def phrase(view: Viewpoint, question: Question) -> str:
    examples = (text for label, text in examples_in(question.intent) if label == question.label)
    return plan_question(
        view,
        question.intent,
        question.finer_kind,
        example=next(examples, ""),
        inputs=features_of(question),
        keep=kept_by(question),
        changes=changes_of(question),
        outcome=outcome_of(question),
        row=question.row if isinstance(question, WithRow) else None,
    ).text()
