"""What all pictures share: colours, a titled figure, and saving. Nothing here touches pyplot."""

import io
import re
import textwrap
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, cast

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, ScaledTranslation, blended_transform_factory

from ciu.errors import SaywhyError
from nlg.lexicon.language import capitalised

INK, GREY, RULE, TRACK = "#1c2530", "#55616e", "#c9d0d8", "#eef1f4"
# Blue and orange stay apart under every common kind of colour blindness.
BLUE, ORANGE = "#22639c", "#c4621a"
TEXT_SIZE = 9.5
LINE = 13.0
"""The height of a line of text, in points, which are the unit of every layout here."""
MARGIN = 4.0

_TITLE: Any = {"size": 10.5, "weight": "bold", "color": INK}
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
    axes: Axes
    alt: str

    def __post_init__(self) -> None:
        self.figure.alt = self.alt

    @property
    def figure(self) -> Sheet:
        """The user's own, where they gave the axes."""
        return cast(Sheet, self.axes.figure.figure)


def literal(text: str) -> str:
    """Matplotlib would read what lies between two dollar signs as a formula, and SVG takes no control character."""
    return _UNPRINTABLE.sub(" ", text).replace("$", r"\$")


def wrapped(text: str, points: float, *, most: int = 2, size: float = TEXT_SIZE) -> list[str]:
    """Lines that fit a width, ready to draw."""
    lines = textwrap.wrap(text, max(6, int(points / (0.56 * size))), max_lines=most, placeholder="…")
    return [literal(line) for line in lines]


@dataclass(frozen=True)
class Frame:
    """Where a picture goes: on a sheet of its own, `width` inches wide, or on axes that the user laid out."""

    width: float
    given: Axes | None = None

    @classmethod
    def on(cls, axes: Axes) -> "Frame":
        if not isinstance(axes, Axes):
            raise SaywhyError(f"ax is one Matplotlib Axes, not a {type(axes).__name__}.")
        return cls(points_across(axes) / 72 + 1, axes)

    def axes(
        self, title: str, note: str, *, left: float, right: float, below: float, height: float, above: float = 0
    ) -> Axes:
        """Under a heading. The margins and the height are in points."""
        room = 72 * self.width - 2 * MARGIN if self.given is None else points_across(self.given)
        titles = wrapped(capitalised(title), room, most=3, size=12)
        notes = wrapped(capitalised(note), room, most=5, size=9)
        if self.given is not None:
            self.given.set_title("\n".join(titles), loc="left", pad=above + LINE * len(notes) + 8, **_TITLE)
            place: Any = {"xycoords": "axes fraction", "xytext": (0, above + 5), "textcoords": "offset points"}
            self.given.annotate("\n".join(notes), (0, 1), va="bottom", size=9, color=GREY, **place)
            return self.given
        across, up = 72 * self.width, MARGIN + 15 * len(titles) + LINE * len(notes) + 8 + above + height + below
        sheet = Sheet(figsize=(self.width, up / 72), facecolor="white")
        sheet.set_layout_engine("none")
        sheet.text(MARGIN / across, 1 - MARGIN / up, "\n".join(titles), va="top", **_TITLE)
        top = 1 - (MARGIN + 15 * len(titles) + 1) / up
        sheet.text(MARGIN / across, top, "\n".join(notes), va="top", size=9, color=GREY)
        return sheet.add_axes((left / across, below / up, 1 - (left + right) / across, height / up))

    def key(self, axes: Axes, marks: Sequence[Artist], names: Sequence[str], **layout: Any) -> None:
        style = {"frameon": False, "fontsize": 8.5, "columnspacing": 1.2, "handlelength": 1.8, "borderaxespad": 0.1}
        if self.given is None:
            axes.figure.legend(marks, names, loc="lower center", **style, **layout)
        else:
            under = axes.transAxes + ScaledTranslation(0, -36 / 72, axes.figure.dpi_scale_trans)
            axes.legend(
                marks, names, loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=under, **style, **layout
            )


def strip(axes: Axes, side: Literal["below", "right"], gap: float, thickness: float) -> Axes:
    """For a colour scale along one side. The gap and the thickness are in points."""
    corner = ScaledTranslation(int(side == "right"), 0, cast(Any, axes.transAxes))
    points = Affine2D().scale(1 / 72) + axes.figure.dpi_scale_trans + corner
    if side == "below":
        place = blended_transform_factory(axes.transAxes, points)
        return axes.inset_axes((0, -gap - thickness, 1, thickness), transform=place)
    return axes.inset_axes((gap, 0, thickness, 1), transform=blended_transform_factory(points, axes.transAxes))


def points_across(axes: Axes) -> float:
    return 72 * axes.bbox.width / axes.figure.dpi
