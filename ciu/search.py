"""The lowest and highest output as several inputs vary together: coordinate ascent with restarts."""

from dataclasses import dataclass

import numpy as np

from ciu.grid import grid
from ciu.lines import along, variant_outputs
from ciu.probe import Probe

# A smaller gain, as a share of the output's range, is a tie. Rounding noise then can't steer a search.
TIE = 1e-7
MAX_STEPS = 30
CLIMBERS = 4


@dataclass
class Climbers:
    """Variants of cases, each trying to raise one output (sign 1) or to lower it (sign -1)."""

    rows: np.ndarray
    heights: np.ndarray
    case: np.ndarray
    output: np.ndarray
    sign: np.ndarray


class Search:
    def __init__(self, probe: Probe, cases: np.ndarray, out: np.ndarray, members: tuple[int, ...], effort: int) -> None:
        self.effort = effort
        self.probe, self.cases, self.members = probe, cases, list(members)
        self.codes = [grid(probe, index).codes for index in members]
        self.cmin, self.cmax = out.copy(), out.copy()
        self.unit = TIE * probe.output_span
        outputs = [1] if probe.has_complementary_outputs else range(probe.output_count)
        self.aims = np.array([(output, sign) for output in outputs for sign in (1, -1)])

    def run(self, starts: np.ndarray, outputs: np.ndarray) -> None:
        """Climb from the best of the starts, whose outputs are given by case, start and output."""
        count = min(CLIMBERS * self.effort, len(starts))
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
        outputs = along(self.probe, rows, self.cases[case], self.members, self.codes)
        self._note(case, outputs)
        heights = self._heights(outputs[each, :, output] * sign)
        parts = np.split(heights, np.cumsum([len(codes) for codes in self.codes])[:-1], axis=1)
        tops = np.column_stack([part.max(axis=1) for part in parts])
        best = np.column_stack([codes[part.argmax(axis=1)] for codes, part in zip(self.codes, parts, strict=True)])
        rising = tops > climbers.heights[active, None]
        rank = np.argsort(np.argsort(-tops, axis=1, kind="stable"), axis=1)
        moves = (rank[:, None] <= np.arange(len(self.members))[:, None]) & rising[:, None]
        variants = np.repeat(rows[:, None], moves.shape[1], axis=1)
        variants[:, :, self.members] = np.where(moves, best[:, None], variants[:, :, self.members])
        outputs = variant_outputs(self.probe, variants, self.cases[case])
        self._note(case, outputs)
        heights = self._heights(outputs[each, :, output] * sign)
        climbers.rows[active] = variants[each, heights.argmax(axis=1)]
        climbers.heights[active] = heights.max(axis=1)
        return active[rising.any(axis=1)]

    def _heights(self, signed: np.ndarray) -> np.ndarray:
        return np.fmax(np.rint(signed / self.unit), -np.inf)

    def _note(self, case: np.ndarray, outputs: np.ndarray) -> None:
        np.fmin.at(self.cmin, case, np.fmin.reduce(outputs, axis=1))
        np.fmax.at(self.cmax, case, np.fmax.reduce(outputs, axis=1))
