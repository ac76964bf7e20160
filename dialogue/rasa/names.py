"""What saywhy's intents, entities, slots and actions are called in a Rasa domain."""

from dialogue.catalogue import labels
from dialogue.kinds.clarify import Clarify
from dialogue.question import Question

PREFIX = "saywhy_"
"""Of the intents in a team's assistant. saywhy's own assistant has none."""
FALLBACK = "nlu_fallback"

INPUT, VALUE, OUTCOME, AMOUNT = ENTITIES = ("saywhy_input", "saywhy_value", "saywhy_outcome", "saywhy_amount")
DOUBT = "saywhy_doubt"
"""The entity that tells saywhy's fallback from the assistant's own."""
CASE, DECISION, AUDIENCE, FOCUS = "saywhy_case", "saywhy_decision", "saywhy_audience", "saywhy_focus"

ACTION_PREFIX = "action_saywhy_"
OPEN, CLARIFY = f"{ACTION_PREFIX}open", f"{ACTION_PREFIX}{Clarify.intent}"


def action_for(label: str) -> str:
    """One action answers a kind of question: `top_factors` and `top_factors__least` alike."""
    return f"{ACTION_PREFIX}{label.partition('__')[0]}"


def action_names() -> list[str]:
    return sorted({*map(action_for, labels()), CLARIFY, OPEN})


def intent_for(question: Question, prefix: str) -> str:
    if isinstance(question, Clarify):
        return FALLBACK
    return prefix + (question.label if question.label in labels() else question.labels()[0])


def label_in(intent: str | None, prefix: str) -> str | None:
    """None for an intent that isn't saywhy's."""
    return label if intent and intent.startswith(prefix) and (label := intent[len(prefix) :]) in labels() else None
