"""The values of one input at which the result changes."""

from dataclasses import dataclass

from ciu.facts.records import Boundaries, Reach
from ciu.remedies.goals import Goal
from nlg.message import Message
from nlg.plans.advice import aim_of, proposal_of
from nlg.plans.values import usual_of
from nlg.viewpoint import Viewpoint

MOST_STRETCHES = 3
MOST_CATEGORIES = 6


@dataclass(frozen=True)
class StretchWords:
    shape: str
    """At most, at least, between, exactly or any."""
    first: str
    last: str
    edge: str
    """The end nearest the case's own value."""
    at_edge: Viewpoint


def plan_tipping(view: Viewpoint, goal: Goal, name: str, found: Boundaries, *, is_brief: bool = False) -> Message:
    told = _worth_telling(view, name, found.reaches)
    categories = found.categories[:MOST_CATEGORIES]
    facts = {
        "input": view.mention(name),
        "aim": aim_of(view, goal),
        "stretches": [_in_words(view, name, reach) for reach in told],
        "categories": [view.realiser.mention(name, each.changes[name]) for each in categories],
        "untold": len(found.reaches) - len(told) + len(found.categories) - len(categories),
        "closest": found.closest and proposal_of(view, goal, found.closest),
        "exact": found.exact,
        "usual": usual_of(view, name),
        "is_date": view.audience.vocabulary.space[name].kind == "date",
        "is_either_or": len(view.audience.vocabulary.space[name].categories) == 2,
        "is_brief": is_brief,
    }
    return Message("tipping", view, facts)


def _worth_telling(view: Viewpoint, name: str, reaches: tuple[Reach, ...]) -> list[Reach]:
    """Of a jagged curve's many stretches: the nearest on each side, then the widest. Ascending."""
    space = view.audience.vocabulary.space

    def ends(reach: Reach) -> list[float]:
        return [space.code(space.position[name], end.changes[name]) for end in (reach.first, reach.last)]

    nearest = {reach.is_below: reach for reach in reversed(reaches)}.values()
    widest = sorted((reach for reach in reaches if reach not in nearest), key=lambda r: ends(r)[0] - ends(r)[1])
    return sorted([*nearest, *widest][:MOST_STRETCHES], key=ends)


def _in_words(view: Viewpoint, name: str, reach: Reach) -> StretchWords:
    first, last, edge = (
        view.realiser.mention(name, end.changes[name]).value for end in (reach.first, reach.last, reach.near_end)
    )
    if reach.first.changes == reach.last.changes:
        shape = "exactly"
    elif reach.starts_at_limit != reach.ends_at_limit:
        shape = "at most" if reach.starts_at_limit else "at least"
    else:
        shape, (first, last) = "between", view.language.share_unit(first, last)
    return StretchWords(shape, first, last, edge, view.after(reach.near_end.prediction))
