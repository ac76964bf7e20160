"""Reads a LightGBM model from its own text format."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ciu.trees.ensemble import Ensemble, LinkFunction, Total, Tree, Unrecognised, as_numbers, set_bits

_LINKS = {
    **dict.fromkeys(("regression", "regression_l1", "huber", "fair", "quantile", "mape"), LinkFunction.IDENTITY),
    **dict.fromkeys(("poisson", "gamma", "tweedie"), LinkFunction.EXP),
    **dict.fromkeys(("binary", "cross_entropy"), LinkFunction.LOGISTIC),
    "multiclass": LinkFunction.SOFTMAX,
}
# The bits of a split's `decision_type`.
CATEGORICAL, DEFAULT_LEFT, ZERO_IS_MISSING, NAN_IS_MISSING = 1, 2, 4, 8
ALMOST_ZERO = float(np.float32(1e-35))


def read_ensemble(estimator: Any) -> Ensemble:
    booster = getattr(estimator, "booster_", estimator)
    text = booster.model_to_string().partition("\nend of trees")[0]
    header, *blocks = (dict(line.partition("=")[::2] for line in part.splitlines()) for part in text.split("\nTree="))
    objective, *options = header["objective"].split()
    settings = dict(option.partition(":")[::2] for option in options)
    if "sqrt" in settings or any(block.get("is_linear") == "1" for block in blocks):
        raise Unrecognised("it isn't a plain sum of trees")
    scores = int(header["num_tree_per_iteration"])
    divisor = len(blocks) // scores if "average_output" in header else 1
    return Ensemble(
        [_tree(block, number % scores) for number, block in enumerate(blocks)],
        Total(np.zeros(scores), _LINKS[objective], divisor, float(settings.get("sigmoid", 1))),
        partial(_features, booster.pandas_categorical or []),
    )


def _tree(block: dict[str, str], score: int) -> Tree:
    """LightGBM numbers its leaves apart from its splits. Here they follow them."""
    leaves = np.array(block["leaf_value"].split(), dtype=float)

    def numbers(key: str, dtype: type = int) -> np.ndarray:
        return np.array(block.get(key, "").split(), dtype=dtype)

    def by_node(by_split: np.ndarray) -> np.ndarray:
        return np.append(by_split, np.full(len(leaves), -1))

    def children(key: str) -> np.ndarray:
        child = numbers(key)
        return by_node(np.where(child < 0, len(child) + ~child, child))

    kinds, thresholds = numbers("decision_type"), numbers("threshold", float)
    is_set = kinds & CATEGORICAL > 0
    # A split that has seen no missing value reads one as zero, and a categorical split sends it right.
    missing_left = np.where(kinds & (ZERO_IS_MISSING | NAN_IS_MISSING), kinds & DEFAULT_LEFT > 0, thresholds >= 0)
    sets = np.split(numbers("cat_threshold", np.uint32), numbers("cat_boundaries")[1:])
    return Tree(
        children("left_child"),
        children("right_child"),
        by_node(numbers("split_feature")),
        by_node(thresholds),
        by_node(missing_left & ~is_set),
        np.append(np.zeros(len(kinds)), leaves)[:, None],
        score,
        by_node(np.where((kinds & ZERO_IS_MISSING > 0) & ~is_set, 0.0, np.nan)),
        {node: set_bits(sets[int(thresholds[node])]) for node in np.flatnonzero(is_set).tolist()},
    )


def _features(categories: list[list[Any]], table: Any) -> np.ndarray:
    if isinstance(table, pd.DataFrame):
        table = table.copy()
        for name, known in zip(table.select_dtypes("category"), categories, strict=True):
            codes = table[name].cat.set_categories(known).cat.codes
            table[name] = codes.where(codes >= 0)
    elif table.dtype.kind in "iu":
        table = table.astype(np.float32)
    numbers = as_numbers(table)
    return np.where(np.abs(numbers) <= ALMOST_ZERO, 0, numbers)
