"""How the model's predictions compare with the true outcomes."""

import numpy as np
import pandas as pd

from ciu.facts.groups.selection import Group


def scores_of(group: Group, positive: int) -> dict[str, float]:
    """Over the members whose truth is known. "baseline" is the score of always giving the same answer."""
    known = group.labelled
    if not len(known):
        return {}
    return _class_scores(known, positive) if group.model.classes else _value_scores(known)


def _value_scores(group: Group) -> dict[str, float]:
    errors, spread = group.predicted - group.truth, group.truth - group.truth.mean()
    return {
        "mae": np.abs(errors).mean(),
        "rmse": np.sqrt(np.mean(errors**2)),
        "r2": 1 - _ratio(np.sum(errors**2), np.sum(spread**2)),
        "baseline": np.abs(spread).mean(),
    }


def _class_scores(group: Group, positive: int) -> dict[str, float]:
    """Scores other than accuracy set the class `positive` against the rest. One that is undefined is NaN."""
    said, true = group.predicted == positive, group.truth == positive
    hits, rejections = np.sum(said & true), np.sum(~said & ~true)
    ranks = pd.Series(group.outputs[:, positive]).rank().to_numpy()
    return {
        "accuracy": np.mean(group.predicted == group.truth),
        "precision": _ratio(hits, said.sum()),
        "recall": _ratio(hits, true.sum()),
        "specificity": _ratio(rejections, np.sum(~true)),
        "npv": _ratio(rejections, np.sum(~said)),
        "f1": _ratio(2 * hits, said.sum() + true.sum()),
        "auc": _ratio(ranks[true].sum() - true.sum() * (true.sum() + 1) / 2, true.sum() * np.sum(~true)),
        "baseline": np.bincount(group.truth.astype(int)).max() / len(group),
    }


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else np.nan
