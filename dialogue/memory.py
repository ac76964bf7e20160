"""What a conversation keeps from one turn to the next."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ciu.inputs import plain
from dialogue.handlers.turn import Reply
from dialogue.question import Question
from dialogue.state import State, Values
from nlg.message import Message

MOST_UNDOS = 20
MOST_ASKED = 30
# These leave the subject of the conversation as it was.
_ASIDES = {"social", "help", "contest", "out_of_scope", "clarify", "restyle", "letter"}


def remember(state: State, question: Question, reply: Reply) -> State:
    state = replace(state, pending=question if question.intent == "clarify" else None)
    plans = [message for message in reply.messages if isinstance(message, Message)]
    named = tuple(dict.fromkeys(reason.input for plan in plans for reason in plan.reasons))
    if question.intent in _ASIDES:
        return (
            replace(state, listed=named, told=named, times_continued=0)
            if named and question.detail != "picture"
            else state
        )
    if question.intent == "more":
        advised = tuple(name for each in reply.suggestions for name in each["changes"])
        last = state.last if state.last and state.last.intent != "what_if" else Question("why")
        told = (*state.told, *named, *advised)
        state = replace(state, listed=named or state.listed, focus=named[:1] or state.focus)
        return replace(state, last=last, told=told, times_continued=state.times_continued + 1, decision_told=False)
    advised = tuple(dict.fromkeys(name for each in reply.suggestions for name in each["changes"]))
    subject = question.features or tuple(change.input for change in question.changes)
    listed = advised if question.intent == "how_to_change" else named
    is_list = len(listed) > 1 or question.intent in ("why", "why_not")
    return replace(
        state,
        last=question,
        focus=subject or listed[:1] or state.focus,
        listed=listed if is_list else state.listed,
        told=listed,
        times_continued=0,
        asked=(*state.asked, gist(question))[-MOST_ASKED:],
        decision_told=any(plan.template == "verdict" for plan in plans),
    )


def gist(question: Question) -> str:
    """Enough of a question to tell whether it has been asked before."""
    inputs = (*question.features, *(change.input for change in question.changes))
    outcome = question.outcome if question.intent == "why_not" else ""
    return " ".join(map(str, (question.intent, question.detail, outcome, *inputs)))


def moved_to(state: State, values: Values) -> State:
    """The state with other values, and the present ones kept for undo."""
    earlier = (*state.earlier, state.values)
    if len(earlier) > MOST_UNDOS:
        earlier = (earlier[0], *earlier[2:])
    return replace(with_values(state, values), earlier=earlier)


def with_values(state: State, values: Values) -> State:
    is_same_case = values.in_force == state.values.in_force
    return replace(state, values=values) if is_same_case else replace(state, values=values, asked=(), told=())


def storable(values: Mapping[Any, Any]) -> dict[str, Any]:
    """Values as JSON can hold them."""
    plains = {str(name): plain(value) for name, value in values.items()}
    return {
        name: value if isinstance(value, str | int | float | None) else getattr(value, "isoformat", value.__str__)()
        for name, value in plains.items()
    }
