"""Asking back, where a question is unclear or can't be answered as it stands."""

from dialogue.handlers.turn import Reply, Turn
from dialogue.question import Change, Problem, Question
from nlg.plans.questions import plan_clarify

MOST_CHOICES = 4


def ask_back(turn: Turn, problem: Problem) -> Reply:
    """For a handler that finds its question incomplete."""
    return answer_clarify(turn.asking(Question("clarify", problem=problem, options=(turn.question,))))


def answer_clarify(turn: Turn) -> Reply:
    question = turn.question
    problem = question.problem or Problem("which_reading")
    choices = list(question.options) if len(question.options) > 1 or problem.kind == "which_reading" else []
    message = plan_clarify(turn.view(), problem, choices)
    return Reply([message], question=question, follow_ups=choices or _examples(turn, problem))


def _examples(turn: Turn, problem: Problem) -> list[Question]:
    space = turn.setting.probe.space
    if problem.input not in space.position or not any(each.intent == "what_if" for each in turn.question.options):
        return []
    own = turn.study.prediction.values[problem.input]
    others = [value for value in space[problem.input].categories if value != own][:MOST_CHOICES]
    return [Question("what_if", changes=(Change(problem.input, "to", value),)) for value in others]
