"""What ties inputs to one another: derived inputs, and ranges that depend on the case."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

import numpy as np

from ciu.errors import SaywhyError, nearest
from ciu.inputs.description import Input
from ciu.inputs.formula import Formula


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
        """Work out, in place, the derived inputs that the cases came without."""
        for index in self.formulas:
            if index in absent:
                rows[:, index] = self._derive(index, rows)
        return rows

    def vary(self, rows: np.ndarray, case: np.ndarray) -> np.ndarray:
        for index, formula in self.formulas.items():
            sources = [self._position[name] for name in formula.sources]
            moved = differs(rows[:, sources], case[..., sources]).any(axis=1)
            rows[:, index] = np.where(moved, self._derive(index, rows), case[..., index])
        return rows

    def possible(self, rows: np.ndarray, case: np.ndarray) -> np.ndarray:
        allowed = np.ones(len(rows), dtype=bool)
        cases = np.atleast_2d(case)
        for index, limit, breaks in self.limits:
            broken = breaks(rows[:, index], self._apply(limit, rows))
            allowed &= ~broken | breaks(cases[:, index], self._apply(limit, cases))
        return allowed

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
