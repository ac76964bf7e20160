"""What a conversation keeps from one turn to the next."""

from dataclasses import replace

from ciu.inputs.values import storable
from dialogue.answering.turn import Reply
from dialogue.kinds.clarify import Clarify
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.more import More
from dialogue.kinds.what_if import WhatIf
from dialogue.kinds.why import Why
from dialogue.kinds.why_not import WhyNot
from dialogue.question import Question, Role, changes_of, features_of
from dialogue.state import State

MOST_ASKED = 30


def remember(state: State, question: Question, reply: Reply) -> State:
    suggested = tuple(storable(each["changes"]) for each in reply.suggestions)
    state = replace(state, pending=question if isinstance(question, Clarify) else None, suggested=suggested)
    named = tuple(dict.fromkeys(reason.input for plan in reply.plans for reason in plan.reasons))
    advised = tuple(name for each in reply.suggestions for name in each["changes"])
    if question.role is Role.ASIDE:
        is_told = named and question.detail != "picture"
        return replace(state, listed=named, told=named, times_continued=0) if is_told else state
    if isinstance(question, More):
        last = state.last if state.last and not isinstance(state.last, WhatIf) else Why()
        told = (*state.told, *named, *advised)
        state = replace(state, listed=named or state.listed, focus=named[:1] or state.focus)
        return replace(state, last=last, told=told, times_continued=state.times_continued + 1, decision_told=False)
    subject = features_of(question) or tuple(change.input for change in changes_of(question))
    listed = tuple(dict.fromkeys(advised)) if isinstance(question, HowToChange) else named
    is_list = len(listed) > 1 or isinstance(question, Why | WhyNot)
    return replace(
        state,
        last=question,
        focus=subject or listed[:1] or state.focus,
        earlier_focus=_earlier_focus(state, subject),
        listed=listed if is_list else state.listed,
        told=listed,
        times_continued=0,
        asked=(*state.asked, gist(question))[-MOST_ASKED:],
        decision_told=any(plan.template == "verdict" for plan in reply.plans),
    )


def _earlier_focus(state: State, subject: tuple[str, ...]) -> tuple[str, ...]:
    if not subject or state.last is None or not state.last.inputs:
        return ()
    return state.earlier_focus if subject == state.focus else state.focus


def gist(question: Question) -> str:
    """Enough of a question to tell whether it has been asked before."""
    inputs = (*features_of(question), *(change.input for change in changes_of(question)))
    outcome = question.outcome if isinstance(question, WhyNot) else ""
    return " ".join(map(str, (question.intent, question.detail, outcome, *inputs)))
