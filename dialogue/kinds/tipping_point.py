"""The value of one input at which the result changes."""

from dataclasses import dataclass, replace

from ciu.facts.remedies import another_outcome, boundaries
from ciu.remedies.goals import Goal, OutcomeGoal
from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.clarify import ask_back
from dialogue.kinds.feature import Feature
from dialogue.kinds.how_to_change import HowToChange, value_goal
from dialogue.question import Role, WithGoal, WithInputs
from nlg.plans.advice import aim_of
from nlg.plans.questions import QuestionProblem
from nlg.plans.tipping import plan_tipping

MOST_INPUTS = 3


@dataclass(frozen=True, kw_only=True)
class TippingPoint(WithGoal, WithInputs):
    intent = "tipping_point"
    role = Role.ON_THE_CASE
    group_operation = "how_to_change"


@handles(TippingPoint)
def answer_tipping_point(turn: Turn, question: TippingPoint) -> Reply:
    study, space, view = turn.study, turn.space, turn.view()
    if not question.features:
        return ask_back(turn, question, QuestionProblem("which_input"))
    if any(name in space.concepts for name in question.features):
        return turn.ask(HowToChange.with_slots_of(question))
    if view.is_value and question.amount is None:
        reply = turn.ask(Feature(features=question.features))
        return replace(reply, messages=[*reply.messages, turn.say("name_a_goal")])
    goal = _goal(turn, question)
    if goal.met(study.outputs):
        return Reply([turn.say("already", aim=aim_of(view, goal))])
    messages, suggestions = [], []
    for name in (name for name in question.features[:MOST_INPUTS] if space[name].formula):
        sources = [view.mention(source) for source in space.sources(name)]
        messages.append(turn.say("derived", input=view.mention(name), sources=sources, is_followed_up=True))
    movable = dict.fromkeys(each for name in question.features for each in space.sources(name))
    for name in list(movable)[:MOST_INPUTS]:
        if space[name].is_like_names:
            messages.append(turn.say("like_names", input=view.mention(name)))
            continue
        found = boundaries(study, name, goal)
        messages.append(plan_tipping(view, goal, name, found))
        suggestions += [study.suggestion(variant) for variant in found.nearest]
    return Reply(
        messages,
        suggestions=suggestions,
        picture=turn.picture("curve", question.features[:1]),
        follow_ups=[] if suggestions else [HowToChange(outcome=question.outcome)],
    )


def _goal(turn: Turn, question: TippingPoint) -> Goal:
    if turn.view().is_value:
        return value_goal(turn, question)
    if question.outcome is None or question.outcome == turn.study.prediction.chosen:
        return another_outcome(turn.study)
    return OutcomeGoal(turn.study.runner.rule, question.outcome)
