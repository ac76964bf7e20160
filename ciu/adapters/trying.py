"""Finds out how a model spells its categories by trying, where it doesn't say. A file doesn't keep the spelling.

pandas reads `01` as 1, keeps the space in `, clerk`, and takes `None` for a gap but `?` for a category. A model answers
alike for every value that it doesn't know, so the right spelling is the one under which it tells the most values apart.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from ciu.inputs.values import GAP_WORDS

TRIED_ROWS, TRIED_VALUES, MOST_CODES, MOST_COLUMNS = 40, 12, 50, 100
NONSENSE = "no such category"

Call = Callable[[pd.DataFrame], Any]
Spelling = Callable[[pd.Series], pd.Series | None]


def _spaced(column: pd.Series) -> pd.Series | None:
    return column.map(" {}".format, na_action="ignore") if _is_text(column) else None


def _as_numbers(column: pd.Series) -> pd.Series | None:
    numbers = pd.to_numeric(without_gap_words(column), errors="coerce") if _is_text(column) else None
    return numbers if numbers is not None and numbers.count() == without_gap_words(column).count() > 0 else None


def _as_text(column: pd.Series) -> pd.Series | None:
    return (
        None
        if _is_text(column)
        else column.astype(object).map(lambda each: str(each).removesuffix(".0"), na_action="ignore")
    )


_SPELLINGS: tuple[Spelling, ...] = (_as_numbers, _spaced, _as_text)


def spelled_by_trying(inputs: pd.DataFrame, call: Call, settled: Collection[str]) -> pd.DataFrame:
    """`settled` has the columns whose categories the model does say. In the others, `NA` is still text."""
    names = [str(n) for n, each in inputs.items() if n not in settled and (_is_text(each) or _may_be_codes(each))]
    names = [name for is_text in (True, False) for name in names if _is_text(inputs[name]) == is_text]
    plain = inputs.assign(**{name: without_gap_words(inputs[name]) for name in names})
    step = 1 + len(inputs) // TRIED_ROWS
    table = next(
        (each for each in _whole_tables(plain, inputs, names) if _outputs(call, each.iloc[::step]) is not None), None
    )
    if table is None:
        return plain
    for name in names[:MOST_COLUMNS]:
        trial = _Trial(call, table.iloc[::step], name)
        table = table.assign(**{name: trial.best_of(table[name], inputs[name])})
    return table


def without_gap_words(column: pd.Series) -> pd.Series:
    words = [each for each in column.dropna().unique() if _is_gap_word(each)] if _is_text(column) else []
    return column.mask(column.isin(words)) if words else column


def _whole_tables(plain: pd.DataFrame, given: pd.DataFrame, names: list[str]) -> Iterator[pd.DataFrame]:
    """A model that refuses what it doesn't know needs every column right before any can be tried."""
    for spellings in ((), *((each,) for each in _SPELLINGS), (_as_numbers, _spaced)):
        for table in (plain, given, plain.replace("None", np.nan), given.replace("None", np.nan)):
            found = {
                name: next((c for each in spellings if (c := each(table[name])) is not None), None) for name in names
            }
            # The first column has no comma before it.
            found = {
                n: c
                for n, c in found.items()
                if c is not None and not (_spaced in spellings and n == given.columns[0] and _is_text(c))
            }
            yield table.assign(**found)


class _Trial:
    def __init__(self, call: Call, rows: pd.DataFrame, name: str) -> None:
        self._call, self._rows, self._name = call, rows, name

    def best_of(self, working: pd.Series, given: pd.Series) -> pd.Series:
        best, told_apart = working, self._told_apart(working)
        others = (each(without_gap_words(given)) for each in _SPELLINGS) if told_apart <= 1 else ()
        for other in (each for each in others if each is not None):
            if (found := self._told_apart(other)) > max(told_apart, 1):
                best, told_apart = other, found
        return self._with_known_words(best, given) if _is_text(best) and _is_text(given) else best

    def _with_known_words(self, best: pd.Series, given: pd.Series) -> pd.Series:
        """Whether each of `?`, `NA` and `None` is a category, or a gap."""
        words = [each for each in given.dropna().unique() if _is_gap_word(each) or each == "None"]
        unknown = self._with(pd.Series([NONSENSE], dtype=best.dtype)) if words else None
        for word in words:
            for value in (word, f" {word}", np.nan):
                outputs = self._with(pd.Series([value], dtype=best.dtype))
                # A model that gives the same for nonsense as for a gap may merely fail to tell them apart.
                if outputs is not None and outputs != unknown:
                    best = best.mask(given == word, value)
                    break
        return best

    def _told_apart(self, column: pd.Series) -> int:
        return len(set(self._with(column.dropna().drop_duplicates().head(TRIED_VALUES)) or ()))

    def _with(self, values: pd.Series) -> list[str] | None:
        """For each value, what the model gives with it in every row."""
        count = len(self._rows)
        rows = self._rows.iloc[np.tile(np.arange(count), len(values))].reset_index(drop=True)
        outputs = _outputs(self._call, rows.assign(**{self._name: values.repeat(count).array}))
        return (
            None if outputs is None else [repr(outputs[at : at + count].tolist()) for at in range(0, len(rows), count)]
        )


def _outputs(call: Call, rows: pd.DataFrame) -> np.ndarray | None:
    with suppress(Exception):  # a refusal is an answer here
        outputs = np.asarray(call(rows.copy()))
        # The last digits may depend on a row's place in the table.
        outputs = outputs.astype(np.float32) if outputs.dtype.kind == "f" else outputs
        return outputs if outputs.shape[:1] == (len(rows),) and not pd.isna(outputs).all() else None
    return None


def _is_text(column: pd.Series) -> bool:
    return not isinstance(column.dtype, pd.CategoricalDtype) and pd.api.types.infer_dtype(column) == "string"


def _may_be_codes(column: pd.Series) -> bool:
    is_whole = column.dtype.kind in "iub" or (column.dtype.kind == "f" and bool((column.dropna() % 1 == 0).all()))
    return is_whole and 1 < column.nunique() <= MOST_CODES


def _is_gap_word(value: Any) -> bool:
    return isinstance(value, str) and value.strip().lower() in GAP_WORDS
