"""Tells the numbers in a column that stand for something else, as -9 does for "no record"."""

import numpy as np

FEWEST_ROWS, FEWEST_AMOUNTS, MOST_CODES = 3, 4, 5
# A code lies this many times further from the amounts than they do from each other, or is this many times as common.
APART, CROWDED = 1.5, 3
# 96 to 99, 996 to 999 and so on, and 888, 8888 and so on, for as many digits as a float keeps.
_NINES = [10**digits - less for digits in range(2, 16) for less in range(1, 5)] + [int("8" * n) for n in range(3, 16)]


def likely_codes(column: np.ndarray) -> tuple[float, ...]:
    """Small negative numbers in a column that has no others, and runs of nines that lie far outside it."""
    values, counts = np.unique(column[np.isfinite(column)], return_counts=True)
    is_nines = np.isin(np.abs(values), _NINES)
    plain = values[~is_nines]
    if len(plain) < FEWEST_AMOUNTS:
        return ()
    is_far = is_nines & (
        (values > APART * abs(plain[-1])) | (values < -APART * np.abs(plain[plain < 0]).max(initial=0))
    )
    is_far &= counts[is_far].sum() >= FEWEST_ROWS
    is_code = is_far.copy()
    is_code[~is_far] = _are_negative_codes(values[~is_far], counts[~is_far])
    return tuple(values[is_code].tolist()) if is_code.sum() <= MOST_CODES else ()


def _are_negative_codes(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    is_negative = values < 0
    negative, amounts = values[is_negative], values[~is_negative]
    is_possible = len(negative) and len(amounts) >= FEWEST_AMOUNTS and negative[0] >= -9 and not (negative % 1).any()
    if not is_possible or counts[is_negative].max() < FEWEST_ROWS:
        return np.zeros_like(is_negative)
    step = np.median(np.diff(amounts[:10]))
    is_apart = amounts[0] - negative[-1] > APART * step or (step > 1 and bool((negative % step).all()))
    is_crowded = len(negative) == 1 and counts[0] > CROWDED * counts[~is_negative][:5].max()
    return is_negative & (is_apart or is_crowded)


def is_like_a_code(number: float, low: float, high: float) -> bool:
    """For a number that the data, which runs from `low` to `high`, doesn't have."""
    is_nines = abs(number) in _NINES
    is_small = number % 1 == 0 and -9 <= number < 0 <= low
    return is_small or (is_nines and (number > APART * abs(high) or number < APART * min(low, 0)))
