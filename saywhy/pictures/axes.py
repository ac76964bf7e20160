"""Axes that speak in the audience's labels and units."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ciu.inputs.description import Kind
from nlg.lexicon.language import ENGLISH, capitalised
from nlg.viewpoint import Viewpoint
from saywhy.pictures.canvas import GREY, INK, RULE, literal, wrapped


def quieten(axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(RULE)
    axes.tick_params(color=RULE, labelcolor=GREY, labelsize=8.5)


def name_input(axis: Axis, view: Viewpoint, name: str, points: float) -> None:
    """Titles an axis `points` long, and chooses its ticks unless the input is a category."""
    vocabulary = view.audience.vocabulary
    term, described = vocabulary.terms[name], vocabulary.space[name]
    title = capitalised(term.label) + f" ({term.unit})" * bool(term.unit and not described.is_category)
    axis.set_label_text("\n".join(wrapped(title, points)), size=9, color=INK)
    if described.kind is Kind.DATE:
        # A date's code is days since 1970, which is how Matplotlib counts too.
        dates = AutoDateLocator(minticks=2, maxticks=5)
        axis.set_major_locator(dates)
        axis.set_major_formatter(ConciseDateFormatter(dates))
    elif not described.is_category:
        grouped = described.high * term.scale >= 10_000
        axis.set_major_locator(
            MaxNLocator(max(2, int(points / (55 if grouped else 40))), steps=[1, 2, 5, 10], integer=described.is_whole)
        )
        axis.set_major_formatter(FuncFormatter(lambda code, _: _tick(code * term.scale, grouped)))


def mark_output(axis: Axis, view: Viewpoint, most: int = 5) -> None:
    axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 2.5, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda output, _: literal(output_tick(view, output))))


def output_tick(view: Viewpoint, output: float) -> str:
    if view.background.gives_probabilities:
        return f"{_tick(100 * output)}%"
    return _tick(output * (view.audience.vocabulary.output.scale if view.is_value else 1))


def measure_with_unit(view: Viewpoint) -> str:
    unit = view.audience.vocabulary.output.unit
    return view.measure + f" ({unit})" * bool(view.is_value and unit)


def output_limits(view: Viewpoint, outputs: np.ndarray) -> tuple[float, float]:
    """The output's whole range, so that a small effect looks small."""
    marks = [*view.background.output_range, np.nanmin(outputs), np.nanmax(outputs), view.out]
    low, high = float(min(marks)), float(max(marks))
    return (low, high) if high > low else (low - 1, high + 1)


def _tick(value: float, grouped: bool = True) -> str:
    return ENGLISH.number(round(value, 10), grouped=grouped)
