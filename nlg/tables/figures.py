"""Reads one case's figures from a table."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ciu.errors import SaywhyError
from ciu.inputs.values import plain
from ciu.measuring.spans import Effect

CLASSIC_NEUTRAL_CU = 0.5
ROUNDING = 1e-6
# What py-ciu calls the columns.
_ALIASES = {
    "feature": "input",
    "outname": "output",
    "outval": "prediction",
    "cinfl": "influence",
    "ymin": "cmin",
    "ymax": "cmax",
    "neutralcu": "neutral_cu",
}
_FIGURES = ("ci", "cu", "neutral_cu", "influence", "cmin", "cmax", "prediction")


@dataclass(frozen=True)
class OutputFigures:
    """A figure that the table lacks is NaN."""

    output: Any
    prediction: float
    effects: dict[str, Effect]
    values: dict[str, Any]
    """Of the inputs that have a single one."""

    @property
    def span(self) -> float:
        """The width of the output's range, which CI is a share of."""
        widest = max(self.effects.values(), key=lambda effect: effect.ci)
        return (widest.cmax - widest.cmin) / widest.ci if widest.ci else np.nan


def figures_in(given: Any) -> list[OutputFigures]:
    table = _with_usual_columns(given)
    if "case" in table and (cases := table["case"].nunique()) > 1:
        raise SaywhyError(
            f"The table has {cases} cases, and describe takes one. Keep its rows, as in table[table.case == 0]."
        )
    for name in _FIGURES:
        table[name] = _numbers(table, name)
    for name, highest in (("ci", np.inf), ("cu", 1), ("neutral_cu", 1)):
        is_wrong = (
            (table[name] < -ROUNDING) | (table[name] > highest + ROUNDING) | (table[name].isna() & (name == "ci"))
        )
        for row in table[is_wrong].itertuples():
            allowed = "0 or more" if name == "ci" else "from 0 to 1"
            raise SaywhyError(f"The {name} of {row.input!r} is {getattr(row, name)}, and must be {allowed}.")
    return [_of_output(rows) for _, rows in table.groupby("output", sort=False, dropna=False, observed=True)]


def _with_usual_columns(given: Any) -> pd.DataFrame:
    try:
        table = pd.DataFrame([given] if isinstance(given, pd.Series) else given).rename(
            columns=lambda name: str(name).strip().lower()
        )
    except (TypeError, ValueError):
        raise SaywhyError(f"describe takes a DataFrame or a list of rows, not this {type(given).__name__}.") from None
    table = table.rename(columns={alias: name for alias, name in _ALIASES.items() if name not in table})
    if "input" not in table and pd.api.types.is_string_dtype(table.index):
        table["input"] = table.index
    if table.columns.has_duplicates:
        raise SaywhyError(
            f"The table has more than one column called {table.columns[table.columns.duplicated()][0]!r}."
        )
    if absent := [name for name in ("input", "ci", "cu") if name not in table]:
        raise SaywhyError(f"The table needs the columns input, ci and cu, and lacks {' and '.join(absent)}.")
    if table.empty:
        raise SaywhyError("The table has no rows.")
    return table.assign(input=table["input"].map(str), output=table.get("output", "output")).reset_index(drop=True)


def _numbers(table: pd.DataFrame, name: str) -> Any:
    try:
        return pd.to_numeric(table[name]).astype(float) if name in table else np.nan
    except (TypeError, ValueError):
        raise SaywhyError(f"The table's column {name!r} must hold numbers.") from None


def _of_output(rows: pd.DataFrame) -> OutputFigures:
    for name in rows["input"][rows["input"].duplicated()]:
        raise SaywhyError(f"The table has {name!r} more than once for one output. Keep the rows of one case.")
    values = zip(rows["input"], rows["value"], strict=True) if "value" in rows else ()
    return OutputFigures(
        plain(rows["output"].iloc[0]),
        float(rows["prediction"].iloc[0]),
        {effect.input: effect for effect in _effects(rows)},
        {name: plain(value) for name, value in values if pd.api.types.is_scalar(value) and plain(value) is not None},
    )


def _effects(rows: pd.DataFrame) -> list[Effect]:
    ci, cu = rows["ci"].clip(lower=0), rows["cu"].clip(0, 1)
    implied = (cu - rows["influence"] / ci.where(ci > 0)).clip(0, 1)
    neutral = rows["neutral_cu"].fillna(implied).fillna(CLASSIC_NEUTRAL_CU)
    figures = (rows["prediction"], rows["cmin"], rows["cmax"], ci, cu, neutral, (ci * (cu - neutral)).fillna(0))
    return [Effect(*each) for each in zip(rows["input"], *figures, [False] * len(rows), strict=True)]
