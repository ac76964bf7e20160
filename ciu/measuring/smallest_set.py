"""A few inputs that together move a model which no single input moves."""

import numpy as np

from ciu.inputs.space import differs
from ciu.measuring.variants import drop_needless_changes, log_odds, score_variants
from ciu.runner import ModelRunner

VALUES_PER_INPUT = 7
CATEGORIES_PER_INPUT = 30
STRONGEST_INPUTS = 40
REFERENCE_ROWS = 128
# Rows in one call to the model while needless changes are dropped.
PRUNED_ROWS = 600


def smallest_moving_set(runner: ModelRunner, case: np.ndarray, output: int, least_ci: float) -> tuple[int, ...]:
    """The positions of a small set of inputs whose joint CI for `output` is at least `least_ci`; empty if none."""
    own = runner.outputs(case[None])[0]
    is_probability = runner.gives_shares and len(own) > 1

    def level(outputs: np.ndarray) -> np.ndarray:
        return log_odds(outputs, output) if is_probability else outputs[..., output]

    def judge(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        outputs = score_variants(runner, case, rows)
        moved = np.abs(outputs[:, output] - own[output]) >= least_ci * runner.output_span
        return moved, np.nan_to_num(np.abs(level(outputs) - level(own)), nan=-np.inf)

    singles = _singles(runner, case)
    if not len(singles):
        return ()
    pull = np.nan_to_num(level(score_variants(runner, case, singles)) - level(own))
    ladders = [_ladder(case, singles, pull), _ladder(case, singles, -pull)]
    rows = np.concatenate([*ladders, _distant_rows(runner, case, output, own[output])])
    rows = rows[judge(rows)[0]]
    counts = differs(rows, case).sum(axis=1)
    order = np.argsort(counts, kind="stable")
    if not len(order):
        return ()
    borrowed = rows[::-1][: max(2, min(12, PRUNED_ROWS // len(case)))]
    pruned = drop_needless_changes(case, [rows[order[0]], *borrowed], judge)
    return min((tuple(np.flatnonzero(differs(row, case)).tolist()) for row in pruned), key=len)


def _singles(runner: ModelRunner, case: np.ndarray) -> np.ndarray:
    blocks = [np.empty((0, len(case)))]
    for index, each in enumerate(runner.space.inputs):
        if index in runner.space.derived or not each.high >= each.low:
            continue
        codes = np.linspace(each.low, each.high, CATEGORIES_PER_INPUT if each.is_category else VALUES_PER_INPUT)
        codes = np.unique(np.rint(codes) if each.is_whole else codes)
        blocks.append(np.tile(case, (len(codes), 1)))
        blocks[-1][:, index] = codes
    rows = np.concatenate(blocks)
    return rows[differs(rows, case).any(axis=1)]


def _ladder(case: np.ndarray, singles: np.ndarray, pull: np.ndarray) -> np.ndarray:
    """The strongest single change, then that with the next strongest, and so on."""
    changed = differs(singles, case).argmax(axis=1)
    strongest: dict[int, float] = {}
    for place in np.argsort(-pull, kind="stable")[: (pull > 0).sum()]:
        strongest.setdefault(changed[place], singles[place, changed[place]])
    rows = np.tile(case, (min(len(strongest), STRONGEST_INPUTS), 1))
    for step, (index, code) in enumerate(strongest.items()):
        rows[step:, index] = code
    return rows


def _distant_rows(runner: ModelRunner, case: np.ndarray, output: int, own: float) -> np.ndarray:
    """Reference rows that the model scores very differently, the most different last, with values in range."""
    distance = np.abs(runner.reference_outputs[:, output] - own)
    rows = runner.reference[np.argsort(distance, kind="stable")[-REFERENCE_ROWS:]]
    for index, each in enumerate(runner.space.inputs):
        usable = each.in_range(rows[:, index]) & (index not in runner.space.derived)
        rows[:, index] = np.where(usable, rows[:, index], case[index])
    return rows
