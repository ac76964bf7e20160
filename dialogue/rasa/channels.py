"""Fits an answer and its follow-up questions to a channel."""

import hashlib
import html
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from dialogue.answer import Answer
from dialogue.kinds.clarify import Clarify
from dialogue.layout import blocks_in

UNLIMITED = 10**9
# A button can still be tapped long after its answer.
BUTTONS_REMEMBERED = 30

Message = dict[str, Any]
Offered = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Limits:
    """Lengths are in UTF-16 units, as the platforms count, and a payload's in bytes."""

    text: int = UNLIMITED
    text_with_buttons: int = UNLIMITED
    buttons: int = UNLIMITED
    title: int = UNLIMITED
    payload: int = UNLIMITED
    is_escaped: bool = False
    """Whether the platform acts on <, > and &."""
    button_type: str | None = None


WITHOUT_BUTTONS = Limits(buttons=0)
# By the names of Rasa's connectors, which state the number of buttons. The platforms' SDKs state the rest.
CHANNELS = {
    "slack": Limits(3000, 3000, buttons=5, title=75, payload=2000, is_escaped=True),
    "telegram": Limits(4096, 4096, payload=64, button_type="vertical"),
    "facebook": Limits(2000, 640, buttons=3, title=20, payload=1000),
    "twilio": Limits(1600, buttons=0),
    "twilio_voice": WITHOUT_BUTTONS,
    "webexteams": Limits(7000, buttons=0),
}


def fitted(answer: Answer, limits: Limits, earlier: Offered) -> tuple[list[Message], Offered]:
    """The messages to send, and what each reply that can now come back stands for."""
    questions, text = answer.follow_ups, answer.text
    has_buttons = 0 < len(questions) <= limits.buttons
    numbers: dict[str, str] = {}
    if questions and not (has_buttons and all(_size(each, limits) <= limits.title for each in questions)):
        lines = text.splitlines()
        numbers = {str(number): each for number, each in enumerate(questions, 1)}
        if answer.intent != Clarify.intent or any(f"{number}. {each}" not in lines for number, each in numbers.items()):
            # They count on from the answer's own list, whose numbers can be replied with too.
            taken = [each.start + len(each.rows) for each in blocks_in(text) if each.kind == "numbers"]
            numbers = {str(number): each for number, each in enumerate(questions, max(taken, default=1))}
            lead = "You can also ask:" if has_buttons else "Reply with a number to ask:"
            text += "\n\n" + "\n".join([lead, *(f"{number}. {each}" for number, each in numbers.items())])
    payloads = {_payload(each, limits): each for each in questions}
    titles = list(numbers) or questions
    buttons = [
        {"title": _escaped(title, limits), "payload": payload} for title, payload in zip(titles, payloads, strict=True)
    ]
    kept = {reply: each for reply, each in earlier if not reply.isdecimal() and reply not in payloads}
    offered = (*[*kept.items(), *payloads.items()][-BUTTONS_REMEMBERED:], *numbers.items())
    return _messages(text, buttons if has_buttons else [], limits), offered


def _messages(text: str, buttons: Sequence[Message], limits: Limits) -> list[Message]:
    chunks = list(_chunks(text, limits.text, limits))
    if buttons and _size(chunks[-1], limits) > limits.text_with_buttons:
        *rest, last = chunks[-1].split("\n\n")
        if _size(last, limits) > limits.text_with_buttons:
            rest, last = [*rest, last], "You can also ask:"
        chunks[-1:] = ["\n\n".join(rest), last]
    # Rasa cuts a message that has no buttons at each empty line.
    messages: list[Message] = [{"text": _escaped(each, limits).replace("\n\n", "\n \n")} for each in chunks]
    if buttons:
        layout = {"button_type": limits.button_type} if limits.button_type else {}
        messages[-1] = {"text": _escaped(chunks[-1], limits), "buttons": list(buttons), **layout}
    return messages


def _chunks(text: str, most: int, limits: Limits, breaks: Sequence[str] = ("\n\n", "\n", ". ", " ")) -> Iterator[str]:
    """Cut at the strongest breaks that will do."""
    if _size(text, limits) <= most:
        yield text
    elif not breaks:
        yield from textwrap.wrap(text, most // len("&amp;"))
    else:
        chunk, mark = "", breaks[0]
        *pieces, last = text.split(mark)
        for piece in (*(each + mark for each in pieces), last):
            if chunk and _size(chunk + piece, limits) > most:
                yield from _chunks(chunk.strip(), most, limits, breaks[1:])
                chunk = ""
            chunk += piece
        yield from _chunks(chunk.strip(), most, limits, breaks[1:]) if chunk.strip() else ()


def _payload(question: str, limits: Limits) -> str:
    if len(question.encode()) <= limits.payload:
        return question
    return f"saywhy:{hashlib.sha256(question.encode()).hexdigest()[:16]}"


def _escaped(text: str, limits: Limits) -> str:
    return html.escape(text, quote=False) if limits.is_escaped else text


def _size(text: str, limits: Limits) -> int:
    """As it is sent, with a space in each empty line."""
    return len(_escaped(text, limits).encode("utf-16-le", errors="replace")) // 2 + text.count("\n\n")
