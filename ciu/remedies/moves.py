"""The values that advice may propose for an input, and how big a move each one is."""

from dataclasses import dataclass
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np

from ciu.inputs.description import Input, Kind
from ciu.runner import ModelRunner

Direction = Literal["any", "up", "down"]

POINTS = 200
# An input is "kept at set values", as a loan's term is, when values this common hold most of its data.
COMMON_SHARE = 0.01
MOST_OF_THE_DATA = 0.7
# The size of a move that has no distance: to another kind of thing, or away from a missing value.
SWITCH = 0.6


@dataclass(frozen=True)
class Moves:
    codes: np.ndarray
    """Ascending, without the case's own value."""
    sizes: np.ndarray
    """Between 0 and 1, where 1 crosses the whole range and all of the data."""
    complete: bool
    """Whether these are all the values that the input may take."""


@dataclass(frozen=True)
class _Values:
    codes: np.ndarray
    seen: np.ndarray
    """The reference data's values, ascending."""


_VALUES: WeakKeyDictionary[ModelRunner, dict[int, _Values]] = WeakKeyDictionary()


def moves(runner: ModelRunner, case: np.ndarray, index: int, direction: Direction) -> Moves:
    described, now = runner.space.inputs[index], case[index]
    known = _VALUES.setdefault(runner, {})
    if index not in known:
        known[index] = _values(described, runner.reference[:, index])
    codes, seen = known[index].codes, known[index].seen
    complete = described.is_category or (described.is_whole and len(codes) > described.high - described.low)
    ranked = _ranked(described)
    has_place = now < ranked
    # Nobody can choose to have a code, or a number in place of one.
    codes = codes[(codes != now) & ~described.is_special(codes) & ~described.is_special(now)]
    if direction != "any":
        codes = codes[(codes > now if direction == "up" else codes < now) & has_place]
    if has_place and not (described.is_category and len(described.categories) == 2):
        span = (ranked - 1 if described.is_category else described.high - described.low) or 1.0
        passed = np.abs(_share_below(seen, codes) - _share_below(seen, now))
        sizes = (passed + np.minimum(np.abs(codes - now) / span, 1)) / 2
    else:
        share = (np.searchsorted(seen, codes, "right") - np.searchsorted(seen, codes)) / max(len(seen), 1)
        sizes = SWITCH + (1 - share) / 10
    return Moves(codes, sizes, complete)


def _ranked(described: Input) -> float:
    """The codes below this one run from least to most."""
    if not described.is_category:
        return np.inf
    is_numbered = all(isinstance(value, int | float) for value in described.categories)
    return described.ordered or (len(described.categories) if is_numbered else 0)


def _share_below(seen: np.ndarray, codes: np.ndarray) -> np.ndarray:
    return (np.searchsorted(seen, codes) + np.searchsorted(seen, codes, "right")) / (2 * max(len(seen), 1))


def _values(described: Input, column: np.ndarray) -> _Values:
    seen = np.sort(described.ordinary(column))
    if described.is_category:
        return _Values(np.arange(float(described.ordered or len(described.categories))), seen)
    span = described.high - described.low
    if not span > 0:
        return _Values(np.array([described.low] if span == 0 else []), seen)
    codes = _round_values(described, seen)
    distinct, counts = np.unique(seen, return_counts=True)
    is_common = counts >= max(3, COMMON_SHARE * len(seen))
    if is_common.any() and counts[is_common].sum() >= MOST_OF_THE_DATA * len(seen):
        common = distinct[is_common]
        common = common[np.isclose(common, common.round(described.decimals), rtol=1e-6, atol=0)]
        is_apart = np.abs(codes[:, None] - common).min(axis=1, initial=np.inf) > span / 12
        is_apart[[0, -1]] = True
        codes = np.union1d(common.round(described.decimals), codes[is_apart])
    return _Values(codes[described.in_range(codes)], seen)


def _round_values(described: Input, seen: np.ndarray) -> np.ndarray:
    """About two significant digits: more where the range is narrow, as for years, and fewer close to zero."""
    low, high = described.low, described.high
    codes = np.linspace(low, high, POINTS)
    bulk = high - low
    if len(seen):
        codes = np.append(codes, np.quantile(seen, np.linspace(0, 1, POINTS)))
        bulk = float(np.ptp(np.quantile(seen, [0.25, 0.75]))) or bulk
    if described.kind is Kind.DATE:
        days = np.clip(np.rint(codes), np.ceil(low), np.floor(high))
        firsts = days.astype(int).astype("datetime64[D]").astype("datetime64[M]").astype("datetime64[D]").astype(float)
        return np.unique(firsts[firsts >= low] if high - low > 730 else days)
    finest, coarsest = np.floor(np.log10([bulk / 10, (high - low) / 10]))
    power = np.floor(np.log10(np.maximum(np.abs(codes), np.finfo(float).tiny))) - 1
    unit = 10.0 ** np.maximum(np.clip(power, finest, coarsest), -described.decimals)
    steps = np.clip(np.rint(codes / unit), np.ceil(low / unit - 1e-9), np.floor(high / unit + 1e-9))
    return np.unique((steps * unit).round(described.decimals) + 0.0)
