"""A random forest for a table that comes without a model."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ciu.errors import SaywhyError

MIN_ROWS = 10
MAX_ROWS = 50_000
MAX_CLASSES = 50
FOLDS = 5
# Above this, one held-out fifth is as steady as all five are below it.
SMALL = 2000
# A lead of fewer standard errors than this is taken for luck.
LUCK = 2


@dataclass(frozen=True)
class Baseline:
    model: Any
    rows: int
    held_out: dict[str, float]
    guessing: float
    """The accuracy of always naming the commonest class, or the mean error of always naming the median."""
    beats_guessing: bool
    """Whether its decisions or values are better than that by more than luck."""
    ranks: bool
    """Whether its probabilities tell two classes apart by more than luck, which they may though one is never chosen."""
    dropped: tuple[str, ...] = ()


def train(
    inputs: pd.DataFrame,
    target: pd.Series,
    *,
    classify: bool,
    coded: Collection[str] = (),
    dropped: Collection[str] = (),
) -> Baseline:
    """The score comes from rows left out of training; the model that is returned then learns from all rows.

    It takes the `dropped` columns and makes no use of them, so that the chat can say so, and can form groups by them.
    """
    from sklearn import base, metrics, model_selection  # noqa: PLC0415 - slow to import

    known = np.flatnonzero(target.notna())
    if len(known) > MAX_ROWS:
        known = np.random.default_rng(0).choice(known, MAX_ROWS, replace=False)
    inputs, target = inputs.iloc[known], pd.Series(target.iloc[known].tolist(), name=target.name)
    _check(target, classify)
    model = _pipeline(inputs.drop(columns=list(dropped)), classify, coded)
    can_stratify = classify and target.value_counts().min() >= FOLDS
    folds = (model_selection.StratifiedKFold if can_stratify else model_selection.KFold)(
        FOLDS, shuffle=True, random_state=0
    )
    truths, guesses, chances = [], [], []
    for seen, unseen in islice(folds.split(inputs, target), FOLDS if len(target) <= SMALL else 1):
        trial = base.clone(model).fit(inputs.iloc[seen], target.iloc[seen])
        truths.append(target.iloc[unseen])
        guesses.append(trial.predict(inputs.iloc[unseen]))
        if can_stratify and target.nunique() == 2:
            chances.append(trial.predict_proba(inputs.iloc[unseen])[:, 1])
    truth, guess = pd.concat(truths), np.concatenate(guesses)
    if classify:
        scores = {"accuracy": metrics.accuracy_score(truth, guess)}
        scores |= {"auc": metrics.roc_auc_score(truth, np.concatenate(chances))} if chances else {}
        guessing = truth.value_counts(normalize=True).max()
        gains = (truth == guess).astype(float) - (truth == truth.mode()[0])
    else:
        scores = {"r2": metrics.r2_score(truth, guess), "mae": metrics.mean_absolute_error(truth, guess)}
        guessing = (truth - truth.median()).abs().mean()
        gains = (truth - truth.mean()) ** 2 - (truth - guess) ** 2
    beats_guessing = bool(gains.mean() > LUCK * gains.sem())
    ranks = "auc" in scores and bool(scores["auc"] - 0.5 > LUCK * _error_of_chance_auc(truth))
    rounded = {name: float(f"{score:.3g}") for name, score in scores.items()}
    return Baseline(
        model.fit(inputs, target), len(target), rounded, float(f"{guessing:.3g}"), beats_guessing, ranks, tuple(dropped)
    )


def _error_of_chance_auc(truth: pd.Series) -> float:
    return float(np.sqrt((len(truth) + 1) / (12 * truth.value_counts().to_numpy(dtype=float).prod())))


def _check(target: pd.Series, classify: bool) -> None:
    name, distinct = target.name, target.nunique()
    if len(target) < MIN_ROWS:
        raise SaywhyError(f"Training needs at least {MIN_ROWS} rows with a value for {name!r}; found {len(target)}.")
    if distinct < 2:
        raise SaywhyError(f"The target {name!r} is the same in every row, so there is nothing to learn.")
    if not classify and not pd.api.types.is_numeric_dtype(target):
        raise SaywhyError(f"The target {name!r} holds values such as {target.iloc[0]!r}, which aren't numbers.")
    if classify and (distinct > MAX_CLASSES or distinct > len(target) / 2):
        raise SaywhyError(f"The target {name!r} has {distinct} different values, too many to learn as classes.")
    if classify and pd.api.types.is_float_dtype(target):
        raise SaywhyError(f"The target {name!r} has fractions, which can't be classes. Use --predict number.")


def _pipeline(inputs: pd.DataFrame, classify: bool, coded: Collection[str]) -> Any:
    from sklearn import compose, ensemble, pipeline, preprocessing  # noqa: PLC0415 - slow to import

    dates = [name for name in inputs if pd.api.types.is_datetime64_any_dtype(inputs[name])]
    numbers = [name for name in inputs if pd.api.types.is_numeric_dtype(inputs[name]) and name not in coded]
    categories = [name for name in inputs if name not in dates and name not in numbers]
    steps = [
        (
            "categories",
            preprocessing.OneHotEncoder(handle_unknown="ignore", max_categories=40, sparse_output=False),
            categories,
        ),
        ("numbers", "passthrough", numbers),
        ("dates", preprocessing.StandardScaler(with_mean=False, with_std=False), dates),  # makes them numbers
    ]
    # Leaves of several rows keep the probabilities smooth, and the saved model small.
    forest = (ensemble.RandomForestClassifier if classify else ensemble.RandomForestRegressor)(
        n_estimators=100,
        min_samples_leaf=max(2, len(inputs) // 2000),
        max_features=0.35 if inputs.shape[1] > 8 else 0.5,
        random_state=0,
    )
    return pipeline.Pipeline(
        [("encode", compose.ColumnTransformer([step for step in steps if step[2]])), ("forest", forest)]
    )
