"""Fits how far to trust the network and each other sign, on fields and voices that the network never saw."""

import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from dialogue.reading.choosing import Reading, readings_of
from dialogue.reading.network.evidence import evidence, line_of
from dialogue.reading.network.runtime import WEIGHTS, fitted, network
from dialogue.reading.network.weighing import signs_of
from training.batch_files import Batch, batches_in
from training.fields import Setup
from training.lessons import Teacher
from training.marking import Trial, conversation_trials, trials

CALIBRATION = Path(__file__).parent / "calibration"
SETUPS = Setup(), Setup(has_labels=False, has_units=False), Setup(synonyms=2)
CONTENDERS, SHRINKING_OF_THE_RARE, LEAST_WEIGHT = 20, 1.0, 0.05

Choice = tuple[np.ndarray, np.ndarray]
"""The signs of each option, and whether it is right."""


def main() -> None:
    batches = list(batches_in(CALIBRATION))
    tokens = [each for batch in batches for setup in SETUPS for each in _tokens(batch, setup)]
    _save("ties", {kind: _weights_of_ties([e for own, e in tokens if own == kind]) for kind in ("amounts", "words")})

    tried = [each for batch in batches for kind in (trials, conversation_trials) for each in kind(batch, Setup())]
    _save("choice", _weights_of_signs(tried))


def _weights_of_ties(choices: list[Choice]) -> list[float]:
    signs, rights = zip(*(each for each in choices if each[1].any()), strict=True)
    return _fit(np.concatenate(signs), rights, shrinking=3)


def _weights_of_signs(tried: list[Trial]) -> dict[str, float]:
    readings = list(map(_contenders, tried))
    right = [[each.label in trial.example.labels for each in own] for trial, own in zip(tried, readings, strict=True)]
    vectorizer = DictVectorizer()
    signs = vectorizer.fit_transform(each.signs for own in readings for each in own)
    names = vectorizer.get_feature_names_out()
    # A sign that is about one word or one kind rests on few messages, so it is trusted less.
    shrinking = np.array([SHRINKING_OF_THE_RARE if ">" in name else 0.5 for name in names])
    weights = _fit(signs, [np.array(each) for each in right], shrinking)
    return {name: weight for name, weight in zip(names, weights, strict=True) if abs(weight) >= LEAST_WEIGHT}


def _contenders(trial: Trial) -> list[Reading]:
    """The right readings, and those that the classifiers think likeliest out of context."""
    readings = readings_of(trial.sentence, trial.heard, most=len(trial.heard.by_words))
    readings.sort(key=lambda each: -each.signs["words"] - 3 * each.signs["network"])
    return [each for at, each in enumerate(readings) if at < CONTENDERS or each.label in trial.example.labels]


def _tokens(batch: Batch, setup: Setup) -> Iterator[tuple[str, Choice]]:
    teacher = Teacher(batch, setup, network().pieces, random.Random(0), varied=False)
    gists = network().gists(teacher.targets.lines)
    for words, tokens, _, right in filter(None, map(teacher.marked, batch.examples)):
        seen = evidence(words, tokens, teacher.targets, network().pieces, teacher.case)
        ties, roles, _ = network().link(network().encode(line_of(words, tokens)), seen, teacher.targets, gists)
        for token, signs, wanted, own in zip(tokens, signs_of(tokens, ties, roles, seen), right, ties, strict=True):
            # Most words are plainly just words, and there is nothing to learn from them.
            if token.amount or token.phrase or own[0] < 0.98:
                yield "amounts" if token.amount else "words", (signs.astype(np.float32), wanted > 0)


def _fit(signs: Any, rights: Sequence[np.ndarray], shrinking: float | np.ndarray) -> list[float]:
    """The weights under which the right options are likeliest. `signs` has a row for each option of each choice."""
    right, owners = np.concatenate(rights), np.repeat(np.arange(len(rights)), [len(each) for each in rights])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(signs @ weights.astype(signs.dtype), -60, 60), dtype=float)
        in_all, if_right = np.bincount(owners, odds), np.bincount(owners, odds * right)
        slope = (odds / in_all[owners] - odds * right / if_right[owners]).astype(signs.dtype) @ signs
        return np.log(in_all / if_right).sum() + (shrinking * weights) @ weights, slope + 2 * shrinking * weights

    return list(minimize(loss, np.zeros(signs.shape[1]), jac=True, method="L-BFGS-B", tol=1e-6).x.round(2).tolist())


def _save(name: str, weights: dict[str, Any]) -> None:
    (WEIGHTS / f"{name}.json").write_text(json.dumps(weights) + "\n")
    fitted.cache_clear()


if __name__ == "__main__":
    main()
