"""Cuts a message that asks several things into its questions."""

import re
from collections.abc import Callable

from dialogue.catalogue import kind_of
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
from dialogue.question import (
    Question,
)
from dialogue.reading.classifier import Ranking
from dialogue.reading.english import cue
from dialogue.reading.spots import Spotted

MOST_PARTS = 4
# A piece stands alone only if the classifier is this sure of it.
SURE_ENOUGH = 0.5
_ASKING = "what|why|how|which|who|can|could|would|is|are|does|did|do|tell|show|put|give"
_CUT = re.compile(
    rf"(?<=[?.!])\s+|\n+|[,;]?\s+(?:and|also|plus)(?:\s+(?:also|then))?,?\s+"
    rf"(?=(?:{_ASKING})\b(?!'t|’t| not)|if\b.*\b(?:{_ASKING})\b)",
    re.IGNORECASE,
)
# These lean on their neighbour, as in "Say I earned more. Would I be approved?"
_COMPLETED_BY: dict[type[Question], set[type[Question]]] = {
    WhatIf: {Verdict, Confidence, WhatIf, Feature, Why, WhyNot},
    SetCase: {Verdict, Confidence, WhatIf, SetCase, Feature, Value},
    Feature: {Why, WhyNot, Verdict},
    HowToChange: {HowToChange},
    Verdict: {Why, WhyNot},
    Why: {Why, WhyNot},
}


def parts_of(text: str, spot: Callable[[str], Spotted], rank: Callable[[str], Ranking]) -> list[str]:
    pieces = [piece for piece in _CUT.split(text) if piece.strip()]
    if not 1 < len(pieces) <= 2 * MOST_PARTS or kind_of(rank(text)[0][0]) is Cohort or _is_about_many(spot(text)):
        return [text]
    parts: list[tuple[str, type[Question]]] = []
    lead = ""
    for piece in pieces:
        kind = _own_kind(piece, spot(piece), rank(piece))
        is_named = bool(spot(piece).of("input", "value", "amount"))
        if kind is None and not parts:
            lead += f"{piece} "
        elif kind is None or (parts and kind in _COMPLETED_BY.get(parts[-1][1], ()) and not is_named):
            parts[-1] = f"{parts[-1][0]} {piece}", parts[-1][1]
        else:
            parts.append((lead + piece, kind))
            lead = ""
    return [part for part, _ in parts] if 1 < len(parts) <= MOST_PARTS else [text]


def _is_about_many(spotted: Spotted) -> bool:
    """Several things asked about one group are one question, so that they share its conditions and changes."""
    return not cue("groups.members").isdisjoint(spotted.words) and cue("groups.the_asker").isdisjoint(spotted.words)


def _own_kind(piece: str, spotted: Spotted, ranking: Ranking) -> type[Question] | None:
    """None for a piece that is no question by itself."""
    kind = kind_of(ranking[0][0])
    confidence = sum(share for label, share in ranking if kind_of(label) is kind)
    opening = next(
        (word for word in spotted.words if word not in ("and", "so", "ok", "but", "also", "please", ",")), ""
    )
    is_asked = piece.rstrip().endswith("?") or opening in cue("question_words")
    is_correction = kind is SetCase and "actually" in spotted.words
    return kind if confidence >= SURE_ENOUGH and kind.stands_alone and (is_asked or is_correction) else None
