"""What a check has to say."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from nlg.lexicon.language import listed


class Level(StrEnum):
    ERROR = "error"
    """Some answers or letters would fail."""
    WARNING = "warning"
    """Readers could be misled, or the model is suspect."""
    NOTE = "note"
    """The text could be better."""


@dataclass(frozen=True)
class Finding:
    kind: str
    level: Level
    found: str
    remedy: str
    inputs: tuple[str, ...] = ()


def some(items: Sequence[object], most: int = 8) -> str:
    """A list in words that stays short: "a, b and 12 more"."""
    return listed(items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most:,} more"])
