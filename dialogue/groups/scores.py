"""How the model's predictions compare with the true outcomes."""

import numpy as np
import pandas as pd

from dialogue.groups.request import Request
from dialogue.groups.selection import Group
from dialogue.setting import Setting
from nlg.message import Message
from nlg.plans.group import GroupWords, impersonal, name_group
from nlg.plans.group_scores import SCORE_NAMES, Training, plan_score
from nlg.viewpoint import Viewpoint


def score_message(setting: Setting, view: Viewpoint, metric: str | None = None) -> Message:
    """Scores on all the reference rows and on held-out ones. They are aggregates, so any scope may see them."""
    everyone, view = Group.of(setting), impersonal(view)
    return _message(everyone, view, name_group(view, (), len(everyone)), metric)


def score(request: Request) -> list[Message]:
    return [_message(request.group, request.view, request.words, request.asked.metric)]


def _message(group: Group, view: Viewpoint, words: GroupWords, metric: str | None) -> Message:
    known, facts = group.labelled, group.setting.model_facts
    scores = {} if not len(known) else _value_scores(known) if view.is_value else _class_scores(known, view.about)
    training = Training(facts.trained_on_reference, facts.held_out)
    return plan_score(view, words, len(known), scores, metric if metric in SCORE_NAMES else None, training)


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
