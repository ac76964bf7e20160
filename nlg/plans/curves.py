"""How the output runs along one input, over many cases."""

from typing import Any

import numpy as np

from ciu.facts.groups.records import Lines
from nlg.lexicon.levels import CI_FLOOR
from nlg.plans.groups.data import category_text
from nlg.viewpoint import Viewpoint

# A line runs one way when it never turns back by more than this share of its whole rise or fall.
SLIGHT_TURN = 0.2
# A change is gathered in one stretch when this much of it lies in so short a part of the range.
MOST_OF_IT, SHORT = 2 / 3, 0.35
# The share of cases that must go the other way for that to be told.
NOTABLE = 0.05
# A line that wanders within this many of the least noticeable moves is level.
SLIGHT = 2.5


def course_of(view: Viewpoint, lines: Lines) -> dict[str, Any]:
    vocabulary, each = view.audience.vocabulary, lines.outputs[:, :, view.about]
    index, mean, described = vocabulary.space.position[lines.input], each.mean(axis=0), vocabulary.space[lines.input]
    least = CI_FLOOR * view.background.yardstick() * float(np.ptp(view.background.output_range))

    def point(at: Any) -> dict[str, str]:
        code = lines.codes[at]
        value = (
            category_text(view, lines.input, code)
            if described.is_category
            else vocabulary.code_text(index, code, rounded=True)
        )
        return {"value": value, "output": view.show(mean[at])}

    way = 0 if described.is_category else int(np.sign(mean[-1] - mean[0]))
    is_steady = bool(way) and _fall(way * mean) <= SLIGHT_TURN * abs(mean[-1] - mean[0])
    start, end = (0, len(mean) - 1) if is_steady else (int(mean.argmin()), int(mean.argmax()))
    against = float(np.mean(np.sign(mean[end] - mean[start]) * (each[:, end] - each[:, start]) < -least))
    expected = vocabulary.expected_slopes(view.about).get(lines.input, 0) * described.is_ranked(lines.codes).all()
    return {
        "input": view.realiser.mention(lines.input, None),
        "measure": view.estimate,
        "is_category": described.is_category,
        "is_level": np.ptp(mean) < (least / 2 if is_steady or described.is_category else SLIGHT * least),
        "way": way * is_steady,
        "start": point(start),
        "end": point(end),
        "steepest": [point(at)["value"] for at in _steepest(lines.codes, way * mean)] if is_steady else [],
        "against": against if against >= NOTABLE and (is_steady or described.is_category) else 0,
        "unexpected": [point(at) for at in _worst_turn(expected * mean)] if _fall(expected * mean) >= least else [],
    }


def _fall(line: np.ndarray) -> float:
    return float((np.maximum.accumulate(line) - line).max())


def _worst_turn(line: np.ndarray) -> tuple[int, int]:
    end = int((np.maximum.accumulate(line) - line).argmax())
    return end - int(line[end::-1].argmax()), end


def _steepest(codes: np.ndarray, rising: np.ndarray) -> tuple[int, ...]:
    """The ends of the shortest stretch that holds most of the rise, if that is short."""
    starts, ends = np.nonzero(np.triu(rising[None, :] - rising[:, None] >= MOST_OF_IT * (rising[-1] - rising[0])))
    best = (codes[ends] - codes[starts]).argmin()
    is_short = codes[ends[best]] - codes[starts[best]] <= SHORT * (codes[-1] - codes[0])
    return (int(starts[best]), int(ends[best])) if is_short else ()
