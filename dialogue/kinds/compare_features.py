"""Which of some inputs matters more."""

from dataclasses import dataclass

from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.clarify import ask_back
from dialogue.kinds.feature import Feature
from dialogue.question import Role, WithInputs
from nlg.plans.inputs import (
    plan_comparison,
)
from nlg.plans.questions import QuestionProblem


@dataclass(frozen=True, kw_only=True)
class CompareFeatures(WithInputs):
    intent = "compare_features"
    role = Role.ON_THE_CASE
    group_operation = "important"


@handles(CompareFeatures)
def answer_compare_features(turn: Turn, question: CompareFeatures) -> Reply:
    names = question.features
    if not names:
        return ask_back(turn, question, QuestionProblem("which_input"))
    if len(names) == 1:
        return turn.ask(Feature(features=names))
    comparison = plan_comparison(turn.view(), turn.study.effects(names), names)
    return Reply([turn.with_findings(comparison)], picture=turn.picture("importance", names))
