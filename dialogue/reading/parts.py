"""Cuts a message that asks several things into its questions."""

import re
from collections.abc import Callable
from functools import cache

from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.confidence import Confidence
from dialogue.kinds.feature import Feature
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.value import Value
from dialogue.kinds.verdict import Verdict
from dialogue.kinds.what_if import WhatIf
from dialogue.kinds.why import Why
from dialogue.kinds.why_not import WhyNot
from dialogue.question import Question
from dialogue.reading.english import cue, load
from dialogue.reading.network.linker import Linked
from dialogue.reading.sentence import NAMING

MOST_PARTS = 8
MOST_PIECES = 24
# A piece stands alone only if its kind is this likely.
SURE_ENOUGH = 0.6
# These lean on their neighbour, as in "Say I earned more. Would I be approved?"
_COMPLETED_BY: dict[type[Question], set[type[Question]]] = {
    WhatIf: {Verdict, Confidence, WhatIf, Feature, Why, WhyNot},
    SetCase: {Verdict, Confidence, WhatIf, SetCase, Feature, Value},
    Feature: {Why, WhyNot, Verdict, Feature},
    HowToChange: {HowToChange},
    Verdict: {Why, WhyNot, Verdict},
    Why: {Why, WhyNot},
}

Guess = Callable[[str], tuple[Linked, type[Question], float]]
"""A text's mentions, its likeliest kind, and how likely that is."""


def parts_of(text: str, guess: Guess) -> list[str]:
    pieces = [piece for piece in _cut().split(text) if piece.strip()]
    if len(pieces) > MOST_PIECES:
        return pieces
    # Several things asked about one group or row are one question, so that they share its conditions and changes.
    if len(pieces) < 2 or guess(text)[1] is Cohort or any(each.kind == "row" for each in guess(text)[0].mentions):
        return [text]
    parts: list[tuple[str, type[Question]]] = []
    lead = ""
    for piece in pieces:
        linked, kind, confidence = guess(piece)
        is_question = confidence >= SURE_ENOUGH and kind.stands_alone and _is_put(piece, linked, kind)
        is_named = any(each.kind in NAMING for each in linked.mentions)
        if not is_question and not parts:
            lead += f"{piece} "
        elif not is_question or (parts and kind in _COMPLETED_BY.get(parts[-1][1], ()) and not is_named):
            parts[-1] = f"{parts[-1][0]} {piece}", parts[-1][1]
        else:
            parts.append((lead + piece, kind))
            lead = ""
    return [part for part, _ in parts] if len(parts) > 1 else [text]


@cache
def _cut() -> re.Pattern[str]:
    return re.compile(rf"(?<=[?.!])\s+|\n+|{load('grammar')['between_questions']}", re.IGNORECASE)


def _is_put(piece: str, linked: Linked, kind: type[Question]) -> bool:
    """Whether it is asked or is a correction, rather than told on the way to a question."""
    opening = next((word for word in linked.words if word not in cue("lead_ins")), "")
    is_correction = kind is SetCase and bool(cue("correcting") & set(linked.words))
    return piece.rstrip().endswith("?") or opening in cue("question_words") or is_correction
