"""The reasons for a result, at the level of detail where some stand out."""

from dialogue.answering.turn import Turn
from nlg.message import Message
from nlg.plans.why import level_of_detail, main_reasons, plan_jointly, plan_why, top_concepts
from nlg.reasons import reasons_for
from nlg.viewpoint import Viewpoint


def explanation(turn: Turn, view: Viewpoint, *, states_result: bool = False) -> list[Message]:
    """At the audience's own level or, where nothing stands out there, at a coarser one."""
    study = turn.study
    for names in (level_of_detail(view.audience), list(view.prediction.values)):
        if main_reasons(view, study.effects(names), names):
            return [turn.with_trends(plan_why(view, study.effects(names), names, states_result=states_result))]
    singles = plan_why(view, study.effects(), list(view.prediction.values), states_result=states_result)
    if any(reason.matters for reason in reasons_for(view, study.effects())):
        return [singles]
    concepts = top_concepts(view.audience)
    if concepts and main_reasons(view, study.effects(concepts), concepts):
        return [singles, plan_why(view, study.effects(concepts), concepts, is_fallback=True)]
    moving = study.moving_set(view.about)
    return [singles, plan_jointly(view, study.effects(), *moving)] if moving else [singles]


def was_just_told(turn: Turn, plan: Message) -> bool:
    """Whether the last answer was to "why?", and gave all of the plan's main reasons."""
    main, last = {reason.input for reason in plan.facts["main"]}, turn.state.last
    return bool(main) and last is not None and last.intent == "why" and main <= {*turn.state.told}
