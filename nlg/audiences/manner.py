"""How much an audience is told, and with which figures."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Manner:
    probability_word: str
    addresses_reader: bool
    """Whether the person whom a case is about is called "you"."""
    starts_with_concepts: bool
    is_brief: bool
    """Whether it is spared weak reasons, repeated verdicts and long advice, and gets prose in place of lists."""
    most_reasons: int
    """On the side of the result, in a ranking, and for a group."""
    most_opposed: int
    least_share: float
    """A reason with less than this share of the strongest one's influence is left out."""
    tells_trends: bool
    """Whether it hears which way the output runs along each quantity."""
    tells_statistics: bool
    """Whether it hears of medians, spreads and scores other than accuracy."""
    tells_ciu: bool
    """Whether it sees CI, CU and influence themselves."""
    picture: Literal["balance", "importance"]
    most_bars: int
    letter_opposed: int
    letter_routes: int
    """How many ways to another result a letter gives."""
    letter_table: bool
    """Whether a letter lists every input with its figures."""
    letter_picture: Literal["balance", "importance"]
