"""Reads scikit-learn's trees, forests and both kinds of gradient boosting."""

from typing import Any

import numpy as np

from ciu.trees.ensemble import (
    Ensemble,
    LinkFunction,
    Total,
    Tree,
    Unrecognised,
    as_numbers,
    float32_bound,
    kind_of,
    set_bits,
)

_LINKS = {
    "IdentityLink": (LinkFunction.IDENTITY, 1.0),
    "LogLink": (LinkFunction.EXP, 1.0),
    "LogitLink": (LinkFunction.LOGISTIC, 1.0),
    "HalfLogitLink": (LinkFunction.LOGISTIC, 2.0),
    "MultinomialLogit": (LinkFunction.SOFTMAX, 1.0),
}


def read_ensemble(estimator: Any) -> Ensemble:
    library, name = kind_of(estimator)
    if library != "sklearn":
        raise Unrecognised("it isn't one of scikit-learn's own estimators")
    match name.removesuffix("Classifier").removesuffix("Regressor"):
        case "DecisionTree" | "ExtraTree":
            return _forest([estimator])
        case "RandomForest" | "ExtraTrees":
            return _forest(estimator.estimators_)
        case "GradientBoosting":
            return _boosting(estimator)
        case "HistGradientBoosting":
            return _histogram_boosting(estimator)
    raise Unrecognised("it isn't a tree ensemble")


def _tree(estimator: Any, weight: float = 1.0, first_score: int = 0) -> Tree:
    tree = estimator.tree_
    if tree.n_outputs != 1:
        raise Unrecognised("it has several targets")
    return Tree(
        tree.children_left,
        tree.children_right,
        tree.feature,
        float32_bound(tree.threshold),
        tree.missing_go_to_left,
        weight * tree.value[:, 0],
        first_score,
    )


def _forest(estimators: list[Any]) -> Ensemble:
    trees = [_tree(each) for each in estimators]
    return Ensemble(trees, Total(np.zeros(trees[0].values.shape[1]), divisor=len(trees)), as_numbers)


def _total(estimator: Any, base: np.ndarray) -> Total:
    link, scale = _LINKS[type(estimator._loss.link).__name__]
    return Total(base.ravel(), link, scale=scale)


def _boosting(estimator: Any) -> Ensemble:
    if estimator.init not in (None, "zero"):
        raise Unrecognised("it starts from another model")
    trees = [_tree(each, estimator.learning_rate, score) for (_, score), each in np.ndenumerate(estimator.estimators_)]
    base = estimator._raw_predict_init(np.zeros((1, estimator.n_features_in_), dtype=np.float32))
    return Ensemble(trees, _total(estimator, base), as_numbers)


def _histogram_boosting(estimator: Any) -> Ensemble:
    trees = [_histogram_tree(each, score) for stage in estimator._predictors for score, each in enumerate(stage)]
    # Its own encoder reorders the columns, and makes an unknown category missing.
    encoder = estimator._preprocessor
    features = as_numbers if encoder is None else lambda table: as_numbers(encoder.transform(table))
    return Ensemble(trees, _total(estimator, estimator._baseline_prediction), features)


def _histogram_tree(predictor: Any, score: int) -> Tree:
    nodes, sets = predictor.nodes, predictor.raw_left_cat_bitsets
    categorical = np.flatnonzero(nodes["is_categorical"]).tolist()
    return Tree(
        np.where(nodes["is_leaf"], -1, nodes["left"].astype(int)),
        nodes["right"].astype(int),
        nodes["feature_idx"],
        nodes["num_threshold"],
        nodes["missing_go_to_left"],
        nodes["value"][:, None],
        score,
        left_sets={node: set_bits(sets[nodes["bitset_idx"][node]]) for node in categorical},
    )
