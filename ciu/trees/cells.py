"""Cuts each input's codes into cells: stretches within which every split goes the same way."""

from typing import Any

import numpy as np

from ciu.inputs.description import Kind
from ciu.inputs.space import Space
from ciu.trees.ensemble import Ensemble, Unrecognised, float32_bound
from ciu.trees.features import Features

MOST_ROUNDS = 80
# Codes tried for one input in a round, where few of its edges are still open.
ROUND_CODES = 128


class Cells:
    """Cells are numbered through all inputs. An input that can be missing has a last cell for that."""

    def __init__(self, space: Space, ensemble: Ensemble, features: Features) -> None:
        kinds = [
            _kind(each.kind, space.dtypes.get(each.name), domain.is_listed)
            for each, domain in zip(space.inputs, features.domains, strict=True)
        ]
        self.starts = _starts(ensemble, features, kinds)
        """For each input, the lowest code of each cell."""
        ends = [domain.codes[[0, -1]] if len(domain.codes) else (np.nan, np.nan) for domain in features.domains]
        self._lowest, self._highest = np.array(ends).T
        self._is_whole = np.array([kind is int for kind in kinds])
        self._is_float32 = np.array([kind is np.float32 for kind in kinds])
        self._has_missing = np.array([each.has_missing for each in space.inputs])
        self.offsets = np.append(0, np.cumsum(self._has_missing + [len(each) for each in self.starts]))
        """Each input's first cell, then the number of cells."""

    def cover(self, rows: np.ndarray) -> np.ndarray:
        """Which rows have a cell for every code."""
        inside = (rows >= self._lowest) & (rows <= self._highest) & ((rows == np.rint(rows)) | ~self._is_whole)
        return (inside | (np.isnan(rows) & self._has_missing)).all(axis=1)

    def starts_of(self, index: int) -> np.ndarray:
        """The lowest code in each cell, though the model may be given it rounded to float32."""
        starts = self.starts[index]
        if not self._is_float32[index]:
            return starts
        below = np.nextafter(starts.astype(np.float32), np.float32(-np.inf))
        return np.nextafter(float32_bound(below.astype(float)), np.inf)

    def of_input(self, index: int, codes: np.ndarray) -> np.ndarray:
        rounded = codes.astype(np.float32) if self._is_float32[index] else codes
        cells = self.starts[index][1:].searchsorted(rounded, "right") + self.offsets[index]
        if self._has_missing[index]:
            cells[np.isnan(codes)] = self.offsets[index + 1] - 1
        return cells

    def of_rows(self, rows: np.ndarray) -> np.ndarray:
        cells = np.empty(rows.shape, dtype=np.int32)
        for index, codes in enumerate(rows.T):
            cells[:, index] = self.of_input(index, codes)
        return cells


def _kind(kind: Kind, dtype: Any, is_listed: bool) -> type:
    """The numbers among which the model can tell an input's codes apart."""
    if is_listed or kind is Kind.INTEGER:
        return int
    return np.float32 if str(dtype).lower() == "float32" else np.float64


def _starts(ensemble: Ensemble, features: Features, kinds: list[type]) -> list[np.ndarray]:
    """Narrow down, through the Pipeline's own arithmetic, the very code at which each split turns."""
    edges = {
        index: _Edges([ensemble.bounds(feature) for feature in features.of_input[index]], kinds[index])
        for index, domain in enumerate(features.domains)
        if not domain.is_listed and len(domain.codes)
    }
    nothing = np.empty(0)
    asked = {index: np.unique(each.snap(features.domains[index].codes)) for index, each in edges.items()}
    for _ in range(MOST_ROUNDS):
        if not asked:
            return [edges[i].starts() if i in edges else each.codes for i, each in enumerate(features.domains)]
        values = features.values([asked.get(index, nothing) for index in range(len(kinds))])
        wanted = {index: edges[index].learn(codes, values[index]) for index, codes in asked.items()}
        asked = {index: codes for index, codes in wanted.items() if len(codes)}
    raise Unrecognised("its thresholds could not be traced back to the inputs")


class _Edges:
    """For one input, the codes tried so far on either side of each bound."""

    def __init__(self, bounds: list[np.ndarray], kind: type) -> None:
        self.bounds, self.kind = bounds, kind
        self.codes, self.values = np.empty(0), np.empty((0, len(bounds)))
        self.turns = np.empty(0, dtype=bool)

    def starts(self) -> np.ndarray:
        return self.codes[np.append(True, self.turns)]

    def snap(self, codes: np.ndarray) -> np.ndarray:
        return np.rint(codes) if self.kind is int else codes.astype(self.kind).astype(float)

    def step(self, codes: np.ndarray, sign: int) -> np.ndarray:
        if self.kind is int:
            return np.where(np.abs(codes) < 2**53, codes + sign, np.nextafter(codes, sign * np.inf))
        return np.nextafter(codes.astype(self.kind), self.kind(sign * np.inf)).astype(float)

    def learn(self, codes: np.ndarray, values: np.ndarray) -> np.ndarray:
        """Take in the features at some codes, and return the codes to try next."""
        self.codes, order = np.unique(np.append(self.codes, codes), return_index=True)
        self.values = np.concatenate([self.values, values])[order]
        self.turns = np.zeros(len(self.codes) - 1, dtype=bool)
        is_wide = self.step(self.codes[:-1], 1) < self.codes[1:]
        guesses = []
        for bounds, own in zip(self.bounds, self.values.T, strict=True):
            self.turns |= np.diff(bounds.searchsorted(own)) != 0
            bounds = bounds[(bounds >= own[0]) & (bounds < own[-1])]
            gap = np.maximum.accumulate(own).searchsorted(bounds, "right") - 1
            bounds, gap = bounds[is_wide[gap]], gap[is_wide[gap]]
            with np.errstate(all="ignore"):
                slope = np.diff(self.codes)[gap] / np.diff(own)[gap]
                # A column that is passed through turns at the bound itself.
                is_same = (own[gap] == self.codes[gap]) & (slope == 1)
                guesses.append(np.where(is_same, bounds, self.codes[gap] + (bounds - own[gap]) * slope))
        gaps = np.flatnonzero(self.turns & is_wide)
        if not len(gaps):
            return np.empty(0)
        guess = self.snap(np.concatenate(guesses))
        blur = np.spacing(np.abs(self.codes[[0, -1]]).max().astype(float if self.kind is int else self.kind)) / 4
        near = [guess, self.step(guess, 1), self.step(guess, -1), guess - blur, guess + blur]
        tried = self.snap(np.concatenate([*near, _sections(self.codes[gaps], self.codes[gaps + 1])]))
        return np.setdiff1d(tried[np.isin(self.codes.searchsorted(tried) - 1, gaps)], self.codes)


def _sections(low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Codes that cut each gap into equal lengths, and into equal counts of floats, which is quicker near zero."""
    shares = np.linspace(0, 1, 3 + ROUND_CODES // len(low))[1:-1, None]
    first, last = (np.abs(ends).view(np.int64) * np.sign(ends).astype(np.int64) for ends in (low, high))
    counted = first + ((last - first).view(np.uint64) * shares).astype(np.uint64).view(np.int64)
    return np.append(low + (high - low) * shares, np.abs(counted).view(float) * np.sign(counted))
