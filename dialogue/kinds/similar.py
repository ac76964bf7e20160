"""Comparable cases, and why one case scored above another."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ciu.facts.case import CaseStudy
from ciu.facts.comparisons import most_alike, reference_case, swaps
from ciu.facts.records import OtherCase
from dialogue.answering.rows import find_row
from dialogue.answering.turn import Reply, Turn, handles
from dialogue.question import Role, WithCount, WithOutcome, WithRow
from nlg.plans.others import plan_contrast, plan_similar

MOST_SIMILAR = 10


@dataclass(frozen=True, kw_only=True)
class Similar(WithRow, WithOutcome, WithCount):
    intent = "similar"
    role = Role.ON_THE_CASE

    detail: Literal["", "compare"] = ""
    """With no row, "compare" is with the most alike, or the one whose place among them is `count`."""
    case: dict[str, Any] | None = None
    """The values of a case to compare with, which the asker brings along. Any scope may see those."""


@handles(Similar)
def answer_similar(turn: Turn, question: Similar) -> Reply:
    if question.case is not None:
        other = CaseStudy(turn.model, turn.space.encode_case(question.case))
        return _contrast(turn, OtherCase(None, other.prediction), other.row)
    if turn.state.scope != "all":
        return Reply([turn.say("private")])
    if question.row is not None:
        found = find_row(turn, question.row)
        return found if isinstance(found, Reply) else _contrast_with_row(turn, found)
    on_record, most = turn.space.encode_case(turn.state.values.case), min(question.count or 3, MOST_SIMILAR)
    nearest = most_alike(turn.study, turn.view().about, question.outcome, on_record, most)
    if question.detail == "compare" and nearest:
        return _contrast_with_row(turn, nearest[-1 if question.count else 0])
    others = [reference_case(turn.model, position) for position in nearest]
    follow_ups = [Similar(detail="compare", row=each.row) for each in others[:1]]
    return Reply([plan_similar(turn.view(), turn.study.effects(), others, question.outcome)], follow_ups=follow_ups)


def _contrast_with_row(turn: Turn, position: int) -> Reply:
    return _contrast(turn, reference_case(turn.model, position), turn.model.runner.reference[position])


def _contrast(turn: Turn, other: OtherCase, row: np.ndarray) -> Reply:
    return Reply([plan_contrast(turn.view(), other, swaps(turn.study, row))])
