"""How sure the model is."""

from dataclasses import dataclass

from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.verdict import unusual_values
from dialogue.question import Role, WithOutcome
from nlg.plans.verdict import plan_confidence


@dataclass(frozen=True, kw_only=True)
class Confidence(WithOutcome):
    intent = "confidence"
    role = Role.ON_THE_CASE
    group_operation = "likelihood"


@handles(Confidence)
def answer_confidence(turn: Turn, question: Confidence) -> Reply:
    provenance = turn.model.provenance
    held_out_error = provenance.held_out.get("mae")
    confidence = plan_confidence(
        turn.view(question.outcome),
        turn.model.mean_error if held_out_error is None else held_out_error,
        is_held_out=held_out_error is not None or provenance.trained_on_reference is False,
        was_trained_on_it=bool(provenance.trained_on_reference),
    )
    return Reply([confidence, unusual_values(turn)])
