"""Why another outcome was not chosen."""

from dataclasses import dataclass, replace

from ciu.remedies.goals import OutcomeGoal
from dialogue.answering.explanation import explanation, was_just_told
from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.how_to_change import briefest_remedy, value_goal
from dialogue.question import Role, WithGoal
from nlg.message import Message
from nlg.plans.why import level_of_detail, plan_as_before, plan_why_not
from nlg.viewpoint import Viewpoint

MANY_INPUTS = 12


@dataclass(frozen=True, kw_only=True)
class WhyNot(WithGoal):
    intent = "why_not"
    role = Role.ON_THE_CASE
    gives_reasons = True
    group_operation = "explain"


@handles(WhyNot)
def answer_why_not(turn: Turn, question: WhyNot) -> Reply:
    if turn.view().is_value:
        return _why_not_another_value(turn, question)
    study, chosen = turn.study, turn.study.prediction.chosen or 0
    is_short_of_it = turn.view().is_banded and turn.view().aim != chosen
    foil = (turn.view().aim if is_short_of_it else study.runner_up) if question.outcome is None else question.outcome
    if foil == chosen:
        return Reply([turn.say("in_fact"), explanation(turn, turn.view())])
    view = turn.view() if turn.view().reported == foil and not turn.view().is_banded else turn.view(foil)
    reasons = _held_back(turn, view, wants_higher=foil > chosen or not view.is_banded) if view.aim == foil else None
    if reasons is None or (view.rival and not reasons.facts["main"]):
        reasons = explanation(turn, view, states_result=True)
    remedy, variants = briefest_remedy(turn, OutcomeGoal(study.runner.rule, foil), reasons.facts["main"])
    if view.rival and view.about == turn.view().about and was_just_told(turn, reasons):
        reasons = plan_as_before(reasons, "same_reasons")
    return Reply(
        [reasons, remedy],
        question=replace(question, outcome=foil),
        suggestions=[study.suggestion(each) for each in variants],
        picture=turn.picture("balance") if view.is_banded else turn.picture("contrast", (), foil, chosen),
    )


def _held_back(turn: Turn, view: Viewpoint, *, wants_higher: bool = True) -> Message:
    """Single inputs answer best, unless they are so many that the reader hears of concepts."""
    names = level_of_detail(turn.audience) if len(view.prediction.values) > MANY_INPUTS else None
    plan = plan_why_not(view, turn.study.effects(names or ()), names, wants_higher=wants_higher)
    if names and not plan.reasons:
        plan = plan_why_not(view, turn.study.effects(), wants_higher=wants_higher)
    return turn.with_findings(plan)


def _why_not_another_value(turn: Turn, question: WhyNot) -> Reply:
    goal = value_goal(turn, question)
    messages = [_held_back(turn, turn.view(), wants_higher=goal.above)]
    if question.amount is None:
        return Reply(messages, picture=turn.picture("balance"))
    remedy, variants = briefest_remedy(turn, goal, messages[0].facts["main"])
    return Reply([*messages, remedy], suggestions=[turn.study.suggestion(each) for each in variants])
