"""The justification in writing."""

from dataclasses import dataclass, replace
from typing import Literal

from ciu.errors import SaywhyError
from dialogue.answering.turn import Reply, Turn, handles
from dialogue.question import (
    Question,
    Role,
)
from nlg.message import joined


@dataclass(frozen=True, kw_only=True)
class InWriting(Question):
    intent = "letter"
    role = Role.ASIDE

    detail: Literal["", "copy"] = ""


@handles(InWriting)
def answer_letter(turn: Turn, question: InWriting) -> Reply:
    """A letter speaks for its sender, so it is always about the values on record, never those typed in."""
    values, sender, is_owner = turn.state.values, turn.sender, turn.state.scope == "all"
    if not sender.sends_letters:
        return Reply([turn.say("no_letter", is_owner=is_owner, cause="")])
    on_record = turn.study_of(replace(values, corrections={}))
    try:
        letter, is_held = sender.write_letter(on_record, turn.audience, values.details)
    except SaywhyError as error:
        refusal = turn.say("no_letter", is_owner=is_owner, cause=str(error))
        return Reply([refusal] if is_owner else [refusal, turn.whom_to_ask()])
    if is_held and not is_owner:
        return Reply([turn.say("letter_held", contact=sender.contact)])
    notice = [turn.say("letter_on_record")] if values.corrections else []
    if question.detail == "copy":
        return Reply([turn.say("letter_copy")], follow_ups=[InWriting()])
    if turn.audience.vocabulary.personal and not turn.audience.is_addressed:
        notice.append(turn.say("letter_for_the_file"))
    return Reply([f"{joined(notice)}\n\n{letter}".lstrip()], decision=on_record.decision)
