"""The reasons for a result, at the level of detail where some stand out, and what would undo them."""

from collections.abc import Mapping, Sequence

import numpy as np

from ciu.facts.enough import enough
from ciu.facts.records import Enough
from ciu.facts.remedies import boundaries
from ciu.facts.together import deciding_set
from ciu.remedies.goals import Goal, OutcomeGoal
from ciu.remedies.moves import Direction
from dialogue.answering.turn import Turn
from nlg.message import Message
from nlg.plans import why
from nlg.reasons import Reason
from nlg.viewpoint import Viewpoint

# A value that fewer of the reference rows reach is no remedy to hold out unasked.
WITHIN_REACH = 0.05


def explanation(turn: Turn, view: Viewpoint, *, states_result: bool = False) -> Message:
    """At the audience's own level or, where nothing stands out there, by concepts, or by a set of inputs."""
    study, singles, concepts = turn.study, list(turn.space.shown), why.top_concepts(view.audience)
    for names in (why.level_of_detail(view.audience), singles, concepts):
        if names and why.main_reasons(view, study.effects(names), names):
            facts = {"states_result": states_result, "is_fallback": names is concepts}
            return turn.with_findings(why.plan_why(view, study.effects(names), names, **facts))
    effects, peers = study.effects(), turn.query(view).peers(view.is_high)
    if peers is not None and (together := deciding_set(study, peers, why.may_decide_together(view, effects))):
        return why.plan_together(view, effects, together, states_result=states_result)
    plan = why.plan_why(view, effects, singles, states_result=states_result)
    share = 0 if peers is None else float(np.sum(turn.model.choices == view.prediction.chosen))
    share /= view.background.reference_rows
    if share < 1 and not plan.facts["anything_matters"] and (moving := study.moving_set(view.about)):
        return why.plan_jointly(view, effects, *moving, states_result=states_result)
    return why.plan_by_default(view, effects, share, states_result=states_result) if share > 0.5 else plan


def with_remedies(turn: Turn, plan: Message, *, is_crowded: bool) -> Message:
    """For an unwelcome decision: what would be enough, for the first of the reasons that one change can undo."""
    if plan.template != "why":
        return plan
    preferred, found = turn.audience.vocabulary.preferred, list[Enough | None]([None, None])
    if plan.view.is_welcome is False and preferred is not None:
        goal, lever = OutcomeGoal(turn.study.runner.rule, preferred), plan.facts["lever"]
        found = [remedy_for(turn, each, goal) for each in (plan.facts["main"], [lever] if lever else [])]
    return why.with_remedies(plan, found[0], found[1], is_crowded=is_crowded)


def movable(turn: Turn, goal: Goal) -> Mapping[int, Direction]:
    """What would have brought an unwelcome result is no advice, so it isn't held to what a person can change."""
    vocabulary = turn.audience.vocabulary
    if not _is_unwelcome(turn, goal):
        return vocabulary.changeable(goal)
    inputs = enumerate(turn.space.inputs)
    return {at: "any" for at, each in inputs if not (vocabulary.terms[each.name].protected or each.is_like_names)}


def _is_unwelcome(turn: Turn, goal: Goal) -> bool:
    vocabulary = turn.audience.vocabulary
    best, chosen = vocabulary.preferred, turn.study.prediction.chosen or 0
    if best is None or not isinstance(goal, OutcomeGoal):
        return False
    is_better = abs(goal.outcome - best) < abs(chosen - best) if vocabulary.is_banded else goal.outcome == best
    return chosen == best or not (is_better or goal.leave)


def remedy_for(turn: Turn, reasons: Sequence[Reason], goal: Goal) -> Enough | None:
    study, space, allowed = turn.study, turn.space, movable(turn, goal)
    for name, undoing in (each for reason in reasons for each in _levers(turn, reason)):
        way = allowed.get(space.position.get(name, -1))
        if way is None or (undoing and way not in ("any", undoing)):
            continue
        found = enough(study, name, goal, boundaries(study, name, goal), undoing or way)  # type: ignore[arg-type]
        if found and _is_within_reach(turn, name, found):
            return found
    return None


def _levers(turn: Turn, reason: Reason) -> list[tuple[str, str | None]]:
    """The inputs that could undo a reason, and which way. A derived input is moved by its sources."""
    name = reason.finding.input.input if reason.finding else reason.input
    if name in turn.space.position and turn.space[name].formula:
        return [(source, None) for source in turn.space.sources(name)]
    return [(name, {"high": "down", "low": "up", None: None}[reason.finding.direction if reason.finding else None])]


def _is_within_reach(turn: Turn, name: str, found: Enough) -> bool:
    index, usual = turn.space.position[name], turn.model.background.usual[name]
    code = turn.space.code(index, found.variant.changes[name])
    short_of_it = usual.share_above(code) if code < turn.study.row[index] else usual.share_below(code)
    return turn.space[name].is_category or short_of_it <= 1 - WITHIN_REACH


def was_just_told(turn: Turn, plan: Message) -> bool:
    """Whether the last answer was to "why?", and gave all of the plan's main reasons."""
    main, last = {reason.input for reason in plan.facts["main"]}, turn.state.last
    return bool(main) and last is not None and last.intent == "why" and main <= {*turn.state.told}
