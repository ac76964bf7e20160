"""How well the model does on a group, and where it goes wrong."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from ciu.facts.groups.records import WeakSpot
from ciu.facts.records import Provenance
from nlg.message import Message
from nlg.plans.groups.naming import GroupWords, Table, classed, true_name, where_clause
from nlg.viewpoint import Viewpoint

MOST_CONFUSIONS = 3
SCORE_NAMES = {
    "accuracy": "accuracy",
    "precision": "precision",
    "recall": "recall",
    "specificity": "specificity",
    "npv": "negative predictive value",
    "f1": "F1 score",
    "macro_f1": "macro-averaged F1 score",
    "weighted_f1": "weighted F1 score",
    "macro_precision": "macro-averaged precision",
    "auc": "area under the ROC curve",
    "mae": "mean absolute error",
    "rmse": "root mean squared error",
    "r2": "R²",
    "error_rate": "error rate",
    "balanced_accuracy": "balanced accuracy",
    "fpr": "false positive rate",
    "fnr": "false negative rate",
    "gini": "Gini coefficient",
    "ks": "Kolmogorov–Smirnov statistic",
    "average_precision": "average precision",
    "kappa": "Cohen's kappa",
    "mcc": "Matthews correlation",
    "brier": "Brier score",
    "log_loss": "log loss",
    "mse": "mean squared error",
    "mape": "mean absolute percentage error",
    "median_error": "median absolute error",
}
_SHARES = {
    "accuracy",
    "precision",
    "recall",
    "specificity",
    "npv",
    "error_rate",
    "balanced_accuracy",
    "fpr",
    "fnr",
    "mape",
    "macro_precision",
}
_GAPS = {"mae", "rmse", "median_error"}
# The others set one class against the rest.
_OF_ALL_CLASSES = {
    "accuracy",
    "error_rate",
    "balanced_accuracy",
    "kappa",
    "mcc",
    "log_loss",
    "macro_f1",
    "weighted_f1",
    "macro_precision",
}


def plan_score(
    view: Viewpoint,
    group: GroupWords,
    known: int,
    scores: Mapping[str, float],
    asked: Sequence[str],
    provenance: Provenance,
) -> Message:
    """`scores` also has "baseline": the accuracy or mean error of always giving the same answer."""
    asked = [name for name in asked if name in SCORE_NAMES]
    others = [name for name in asked if name != ("mae" if view.is_value else "accuracy")]
    facts = {
        "group": group,
        "known": known,
        "named": [name for name in others if not np.isnan(scores.get(name, np.nan))],
        "undefined": [name for name in others if np.isnan(scores.get(name, 0))],
        "unfit": [name for name in others if name not in scores],
        "all_asked": asked,
        "is_of_one_class": not view.is_value and not _OF_ALL_CLASSES.issuperset(others),
        "scores": {name: score_text(view, name, value) for name, value in scores.items()},
        "names": SCORE_NAMES,
        "asked": next(iter(asked), None),
        "right": round(scores.get("accuracy", 0) * known),
        "positive": None if view.is_value else view.target.name,
        "used_data": provenance.trained_on_reference,
        "held_out": {name: score_text(view, name, value) for name, value in provenance.held_out.items()},
    }
    return Message("group_score", view, facts)


def score_text(view: Viewpoint, name: str, value: float) -> str:
    if name == "baseline":
        name = "mae" if view.is_value else "accuracy"
    if np.isnan(value):
        return view.language.fixed(value)
    if name == "mse":
        return view.language.number(float(f"{value * view.audience.vocabulary.output.scale**2:.3g}"))
    if name in _SHARES:
        return view.language.percent(value)
    return view.show_gap(value) if name in _GAPS else view.language.fixed(value, 2 + (name in ("brier", "log_loss")))


def plan_mistakes(
    view: Viewpoint,
    group: GroupWords,
    predicted: np.ndarray,
    truth: np.ndarray,
    *,
    examples: Table | None,
    weak_spot: WeakSpot | None,
    used_data: bool | None,
) -> Message:
    facts = {"group": group, "known": len(truth), "table": examples, "weak_spot": None, "used_data": used_data}
    if view.is_value:
        errors = predicted - truth
        facts |= {"error": view.show_gap(np.abs(errors).mean()), "too_high": np.mean(errors > 0)}
        facts |= {"wrong": int(np.count_nonzero(errors))}
    else:
        wrong = Counter((int(said), int(true)) for said, true in zip(predicted, truth, strict=True) if said != true)
        facts["wrong"] = wrong.total()
        facts["confusions"] = [
            {"classed": classed(view, said), "true": true_name(view, true), "count": count}
            for (said, true), count in wrong.most_common(MOST_CONFUSIONS)
        ]
    facts["wrong_share"] = np.mean(predicted != truth) if len(truth) else 0
    if weak_spot:
        errors_shown = [score_text(view, "baseline", each) for each in (weak_spot.error, weak_spot.error_elsewhere)]
        facts["weak_spot"] = (weak_spot.size, where_clause(view, weak_spot.conditions), *errors_shown)
    return Message("group_mistakes", view, facts)
