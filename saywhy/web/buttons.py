"""The questions that the page's buttons and forms ask, each with the words that stand for it in the conversation."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from dialogue.kinds.restyle import Restyle
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.undo import Undo
from dialogue.kinds.what_if import WhatIf
from dialogue.question import Question
from dialogue.state import State
from nlg.audiences.audience import Audiences
from nlg.lexicon.language import listed
from nlg.plans.questions import Change
from saywhy.asking.changes import checked_value
from saywhy.asking.names import input_named
from saywhy.web.conversations import Pressed

Action = Literal["undo", "clear", "reset"]

_ACTIONS = {
    "undo": ("Undo that.", Undo()),
    "clear": ("Clear the what-if.", Undo(only_what_ifs=True)),
    "reset": ("Go back to the values on record.", Undo(detail="reset")),
}


def acting(action: Action) -> Pressed:
    return lambda _: _ACTIONS[action]


def retelling(audiences: Audiences, audience: str) -> Pressed:
    return lambda _: (
        f"Switch to the audience “{audience}”.",
        Restyle(detail="expert", audience=audiences[audience].name),
    )


def changing(audiences: Audiences, values: Mapping[str, Any], *, are_real: bool) -> Pressed:
    """A what-if with these values, by input, or a correction to them."""

    def pressed(state: State) -> tuple[str, Question]:
        vocabulary, audience = audiences.default.vocabulary, audiences[state.audience]
        named = {input_named(vocabulary, name, "changes", or_concept=False): value for name, value in values.items()}
        checked = {name: checked_value(vocabulary, name, value) for name, value in named.items()}
        changes = tuple(Change(name, "to", value) for name, value in checked.items())
        # The asker is speaking, so nothing is "yours".
        realiser = replace(audience, vocabulary=replace(audience.vocabulary, personal=False)).realiser
        mentions = [realiser.mention(name, value) for name, value in checked.items()]
        if are_real:
            return f"Correction: {listed(each.brief for each in mentions)}.", SetCase(changes=changes)
        return f"What if {listed(each.supposed for each in mentions)}?", WhatIf(changes=changes)

    return pressed
