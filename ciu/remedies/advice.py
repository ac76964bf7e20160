"""Small sets of changes that bring a case to a goal.

The search tries single changes, then extends the most promising sets by one change at a time. Where that
finds nothing it borrows values from reference rows. Each set found is then cut back to its smallest moves.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import prod

import numpy as np

from ciu.inputs.space import differs
from ciu.measuring.variants import Option, drop_needless_changes, without_each
from ciu.remedies.goals import Goal
from ciu.remedies.moves import Direction, moves
from ciu.remedies.trials import Trials
from ciu.runner import ModelRunner

__all__ = ["Advice", "Direction", "Option", "advise"]

MOST_CHANGES = 10
# Bounds on the rows in one call to the model.
SINGLES = 4000
EXTENSIONS = 600
EASED = 150
EVERY_COMBINATION = 20_000
SINGLES_PER_QUANTITY = 24
EXTENDING_INPUTS = 40
BORROWED_ROWS = 32
EASING_ROUNDS = 12


@dataclass(frozen=True)
class Advice:
    options: tuple[Option, ...]
    """Best first. No option changes all the inputs that another does."""
    closest: Option | None
    """Where there is no option, the changes that came nearest, if any helped."""
    exhaustive: bool
    """Whether every allowed combination was tried, so that finding no option proves that there is none."""


def advise(
    runner: ModelRunner, case: np.ndarray, goal: Goal, allowed: Mapping[int, Direction], *, most: int = 3
) -> Advice:
    """Up to `most` ways to meet the goal by changing only the `allowed` inputs. A case that meets it gets none."""
    every = {i: moves(runner, case, i, allowed[i]) for i in sorted(allowed) if i not in runner.space.derived}
    trials = Trials(runner, case, goal, {index: each for index, each in every.items() if len(each.codes)})
    combinations = prod(len(each.codes) + 1 for each in trials.moves.values())
    exhaustive = combinations <= EXTENSIONS
    first = _every_combination(trials) if exhaustive else _singles(trials)
    met, merit = trials.run(np.vstack([case, first]))
    if met[0]:
        return Advice((), None, False)
    if not exhaustive:
        _extend(trials, first, merit[1:], most)
        if not trials.found and combinations <= EVERY_COMBINATION:
            trials.run(_every_combination(trials))
            exhaustive = True
        elif min(map(len, trials.found), default=MOST_CHANGES) > 3:
            _borrow(trials)
        if not exhaustive:
            _ease(trials, most)
    chosen = [inputs for inputs in trials.best(most) if len(inputs) <= MOST_CHANGES]
    options = tuple(trials.option(trials.found[inputs].row, trials.found[inputs].outputs) for inputs in chosen)
    closest = None if trials.found else _closest(trials, merit[0])
    is_proof = exhaustive and all(each.complete for each in every.values()) and len(chosen) >= bool(trials.found)
    return Advice(options, closest, is_proof)


def _combine(row: np.ndarray, choices: Mapping[int, np.ndarray]) -> np.ndarray:
    rows = np.tile(row, (prod(map(len, choices.values())), 1))
    repeats = len(rows)
    for index, codes in choices.items():
        repeats //= len(codes)
        rows[:, index] = codes[np.arange(len(rows)) // repeats % len(codes)]
    return rows


def _one_at_a_time(row: np.ndarray, choices: Mapping[int, np.ndarray]) -> np.ndarray:
    return np.concatenate([_combine(row, {index: codes}) for index, codes in choices.items()])


def _spread(codes: np.ndarray, most: int) -> np.ndarray:
    return codes if len(codes) <= most else codes[np.linspace(0, len(codes) - 1, most).round().astype(int)]


def _every_combination(trials: Trials) -> np.ndarray:
    return _combine(trials.case, {i: np.append(trials.case[i], each.codes) for i, each in trials.moves.items()})


def _singles(trials: Trials) -> np.ndarray:
    every = {index: each.codes for index, each in trials.moves.items()}
    if sum(map(len, every.values())) <= EXTENSIONS:
        return _one_at_a_time(trials.case, every)
    inputs = trials.runner.space.inputs
    categories = sum(inputs[index].is_category for index in trials.moves)
    per_quantity = int(np.clip(SINGLES // len(trials.moves), 4, SINGLES_PER_QUANTITY))
    choices = {
        index: each.codes[np.argsort(each.sizes, kind="stable")[: max(4, SINGLES // categories)]]
        if inputs[index].is_category
        else _spread(each.codes, per_quantity)
        for index, each in trials.moves.items()
    }
    return _one_at_a_time(trials.case, choices)


def _extend(trials: Trials, rows: np.ndarray, merit: np.ndarray, most: int) -> None:
    """A beam search, which stops once it has enough options or longer ones would be much worse."""
    case = trials.case
    promising = _promising_moves(trials, rows, merit)
    rows, merit = rows[promising], merit[promising]
    inputs = differs(rows, case).argmax(axis=1)
    codes = rows[np.arange(len(rows)), inputs]
    reached, stalls = merit.max(), 0
    for size in range(2, min(MOST_CHANGES, len(trials.moves)) + 1):
        shortest = min(map(len, trials.found), default=size)
        if len(trials.best(most)) >= most or size > shortest + 1 or stalls > 1:
            return
        beam = _leaders(trials, rows, merit, max(4, EXTENSIONS // len(inputs)))
        parent, move = np.nonzero(~differs(beam[:, inputs], case[inputs]))
        rows = beam[parent]
        rows[np.arange(len(rows)), inputs[move]] = codes[move]
        rows = trials.untried(rows[~trials.is_covered(rows)])
        if not len(rows):
            return
        _, merit = trials.run(rows)
        stalls = 0 if merit.max() > reached else stalls + 1
        reached = max(reached, merit.max())


def _promising_moves(trials: Trials, singles: np.ndarray, merit: np.ndarray) -> list[int]:
    """For each of the strongest inputs: its best value, and a few that may only help in company."""
    changed = differs(singles, trials.case).argmax(axis=1)
    order = np.argsort(-merit, kind="stable")
    places: list[int] = []
    for index in list(dict.fromkeys(changed[order].tolist()))[:EXTENDING_INPUTS]:
        ranked = order[changed[order] == index]
        others = ranked[1:3] if trials.runner.space.inputs[index].is_category else _spread(np.sort(ranked), 4)
        places += dict.fromkeys([ranked[0], *others])
    return places


def _leaders(trials: Trials, rows: np.ndarray, merit: np.ndarray, width: int) -> np.ndarray:
    """The best row for each set of inputs that is not yet an option, then the runners-up if there is room."""
    order = np.argsort(-merit, kind="stable")
    order = order[~trials.is_covered(rows[order])]
    changed = differs(rows, trials.case)
    leaders: dict[bytes, int] = {}
    for place in order:
        leaders.setdefault(changed[place].tobytes(), place)
    return rows[list(dict.fromkeys([*leaders.values(), *order]))[:width]]


def _borrow(trials: Trials) -> None:
    """Start from reference rows at or near the goal, which crosses the flat ground that stops a beam."""
    runner, case = trials.runner, trials.case
    met, merit = trials.judge(runner.reference_outputs)
    order = np.argsort(-merit, kind="stable")
    sources = runner.reference[_spread(order[: max(met.sum(), BORROWED_ROWS)], 8 * BORROWED_ROWS)]
    rows = np.tile(case, (len(sources), 1))
    for index, each in trials.moves.items():
        codes = np.append(case[index], each.codes)
        gaps = np.abs(sources[:, index, None] - codes)
        rows[:, index] = codes[np.nan_to_num(gaps, nan=np.inf).argmin(axis=1)]
    met, _ = trials.run(rows)
    rows = rows[met][np.argsort(trials.sizes(rows[met]), kind="stable")]
    drop_needless_changes(case, list(rows[: max(3, min(BORROWED_ROWS, EXTENSIONS // len(trials.moves)))]), trials.run)


def _ease(trials: Trials, most: int) -> None:
    """Try smaller moves, and none at all, for each input of the leading options until they stop shrinking."""
    case = trials.case
    settled: set[bytes] = set()
    for _ in range(EASING_ROUNDS):
        blocks = []
        for inputs in trials.best(most + 2):
            row = trials.found[inputs].row
            if row.tobytes() in settled or len(inputs) > MOST_CHANGES:
                continue
            settled.add(row.tobytes())
            choices = {index: trials.no_further_than(index, row[index]) for index in sorted(inputs)}
            if prod(map(len, choices.values())) <= EASED or len(inputs) == 1:
                blocks.append(_combine(row, choices))
                settled.update(each.tobytes() for each in blocks[-1])
                continue
            blocks += [without_each(case, row), _one_at_a_time(row, choices)]
            if (each := int(EASED ** (1 / len(inputs)))) > 2:
                blocks.append(_combine(row, {index: _spread(codes, each) for index, codes in choices.items()}))
        rows = trials.untried(np.concatenate([case[None], *blocks]))
        if not len(rows):
            return
        trials.run(rows)
        if all(trials.found[inputs].row.tobytes() in settled for inputs in trials.best(most)):
            return


def _closest(trials: Trials, start: float) -> Option | None:
    best = trials.nearest_merit
    if not best > start:
        return None

    def as_near(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        _, merit = trials.run(rows)
        return merit >= best, merit

    (row,) = drop_needless_changes(trials.case, [trials.nearest], as_near)
    return trials.option(row)
