"""The value of one input at which the result changes."""

from dataclasses import replace

from ciu.goals import Goal, OutcomeGoal
from dialogue.handlers.advice import answer_how_to_change, value_goal
from dialogue.handlers.clarify import ask_back
from dialogue.handlers.inputs import answer_feature
from dialogue.handlers.turn import Reply, Turn
from dialogue.question import Problem, Question
from dialogue.remedies import another_outcome, boundaries, suggestion
from nlg.plans.advice import aim_of
from nlg.plans.tipping import plan_tipping

MOST_INPUTS = 3


def answer_tipping_point(turn: Turn) -> Reply:
    question, study, space = turn.question, turn.study, turn.setting.probe.space
    if not question.features:
        return ask_back(turn, Problem("which_input"))
    if any(name in space.concepts for name in question.features):
        return answer_how_to_change(turn)
    if turn.view().is_value and question.amount is None:
        reply = answer_feature(turn)
        return replace(reply, messages=[*reply.messages, turn.say("name_a_goal")])
    goal = _goal(turn)
    if goal.met(study.outputs):
        return Reply([turn.say("already", aim=aim_of(turn.view(), goal))])
    messages, suggestions = [], []
    for name in question.features[:MOST_INPUTS]:
        if space[name].formula:
            messages.append(turn.say("derived", input=turn.view().mention(name), sources=turn.sources_of(name)))
            continue
        found = boundaries(study, name, goal)
        messages.append(plan_tipping(turn.view(), goal, name, found))
        suggestions += [suggestion(study, variant) for variant in found.nearest]
    return Reply(
        messages,
        suggestions=suggestions,
        picture=turn.picture("curve", question.features[:1]),
        follow_ups=[] if suggestions else [Question("how_to_change", outcome=question.outcome)],
    )


def _goal(turn: Turn) -> Goal:
    if turn.view().is_value:
        return value_goal(turn)
    if turn.question.outcome in (None, turn.study.prediction.chosen):
        return another_outcome(turn.study)
    return OutcomeGoal(turn.setting.probe.rule, turn.question.outcome or 0)
