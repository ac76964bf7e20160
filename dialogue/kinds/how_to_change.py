"""What would give another result."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from ciu.facts.records import Variant
from ciu.facts.remedies import another_outcome, boundaries, default_goal, remedies
from ciu.remedies.goals import Goal, ValueGoal
from dialogue.answering.explanation import explanation, movable, remedy_for
from dialogue.answering.turn import Reply, Turn, handles
from dialogue.question import Role, WithCount, WithGoal, WithInputs, WithKept
from nlg.findings import remedy_of
from nlg.lexicon.rounding import decimals_for
from nlg.message import Message
from nlg.plans.advice import aim_of, plan_advice
from nlg.plans.tipping import plan_tipping
from nlg.reasons import Reason

# With no goal given for a predicted value, advice aims this share of its range away, or of the way to zero if less.
DEFAULT_GAIN, MOST_OF_ITSELF = 0.1, 0.15
BRIEF_CHANGES = 4


@dataclass(frozen=True, kw_only=True)
class HowToChange(WithGoal, WithInputs, WithKept, WithCount):
    intent = "how_to_change"
    role = Role.ON_THE_CASE
    group_operation = "how_to_change"


@handles(HowToChange)
def answer_how_to_change(turn: Turn, question: HowToChange) -> Reply:
    return advice_for(turn, question)


def advice_for(turn: Turn, question: HowToChange, already_advised: Collection[str] = ()) -> Reply:
    """Where the question names inputs, only those may change."""
    study, view, space, vocabulary = turn.study, turn.view(), turn.space, turn.audience.vocabulary
    goal: Goal
    if view.is_value:
        goal, is_goal_assumed = value_goal(turn, question), question.amount is None
    else:
        wanted = vocabulary.preferred if question.outcome is None else question.outcome
        goal, is_goal_assumed = default_goal(study, wanted), wanted is None
    if goal.met(study.outputs):
        return Reply([turn.say("already", aim=aim_of(view, goal)), *_what_would_lose_it(turn)])
    named = {index for name in question.features for index in space.members(name)}
    only = [name for name in question.features if name not in question.keep]
    others = [name for index, name in enumerate(space.names) if only and index not in named]
    allowed = vocabulary.changeable(goal, (*question.keep, *others, *already_advised))
    found = remedies(study, goal, allowed, most=min(3, question.count or 3))
    advice = plan_advice(
        view,
        goal,
        found.options,
        found.closest,
        exhaustive=found.exhaustive,
        keep=question.keep,
        only=only,
        is_further=bool(already_advised),
        is_goal_assumed=is_goal_assumed,
        nothing_may_change=not allowed,
    )
    return Reply([advice], suggestions=[study.suggestion(option) for option in found.options], source=question)


def _what_would_lose_it(turn: Turn) -> list[Message]:
    view = turn.view()
    if not view.is_welcome or view.is_value:
        return []
    found = remedy_for(turn, explanation(turn, view).facts["main"], another_outcome(turn.study))
    return [turn.say("remedy", remedy=remedy_of(view, found))] if found else []


def value_goal(turn: Turn, question: WithGoal) -> ValueGoal:
    view = turn.view()
    if question.amount is not None:
        above = question.direction == "higher" if question.direction else question.amount >= view.out
        return ValueGoal(float(question.amount), above)
    above = question.direction == "higher" if question.direction else view.liking >= 0
    span = turn.model.runner.output_span
    is_amount = turn.model.runner.output_range[0] >= 0 < view.out
    gain = min(DEFAULT_GAIN * span, MOST_OF_ITSELF * view.out if is_amount else span)
    decimals = max(decimals_for(span) - 1, -math.floor(math.log10(gain)))
    return ValueGoal(round(view.out + gain * (1 if above else -1), decimals), above)


def briefest_remedy(turn: Turn, goal: Goal, reasons: Sequence[Reason]) -> tuple[Message, tuple[Variant, ...]]:
    """One sentence on what would meet the goal: for one of the reasons if that can do it, else the least change."""
    study, space = turn.study, turn.space
    if goal.met(study.outputs):
        return turn.say("already", aim=aim_of(turn.view(), goal)), ()
    if not turn.view().is_value and (direct := remedy_for(turn, reasons, goal)):
        return turn.say("remedy", remedy=remedy_of(turn.view(), direct)), (direct.variant,)
    found = remedies(study, goal, movable(turn, goal), most=1)
    if found.options and len(found.options[0].changes) > BRIEF_CHANGES:
        return turn.say("many_changes"), ()
    if found.options and len(changes := found.options[0].changes) == 1:
        ((name, value),) = changes.items()
        if not space[name].is_category:
            every = boundaries(study, name, goal)
            around = tuple(r for r in every.reaches if r.first.changes[name] <= value <= r.last.changes[name])
            if around:
                one = replace(every, reaches=around)
                return plan_tipping(turn.view(), goal, name, one, is_brief=True), one.nearest
    return plan_advice(turn.view(), goal, found.options, None, exhaustive=found.exhaustive), found.options
