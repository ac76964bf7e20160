"""Names the classes of a model that only numbers them, by which value of the target each one goes with."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import scipy

from ciu.inputs.values import in_order, plain

# In standard errors. Evidence this strong overrules the sorted order in which libraries number classes.
CONVINCING = 3


def matched_to(target: pd.Series, outputs: np.ndarray) -> tuple[Any, ...] | None:
    """The target's value for each column of outputs; None where the data doesn't show it."""
    values = in_order(map(plain, target.dropna().convert_dtypes().unique()))
    if len(values) != outputs.shape[1]:
        return None
    leads = np.array([_lead(outputs, target.isin([value]).to_numpy()) for value in values])
    order = scipy.optimize.linear_sum_assignment(leads.T, maximize=True)[1]
    is_sorted = (order == np.arange(len(values))).all()
    # Once all classes but one are known, so is the last.
    is_convincing = (leads[order, range(len(values))] >= CONVINCING).sum() >= len(values) - 1
    return tuple(values[at] for at in order) if is_sorted or is_convincing else None


def _lead(outputs: np.ndarray, has_it: np.ndarray) -> np.ndarray:
    """How much higher each output is in some rows than in the others, in standard errors."""
    noise = outputs.std(axis=0) * np.sqrt(1 / has_it.sum() + 1 / (~has_it).sum())
    lead = outputs[has_it].mean(axis=0) - outputs[~has_it].mean(axis=0)
    return np.divide(lead, noise, out=np.zeros_like(lead), where=noise > 0)


def are_numbered(classes: Sequence[Any]) -> bool:
    return len(classes) > 1 and list(classes) == list(range(len(classes))) and not isinstance(classes[0], bool)
