"""How well the model does on a group, and where it goes wrong."""

from collections import Counter
from collections.abc import Mapping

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
    "auc": "area under the ROC curve",
    "mae": "mean absolute error",
    "rmse": "root mean squared error",
    "r2": "R²",
}


def plan_score(
    view: Viewpoint,
    group: GroupWords,
    known: int,
    scores: Mapping[str, float],
    asked: str | None,
    provenance: Provenance,
) -> Message:
    """`scores` also has "baseline": the accuracy or mean error of always giving the same answer."""
    facts = {
        "group": group,
        "known": known,
        "scores": {name: _score(view, name, value) for name, value in scores.items()},
        "names": SCORE_NAMES,
        "asked": asked if asked in SCORE_NAMES else None,
        "right": round(scores.get("accuracy", 0) * known),
        "positive": None if view.is_value else view.target.name,
        "used_data": provenance.trained_on_reference,
        "held_out": {name: _score(view, name, value) for name, value in provenance.held_out.items()},
    }
    return Message("group_score", view, facts)


def _score(view: Viewpoint, name: str, value: float) -> str:
    if np.isnan(value) or name in ("auc", "f1", "r2") or name not in (*SCORE_NAMES, "baseline"):
        return view.language.fixed(value)
    return view.show_gap(value) if view.is_value else view.language.percent(value)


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
        errors_shown = [_score(view, "baseline", each) for each in (weak_spot.error, weak_spot.error_elsewhere)]
        facts["weak_spot"] = (weak_spot.size, where_clause(view, weak_spot.conditions), *errors_shown)
    return Message("group_mistakes", view, facts)
