"""The lowest and highest output as several inputs vary together: coordinate ascent with restarts."""

from dataclasses import dataclass

import numpy as np

from ciu.measuring.grid import is_free, layout
from ciu.measuring.lines import HELD_OUTPUTS, along, can_sweep, swept, variant_outputs
from ciu.runner import ModelRunner

# A smaller gain, as a share of the output's range, is a tie. Rounding noise then can't steer a search.
TIE = 1e-7
MAX_STEPS = 30
CLIMBERS = 4
# A forest's surface has many more false summits, and a sweep makes each climb cheap.
SWEEPING_CLIMBERS = 32


@dataclass
class Climbers:
    """Variants of cases, each trying to raise one output (sign 1) or to lower it (sign -1)."""

    rows: np.ndarray
    heights: np.ndarray
    case: np.ndarray
    output: np.ndarray
    sign: np.ndarray


class Search:
    def __init__(
        self, runner: ModelRunner, cases: np.ndarray, out: np.ndarray, members: tuple[int, ...], effort: int
    ) -> None:
        self.runner, self.cases, self.members = runner, cases, list(members)
        self.tried = layout(runner, members)
        self.sweeps = runner.trees is not None and all(is_free(runner, index) for index in members)
        self.climber_count = effort * (SWEEPING_CLIMBERS if self.sweeps else CLIMBERS)
        self.cmin, self.cmax = out.copy(), out.copy()
        self.unit = TIE * runner.output_span
        outputs = [1] if runner.has_complementary_outputs else range(runner.output_count)
        self.aims = np.array([(output, sign) for output in outputs for sign in (1, -1)])

    def run(self, starts: np.ndarray, outputs: np.ndarray) -> None:
        """Climb from the best of the starts, whose outputs are given by case, start and output."""
        count = min(self.climber_count, len(starts))
        heights = self._heights(outputs[:, :, self.aims[:, 0]] * self.aims[:, 1]).transpose(0, 2, 1)
        chosen = np.argsort(-heights, axis=2, kind="stable")[:, :, :count]
        case, aim, _ = np.indices(chosen.shape).reshape(3, -1)
        rows = self.cases[case]
        rows[:, self.members] = starts[chosen.ravel()]
        self._climb(Climbers(rows, np.take_along_axis(heights, chosen, 2).ravel(), case, *self.aims[aim].T))

    def _climb(self, climbers: Climbers) -> None:
        active = np.arange(len(climbers.rows))
        for _ in range(MAX_STEPS):
            if not len(active):
                return
            active = self._step(climbers, active)

    def _step(self, climbers: Climbers, active: np.ndarray) -> np.ndarray:
        """Find each input's best code, then make the best few of those moves. Returns who rose."""
        rows, case = climbers.rows[active], climbers.case[active]
        output, sign = climbers.output[active], climbers.sign[active, None]
        each = np.arange(len(active))
        tops, best = self._best_codes(climbers, active)
        rising = tops > climbers.heights[active, None]
        rank = np.argsort(np.argsort(-tops, axis=1, kind="stable"), axis=1)
        moves = (rank[:, None] <= np.arange(len(self.members))[:, None]) & rising[:, None]
        variants = np.repeat(rows[:, None], moves.shape[1], axis=1)
        variants[:, :, self.members] = np.where(moves, best[:, None], variants[:, :, self.members])
        outputs = variant_outputs(self.runner, variants, self.cases[case])
        self._note(case, outputs)
        heights = self._heights(outputs[each, :, output] * sign)
        climbers.rows[active] = variants[each, heights.argmax(axis=1)]
        climbers.heights[active] = heights.max(axis=1)
        return active[rising.any(axis=1)]

    def _best_codes(self, climbers: Climbers, active: np.ndarray) -> np.ndarray:
        """The greatest height along each input, and the code that gives it, each by climber and input."""
        found = np.empty((2, len(active), len(self.members)))
        is_swept = can_sweep(self.runner, climbers.rows[active]) & self.sweeps
        step = max(1, HELD_OUTPUTS // len(self.tried.codes))
        for method, chosen in ((self._swept_heights, is_swept), (self._called_heights, ~is_swept)):
            numbers = np.flatnonzero(chosen)
            for chunk in (numbers[start : start + step] for start in range(0, len(numbers), step)):
                lines = np.split(method(climbers, active[chunk]), self.tried.firsts[1:], axis=1)
                for place, (codes, line) in enumerate(zip(self.tried.parts, lines, strict=True)):
                    found[:, chunk, place] = line.max(axis=1), codes[line.argmax(axis=1)]
        return found

    def _called_heights(self, climbers: Climbers, who: np.ndarray) -> np.ndarray:
        case = climbers.case[who]
        outputs = along(self.runner, climbers.rows[who], self.cases[case], self.members, self.tried.parts)
        self._note(case, outputs)
        return self._heights(outputs[np.arange(len(who)), :, climbers.output[who]] * climbers.sign[who, None])

    def _swept_heights(self, climbers: Climbers, who: np.ndarray) -> np.ndarray:
        """The sweep rounds in its own way, so it only points to moves, by its differences."""
        outputs = swept(self.runner, climbers.rows[who], self.tried)
        lines = outputs[np.arange(len(who)), climbers.output[who] - self.runner.free_outputs.start]
        gains = (lines[:, :-1] - lines[:, -1:]) * climbers.sign[who, None]
        return climbers.heights[who, None] + self._heights(gains)

    def _heights(self, signed: np.ndarray) -> np.ndarray:
        return np.fmax(np.rint(signed / self.unit), -np.inf)

    def _note(self, case: np.ndarray, outputs: np.ndarray) -> None:
        np.fmin.at(self.cmin, case, np.fmin.reduce(outputs, axis=1))
        np.fmax.at(self.cmax, case, np.fmax.reduce(outputs, axis=1))
