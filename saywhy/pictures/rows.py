"""The layout of a bar picture: a column of labels, and room for a bar beside each."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from nlg.lexicon.language import capitalised
from saywhy.pictures.canvas import GREY, INK, LINE, MARGIN, TEXT_SIZE, Sheet, box, titled_sheet, wrapped

BAR = 13.0


def labelled_rows(
    title: str, note: str, labels: Sequence[tuple[str, str]], width: float, *, above: float = 0, below: float = MARGIN
) -> tuple[Sheet, Axes, list[float]]:
    """Each label is a name and a value. Returns the rows' middles too, in points down from the top of the axes."""
    longest = max((len(text) for label in labels for text in label), default=0)
    column = min(0.42 * 72 * width, 0.58 * TEXT_SIZE * longest + 6)
    rows = [(wrapped(capitalised(name), column, most=3), wrapped(value, column, size=9)) for name, value in labels]
    heights = [LINE * (len(name) + len(value)) + 7 for name, value in rows]
    body = max(sum(heights), LINE)
    sheet = titled_sheet(title, note, width, above + body + below)
    axes = sheet.add_axes(box(sheet, MARGIN + column + 6, below, MARGIN, body), ylim=(body, 0), xticks=[], yticks=[])
    axes.set_axis_off()
    at_left = {"x": -(column + 6) / (72 * width - 2 * MARGIN - column - 6), "va": "top"}
    top, middles = 0.0, []
    for (name, value), height in zip(rows, heights, strict=True):
        for lines, down, size, colour in ((name, 5, TEXT_SIZE, INK), (value, 5 + LINE * len(name), 9, GREY)):
            style = {"size": size, "color": colour, "transform": axes.get_yaxis_transform()}
            axes.text(y=top + down, s="\n".join(lines), **at_left, **style)  # type: ignore[arg-type]
        middles.append(top + height / 2)
        top += height
    return sheet, axes, middles


def points_across(axes: Axes) -> float:
    return 72 * axes.bbox.width / axes.figure.dpi
