"""The inputs ranked: the strongest, those on one side, the weakest."""

from dataclasses import dataclass
from typing import Literal

from dialogue.answering.explanation import explanation
from dialogue.answering.turn import Reply, Turn, handles
from dialogue.question import Role, WithCount, WithOutcome
from nlg.plans.ranking import plan_ranking


@dataclass(frozen=True, kw_only=True)
class TopFactors(WithOutcome, WithCount):
    intent = "top_factors"
    role = Role.ON_THE_CASE
    gives_reasons = True
    group_operation = "important"

    detail: Literal["", "for", "against", "least"] = ""
    rank: int | None = None
    """Which one is wanted, from 1: 2 for "the second most important"."""


@handles(TopFactors)
def answer_top_factors(turn: Turn, question: TopFactors) -> Reply:
    view = turn.view(question.outcome)
    ranking = plan_ranking(
        view,
        turn.study.effects(),
        question.detail,
        count=question.count,
        rank=question.rank,
        outcome_named=question.outcome is not None,
    )
    if not ranking.reasons and not question.detail and question.rank is None:
        return Reply([explanation(turn, view)])
    other_side = TopFactors(detail="against" if question.detail == "for" else "for")
    return Reply(
        [turn.with_findings(ranking)],
        picture=turn.picture(turn.audience.manner.picture, (), view.about),
        follow_ups=[other_side] if question.detail in ("for", "against") and view.voice == "merit" else [],
    )
