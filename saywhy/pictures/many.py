"""Pictures of many cases: mean CIs, each case's influences, and each case's line along one input."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ciu.facts.groups.records import Lines
from nlg.lexicon.language import capitalised
from nlg.viewpoint import Viewpoint
from saywhy.pictures import axes as scales
from saywhy.pictures.canvas import (
    BLUE,
    GREY,
    INK,
    LINE,
    ORANGE,
    RULE,
    Drawing,
    Frame,
    literal,
    points_across,
    strip,
    wrapped,
)
from saywhy.pictures.rows import BAR, labelled_rows

MOST_DOTS = 400
MOST_LINES = 40
PLOT_HEIGHT = 140
# They stay apart under the common kinds of colour blindness, and each has its own dashes.
COLOURS = (BLUE, ORANGE, "#2a8a6c", "#8a4f9e", INK, "#a08400")
DASHES = ("-", "--", "-.", ":", "-", "--")
LOW_TO_HIGH = LinearSegmentedColormap.from_list("values", [BLUE, "#9a7fb0", ORANGE]).with_extremes(bad="#8b949e")


def mean_ci(view: Viewpoint, title: str, figures: Mapping[str, float], frame: Frame) -> Drawing:
    labels = [view.audience.vocabulary.label(name) for name in figures]
    axes, middles = labelled_rows(title, "Mean contextual importance, from 0 to 1.", [(e, "") for e in labels], frame)
    axes.set_xlim(0, (max(figures.values()) or 1) * (1 + 40 / points_across(axes)))
    captions = [view.language.fixed(each) for each in figures.values()]
    axes.bar_label(
        axes.barh(middles, list(figures.values()), BAR, color=BLUE), captions, padding=4, size=8.5, color=INK
    )
    return Drawing(axes, f"Bar chart. {title}: {', '.join(map(' '.join, zip(labels, captions, strict=True)))}.")


def beeswarm(view: Viewpoint, moves: Mapping[str, np.ndarray], rows: np.ndarray, frame: Frame) -> Drawing:
    """`moves` has each row's influence, in the output's own units."""
    vocabulary, title = view.audience.vocabulary, f"how each input moves {view.estimate}"
    note = f"Each dot is one {vocabulary.subject}. Grey dots are categories with no order, or missing values."
    axes, middles = labelled_rows(title, note, [(vocabulary.label(name), " ") for name in moves], frame, below=52)
    for middle, (name, sizes) in zip(middles, moves.items(), strict=True):
        shades = _ranks(view, name, rows[:MOST_DOTS, vocabulary.space.position[name]])
        heights = middle + 8 * _stacked(sizes[:MOST_DOTS], max(map(np.ptp, moves.values())))
        axes.scatter(sizes[:MOST_DOTS], heights, 7, LOW_TO_HIGH(shades), alpha=0.8, linewidths=0, rasterized=True)
    _show_the_bottom(axes)
    axes.axvline(0, color=GREY, linewidth=0.8)
    low, high = axes.get_xlim()
    # A label at the very end would be cut off.
    axes.set_xticks([at for at in MaxNLocator(4).tick_values(low, high) if low <= at <= high - 0.07 * (high - low)])
    axes.xaxis.set_major_formatter(
        FuncFormatter(lambda gap, _: literal(view.show_gap(gap, signed=True)) if gap else "0")
    )
    key = strip(axes, "below", 26, 5)
    axes.figure.colorbar(
        ScalarMappable(cmap=LOW_TO_HIGH), cax=key, orientation="horizontal", ticks=[]
    ).outline.set_visible(False)
    for place, align, text in ((0, "left", "Low value, or no"), (1, "right", "High value, or yes")):
        key.text(place, -0.6, text, ha=align, va="top", size=8, color=GREY, transform=key.transAxes)
    reaches = ([view.show_gap(end, signed=True) for end in (min(sizes), max(sizes))] for sizes in moves.values())
    told = (f"{vocabulary.label(name)} from {low} to {high}" for name, (low, high) in zip(moves, reaches, strict=True))
    return Drawing(axes, f"Dot plot of {title}: {'; '.join(told)}.")


def _ranks(view: Viewpoint, name: str, codes: np.ndarray) -> np.ndarray:
    """From 0 to 1, and NaN for a value that has no rank."""
    described = view.audience.vocabulary.space[name]
    is_yes_or_no = {str(each).lower() for each in described.categories} == {"no", "yes"} or described.is_flag
    if is_yes_or_no:
        is_yes = [str(each).lower() in ("yes", "true", "1", "1.0") for each in described.categories]
        return np.array([np.nan if np.isnan(code) else float(is_yes[int(code)]) for code in codes])
    is_ranked = described.is_ranked(codes) & (not described.is_category or described.ordered > 0)
    seen = np.unique(codes[is_ranked])
    return np.where(is_ranked, np.searchsorted(seen, codes) / max(1, len(seen) - 1), np.nan)


def _stacked(sizes: np.ndarray, width: float) -> np.ndarray:
    """Heights from -1 to 1, that pile dots of about the same size on either side of the line."""
    columns, heights = np.round(80 * sizes / (width or 1)), np.zeros(len(sizes))
    for column in np.unique(columns):
        heights[columns == column] = np.arange(count := int(np.sum(columns == column))) - (count - 1) / 2
    return heights / max(4, np.abs(heights).max())


def _show_the_bottom(axes: Axes) -> None:
    axes.set_axis_on()
    scales.quieten(axes)
    axes.spines["left"].set_visible(False)


def average_lines(view: Viewpoint, lines: Lines, means: Mapping[str, np.ndarray], note: str, frame: Frame) -> Drawing:
    """`means` are drawn boldly, under their names. With only one, each case's own line is drawn behind it."""
    vocabulary, name = view.audience.vocabulary, lines.input
    is_of_classes = len(view.outcomes) > 2 and not view.is_banded and len(means) > 2
    measured = "the chance of each outcome" if view.background.gives_probabilities else "each outcome's score"
    title = f"{measured if is_of_classes else scales.measure_with_unit(view)}, by {vocabulary.label(name)}"
    each = lines.outputs[:MOST_LINES, :, view.about] if len(means) == 1 else lines.outputs[:0, :, 0]
    limits = _limits(view, np.vstack([each, *means.values()]))
    below = 34 + (LINE * ((len(means) + 2) // 3) + 4) * (len(means) > 1)
    if vocabulary.space[name].is_category:
        labels = [(vocabulary.code_text(vocabulary.space.position[name], code), "") for code in lines.codes]
        axes, middles = labelled_rows(title, note, labels, frame, below=below - 12)
        _show_the_bottom(axes)
        axes.set_xlim(limits[0], limits[1] + 0.04 * (limits[1] - limits[0]))
        scales.mark_output(axes.xaxis, view)
        axes.plot(each.T, middles, "|", color=RULE, markersize=9)
        marks = [
            axes.plot(mean, middles, shape, color=colour, markersize=7)[0]
            for mean, colour, shape in zip(means.values(), COLOURS, "osD^vP", strict=False)
        ]
    else:
        left = 16 + 6 * max(len(scales.output_tick(view, float(f"{end:.2g}"))) for end in limits)
        axes = frame.axes(title, note, left=left, right=22, below=below, height=PLOT_HEIGHT)
        scales.quieten(axes)
        scales.name_input(axes.xaxis, view, name, 72 * frame.width - left)
        scales.mark_output(axes.yaxis, view)
        axes.add_collection(LineCollection([np.c_[lines.codes, one] for one in each], colors=RULE, linewidths=0.6))
        marks = [
            axes.plot(lines.codes, mean, dashes, color=colour, linewidth=2.2)[0]
            for mean, colour, dashes in zip(means.values(), COLOURS, DASHES, strict=False)
        ]
        axes.set_ylim(*limits)
    if len(means) > 1:
        frame.key(axes, marks, [wrapped(capitalised(each), 24 * frame.width, most=1)[0] for each in means], ncols=3)
    return Drawing(axes, f"Chart of {title}. {note}")


def _limits(view: Viewpoint, outputs: np.ndarray) -> Sequence[float]:
    """As much of the output's range as makes a small effect look small."""
    low, high = float(outputs.min()), float(outputs.max())
    first, last = view.background.output_range
    room = max(0.03 * (high - low), (view.background.yardstick() * (last - first) / 2 - (high - low)) / 2) or 1
    return max(low - room, min(low, first) - 0.02 * (high - low)), min(
        high + room, max(high, last) + 0.02 * (high - low)
    )
