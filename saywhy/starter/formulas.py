"""Finds columns that are plainly worked out from others: ratios, sums, products and logarithms."""

import keyword
from collections.abc import Callable, Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from ciu.inputs.codes import likely_codes

MOST_COLUMNS, MOST_PARTS, ROWS_SCREENED, FEWEST_VALUES = 80, 16, 24, 12
_OF_ONE: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "log({})": np.log,
    "log({} + 1)": np.log1p,
    "log({}) / log(10)": np.log10,
}
# A ratio may be a percentage, and may set a month against a year.
_OF_TWO: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "{} / {}": np.divide,
    "100 * {} / {}": lambda a, b: 100 * a / b,
    "12 * {} / {}": lambda a, b: 12 * a / b,
    "1200 * {} / {}": lambda a, b: 1200 * a / b,
    "{} + {}": np.add,
    "{} * {}": np.multiply,
}


def evident_formulas(inputs: pd.DataFrame) -> dict[str, str]:
    """Each is true of every row, to the precision at which its column is kept."""
    numbers = inputs.select_dtypes("number").iloc[:, :MOST_COLUMNS]
    columns = {str(name): each.to_numpy(dtype=float, na_value=np.nan, copy=True) for name, each in numbers.items()}
    for values in columns.values():
        values[np.isin(values, likely_codes(values))] = np.nan
    found: dict[str, str] = {}
    sources: set[str] = set()
    # Of columns that follow from each other, the derived one has the finest values, or else comes last.
    for name in sorted(columns, key=lambda name: _decimals(columns[name]))[::-1]:
        own = columns[name]
        others = {other: values for other, values in columns.items() if other != name and other not in found}
        if name in sources or not others or len(np.unique(own[~np.isnan(own)])) < FEWEST_VALUES:
            continue
        with np.errstate(all="ignore"):
            match = next(_matches(own, np.array(list(others.values()))), None)
        if match:
            used = [list(others)[at] for at in match[1]]
            found[name], sources = match[0].format(*map(_quoted, used)), sources | set(used)
    return found


def _matches(own: np.ndarray, table: np.ndarray) -> Iterator[tuple[str, tuple[int, ...]]]:
    """`table` is by column and row. Pairs and sums are first screened on a few rows."""
    slack, some = 0.5001 * 10.0 ** -_decimals(own), np.flatnonzero(np.isfinite(own))[:ROWS_SCREENED]

    def fits(values: np.ndarray, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        is_known = np.isfinite(values + own[rows])
        is_off = np.abs(values - own[rows]) > slack + 1e-6 * np.abs(values)
        return ~(is_off & is_known).any(axis=-1) & (is_known.mean(axis=-1) >= 0.5)

    for formula, of_one in _OF_ONE.items():
        yield from ((formula, (int(at),)) for at in np.flatnonzero(fits(of_one(table))))
    if fits(table).any():
        return
    for formula, of_two in _OF_TWO.items():
        for first, second in np.argwhere(fits(of_two(table[:, None, some], table[None, :, some]), some)).tolist():
            if first != second and fits(of_two(table[first], table[second])):
                yield formula, (first, second)
    parts = np.flatnonzero(~(table > own).any(axis=1) & (table > 0).any(axis=1))[:MOST_PARTS].tolist()
    for chosen in (each for count in (3, 4) for each in combinations(parts, count)):
        if fits(table[np.ix_(chosen, some)].sum(axis=0), some) and fits(table[list(chosen)].sum(axis=0)):
            yield " + ".join(["{}"] * len(chosen)), chosen


def _decimals(values: np.ndarray) -> int:
    known = values[np.isfinite(values)]
    return next((places for places in range(6) if np.allclose(known, known.round(places), rtol=1e-9, atol=0)), 6)


def _quoted(name: str) -> str:
    return name if name.isidentifier() and not keyword.iskeyword(name) else repr(name)
