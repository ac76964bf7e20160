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
        return self.options if len(self.options) > 1 or self.problem.kind == "which_reading" else ()


@handles(Clarify)
def answer_clarify(turn: Turn, question: Clarify) -> Reply:
    view = turn.view()
    message = plan_clarify(view, question.problem, [phrase(view, choice) for choice in question.choices])
    return Reply([message], question=question, follow_ups=question.choices)


def ask_back(turn: Turn, question: Question, problem: QuestionProblem) -> Reply:
    """For a handler that finds its question incomplete."""
    return turn.ask(Clarify(problem=problem, options=(question,)))
