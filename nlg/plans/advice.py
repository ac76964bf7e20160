"""Sets of changes that would reach a goal."""

from collections.abc import Sequence
from dataclasses import dataclass

from ciu.facts.records import Variant
from ciu.remedies.goals import Goal, ValueGoal
from nlg.message import Message
from nlg.plans.changes import Edit, edits_of
from nlg.realisers.names import NamedOutcome
from nlg.viewpoint import Viewpoint


@dataclass(frozen=True)
class Aim:
    """A goal in words: an outcome, any but the present outcome, or a value to pass."""

    outcome: NamedOutcome | None = None
    bound: str | None = None
    """Such as "above 30 mpg"."""
    level: str | None = None
    """Such as "30 mpg"."""


@dataclass(frozen=True)
class Proposal:
    edits: list[Edit]
    after: Viewpoint
    figure: str


def aim_of(view: Viewpoint, goal: Goal) -> Aim:
    if isinstance(goal, ValueGoal):
        level = view.show_in_full(goal.value)
        return Aim(bound=f"{'above' if goal.above else 'below'} {level}", level=level)
    return Aim() if goal.leave else Aim(view.outcomes[goal.outcome])


def proposal_of(view: Viewpoint, goal: Goal, variant: Variant) -> Proposal:
    after = view.after(variant.prediction)
    if isinstance(goal, ValueGoal):
        return Proposal(edits_of(view, variant.changes), after, after.show(after.out, goal.value))
    if goal.leave or len(view.outcomes) > 2 or not view.liking:
        after = after.toward((variant.prediction.chosen or 0) if goal.leave else goal.outcome)
    return Proposal(edits_of(view, variant.changes), after, after.figure)


def plan_advice(
    view: Viewpoint,
    goal: Goal,
    options: Sequence[Variant],
    closest: Variant | None,
    *,
    exhaustive: bool,
    keep: Sequence[str] = (),
    only: Sequence[str] = (),
    is_further: bool = False,
    is_goal_assumed: bool = False,
    nothing_may_change: bool = False,
) -> Message:
    terms = view.audience.vocabulary.terms
    facts = {
        "aim": aim_of(view, goal),
        "options": [proposal_of(view, goal, option) for option in options],
        "closest": closest and proposal_of(view, goal, closest),
        "exhaustive": exhaustive,
        "keep": [view.mention(name) for name in keep],
        "only": [view.mention(name) for name in only],
        "some_are_fixed": any(term.change != "any" for term in terms.values()),
        "is_further": is_further,
        "is_goal_assumed": is_goal_assumed and not is_further,
        "nothing_may_change": nothing_may_change,
    }
    return Message("advice", view, facts)
