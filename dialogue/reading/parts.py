"""Cuts a message that asks several things into its questions."""

import re
from collections.abc import Callable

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
# These lean on their neighbour, as in "Say I earned more. Would I be approved?", or are mere manners.
_NEVER_ALONE = {"social", "out_of_scope", "more", "restyle", "help"}
_COMPLETED_BY = {
    "what_if": {"verdict", "confidence", "what_if", "feature", "why", "why_not"},
    "set_case": {"verdict", "confidence", "what_if", "set_case", "feature", "value"},
    "feature": {"why", "why_not", "verdict"},
    "how_to_change": {"how_to_change"},
    "verdict": {"why", "why_not"},
    "why": {"why", "why_not"},
}


def parts_of(text: str, spot: Callable[[str], Spotted], rank: Callable[[str], Ranking]) -> list[str]:
    pieces = [piece for piece in _CUT.split(text) if piece.strip()]
    if not 1 < len(pieces) <= 2 * MOST_PARTS or rank(text)[0][0].startswith("cohort") or _is_about_many(spot(text)):
        return [text]
    parts: list[tuple[str, str]] = []
    lead = ""
    for piece in pieces:
        intent = _own_intent(piece, spot(piece), rank(piece))
        is_named = bool(spot(piece).of("input", "value", "amount"))
        if intent is None and not parts:
            lead += f"{piece} "
        elif intent is None or (parts and intent in _COMPLETED_BY.get(parts[-1][1], ()) and not is_named):
            parts[-1] = f"{parts[-1][0]} {piece}", parts[-1][1]
        else:
            parts.append((lead + piece, intent))
            lead = ""
    return [part for part, _ in parts] if 1 < len(parts) <= MOST_PARTS else [text]


def _is_about_many(spotted: Spotted) -> bool:
    """Several things asked about one group are one question, so that they share its conditions and changes."""
    return not cue("groups.members").isdisjoint(spotted.words) and cue("groups.the_asker").isdisjoint(spotted.words)


def _own_intent(piece: str, spotted: Spotted, ranking: Ranking) -> str | None:
    """None for a piece that is no question by itself."""
    intent = ranking[0][0].partition("__")[0]
    confidence = sum(share for label, share in ranking if label.partition("__")[0] == intent)
    opening = next(
        (word for word in spotted.words if word not in ("and", "so", "ok", "but", "also", "please", ",")), ""
    )
    is_asked = piece.rstrip().endswith("?") or opening in cue("question_words")
    is_correction = intent == "set_case" and "actually" in spotted.words
    return intent if confidence >= SURE_ENOUGH and intent not in _NEVER_ALONE and (is_asked or is_correction) else None
