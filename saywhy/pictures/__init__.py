"""Draws the picture that an answer or a letter asks for. Matplotlib is imported only then."""

import base64
from html import escape
from importlib.util import find_spec
from typing import TYPE_CHECKING

from dialogue.answer import Picture
from dialogue.setting import Setting
from saywhy.extras import require

if TYPE_CHECKING:
    from saywhy.pictures.canvas import Drawing

PAGE_WIDTH = 6.0
PHONE_WIDTH = 3.9


def draw(setting: Setting, picture: Picture, *, width: float = PAGE_WIDTH) -> "Drawing":
    """`width` is in inches. Text keeps its size, so a narrow picture stays legible."""
    require("matplotlib", "pictures", "Drawing a picture")
    from saywhy.pictures import bars, curve, surface
    from saywhy.pictures.scene import Scene

    if picture.kind == "group":
        return bars.group(setting, picture, width)
    painters = {
        "balance": bars.balance,
        "contrast": bars.contrast,
        "importance": bars.importance,
        "curve": curve.curve_of,
        "surface": surface.surface_of,
    }
    return painters[picture.kind](Scene.of(setting, picture), width)


def as_html(setting: Setting, picture: Picture) -> str:
    """For a notebook. An answer's text stands without its picture, so Matplotlib isn't demanded."""
    if find_spec("matplotlib") is None:
        return ""
    drawing = draw(setting, picture)
    source = base64.b64encode(drawing.figure.to_bytes("svg")).decode()
    return f'<img src="data:image/svg+xml;base64,{source}" alt="{escape(drawing.alt)}" style="max-width: 100%">'
