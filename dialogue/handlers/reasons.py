"""The decision, its reasons, and how sure the model is."""

from dataclasses import replace

import numpy as np

from ciu.goals import OutcomeGoal
from ciu.smallest_set import smallest_moving_set
from dialogue.case import CaseStudy
from dialogue.handlers.advice import briefest_remedy, value_goal
from dialogue.handlers.turn import Reply, Turn
from dialogue.question import Question
from dialogue.remedies import suggestion
from nlg.message import Message
from nlg.plans.ranking import plan_ranking
from nlg.plans.values import plan_outside
from nlg.plans.verdict import plan_confidence, plan_verdict
from nlg.plans.why import (
    level_of_detail,
    main_reasons,
    plan_as_before,
    plan_jointly,
    plan_why,
    plan_why_not,
    top_concepts,
)
from nlg.reasons import reasons_for
from nlg.viewpoint import Viewpoint

# Where no single input moves the model, a set of inputs must move it this far to be worth naming.
JOINT_CI = 0.25
MANY_INPUTS = 12


def answer_verdict(turn: Turn) -> Reply:
    return Reply([plan_verdict(turn.view()), unusual_values(turn)])


def answer_why(turn: Turn) -> Reply:
    question = turn.question
    if question.outcome not in (None, turn.study.prediction.chosen):
        reply = answer_why_not(turn)
        return replace(reply, messages=[turn.say("in_fact"), *reply.messages])
    view, is_repeat = turn.view(), turn.state.decision_told and turn.audience.style == "layperson"
    reasons = explanation(turn.study, view, states_result=is_repeat)
    lead = [turn.say("process", kind=turn.setting.model_facts.kind)] if question.detail == "process" else []
    if lead and _was_just_told(turn, reasons[0]):
        messages = [*lead, plan_as_before(reasons[0], "as_found")]
    else:
        messages = [*lead, *reasons] if is_repeat else [*lead, plan_verdict(view), *reasons, unusual_values(turn)]
    kind = "balance" if turn.audience.style == "layperson" else "importance"
    return Reply(messages, picture=turn.picture(kind))


def _was_just_told(turn: Turn, plan: Message) -> bool:
    main = {reason.input for reason in plan.facts["main"]}
    return bool(main) and turn.state.last is not None and turn.state.last.intent == "why" and main <= {*turn.state.told}


def explanation(study: CaseStudy, view: Viewpoint, *, states_result: bool = False) -> list[Message]:
    """The reasons at the audience's level of detail or, where nothing stands out there, at a coarser one."""
    for names in (level_of_detail(view.audience), list(view.prediction.values)):
        if main_reasons(view, study.effects(names), names):
            return [study.with_trends(plan_why(view, study.effects(names), names, states_result=states_result))]
    singles = plan_why(view, study.effects(), list(view.prediction.values), states_result=states_result)
    if any(reason.matters for reason in reasons_for(view, study.effects())):
        return [singles]
    concepts = top_concepts(view.audience)
    if concepts and main_reasons(view, study.effects(concepts), concepts):
        return [singles, plan_why(view, study.effects(concepts), concepts, is_fallback=True)]
    members = smallest_moving_set(study.setting.probe, study.row, view.about, JOINT_CI)
    if not members:
        return [singles]
    return [singles, plan_jointly(view, study.effects(), members, study.joint_effect(members, view.about))]


def answer_why_not(turn: Turn) -> Reply:
    if turn.view().is_value:
        return _why_not_another_value(turn)
    chosen = turn.study.prediction.chosen or 0
    foil = runner_up(turn) if turn.question.outcome is None else turn.question.outcome
    if foil == chosen:
        return Reply([turn.say("in_fact"), *explanation(turn.study, turn.view())])
    view = turn.view(foil)
    remedy, variants = briefest_remedy(turn, OutcomeGoal(turn.setting.probe.rule, foil))
    reasons = _held_back(turn, view)
    if view.rival and view.about == turn.view().about and _was_just_told(turn, reasons):
        reasons = plan_as_before(reasons, "same_reasons")
    return Reply(
        [reasons, remedy],
        question=replace(turn.question, outcome=foil),
        suggestions=[suggestion(turn.study, each) for each in variants],
        picture=turn.picture("contrast", (), foil, chosen),
    )


def _held_back(turn: Turn, view: Viewpoint, *, wants_higher: bool = True) -> Message:
    """Single inputs answer best, unless they are so many that the reader hears of concepts."""
    names = level_of_detail(turn.audience) if len(view.prediction.values) > MANY_INPUTS else None
    plan = plan_why_not(view, turn.study.effects(names or ()), names, wants_higher=wants_higher)
    if names and not plan.reasons:
        plan = plan_why_not(view, turn.study.effects(), wants_higher=wants_higher)
    return turn.study.with_trends(plan)


def _why_not_another_value(turn: Turn) -> Reply:
    goal = value_goal(turn)
    messages = [_held_back(turn, turn.view(), wants_higher=goal.above)]
    if turn.question.amount is None:
        return Reply(messages, picture=turn.picture("balance"))
    remedy, variants = briefest_remedy(turn, goal)
    return Reply([*messages, remedy], suggestions=[suggestion(turn.study, each) for each in variants])


def runner_up(turn: Turn) -> int:
    chosen = turn.study.prediction.chosen
    return next(int(index) for index in np.argsort(-turn.study.outputs, kind="stable") if index != chosen)


def answer_top_factors(turn: Turn) -> Reply:
    question = turn.question
    view = turn.view(question.outcome)
    ranking = plan_ranking(
        view,
        turn.study.effects(),
        question.detail,
        count=question.count,
        rank=question.rank,
        outcome_named=question.outcome is not None,
    )
    if not ranking.reasons and not question.detail and question.rank is None:
        return Reply(explanation(turn.study, view))
    kind = "balance" if turn.audience.style == "layperson" else "importance"
    other_side = {"for": "against", "against": "for"}.get(question.detail)
    follow_ups = [Question("top_factors", other_side)] if other_side and view.voice == "merit" else []
    return Reply([turn.study.with_trends(ranking)], picture=turn.picture(kind, (), view.about), follow_ups=follow_ups)


def answer_confidence(turn: Turn) -> Reply:
    setting, typical_error = turn.setting, None
    if turn.view().is_value and setting.truth is not None and not np.isnan(setting.truth).all():
        typical_error = float(np.nanmean(np.abs(setting.probe.reference_outputs[:, 0] - setting.truth)))
    held_out_error = setting.model_facts.held_out.get("mae")
    confidence = plan_confidence(
        turn.view(turn.question.outcome),
        typical_error if held_out_error is None else held_out_error,
        is_held_out=held_out_error is not None or setting.model_facts.trained_on_reference is False,
    )
    return Reply([confidence, unusual_values(turn)])


def unusual_values(turn: Turn) -> Message:
    return plan_outside(turn.view(), list(turn.study.prediction.values))
