"""The layout of a bar picture: a column of labels, and room for a bar beside each."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes

from nlg.lexicon.language import capitalised
from saywhy.pictures.canvas import GREY, INK, LINE, MARGIN, TEXT_SIZE, Frame, wrapped

BAR = 13.0


def labelled_rows(
    title: str, note: str, labels: Sequence[tuple[str, str]], frame: Frame, *, above: float = 0, below: float = MARGIN
) -> tuple[Axes, list[float]]:
    """Each label is a name and a value. Returns the rows' middles too, in points down from the top of the axes."""
    longest = max((len(text) for label in labels for text in label), default=0)
    column = min(0.42 * 72 * frame.width, 0.58 * TEXT_SIZE * longest + 6)
    rows = [(wrapped(capitalised(name), column, most=3), wrapped(value, column, size=9)) for name, value in labels]
    heights = [LINE * (len(name) + len(value)) + 7 for name, value in rows]
    body = max(sum(heights), LINE)
    axes = frame.axes(title, note, left=MARGIN + column + 6, right=MARGIN, below=below, height=body, above=above)
    axes.set(ylim=(body, 0), xticks=[], yticks=[])
    axes.set_axis_off()
    at_left: Any = {"xycoords": axes.get_yaxis_transform(), "textcoords": "offset points", "va": "top"}
    top, middles = 0.0, []
    for (name, value), height in zip(rows, heights, strict=True):
        middles.append(top + height / 2)
        for lines, down, size, colour in ((name, 5, TEXT_SIZE, INK), (value, 5 + LINE * len(name), 9, GREY)):
            offset = (-column - 6, height / 2 - down)
            axes.annotate("\n".join(lines), (0, middles[-1]), offset, size=size, color=colour, **at_left)
        top += height
    return axes, middles
