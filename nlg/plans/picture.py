"""What to draw."""

from dataclasses import dataclass
from typing import Any, Literal

PictureKind = Literal["balance", "importance", "curve", "surface", "contrast", "group"]


@dataclass(frozen=True)
class Picture:
    """A picture that would help an answer. It is drawn only by a front end that can show it."""

    kind: PictureKind
    audience: str
    case: dict[str, Any]
    """The values to draw it for, by input; empty for a group."""
    inputs: tuple[str, ...] = ()
    outputs: tuple[int, ...] = (0,)
    """The position of the output to draw; for a contrast, the foil and then the chosen class."""
    figures: tuple[float, ...] = ()
    """For a group, the mean size of each input's influence."""
    language: str | None = None
    """By default, the chat's."""
