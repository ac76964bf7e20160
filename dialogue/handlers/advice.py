"""What would give another result."""

from collections.abc import Collection
from dataclasses import replace

from ciu.goals import Goal, OutcomeGoal, ValueGoal
from dialogue.handlers.turn import Reply, Turn
from dialogue.question import Change, Question
from dialogue.remedies import boundaries, changeable, default_goal, remedies, suggestion
from nlg.findings import Variant
from nlg.message import Message
from nlg.numbers import decimals_for
from nlg.plans.advice import aim_of, plan_advice
from nlg.plans.tipping import plan_tipping

# With no goal given for a predicted value, advice aims this share of its range away.
DEFAULT_GAIN = 0.1

BRIEF_CHANGES = 4


def answer_how_to_change(turn: Turn, already_advised: Collection[str] = ()) -> Reply:
    question, study, view = turn.question, turn.study, turn.view()
    goal: Goal = default_goal(study, turn.audience)
    if view.is_value:
        goal = value_goal(turn)
    elif question.outcome is not None:
        goal = OutcomeGoal(turn.setting.probe.rule, question.outcome)
    if goal.met(study.outputs):
        return Reply([turn.say("already", aim=aim_of(view, goal))])
    space = turn.setting.probe.space
    named = {index for name in question.features for index in space.members(name)}
    only = [name for name in question.features if name not in question.keep]
    others = [name for index, name in enumerate(space.names) if only and index not in named]
    keep = (*question.keep, *others, *already_advised)
    found = remedies(study, turn.audience, goal, keep, most=min(3, question.count or 3))
    advice = plan_advice(
        view,
        goal,
        found.options,
        found.closest,
        exhaustive=found.exhaustive,
        keep=question.keep,
        only=only,
        is_further=bool(already_advised),
        is_goal_assumed=_is_goal_assumed(turn),
        nothing_may_change=not changeable(turn.audience, keep),
    )
    return Reply(
        [advice],
        suggestions=[suggestion(study, option) for option in found.options],
        follow_ups=_next_steps(turn, found.options[0]) if found.options else [],
    )


def _is_goal_assumed(turn: Turn) -> bool:
    if turn.view().is_value:
        return turn.question.amount is None
    return turn.question.outcome is None and turn.audience.vocabulary.preferred is None


def value_goal(turn: Turn) -> ValueGoal:
    question, view = turn.question, turn.view()
    if question.amount is not None:
        above = question.direction == "higher" if question.direction else question.amount >= view.out
        return ValueGoal(float(question.amount), above)
    above = question.direction == "higher" if question.direction else view.liking >= 0
    span = turn.setting.probe.output_span
    return ValueGoal(round(view.out + DEFAULT_GAIN * span * (1 if above else -1), decimals_for(span) - 1), above)


def briefest_remedy(turn: Turn, goal: Goal) -> tuple[Message, tuple[Variant, ...]]:
    """One sentence on what would meet the goal: a boundary where one quantity can do it, else one set of changes."""
    study, space = turn.study, turn.setting.probe.space
    if goal.met(study.outputs):
        return turn.say("already", aim=aim_of(turn.view(), goal)), ()
    found = remedies(study, turn.audience, goal, turn.question.keep, most=1)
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


def _next_steps(turn: Turn, best: Variant) -> list[Question]:
    space = turn.setting.probe.space
    name = next(iter(best.changes))
    steps = [Question("how_to_change", keep=(name,))] if not turn.question.keep else []
    if len(best.changes) == 1 and not space[name].is_category and not turn.view().is_value:
        steps.insert(0, Question("tipping_point", features=(name,)))
    return steps or [Question("what_if", changes=(Change(name, "to", best.changes[name]),))]
