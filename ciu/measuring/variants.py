"""Changed copies of one case: what the searches have in common."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ciu.inputs.space import differs
from ciu.runner import ModelRunner

# Rounds of dropping changes. A round drops as many as it can, so a few are enough for hundreds of inputs.
PRUNING_ROUNDS = 24


@dataclass(frozen=True)
class Option:
    changes: dict[int, float]
    """The new code of each changed input, by position. Derived inputs follow and are not listed."""
    outputs: np.ndarray
    """The model's outputs for exactly these values."""


def score_variants(runner: ModelRunner, case: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The outputs for each row once its derived inputs have followed; NaN for a row that can't exist."""
    space = runner.space
    settled = space.vary(rows.copy(), case) if space.derived else rows
    possible = space.possible(settled, case)
    for index in space.derived:
        possible &= ~np.isnan(settled[:, index]) | np.isnan(case[index])
    if possible.all():
        return runner.tried(settled)
    scored = runner.tried(settled[possible])
    outputs = np.full((len(rows), scored.shape[1]), np.nan)
    outputs[possible] = scored
    return outputs


def log_odds(outputs: np.ndarray, output: int) -> np.ndarray:
    """One class against its strongest rival. Unlike a probability, it still moves when the model is all but sure."""
    logs = np.log(np.maximum(outputs, np.finfo(float).tiny))
    return logs[..., output] - np.delete(logs, output, axis=-1).max(axis=-1)


def without_each(case: np.ndarray, row: np.ndarray) -> np.ndarray:
    """A copy of the row for each of its changes, with that change undone."""
    changed = np.flatnonzero(differs(row, case))
    rows = np.tile(row, (len(changed), 1))
    rows[np.arange(len(changed)), changed] = case[changed]
    return rows


def drop_needless_changes(
    case: np.ndarray, rows: list[np.ndarray], judge: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]
) -> list[np.ndarray]:
    """Undo changes in each row, the least useful first, for as long as the row still does its job.

    `judge` says of many rows whether each does the job, and how well.
    """

    def judge_blocks(blocks: list[np.ndarray]) -> list[tuple[np.ndarray, np.ndarray]]:
        ends = np.cumsum([len(block) for block in blocks])[:-1]
        holds, merit = judge(np.concatenate(blocks))
        return list(zip(np.split(holds, ends), np.split(merit, ends), strict=True))

    finished: list[np.ndarray] = []
    for _ in range(PRUNING_ROUNDS):
        if not rows:
            break
        ladders = []
        for row, (holds, merit) in zip(rows, judge_blocks([without_each(case, row) for row in rows]), strict=True):
            needless = np.flatnonzero(differs(row, case))[holds][np.argsort(-merit[holds], kind="stable")]
            if not len(needless):
                finished.append(row)
                continue
            ladder = np.tile(row, (len(needless), 1))
            ladder[:, needless] = np.where(np.tri(len(needless), dtype=bool), case[needless], row[needless])
            ladders.append(ladder)
        verdicts = judge_blocks(ladders) if ladders else []
        rows = [
            ladder[np.flatnonzero(holds).max(initial=0)] for ladder, (holds, _) in zip(ladders, verdicts, strict=True)
        ]
    return finished + rows
