"""Which input each of an ensemble's features comes from, and how it follows that input.

The Pipeline's own steps are run on test values. As they treat every column on its own, one table can test
all inputs at once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ciu.inputs.description import Input, Kind
from ciu.inputs.space import Space, differs
from ciu.trees.ensemble import Ensemble, Unrecognised

# A whole number that is encoded as a category is listed value by value, up to this many.
MOST_LISTED = 2000
TEST_VALUES = 24
# Cases may lie outside the reference data, so it is overshot by this many times its range.
OVERSHOOT = 10
TABLE_CELLS = 4_000_000


@dataclass(frozen=True)
class Domain:
    """The codes of one input for which the trees can be restated. Any other is left to the model itself."""

    codes: np.ndarray
    """Ascending, from end to end."""
    is_listed: bool
    """Whether these are all the codes. If not, no feature falls as the code rises."""


class Features:
    def __init__(
        self, space: Space, reference: np.ndarray, ensemble: Ensemble, transform: Callable[[np.ndarray], np.ndarray]
    ) -> None:
        self._transform = transform
        self._inputs = space.inputs
        tests = [_test_values(each, column) for each, column in zip(space.inputs, reference.T, strict=True)]
        self._filler = np.array([codes[0] if len(codes) else np.nan for codes in tests])
        self._step = max(1, TABLE_CELLS // transform(self._filler[None]).shape[1])
        try:
            with np.errstate(all="ignore"):
                wide = [_overshoot(each, codes) for each, codes in zip(space.inputs, tests, strict=True)]
                self._study(ensemble, wide)
        except (ValueError, OverflowError, Unrecognised):
            self._study(ensemble, tests)

    def values(self, codes: Sequence[np.ndarray]) -> list[np.ndarray]:
        """For each input, its features' values by code and feature."""
        rows = self._table(codes)
        parts: list[list[np.ndarray]] = [[] for _ in codes]
        for start in range(0, len(rows), self._step):
            table = self._transform(rows[start : start + self._step])
            for part, own, features in zip(parts, codes, self.of_input, strict=True):
                part.append(table[: max(0, len(own) - start), features])
        return [np.concatenate(part) for part in parts]

    def _table(self, codes: Sequence[np.ndarray]) -> np.ndarray:
        rows = np.tile(self._filler, (max(1, *map(len, codes)), 1))
        for index, own in enumerate(codes):
            rows[: len(own), index] = own
        return rows

    def _study(self, ensemble: Ensemble, tests: list[np.ndarray]) -> None:
        used = np.array(list(ensemble.splits), dtype=int)
        owners = self._owners([with_missing(*each) for each in zip(self._inputs, tests, strict=True)])[used]
        self.of_input = [used[owners == index] for index in range(len(tests))]
        self.domains = []
        for described, codes, features, values in zip(
            self._inputs, tests, self.of_input, self.values(tests), strict=True
        ):
            has_sets = any(ensemble.is_set[ensemble.splits[feature]].any() for feature in features)
            rises = not has_sets and _never_falls(values)
            self.domains.append(Domain(codes, False) if rises and not described.is_category else _listed(described))

    def _owners(self, tests: list[np.ndarray]) -> np.ndarray:
        """Spell out each feature's input in binary, by varying the inputs whose position has each bit set."""
        rows, still = self._table(tests), self._transform(self._filler[None])
        owners = np.zeros(still.shape[1], dtype=int)
        bits = 1 << np.arange((len(tests) - 1).bit_length())
        varied = (np.arange(len(tests)) & bits[:, None] > 0)[:, None]
        step = max(1, self._step // max(1, len(bits)))
        for start in range(0, len(rows) * bool(len(bits)), step):
            table = np.where(varied, rows[start : start + step], self._filler).reshape(-1, len(tests))
            moved = differs(self._transform(table), still).reshape(len(bits), -1, len(owners))
            owners |= bits @ moved.any(axis=1)
        return owners


def with_missing(described: Input, codes: np.ndarray) -> np.ndarray:
    return np.append(codes, np.nan) if described.has_missing else codes


def _test_values(described: Input, column: np.ndarray) -> np.ndarray:
    """Values that the data has and values that it lacks, which an encoder of categories tells apart."""
    if np.isnan(described.low):
        return np.empty(0)
    if described.is_category:
        return np.arange(described.high + 1.0)
    seen = np.unique(column[~np.isnan(column)])
    if len(seen) > 10 * TEST_VALUES:
        seen = seen[np.linspace(0, len(seen) - 1, 10 * TEST_VALUES).astype(int)]
    codes = np.concatenate([seen, described.special, np.linspace(described.low, described.high, TEST_VALUES)])
    return np.unique(np.rint(codes) if described.kind is Kind.INTEGER else codes)


def _overshoot(described: Input, codes: np.ndarray) -> np.ndarray:
    if described.is_category or described.kind is Kind.DATE or not len(codes):
        return codes
    reach = OVERSHOOT * (codes[-1] - codes[0])
    return np.unique([codes[0] - reach, *codes, codes[-1] + reach])


def _never_falls(values: np.ndarray) -> bool:
    return bool(np.isfinite(values).all() and (np.diff(values, axis=0) >= 0).all())


def _listed(described: Input) -> Domain:
    low, high = min([described.low, *described.special]), max([described.high, *described.special])
    is_few = described.kind is Kind.INTEGER and high - low < MOST_LISTED
    if not (described.is_category or is_few):
        raise Unrecognised(f"a step doesn't keep the order of {described.name!r}")
    return Domain(np.arange(low, high + 1.0), True)
