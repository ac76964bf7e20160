"""Makes saywhy's decisions the model's own, where its `predict` doesn't simply take its highest output."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
import pandas as pd
import scipy

from ciu.inputs.space import Space
from ciu.model import DecisionRule, Model

COMPARED_ROWS = 2000
# Scores that lead to the model's decision this often are kept, and settle their ties as it does.
NEARLY_ALWAYS = 0.98
_PROBES, _ROUNDS = 200, 3

Predict = Callable[[pd.DataFrame], np.ndarray]


def following(model: Model, space: Space, reference: np.ndarray, *, has_own_cutoff: bool) -> Model:
    """The first of these that gives the model's decision for every compared row: its outputs as they are, in another
    order, with a cut-off, its scores, or the decisions alone. With the owner's own cut-off, only the order is mended.
    """
    if model.decide is None or not model.classes:
        return model
    rows = reference[:: -(-len(reference) // COMPARED_ROWS)]
    outputs, own = model.predict(space.decode(rows)), model.decide(space.decode(rows))
    rule = model.rule or DecisionRule()
    if (rule.choose(outputs) != own).any() and (order := _order(outputs, own)) is not None:
        model, outputs = replace(model, predict=Reordered(model.predict, order), read_trees=None), outputs[:, order]
    if has_own_cutoff:
        return replace(model, decide=None)
    if (rule.choose(outputs) == own).all():
        return replace(model, doubtful=_least_margin(rule, outputs, own))
    if len(model.classes) == 2 and (found := _with_cutoff(model, space, rows, outputs, own)):
        return found
    scores = model.scores and model.scores(space.decode(rows))
    is_scored = scores is not None and (scores.argmax(axis=1) == own).mean() >= NEARLY_ALWAYS
    assert model.decide is not None
    return Model(
        Settled(model.decide, model.scores if is_scored else None, len(model.classes)),
        model.classes,
        note=f"The model's own decision is not its likeliest class for {(rule.choose(outputs) != own).sum():,} of "
        f"{len(rows):,} rows, and no cut-off accounts for that. saywhy follows its decisions, and explains "
        f"{'its scores' if is_scored else 'those alone'} in place of its probabilities.",
    )


def _order(outputs: np.ndarray, own: np.ndarray) -> np.ndarray | None:
    """Which column is each class's, if that plainly isn't the one in its own place."""
    together = np.zeros((outputs.shape[1], outputs.shape[1]))
    np.add.at(together, (own, outputs.argmax(axis=1)), 1)
    order = scipy.optimize.linear_sum_assignment(together, maximize=True)[1]
    is_rising = all(
        outputs[own == at, column].mean() > outputs[own != at, column].mean()
        for at, column in enumerate(order)
        if 0 < (own == at).sum() < len(own)
    )
    is_plain = together[range(len(order)), order].sum() >= 0.9 * len(own) and len(set(own)) > 1
    return order if is_plain and is_rising and (order != np.arange(len(order))).any() else None


def _least_margin(rule: DecisionRule, outputs: np.ndarray, own: np.ndarray) -> tuple[float, ...]:
    margins = (rule.margin(outputs[own == at], at) for at in range(outputs.shape[1]))
    return tuple(float(each.min(initial=np.inf)) for each in margins)


def _with_cutoff(model: Model, space: Space, rows: np.ndarray, outputs: np.ndarray, own: np.ndarray) -> Model | None:
    """The gap between the two decisions is narrowed with mixtures of the rows on either side of it."""
    assert model.decide is not None
    dice, is_whole = np.random.default_rng(0), [each.is_whole for each in space.inputs]
    is_category, disputed = np.array([each.is_category for each in space.inputs]), outputs.argmax(axis=1) != own
    for _ in range(_ROUNDS * (len(set(own)) == 2)):
        ranked = np.argsort(outputs[:, 1], kind="stable")
        below, above = (
            rows[dice.choice(side[:8], _PROBES)] for side in (ranked[own[ranked] == 0][::-1], ranked[own[ranked] == 1])
        )
        share = dice.random((_PROBES, 1))
        mixed = np.where(is_whole, np.rint(below + share * (above - below)), below + share * (above - below))
        mixed = space.settle(np.where(is_category | np.isnan(mixed), np.where(share < 0.5, below, above), mixed))
        more, decided = model.predict(space.decode(mixed)), model.decide(space.decode(mixed))
        rows, outputs, own = np.vstack([rows, mixed]), np.vstack([outputs, more]), np.append(own, decided)
    rules = [
        (digits, DecisionRule(threshold, at))
        for at in (1, 0)
        if len(set(own)) == 2
        for digits, threshold in _roundest(outputs[own != at, at].max(), outputs[own == at, at].min())
    ]
    rule = next((r for _, r in sorted(rules, key=lambda each: each[0]) if (r.choose(outputs) == own).all()), None)
    if rule is None:
        return None
    figure = f"{rule.threshold:.1%}" if model.gives_probabilities else f"{rule.threshold:g}"
    note = (
        f"The model's own decision is not its highest output for {disputed.sum():,} of {len(disputed):,} rows: it "
        f"chooses {model.classes[rule.threshold_class]!r} from about {figure} up. saywhy follows it."
    )
    return replace(model, rule=rule, note=note, doubtful=_least_margin(rule, outputs, own))


def _roundest(low: float, high: float) -> list[tuple[int, float]]:
    """The number above `low` and up to `high` that has the fewest decimals, with how many those are."""
    for digits in count() if low < high else ():
        fitting = [each for each in (round((low + high) / 2, digits), round(high, digits)) if low < each <= high]
        if fitting:
            return [(digits, float(fitting[0]))]
    return []


@dataclass(frozen=True)
class Reordered:
    predict: Predict
    order: np.ndarray

    def __call__(self, cases: pd.DataFrame) -> np.ndarray:
        return self.predict(cases)[:, self.order]


@dataclass(frozen=True)
class Settled:
    """Outputs whose highest is always the model's own decision. Without scores, they are 1 for that and else 0."""

    decide: Predict
    scores: Predict | None
    classes: int

    def __call__(self, cases: pd.DataFrame) -> np.ndarray:
        own = self.decide(cases.copy())
        if self.scores is None:
            return np.eye(self.classes)[own]
        scores = self.scores(cases).copy()
        (odd,) = np.nonzero(scores.argmax(axis=1) != own)
        scores[odd, own[odd]] = np.nextafter(scores[odd].max(axis=1), np.inf)
        return scores
