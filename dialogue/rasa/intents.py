"""saywhy's intents, and the action that answers each."""

from functools import cache

from dialogue.reading.example_files import written_examples


@cache
def intents() -> tuple[str, ...]:
    return tuple(sorted({intent for intent, _ in written_examples()}))


def action_for(intent: str) -> str:
    """One action answers a kind of question: `top_factors` and `top_factors__least` alike."""
    return f"action_saywhy_{intent.partition('__')[0]}"
