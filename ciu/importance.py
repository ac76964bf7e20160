"""CIU for a model and a table, with no profile and no words."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ciu.adapters.base import Adapter, adapter_for
from ciu.adapters.calling import model_of
from ciu.adapters.conform import conform
from ciu.errors import SaywhyError
from ciu.inputs.cases import Case, with_text_names
from ciu.inputs.description import Declared
from ciu.inputs.one_hot import one_hot_groups
from ciu.inputs.screening import reason_to_leave_out
from ciu.inputs.space import Space
from ciu.measuring.table import Inputs, ciu_table
from ciu.runner import ModelRunner


def contextual_importance(
    model: Any,
    reference: pd.DataFrame,
    cases: Case,
    *,
    inputs: Inputs = None,
    neutral_cu: float | None = None,
    output_range: tuple[float, float] | None = None,
) -> pd.DataFrame:
    """Contextual Importance and Utility, with a row for each case, input and output.

    `model` is an estimator, a Pipeline, or a function of a DataFrame. `reference` holds ordinary cases, which give
    each input's range. `cases` is a mapping, a Series, or a DataFrame of any number of rows.

    `inputs` names the columns to measure, by default all of them. A list among them is a set that varies together,
    and a mapping gives such sets their names. `neutral_cu` fixes the CU at which an input has no influence; by default
    it is the CU of the mean output over the reference data. `output_range` is what CI is a share of; by default
    0 to 1 for a probability, and otherwise the model's range on the reference data.

    The table's columns are:

    - `case`: the case's index label.
    - `input`: the column or set that was varied.
    - `output`: the class that the row's figures are for. A predicted number has one row.
    - `cmin`, `cmax`: the lowest and highest output that the input can give.
    - `ci`: `cmax - cmin`, as a share of the output's range.
    - `cu`: where `prediction` lies from `cmin` (0) to `cmax` (1); NaN where the input moves nothing.
    - `influence`: `ci * (cu - neutral_cu)`.
    - `exact`: whether `cmin` and `cmax` are the true extremes, rather than the best that a search found.
    - `value`: the case's value of the input; a tuple for a set.
    - `prediction`: the model's output for the case, such as the probability of the class in `output`.
    - `neutral_cu`: the CU at which the input has no influence.

    >>> import pandas as pd
    >>> from ciu import contextual_importance
    >>> reference = pd.DataFrame({"x": [0, 0.5, 1], "y": [0, 0.5, 1]})
    >>> table = contextual_importance(
    ...     lambda cases: 0.3 * cases.x + 0.7 * cases.y, reference, {"x": 0.2, "y": 0.9}, inputs=["x", "y", ["x", "y"]]
    ... )
    >>> table[["input", "ci", "cu"]].round(2)
       input   ci    cu
    0      x  0.3  0.20
    1      y  0.7  0.90
    2  x + y  1.0  0.69
    """
    reference, model = with_text_names(reference, model)
    adapter = adapter_for(model)
    table = reference[_input_columns(adapter, reference)]
    table, trained = conform(table, adapter)
    declared = {name: Declared(is_category=True) for name in trained}
    declared |= {name: Declared(one_hot=columns) for name, columns in one_hot_groups(table).items()}
    space = Space(table, declared)
    runner = ModelRunner(space, model_of(adapter, table), space.encode(table), output_range=_checked(output_range))
    return ciu_table(runner, cases, inputs, neutral_cu, "output")


def _input_columns(adapter: Adapter, reference: pd.DataFrame) -> list[str]:
    columns = adapter.find_columns(list(reference.columns))
    if columns is None and adapter.width not in (None, reference.shape[1]):
        raise SaywhyError(
            f"The model takes {adapter.width} columns and doesn't name them, but the reference data has "
            f"{reference.shape[1]}. Pass only the model's inputs, in its order."
        )
    return [
        name
        for name in columns or reference.columns
        if name not in adapter.unused or not reason_to_leave_out(reference[name], is_named_as_id=True)
    ]


def _checked(output_range: Any) -> tuple[float, float] | None:
    if output_range is None:
        return None
    ends = list(output_range) if isinstance(output_range, Sequence | np.ndarray) else []
    if len(ends) != 2 or not all(isinstance(end, Real) for end in ends) or not -np.inf < ends[0] < ends[1] < np.inf:
        raise SaywhyError(f"output_range is the lowest and the highest output, such as (0, 100), not {output_range!r}.")
    return float(ends[0]), float(ends[1])
