"""The output over two inputs, with the case and the line where the decision changes."""

import numpy as np
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator

from nlg.lexicon.language import capitalised
from saywhy.pictures import axes as scales
from saywhy.pictures.canvas import GREY, ORANGE, Drawing, Frame, strip, wrapped
from saywhy.pictures.curve import CASE_DOT, MOST_CATEGORIES
from saywhy.pictures.scene import Scene

STEPS = 80
PLOT_HEIGHT = 190
LETTER = 5.5
UPRIGHT_NAME = 66
# Within this share of the output's range, the shades of the whole range couldn't be told apart.
FAINT = 0.25


class _Side:
    """One of the two inputs: the codes to try, and where each is drawn."""

    def __init__(self, scene: Scene, name: str) -> None:
        self.view, self.name = scene.view, name
        runner = scene.study.runner
        self.index, described = runner.space.position[name], runner.space[name]
        own = runner.space.amounts(scene.study.row)[self.index]
        self.is_listed = described.is_category or not described.high > described.low
        if self.is_listed:
            seen, counts = np.unique(runner.reference[:, self.index], return_counts=True)
            self.codes = np.unique([*seen[np.argsort(-counts, kind="stable")[:MOST_CATEGORIES]], own])
            self.places = np.arange(len(self.codes), dtype=float)
            self.own = float(np.searchsorted(self.codes, own))
        else:
            low, high = np.nanmin([described.low, own]), np.nanmax([described.high, own])
            codes = np.clip(MaxNLocator(STEPS, steps=[1, 2, 5, 10]).tick_values(low, high), low, high)
            self.codes = self.places = np.unique(np.rint(codes) if described.is_whole else codes)
            self.own = own

    def text(self, at: int) -> str:
        return self.view.audience.vocabulary.code_text(self.index, self.codes[at], rounded=True)

    def outline(self) -> tuple[np.ndarray, np.ndarray]:
        """Positions in `codes`, and places. Nothing lies between two categories, so each fills its own band."""
        positions = np.arange(len(self.codes))
        if not self.is_listed:
            return positions, self.places
        return positions.repeat(2), np.add.outer(self.places, [-0.499, 0.499]).ravel()

    def is_crowded(self, points: float) -> bool:
        """Whether its categories' names, side by side, would have a word broken or run into each other."""
        words = (word for at in range(len(self.codes)) for word in self.text(at).split())
        return self.is_listed and LETTER * max(map(len, words), default=0) > points / len(self.codes)

    def label(self, axis: Axis, points: float, tick_room: float) -> None:
        scales.name_input(axis, self.view, self.name, points)
        if self.is_listed:
            names = [
                "\n".join(wrapped(capitalised(self.text(at)), tick_room, size=8.5)) for at in range(len(self.codes))
            ]
            axis.set_ticks(self.places, names)


def surface_of(scene: Scene, frame: Frame) -> Drawing:
    view, study = scene.view, scene.study
    runner, vocabulary = study.runner, view.audience.vocabulary
    # The longer list of names goes up the side, where there is room to read it.
    sides = (_Side(scene, name) for name in scene.picture.inputs[:2])
    across, up = sorted(sides, key=lambda side: side.is_listed * len(side.codes))
    rows = np.tile(study.row, (len(up.codes) * len(across.codes), 1))
    rows[:, across.index], rows[:, up.index] = (codes.ravel() for codes in np.meshgrid(across.codes, up.codes))
    possible = runner.space.possible(runner.space.vary(rows, study.row), study.row)
    outputs = np.full((len(rows), runner.output_count), np.nan)
    outputs[possible] = runner.outputs(rows[possible])
    shape = len(up.codes), len(across.codes)
    heights = outputs[:, view.about].reshape(shape)
    margins = np.zeros(shape) if view.is_value else runner.rule.margin(outputs, view.aim).reshape(shape)
    has_border = min(shape) > 1 and np.nanmin(margins) < 0 < np.nanmax(margins)
    has_dot = not np.isnan([across.own, up.own]).any()

    title = f"{scales.measure_with_unit(view)}, by {vocabulary.label(across.name)} and {vocabulary.label(up.name)}"
    note = "With everything else the same." + f" The dot is {scene.this_case}." * has_dot
    note += " The line marks where the decision changes." * bool(has_border)
    low, high = scales.output_limits(view, heights)
    least, most = float(np.nanmin(heights)), float(np.nanmax(heights))
    if view.show(least) == view.show(most):
        note += f" It is {view.show(most)} throughout."
    elif most - least < FAINT * (high - low):
        low, high = least, most
        note += f" The shades cover only {view.show(least)} to {view.show(most)}."
    left, right = 104 if up.is_listed else 62, 62
    room = 72 * frame.width - left - right
    is_upright = across.is_crowded(room)
    below = UPRIGHT_NAME + 38 if is_upright else 58 if across.is_listed else 46
    axes = frame.axes(title, note, left=left, right=right, below=below, height=PLOT_HEIGHT)
    shading = axes.pcolormesh(across.places, up.places, heights, cmap="Blues", vmin=low, vmax=high, rasterized=True)
    if has_border:
        (columns, xs), (lines, ys) = across.outline(), up.outline()
        axes.contour(xs, ys, margins[np.ix_(lines, columns)], [0], colors=ORANGE, linewidths=1.8)
    axes.plot(across.own, up.own, **CASE_DOT, markeredgewidth=1.5, clip_on=False, zorder=4)
    scales.quieten(axes)
    across.label(axes.xaxis, room, UPRIGHT_NAME if is_upright else room / len(across.codes))
    axes.tick_params("x", labelrotation=90 * is_upright)
    up.label(axes.yaxis, PLOT_HEIGHT, left - 38)
    key = axes.figure.colorbar(shading, cax=strip(axes, "right", 8, 7))
    key.outline.set_visible(False)
    key.ax.tick_params(length=0, labelcolor=GREY, labelsize=8.5)
    scales.mark_output(key.ax.yaxis, view)

    def place(flat: np.intp) -> str:
        row, column = divmod(int(flat), shape[1])
        where = f"{vocabulary.label(across.name)} {across.text(column)}, {vocabulary.label(up.name)} {up.text(row)}"
        return f"{view.show(heights[row, column])} ({where})"

    span = f"It runs from {place(np.nanargmin(heights))} to {place(np.nanargmax(heights))}."
    here = f"For {scene.this_case} it is {view.figure}."
    return Drawing(axes, f"Shaded map of {title}, with everything else the same. {span} {here}")
