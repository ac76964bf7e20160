"""The reasons for the decision, or how it was reached."""

from dataclasses import dataclass, replace
from typing import Literal

from dialogue.answering.explanation import explanation, was_just_told, with_remedies
from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.verdict import unusual_values
from dialogue.kinds.why_not import WhyNot
from dialogue.question import Role, WithOutcome
from nlg.plans.verdict import plan_verdict
from nlg.plans.why import plan_as_before


@dataclass(frozen=True, kw_only=True)
class Why(WithOutcome):
    intent = "why"
    role = Role.ON_THE_CASE
    gives_reasons = True
    group_operation = "explain"

    detail: Literal["", "process"] = ""


@handles(Why)
def answer_why(turn: Turn, question: Why) -> Reply:
    if question.outcome not in (None, turn.study.prediction.chosen):
        reply = turn.ask(WhyNot(outcome=question.outcome))
        return replace(reply, messages=[turn.say("in_fact"), *reply.messages], question=None)
    view, manner = turn.view(), turn.audience.manner
    is_repeat = turn.state.decision_told and manner.is_brief
    warning = None if is_repeat else unusual_values(turn)
    reasons = explanation(turn, view, states_result=is_repeat)
    lead = [turn.say("process", kind=turn.model.provenance.kind)] if question.detail == "process" else []
    if lead and was_just_told(turn, reasons):
        messages = [*lead, plan_as_before(reasons, "as_found")]
    else:
        reasons = with_remedies(turn, reasons, is_crowded=bool(warning and warning.facts["outside"]))
        messages = [*lead, plan_verdict(view), reasons, warning] if warning else [*lead, reasons]
    return Reply(messages, picture=turn.picture(manner.picture))
