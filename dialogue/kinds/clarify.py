"""Asking back, where a question is unclear or can't be answered as it stands."""

from dataclasses import dataclass

from dialogue.answering.phrasing import phrase
from dialogue.answering.turn import Reply, Turn, handles
from dialogue.question import Question, Role
from nlg.plans.questions import QuestionProblem, plan_clarify


@dataclass(frozen=True, kw_only=True)
class Clarify(Question):
    intent = "clarify"
    role = Role.ASIDE
    is_offered = False
    is_understood = False

    problem: QuestionProblem
    options: tuple[Question, ...] = ()
    """The likely readings, best first. If there is one, it is the question still to complete."""

    @classmethod
    def labels(cls) -> list[str]:
        """Nobody types one."""
        return []

    @property
    def choices(self) -> tuple[Question, ...]:
        """The options, where the asker is to pick among them."""
        is_choice = len(self.options) > 1 or self.problem.kind in ("which_reading", "working_week")
        return self.options if is_choice else ()


@handles(Clarify)
def answer_clarify(turn: Turn, question: Clarify) -> Reply:
    choices = list(worded_choices(turn, question))
    return Reply([plan_clarify(turn.view(), question.problem, choices)], question=question, follow_ups=choices)


def worded_choices(turn: Turn, question: Clarify) -> dict[str, Question]:
    """Readings that would be put alike, as those of a group are, go by the input that sets each apart."""
    view, choices = turn.view(), question.choices
    worded = {phrase(view, choice): choice for choice in choices}
    if len(worded) < len(choices):
        shared = set.intersection(*(set(each.inputs) for each in choices))
        apart = [
            [view.audience.vocabulary.label(name) for name in each.inputs if name not in shared] for each in choices
        ]
        return (
            {names[0].capitalize(): each for names, each in zip(apart, choices, strict=True)} if all(apart) else worded
        )
    return worded


def ask_back(turn: Turn, question: Question, problem: QuestionProblem) -> Reply:
    """For a handler that finds its question incomplete."""
    return turn.ask(Clarify(problem=problem, options=(question,)))
