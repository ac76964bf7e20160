"""The profile's own audiences may hold words meant for staff, so a person keeps to the one that they were given."""

from dialogue.answer import Answer
from dialogue.conversation import Dialogue
from dialogue.kinds.restyle import Restyle
from dialogue.state import State

_REFUSAL = "I can't switch to that style here, but you can ask for a simpler or a more technical answer."


def within_audience(
    dialogue: Dialogue, given: str, before: State, answer: Answer, after: State
) -> tuple[Answer, State]:
    """The turn as it was, or a refusal in its place. The built-in audiences are open to all."""
    reserved = {name for name, each in dialogue.audiences.items() if name not in (each.style, given)}
    # One message might switch, ask, and switch back.
    switches = sum(part.intent == Restyle.intent for part in answer.parts)
    if after.audience in reserved or (switches > 1 and reserved):
        return Answer(_REFUSAL, Restyle.intent, decision=dialogue.study(before).decision), before
    return answer, after
