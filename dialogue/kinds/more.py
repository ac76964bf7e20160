"""Going on from the last answer, without repeating it."""

from dataclasses import dataclass

from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.feature import Feature
from dialogue.kinds.how_to_change import HowToChange, advice_for
from dialogue.kinds.top_factors import TopFactors
from dialogue.kinds.value import Value
from dialogue.kinds.verdict import Verdict
from dialogue.kinds.why import Why
from dialogue.kinds.why_not import WhyNot
from dialogue.question import Role, WithCount, features_of, outcome_of
from nlg.plans.inputs import (
    plan_inputs,
)
from nlg.plans.ranking import plan_ranking
from nlg.plans.values import plan_standing


@dataclass(frozen=True, kw_only=True)
class More(WithCount):
    intent = "more"
    role = Role.ON_THE_CASE
    stands_alone = False


@handles(More)
def answer_more(turn: Turn, question: More) -> Reply:
    state, space = turn.state, turn.space
    last = state.last or Verdict()
    if isinstance(last, HowToChange) and state.told:
        return advice_for(turn, last, state.told)
    if isinstance(last, Feature) and len(last.features) == 1 and not state.times_continued:
        name = last.features[0]
        if name in space.concepts and turn.audience.manner.is_brief:
            parts = space.concepts[name]
            return Reply([plan_inputs(turn.view(), turn.study.effects(parts), parts, whole=name)])
        if name in space.position and last.detail != "objection":
            return Reply([plan_standing(turn.view(), name, turn.study.prediction.values[name], is_own=True)])
    if isinstance(last, Value) and last.features and not state.told:
        return turn.ask(Feature(features=last.features))
    if not state.told:
        return turn.ask(Why())
    side = last.detail if isinstance(last, TopFactors) else "against" if isinstance(last, WhyNot) else ""
    parts_told = [part for name in features_of(last) for part in space.concepts.get(name, ())]
    ranking = plan_ranking(
        turn.view(last.outcome if isinstance(last, TopFactors | WhyNot) else None),
        turn.study.effects(),
        side,
        count=question.count,
        outcome_named=outcome_of(last) is not None and not isinstance(last, Why),
        already_told=(*state.told, *parts_told),
        times_continued=state.times_continued,
        is_aside=not isinstance(last, Why | WhyNot | TopFactors | Verdict),
    )
    return Reply([turn.with_findings(ranking)])
