"""Takes advice a little past the line, so that it still holds when it is rounded or narrowly missed."""

from collections.abc import Mapping, Sequence

import numpy as np

from ciu.inputs.usual import Usual
from ciu.measuring.variants import Option, score_variants
from ciu.remedies.goals import Goal
from ciu.remedies.moves import moves
from ciu.runner import ModelRunner

# How much further each amount is tried: shares of its move, or of half the data's spread if that is more.
FURTHER = np.array([0, 0.1, 0.2, 0.35, 0.5, 0.75, 1])
# A near miss is the larger of these shares of the move and of the spread, and at most half the move.
MISSED_MOVE, MISSED_SPREAD = 0.1, 0.05
MISSES = np.array([0, 1 / 3, 2 / 3, 1, -1])


def with_room(
    runner: ModelRunner,
    case: np.ndarray,
    goal: Goal,
    options: Sequence[Option],
    usual: Mapping[str, Usual],
    lead: float,
) -> list[Option]:
    """`lead` is how far past the goal the output should get. An option with no room stays only for want of another."""
    ladders = [_ladder(runner, case, option, usual) for option in options]
    if not ladders:
        return []
    outputs = score_variants(runner, case, np.concatenate([each.reshape(-1, len(case)) for each in ladders]))
    ends = np.cumsum([each.shape[0] * each.shape[1] for each in ladders])[:-1]
    roomy = []
    for option, ladder, scored in zip(options, ladders, np.split(outputs, ends), strict=True):
        steps = scored.reshape(*ladder.shape[:2], -1)
        holds = (goal.met(steps) & ~np.isnan(steps[..., 0])).all(axis=1)
        is_clear = holds & (goal.progress(steps[:, 0]) >= lead)
        if holds.any():
            step = int((is_clear if is_clear.any() else holds).argmax())
            roomy.append(Option({index: float(ladder[step, 0, index]) for index in option.changes}, steps[step, 0]))
    return roomy or list(options)


def _ladder(runner: ModelRunner, case: np.ndarray, option: Option, usual: Mapping[str, Usual]) -> np.ndarray:
    """Rows by step and miss. The first of each step is the advice itself."""
    row = case.copy()
    row[list(option.changes)] = list(option.changes.values())
    inputs = runner.space.inputs
    amounts = [i for i in option.changes if not inputs[i].is_category and not np.isnan(case[i])]
    # All the amounts are missed at once, and then each alone.
    misses = np.vstack(
        [np.repeat(MISSES[:, None], len(amounts), axis=1), np.eye(len(amounts))[: len(amounts) * (len(amounts) > 1)]]
    )
    rows = np.tile(row, (len(FURTHER), len(misses), 1)) if amounts else row[None, None]
    for place, index in enumerate(amounts):
        described, sign, seen = inputs[index], np.sign(row[index] - case[index]), usual[inputs[index].name]
        beyond = np.sort((moves(runner, case, index, "any").codes - row[index]) * sign)
        beyond = beyond[beyond >= 0]
        wanted = FURTHER * max(abs(row[index] - case[index]), np.nan_to_num(seen.spread) / 2)
        codes = (row[index] + sign * beyond[np.abs(beyond[:, None] - wanted).argmin(axis=0)]).round(described.decimals)
        move = np.abs(codes - case[index])
        short = np.minimum(np.maximum(MISSED_MOVE * move, MISSED_SPREAD * np.nan_to_num(seen.spread)), move / 2)
        gaps = short[:, None] * misses[:, place] * (seen.few_values is None)
        missed = codes[:, None] - sign * (np.trunc(gaps) if described.is_whole else gaps)
        rows[:, :, index] = np.clip(missed, min(described.low, case[index]), max(described.high, case[index]))
    return rows
