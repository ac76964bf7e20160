"""Going on from the last answer, without repeating it."""

from dataclasses import replace

from dialogue.handlers.advice import answer_how_to_change
from dialogue.handlers.inputs import answer_feature
from dialogue.handlers.reasons import answer_why
from dialogue.handlers.turn import Reply, Turn
from dialogue.question import Question
from nlg.plans.inputs import plan_inputs
from nlg.plans.ranking import plan_ranking
from nlg.plans.values import plan_standing


def answer_more(turn: Turn) -> Reply:
    state, space = turn.state, turn.setting.probe.space
    last = state.last or Question("verdict")
    if last.intent == "how_to_change" and state.told:
        return replace(answer_how_to_change(turn.asking(last), state.told), question=None)
    if last.intent == "feature" and len(last.features) == 1 and not state.times_continued:
        name = last.features[0]
        if name in space.concepts and turn.audience.style == "layperson":
            parts = space.concepts[name]
            return Reply([plan_inputs(turn.view(), turn.study.effects(parts), parts, whole=name)])
        if name in space.position and last.detail != "objection":
            return Reply([plan_standing(turn.view(), name, turn.study.prediction.values[name], is_own=True)])
    if last.intent == "value" and last.features and not state.told:
        return answer_feature(turn.asking(Question("feature", features=last.features)))
    if not state.told:
        return answer_why(turn.asking(Question("why")))
    is_ranking = last.intent == "top_factors"
    view = turn.view(last.outcome if is_ranking or last.intent == "why_not" else None)
    side = last.detail if is_ranking else "against" if last.intent == "why_not" else ""
    parts_told = [part for name in last.features for part in space.concepts.get(name, ())]
    ranking = plan_ranking(
        view,
        turn.study.effects(),
        side,
        count=turn.question.count,
        outcome_named=last.outcome is not None and last.intent != "why",
        already_told=(*state.told, *parts_told),
        times_continued=state.times_continued,
        is_aside=last.intent not in ("why", "why_not", "top_factors", "verdict"),
    )
    return Reply([turn.study.with_trends(ranking)])
