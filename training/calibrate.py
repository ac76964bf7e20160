"""Fits how far to trust the network and each other sign, on fields and voices that the network never saw."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize

from dialogue.reading.network.evidence import evidence, line_of
from dialogue.reading.network.runtime import WEIGHTS, fitted, network
from dialogue.reading.network.weighing import signs_of
from training.batch_files import Batch, batches_in
from training.fields import Setup
from training.lessons import Teacher
from training.marking import trials

CALIBRATION = Path(__file__).parent / "calibration"
SETUPS = Setup(), Setup(has_labels=False, has_units=False), Setup(synonyms=2)

Choice = tuple[np.ndarray, np.ndarray]
"""The signs of each option, and whether it is right."""


def main() -> None:
    batches = list(batches_in(CALIBRATION))
    tokens = [each for batch in batches for setup in SETUPS for each in _tokens(batch, setup)]
    kinds = {kind: [choice for own, choice in tokens if own == kind] for kind in ("amounts", "words")}
    _save("ties", {kind: _fit(choices, shrinking=3) for kind, choices in kinds.items()})

    tried = [each for batch in batches for each in trials(batch, Setup())]
    readings = [
        (
            np.array([list(each.signs.values()) for each in trial.readings], float),
            np.array([each.label in trial.example.labels for each in trial.readings]),
        )
        for trial in tried
    ]
    _save("choice", dict(zip(tried[0].readings[0].signs, _fit(readings, shrinking=0.5), strict=True)))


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


def _fit(choices: list[Choice], shrinking: float) -> list[float]:
    """The weights under which the right options are likeliest."""
    choices = [each for each in choices if each[1].any()]
    signs, right = (np.concatenate(each) for each in zip(*choices, strict=True))
    owners = np.repeat(np.arange(len(choices)), [len(each) for each, _ in choices])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(signs @ weights.astype(signs.dtype), -60, 60), dtype=float)
        in_all, if_right = np.bincount(owners, odds), np.bincount(owners, odds * right)
        slope = (odds / in_all[owners] - odds * right / if_right[owners]).astype(signs.dtype) @ signs
        return np.log(in_all / if_right).sum() + shrinking * weights @ weights, slope + 2 * shrinking * weights

    return list(minimize(loss, np.zeros(signs.shape[1]), jac=True, method="L-BFGS-B").x.round(2).tolist())


def _save(name: str, weights: dict[str, Any]) -> None:
    (WEIGHTS / f"{name}.json").write_text(json.dumps(weights) + "\n")
    fitted.cache_clear()


if __name__ == "__main__":
    main()
