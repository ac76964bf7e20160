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
        "mse": np.mean(errors**2),
        "mape": np.abs(errors / group.truth).mean() if group.truth.all() else np.nan,
        "median_error": float(np.median(np.abs(errors))),
        "mae": np.abs(errors).mean(),
        "rmse": np.sqrt(np.mean(errors**2)),
        "r2": 1 - _ratio(np.sum(errors**2), np.sum(spread**2)),
        "baseline": np.abs(spread).mean(),
    }


def _class_scores(group: Group, positive: int) -> dict[str, float]:
    """Most set the class `positive` against the rest. One that is undefined is NaN."""
    truth, is_right = group.truth.astype(int), group.predicted == group.truth
    said, true = group.predicted == positive, truth == positive
    hits, rejections = np.sum(said & true), np.sum(~said & ~true)
    ranks = pd.Series(group.outputs[:, positive]).rank().to_numpy()
    auc = _ratio(ranks[true].sum() - true.sum() * (true.sum() + 1) / 2, true.sum() * np.sum(~true))
    chosen, real = (
        np.bincount(each, minlength=len(group.model.classes)) / len(group) for each in (group.predicted, truth)
    )
    beyond_luck = is_right.mean() - chosen @ real
    rights = np.bincount(truth[is_right], minlength=len(real)) / len(group)
    is_seen = chosen + real > 0
    f1s = 2 * rights[is_seen] / (chosen + real)[is_seen]
    scores = {
        "macro_f1": f1s.mean(),
        "weighted_f1": f1s @ real[is_seen],
        "macro_precision": np.divide(rights, chosen, out=np.zeros(len(real)), where=chosen > 0)[is_seen].mean(),
        "accuracy": is_right.mean(),
        "error_rate": 1 - is_right.mean(),
        "balanced_accuracy": np.mean([is_right[truth == each].mean() for each in np.unique(truth)]),
        "precision": _ratio(hits, said.sum()),
        "recall": _ratio(hits, true.sum()),
        "specificity": _ratio(rejections, np.sum(~true)),
        "fpr": 1 - _ratio(rejections, np.sum(~true)),
        "fnr": 1 - _ratio(hits, true.sum()),
        "npv": _ratio(rejections, np.sum(~said)),
        "f1": _ratio(2 * hits, said.sum() + true.sum()),
        "auc": auc,
        "gini": 2 * auc - 1,
        "kappa": _ratio(beyond_luck, float(1 - chosen @ real)),
        "mcc": _ratio(beyond_luck, float(np.sqrt((1 - chosen @ chosen) * (1 - real @ real)))),
        "baseline": real.max(),
    }
    scores |= _along_the_ranking(group.outputs[:, positive], true)
    if group.runner.gives_shares:
        of_truth = group.outputs[np.arange(len(group)), truth]
        scores["brier"] = np.mean((group.outputs[:, positive] - true) ** 2)
        scores["log_loss"] = -np.log(np.maximum(of_truth, np.finfo(float).eps)).mean()
    return scores


def _along_the_ranking(outputs: np.ndarray, true: np.ndarray) -> dict[str, float]:
    """From the cases at or above each output in turn."""
    if true.all() or not true.any():
        return dict.fromkeys(("average_precision", "ks"), np.nan)
    places = np.unique(-outputs, return_inverse=True)[1]
    hits, taken = np.bincount(places, true), np.cumsum(np.bincount(places))
    found = np.cumsum(hits)
    return {
        "average_precision": hits @ (found / taken) / true.sum(),
        "ks": np.abs(found / true.sum() - (taken - found) / np.sum(~true)).max(),
    }


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else np.nan
