"""What all pictures share: colours, a titled figure, and saving. Nothing here touches pyplot."""

import io
import re
import textwrap
import threading
from dataclasses import dataclass
from typing import Any, Literal

from matplotlib import rc_context
from matplotlib.figure import Figure

from nlg.lexicon.language import capitalised

INK, GREY, RULE, TRACK = "#1c2530", "#55616e", "#c9d0d8", "#eef1f4"
# Blue and orange stay apart under every common kind of colour blindness.
BLUE, ORANGE = "#22639c", "#c4621a"
TEXT_SIZE = 9.5
LINE = 13.0
"""The height of a line of text, in points, which are the unit of every layout here."""
MARGIN = 4.0

# Matplotlib's text layout keeps caches that threads can't share.
_RENDERING = threading.Lock()
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
# Text stays text, so that a browser draws it in any script; the salt makes the same picture the same file.
_SVG: Any = {"svg.fonttype": "none", "svg.hashsalt": "saywhy"}


class Sheet(Figure):
    """A figure that a notebook shows even though pyplot doesn't know of it."""

    alt = ""
    """What the picture shows, for a reader who can't see it."""

    def to_bytes(self, format: Literal["png", "svg"]) -> bytes:
        """Safe to call from any thread."""
        file = io.BytesIO()
        with _RENDERING, rc_context(_SVG):
            self.savefig(file, format=format, dpi=160, metadata={"Date": None} if format == "svg" else {})
        return file.getvalue()

    def _repr_png_(self) -> bytes:
        return self.to_bytes("png")


@dataclass(frozen=True)
class Drawing:
    figure: Sheet
    alt: str

    def __post_init__(self) -> None:
        self.figure.alt = self.alt


def literal(text: str) -> str:
    """Matplotlib would read what lies between two dollar signs as a formula, and SVG takes no control character."""
    return _UNPRINTABLE.sub(" ", text).replace("$", r"\$")


def wrapped(text: str, points: float, *, most: int = 2, size: float = TEXT_SIZE) -> list[str]:
    """Lines that fit a width, ready to draw."""
    lines = textwrap.wrap(text, max(6, int(points / (0.56 * size))), max_lines=most, placeholder="…")
    return [literal(line) for line in lines]


def titled_sheet(title: str, note: str, width: float, body: float) -> Sheet:
    """A figure `width` inches wide, with a heading above `body` points of empty space."""
    room = 72 * width - 2 * MARGIN
    titles = wrapped(capitalised(title), room, most=3, size=12)
    notes = wrapped(capitalised(note), room, most=5, size=9)
    height = MARGIN + 15 * len(titles) + LINE * len(notes) + 8 + body
    sheet = Sheet(figsize=(width, height / 72), facecolor="white")
    sheet.set_layout_engine("none")
    left, top = MARGIN / (72 * width), 1 - MARGIN / height
    sheet.text(left, top, "\n".join(titles), va="top", size=10.5, weight="bold", color=INK)
    sheet.text(left, top - (15 * len(titles) + 1) / height, "\n".join(notes), va="top", size=9, color=GREY)
    return sheet


def box(sheet: Sheet, left: float, bottom: float, right: float, height: float) -> tuple[float, float, float, float]:
    """An area given by its margins and height in points, as the shares of the figure that Matplotlib wants."""
    across, up = 72 * sheet.get_size_inches()
    return left / across, bottom / up, 1 - (left + right) / across, height / up
