"""The output against one input, with the case, Cmin, Cmax and the cut-off marked."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ciu.measuring.curves import curve
from ciu.runner import ModelRunner
from nlg.lexicon.language import capitalised, listed
from saywhy.pictures import axes as scales
from saywhy.pictures.canvas import (
    BLUE,
    GREY,
    INK,
    LINE,
    ORANGE,
    Drawing,
    Frame,
    wrapped,
)
from saywhy.pictures.rows import labelled_rows
from saywhy.pictures.scene import Scene

MOST_CATEGORIES = 12
PLOT_HEIGHT = 150
STEPS = 200
CASE_DOT: dict[str, Any] = {"marker": "o", "markersize": 9, "color": INK, "markeredgecolor": "white", "linestyle": ""}
# The other classes are drawn too where there are few enough to tell apart.
_RIVAL_DASHES = ((6, 2), (2.5, 1.5), (6, 2, 1, 2))


@dataclass(frozen=True)
class _Points:
    codes: np.ndarray
    outputs: np.ndarray
    """A column for each class."""
    own: int
    """Which of them is the case."""


def curve_of(scene: Scene, frame: Frame) -> Drawing:
    view, study, name = scene.view, scene.study, scene.picture.inputs[0]
    runner = study.runner
    points = _points(runner, study.row, study.outputs, runner.space.position[name])
    title = f"{scales.measure_with_unit(view)}, by {view.audience.vocabulary.label(name)}"
    paint = _dots if runner.space[name].is_category else _line
    axes, told = paint(scene, points, title, frame)
    named = "cut-offs are" if len(view.cutoffs) > 1 else "cut-off is"
    cutoff = f" The {named} {listed(map(view.show, view.cutoffs))}." if view.cutoffs else ""
    here = f"For {scene.this_case} ({view.mention(name).value}) it is {view.figure}."
    return Drawing(axes, f"Chart of {title}, with everything else the same. {told} {here}{cutoff}")


def _points(runner: ModelRunner, row: np.ndarray, own_outputs: np.ndarray, index: int) -> _Points:
    """The values that gave Cmin and Cmax, and even steps too: trees are tried only once between two splits."""
    tried, described = curve(runner, row, index), runner.space.inputs[index]
    codes, outputs = [row[[index]], tried.codes], [own_outputs[None], tried.outputs]
    if not described.is_category and described.high > described.low:
        steps = MaxNLocator(STEPS, steps=[1, 2, 5, 10]).tick_values(described.low, described.high)
        rows = np.tile(row, (len(steps), 1))
        rows[:, index] = np.clip(np.round(steps, 0 if described.is_whole else 12), described.low, described.high)
        rows = rows[runner.space.possible(runner.space.vary(rows, row), row)]
        if len(rows):
            codes.append(rows[:, index])
            outputs.append(runner.outputs(rows))
    distinct, firsts = np.unique(np.concatenate(codes), return_index=True)
    return _Points(distinct, np.vstack(outputs)[firsts], int(firsts.argmin()))


def _line(scene: Scene, points: _Points, title: str, frame: Frame) -> tuple[Axes, str]:
    view, name = scene.view, scene.picture.inputs[0]
    known = scene.study.space[name].is_amount(points.codes)
    codes, outputs = points.codes[known], points.outputs[known, view.about]
    rivals = (
        [each for each in range(len(view.outcomes)) if each != view.about]
        if 2 < len(view.outcomes) < 5 and not view.is_banded
        else []
    )
    below = _key_height(3 + (view.cutoff is not None) + len(rivals) + bool(rivals), frame.width) + 36
    low, high = scales.output_limits(view, points.outputs[:, view.about])
    left = 16 + 6 * max(len(scales.output_tick(view, float(f"{end:.2g}"))) for end in (low, high))
    axes = frame.axes(title, "With everything else the same.", left=left, right=22, below=below, height=PLOT_HEIGHT)
    axes.set_ylim(low - 0.04 * (high - low), high + 0.04 * (high - low))
    scales.quieten(axes)
    scales.name_input(axes.xaxis, view, name, 72 * frame.width - left)
    scales.mark_output(axes.yaxis, view)
    (line,) = axes.plot(codes, outputs, color=BLUE, linewidth=2, zorder=3)
    if known[points.own]:
        (case,) = axes.plot(points.codes[points.own], view.out, **CASE_DOT, zorder=4, clip_on=False)
    else:
        case = axes.axhline(view.out, color=INK, linewidth=1.5)
    key: list[tuple[Artist, str]] = [(case, f"{scene.this_case}: {view.figure}"), *_levels(scene, axes.axhline)]
    if rivals:
        key.append((line, view.target.label))
    for rival, dashes in zip(rivals, _RIVAL_DASHES, strict=False):
        (line,) = axes.plot(codes, points.outputs[known, rival], color=ORANGE, linewidth=1.1, dashes=dashes)
        key.append((line, view.outcomes[rival].label))
    _draw_key(axes, key, frame)
    if len(codes) < 2:
        return axes, "The data has no other value for it."
    ends = {view.show(outputs[0]), view.show(outputs[-1])}
    peaks = (peak for peak in (outputs.min(), outputs.max()) if view.show(peak) not in ends)
    turns = sorted({0, len(codes) - 1, *(_roundest(codes, outputs == peak) for peak in peaks)})
    steps = (f"{view.show(outputs[at])} at {_value(scene, codes[at])}" for at in turns)
    return axes, f"It is {listed(steps)}."


def _dots(scene: Scene, points: _Points, title: str, frame: Frame) -> tuple[Axes, str]:
    view, outputs = scene.view, points.outputs[:, scene.view.about]
    kept = list(range(len(outputs)))
    note = "With everything else the same."
    if len(kept) > MOST_CATEGORIES:
        ranked, half = outputs.argsort()[::-1].tolist(), MOST_CATEGORIES // 2
        kept = [at for at in ranked if at in (*ranked[:half], *ranked[-half:], points.own)]
        note += f" The highest and lowest of {len(outputs)} values."
    labels = [(_value(scene, points.codes[at]), "") for at in kept]
    axes, middles = labelled_rows(title, note, labels, frame, below=_key_height(4, frame.width) + 22)
    axes.set_axis_on()
    scales.quieten(axes)
    low, high = scales.output_limits(view, outputs)
    is_crowded = frame.width < 5 and len(scales.output_tick(view, float(f"{high:.2g}"))) > 4
    scales.mark_output(axes.xaxis, view, 3 if is_crowded else 5)
    axes.set_xlim(low, high + 0.12 * (high - low))
    axes.set_xticks([tick for tick in axes.get_xticks() if low <= tick <= high])  # a later one would be cut off
    axes.hlines(middles, low, outputs[kept], color=BLUE, linewidth=2)
    axes.plot(outputs[kept], middles, "o", color=BLUE, markersize=5, clip_on=False)
    (case,) = axes.plot(view.out, middles[kept.index(points.own)], **CASE_DOT, zorder=4, clip_on=False)
    _draw_key(axes, [(case, f"{scene.this_case}: {view.figure}"), *_levels(scene, axes.axvline)], frame)
    steps = (f"{view.show(outputs[at])} for {label}" for at, (label, _) in zip(kept, labels, strict=True))
    return axes, f"It is {listed(steps)}."


def _levels(scene: Scene, rule: Callable[..., Artist]) -> list[tuple[Artist, str]]:
    """Draws Cmin, Cmax and the cut-off, and names them for the key."""
    view, (reason, *_) = scene.view, scene.reasons()
    # In a sentence the lower end of a pair goes without its unit, but here it stands alone.
    least = view.show(reason.effect.cmin) if view.is_value else reason.lowest
    lowest, highest = ("Cmin", "Cmax") if view.audience.manner.tells_ciu else ("lowest", "highest")
    dotted = {"color": GREY, "linewidth": 0.8, "linestyle": ":"}
    levels = [
        (rule(reason.effect.cmax, **dotted), f"{highest}: {reason.highest}"),
        (rule(reason.effect.cmin, **dotted), f"{lowest}: {least}"),
    ]
    if view.cutoff is None:
        return levels
    lines = [rule(each, color=ORANGE, linewidth=1.3, linestyle="--") for each in view.cutoffs]
    return [(lines[0], f"cut-off{'s' * (len(lines) > 1)}: {listed(map(view.show, view.cutoffs))}"), *levels]


def _draw_key(axes: Axes, key: list[tuple[Artist, str]], frame: Frame) -> None:
    columns = _key_columns(len(key), frame.width)
    names = [wrapped(capitalised(name), 72 * frame.width / columns - 10, most=1, size=7.5)[0] for _, name in key]
    frame.key(axes, [mark for mark, _ in key], names, ncols=columns)


def _key_columns(entries: int, width: float) -> int:
    return 2 if width < 5 or entries == 4 else 3


def _key_height(entries: int, width: float) -> float:
    return LINE * math.ceil(entries / _key_columns(entries, width)) + 6


def _value(scene: Scene, code: float) -> str:
    vocabulary = scene.view.audience.vocabulary
    return vocabulary.code_text(vocabulary.space.position[scene.picture.inputs[0]], code, rounded=True)


def _roundest(codes: np.ndarray, among: np.ndarray) -> int:
    return min(np.flatnonzero(among).tolist(), key=lambda at: len(f"{codes[at]:.12g}".replace(".", "").strip("0")))
