"""Draws the picture that an answer or a letter asks for. Matplotlib is imported only then."""

import base64
from html import escape
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ciu.extras import extra
from nlg.plans.picture import Picture
from saywhy.loading.project import Project

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from saywhy.pictures.canvas import Drawing

PAGE_WIDTH = 6.0
PHONE_WIDTH = 3.9


def draw(project: Project, picture: Picture, *, width: float = PAGE_WIDTH, ax: "Axes | None" = None) -> "Drawing":
    """`width` is in inches. Text keeps its size, so a narrow picture stays legible."""
    with extra("pictures", "Drawing a picture"):
        from saywhy.pictures.canvas import Frame  # noqa: PLC0415
        from saywhy.pictures.painters import paint  # noqa: PLC0415
    return paint(project, picture, Frame(width) if ax is None else Frame.on(ax))


def as_html(project: Project, picture: Picture) -> str:
    """For a notebook. An answer's text stands without its picture, so Matplotlib isn't demanded."""
    if find_spec("matplotlib") is None:
        return ""
    drawing = draw(project, picture)
    source = base64.b64encode(drawing.figure.to_bytes("svg")).decode()
    return f'<img src="data:image/svg+xml;base64,{source}" alt="{escape(drawing.alt)}" style="max-width: 100%">'
