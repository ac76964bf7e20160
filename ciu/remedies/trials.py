"""The variants that a search for advice has run through the model, and the best of them so far."""

from dataclasses import dataclass

import numpy as np

from ciu.inputs.space import differs
from ciu.measuring.variants import Option, log_odds, score_variants
from ciu.remedies.goals import Goal, OutcomeGoal
from ciu.remedies.moves import Moves
from ciu.runner import ModelRunner

# What an option gives up for each input that it shares with a better one, in the units of a move's size.
OVERLAP = 0.4


@dataclass(frozen=True)
class Success:
    row: np.ndarray
    outputs: np.ndarray
    size: float


class Trials:
    def __init__(self, runner: ModelRunner, case: np.ndarray, goal: Goal, moves: dict[int, Moves]) -> None:
        self.runner = runner
        self.case = case
        self.goal = goal
        self.moves = moves
        self.found: dict[frozenset[int], Success] = {}
        """The smallest success for each set of inputs. No set holds another."""
        self.nearest = case
        self.nearest_merit = -np.inf
        self._tried: set[bytes] = set()

    def judge(self, outputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Whether each row of outputs meets the goal, and a number that rises on the way there."""
        goal, possible = self.goal, ~np.isnan(outputs[:, 0])
        if isinstance(goal, OutcomeGoal) and self.runner.gives_shares:
            merit = log_odds(outputs, goal.outcome) * (-1 if goal.leave else 1)
        else:
            merit = goal.progress(outputs)
        return goal.met(outputs) & possible, np.where(possible, merit, -np.inf)

    def run(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Judge variants of the case with one call to the model, and remember the good ones."""
        outputs = score_variants(self.runner, self.case, rows)
        met, merit = self.judge(outputs)
        self._tried.update(row.tobytes() for row in rows)
        if len(rows) and merit.max() > self.nearest_merit:
            self.nearest, self.nearest_merit = rows[merit.argmax()].copy(), float(merit.max())
        rows, outputs = rows[met], outputs[met]
        changed, sizes = differs(rows, self.case), self.sizes(rows)
        smallest: dict[bytes, int] = {}
        for place in np.lexsort((-merit[met], sizes, changed.sum(axis=1))):
            smallest.setdefault(changed[place].tobytes(), place)
        for place in smallest.values():
            inputs = frozenset(np.flatnonzero(changed[place]).tolist())
            self._keep(inputs, Success(rows[place], outputs[place], float(sizes[place])))
        return met, merit

    def untried(self, rows: np.ndarray) -> np.ndarray:
        distinct = {row.tobytes(): place for place, row in enumerate(rows)}
        return rows[[place for key, place in distinct.items() if key not in self._tried]]

    def sizes(self, rows: np.ndarray) -> np.ndarray:
        total = np.zeros(len(rows))
        changed = differs(rows, self.case)
        for index in np.flatnonzero(changed.any(axis=0)).tolist():
            each, moved = self.moves[index], changed[:, index]
            total[moved] += each.sizes[np.searchsorted(each.codes, rows[moved, index])]
        return total

    def no_further_than(self, index: int, code: float) -> np.ndarray:
        """An input's own value, then the moves up to the size of this one, smallest first."""
        each = self.moves[index]
        order = np.argsort(each.sizes, kind="stable")
        return np.append(self.case[index], each.codes[order[: np.argmax(each.codes[order] == code) + 1]])

    def is_covered(self, rows: np.ndarray) -> np.ndarray:
        """Which rows change all the inputs of an option already found."""
        changed = differs(rows, self.case)
        covered = np.zeros(len(rows), dtype=bool)
        for inputs in self.found:
            covered |= changed[:, list(inputs)].all(axis=1)
        return covered

    def best(self, most: int) -> list[frozenset[int]]:
        """Fewer inputs first, then small moves that differ from the options before them."""
        left = dict(self.found)
        chosen: list[frozenset[int]] = []
        used: set[int] = set()
        shortest = min(map(len, left), default=0)
        while left and len(chosen) < most:
            inputs = min(left, key=lambda each: (len(each), left[each].size + OVERLAP * len(each & used)))
            if len(inputs) > shortest + 2:
                break
            chosen.append(inputs)
            used |= inputs
            del left[inputs]
        return chosen

    def option(self, row: np.ndarray, outputs: np.ndarray | None = None) -> Option:
        if outputs is None:
            outputs = score_variants(self.runner, self.case, row[None])[0]
        changed = np.flatnonzero(differs(row, self.case)).tolist()
        return Option({index: float(row[index]) for index in changed}, outputs)

    def _keep(self, inputs: frozenset[int], success: Success) -> None:
        if inputs in self.found:
            if success.size < self.found[inputs].size:
                self.found[inputs] = success
        elif not any(other < inputs for other in self.found):
            self.found = {other: each for other, each in self.found.items() if not inputs < other}
            self.found[inputs] = success
