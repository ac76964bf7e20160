"""What ties inputs to one another: derived inputs, and ranges that depend on the case."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from graphlib import CycleError, TopologicalSorter

import numpy as np

from ciu.errors import SaywhyError, nearest
from ciu.inputs.description import Input
from ciu.inputs.formula import Formula

# A derived value may be this share away from its formula, as its sources may have been rounded since.
ROUNDING = 0.01


class Rules:
    def __init__(self, inputs: Sequence[Input]) -> None:
        _check_sources(inputs)
        self._inputs = inputs
        self._position = {each.name: index for index, each in enumerate(inputs)}
        formulas = {each.name: each.formula for each in inputs if each.formula}
        order = in_dependency_order({name: formula.sources for name, formula in formulas.items()}, "formulas")
        self.formulas = {self._position[name]: formulas[name] for name in order if name in formulas}
        """By position, each after those that it uses."""
        self.limits = [
            (index, limit, breaks)
            for index, each in enumerate(inputs)
            for limit, breaks in ((each.floor, np.less), (each.ceiling, np.greater))
            if limit is not None
        ]

    def fill(self, rows: np.ndarray, absent: Sequence[int]) -> np.ndarray:
        """Work out, in place, the derived inputs that the cases came without, and gaps that the data never has."""
        for index in self.formulas:
            if index in absent:
                rows[:, index] = self._derive(index, rows)
            elif not self._inputs[index].has_missing:
                is_gap = np.isnan(rows[:, index]) & ~self._has_a_code(self.sources_of(index), rows)
                rows[:, index] = np.where(is_gap, self._derive(index, rows), rows[:, index])
        return rows

    def vary(self, rows: np.ndarray, case: np.ndarray) -> np.ndarray:
        """A derived input whose sources are unmoved keeps the row's value, which is how its own part is measured."""
        for index in self.formulas:
            sources = self.sources_of(index)
            moved = differs(rows[:, sources], case[..., sources]).any(axis=1) & ~self._has_a_code(sources, rows)
            if moved.any():
                rows[:, index] = np.where(moved, self._derive(index, rows), rows[:, index])
        return rows

    def without(self, indices: Collection[int]) -> "Rules":
        rules = copy(self)
        rules.formulas = {index: formula for index, formula in self.formulas.items() if index not in indices}
        return rules

    def possible(self, rows: np.ndarray, case: np.ndarray) -> np.ndarray:
        allowed = np.ones(len(rows), dtype=bool)
        cases = np.atleast_2d(case)
        for index, limit, breaks in self.limits:
            broken = breaks(rows[:, index], self._apply(limit, rows))
            if coded := [at for at in (index, *(self._position[n] for n in limit.sources)) if self._inputs[at].special]:
                broken &= ~self._has_a_code(coded, rows)
            allowed &= ~broken | breaks(cases[:, index], self._apply(limit, cases))
        for sources in map(self.sources_of, self.formulas):
            # Nothing says what a formula gives for a code.
            allowed &= ~self._has_a_code(sources, rows) | self._has_a_code(sources, cases)
        return allowed

    def sources_of(self, index: int) -> list[int]:
        return [self._position[name] for name in self.formulas[index].sources]

    def contradictions(self, rows: np.ndarray) -> dict[int, np.ndarray]:
        """For each derived input, what its formula gives in the rows that have another value; NaN in the others."""
        found = {}
        for index in self.formulas:
            described, given, due = self._inputs[index], rows[:, index], self._derive(index, rows)
            slack = 0.51 * 10.0**-described.decimals + ROUNDING * np.abs(due)
            is_off = ~(np.abs(given - due) <= slack) & ~self._has_a_code([index, *self.sources_of(index)], rows)
            found[index] = np.where(is_off, due, np.nan)
        return found

    def _has_a_code(self, indices: Sequence[int], rows: np.ndarray) -> np.ndarray:
        found = np.zeros(len(rows), dtype=bool)
        for index in (each for each in indices if self._inputs[each].special):
            found |= self._inputs[index].is_special(rows[:, index])
        return found

    def _derive(self, index: int, rows: np.ndarray) -> np.ndarray:
        result = self._apply(self.formulas[index], rows)
        result = np.where(np.isinf(result), np.nan, result)
        return np.rint(result) if self._inputs[index].is_whole else result

    def _apply(self, formula: Formula, rows: np.ndarray) -> np.ndarray:
        return formula({name: rows[:, self._position[name]] for name in formula.sources})


def differs(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Where two sets of codes differ, with one missing value equal to another."""
    return (first != second) & ~(np.isnan(first) & np.isnan(second))


def in_dependency_order(needs: Mapping[str, Sequence[str]], what: str) -> list[str]:
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        raise SaywhyError(f"These {what} go round in a circle: {' -> '.join(error.args[1])}.") from None


def _check_sources(inputs: Sequence[Input]) -> None:
    """A yes-or-no input counts as numeric, as its code is its value."""
    numeric = [each.name for each in inputs if not each.is_category or each.categories == (0, 1)]
    for each in inputs:
        for formula in filter(None, (each.formula, each.floor, each.ceiling)):
            for source in formula.sources:
                if source not in numeric:
                    raise SaywhyError(
                        f"The formula for {each.name!r} uses {source!r}, which isn't a numeric input. "
                        f"{nearest(source, numeric)}"
                    )
