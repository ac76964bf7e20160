"""Reads an XGBoost model from its own JSON format."""

import json
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ciu.trees.ensemble import Ensemble, LinkFunction, Total, Tree, Unrecognised, as_numbers, float32_bound

_LINKS = {
    **dict.fromkeys(("squarederror", "squaredlogerror", "absoluteerror"), LinkFunction.IDENTITY),
    **dict.fromkeys(("pseudohubererror", "quantileerror"), LinkFunction.IDENTITY),
    **dict.fromkeys(("poisson", "gamma", "tweedie"), LinkFunction.EXP),
    **dict.fromkeys(("softprob", "softmax"), LinkFunction.SOFTMAX),
    "logistic": LinkFunction.LOGISTIC,
}


def read_ensemble(estimator: Any, *, is_sparse: bool) -> Ensemble:
    is_wrapped = hasattr(estimator, "get_booster")
    learner = json.loads((estimator.get_booster() if is_wrapped else estimator).save_raw("json"))["learner"]
    if learner["gradient_booster"]["name"] != "gbtree" or int(learner["learner_model_param"]["num_target"]) > 1:
        raise Unrecognised("it isn't a plain sum of trees")
    model = learner["gradient_booster"]["model"]
    count = len(model["trees"])
    if is_wrapped and "best_iteration" in learner["attributes"]:
        count = model["iteration_indptr"][int(learner["attributes"]["best_iteration"]) + 1]
    blank = float(estimator.missing) if is_wrapped else np.nan
    if is_sparse and abs(blank) > 0:
        raise Unrecognised("two numbers count as missing")
    if is_sparse:
        blank = 0.0  # what a sparse matrix leaves out is missing to XGBoost
    trees = [_tree(tree, score, blank) for tree, score in zip(model["trees"][:count], model["tree_info"], strict=False)]
    return Ensemble(trees, _total(learner), partial(_features, np.nan if is_sparse else blank))


def _total(learner: dict[str, Any]) -> Total:
    link = _LINKS[learner["objective"]["name"].partition(":")[2]]
    settings = learner["learner_model_param"]
    base = np.zeros(max(1, int(settings["num_class"])), dtype=np.float32)
    base[:] = json.loads(settings["base_score"])
    if link is LinkFunction.LOGISTIC:
        base = -np.log(1 / base - 1)
    return Total(np.log(base) if link is LinkFunction.EXP else base, link)


def _tree(tree: dict[str, Any], score: int, blank: float) -> Tree:
    if int(tree["tree_param"]["size_leaf_vector"]) > 1:
        raise Unrecognised("its leaves hold vectors")
    left, right = np.array(tree["left_children"]), np.array(tree["right_children"])
    conditions = np.array(tree["split_conditions"], dtype=np.float32)
    segments = zip(tree["categories_nodes"], tree["categories_segments"], tree["categories_sizes"], strict=True)
    sets = {node: tree["categories"][start : start + size] for node, start, size in segments}
    # The listed categories go right, so those splits are turned round.
    is_turned = np.isin(np.arange(len(left)), list(sets))
    return Tree(
        np.where(is_turned, right, left),
        np.where(is_turned, left, right),
        np.array(tree["split_indices"]),
        float32_bound(np.nextafter(conditions, np.float32(-np.inf)).astype(float)),  # its test is <, not <=
        np.array(tree["default_left"], dtype=bool) != is_turned,
        conditions[:, None],
        score,
        blank,
        sets,
    )


def _features(blank: float, table: Any) -> np.ndarray:
    """A dense table is compared with `blank` in float32. In a sparse one, the tiniest number is still present."""
    if isinstance(table, pd.DataFrame):
        table = table.copy()
        for name in table.select_dtypes("category"):
            table[name] = table[name].cat.codes.where(table[name].notna())
    numbers = as_numbers(table)
    return np.where(numbers.astype(np.float32) == np.float32(blank), blank, numbers)
