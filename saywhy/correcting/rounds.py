"""Adds pseudo-examples and refits, until the rules are kept or more wouldn't help."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ciu.facts.groups.selection import Group
from ciu.runner import ModelRunner
from saywhy.correcting.fitting import Fitter, Rows, joined
from saywhy.correcting.rules import FEWEST_A_CASE, Bound, Direction, Examples, Rule, with_output

MOST_ROUNDS = 3
MOST_CASES = 2000
# Of a pseudo-example, against 1 for a real row. The real rows taught the fault, so they must be outweighed.
WEIGHT = 10
# The share of the breaches that may be left.
GOOD_ENOUGH = 0.05
# A round that leaves more than this share shows that the leaves are too small.
WORTH_REPEATING = 0.3


@dataclass(frozen=True)
class Attempt:
    fitter: Fitter
    fitted: Any
    runner: ModelRunner
    examples: list[tuple[int, Rows]]
    """With the number of their rule, from 1. Those of 0 hold the rest of the model still."""
    rounds: int

    @property
    def example_rows(self) -> int:
        return sum(len(rows.codes) for _, rows in self.examples)


@dataclass(frozen=True)
class Lesson:
    """The rules, and the rows that a copy learns from."""

    rules: Sequence[Rule]
    real: Rows
    starts: Group
    """The cases that pseudo-examples are made from."""
    tolerance: float

    def allowed(self, rule: Rule) -> float:
        return self.tolerance if isinstance(rule, Direction) else 0.0

    def broken(self, runner: ModelRunner, cases: Group) -> list[np.ndarray]:
        """For each rule, whether each of its cases breaks it."""
        found = ((rule, rule.cases(cases)) for rule in self.rules)
        return [
            rule.breaches(runner, rows) > self.allowed(rule) if len(rows) else np.zeros(0, bool) for rule, rows in found
        ]

    def another_round(self, last: Attempt) -> Attempt:
        random, fitter, examples = np.random.default_rng(last.rounds), last.fitter, list(last.examples)
        weight = WEIGHT * max(1, len(self.real.codes) / MOST_CASES)
        for number, rule in enumerate(self.rules, 1):
            rows = rule.cases(self.starts)
            rows = rows[random.permutation(len(rows))[:MOST_CASES]]
            # A case that nearly breaks a rule would do so in the next fit. Larger leaves need every case, or they blur.
            if len(rows) and not (fitter.settings and isinstance(rule, Direction) and not last.rounds):
                rows = rows[rule.breaches(last.runner, rows) > self.allowed(rule) / 2]
            if len(rows):
                made = rule.examples(last.runner, rows, random)
                for bound in (each for each in self.rules if isinstance(each, Bound)):
                    made = bound.imposed_on(made, self.starts.model)
                examples.append((number, fitter.as_rows(_unbanded(last.runner, made), weight)))
        if not last.rounds and len(rows := self._outside_every_rule()):
            rows = np.repeat(rows, FEWEST_A_CASE if fitter.settings else 1, axis=0)
            examples.append((0, fitter.as_rows(Examples(rows, last.runner.unbanded.outputs(rows)), weight)))
        fitted = fitter.fit(joined(self.real, *(rows for _, rows in examples)))
        return Attempt(fitter, fitted, fitter.runner_of(fitted), examples, last.rounds + 1)

    def _outside_every_rule(self) -> np.ndarray:
        """Without examples of their own, these would be swamped by their neighbours'."""
        inside = np.concatenate([self.starts.where(rule.where).positions for rule in self.rules])
        return self.starts.only(~np.isin(self.starts.positions, inside)).sample(MOST_CASES).rows

    def taught(self, fitter: Fitter, first: ModelRunner, rounds: int) -> Attempt:
        attempt = Attempt(fitter, None, first, [], 0)
        for _ in range(rounds):
            attempt = self.another_round(attempt)
        return attempt


def _unbanded(runner: ModelRunner, made: Examples) -> Examples:
    """Every band has the same score, which is one output of the model's own."""
    if runner.model.banded is None:
        return made
    own, output = runner.unbanded, runner.model.banded[1]
    return Examples(made.rows, with_output(own, own.outputs(made.rows), output, made.outputs[:, -1]))


def best_attempt(lesson: Lesson, fitter: Fitter, tried_on: Group, say: Callable[[str], None]) -> Attempt:
    """The estimator's own settings come first. Larger leaves are tried only if those leave too much."""

    def left(runner: ModelRunner) -> int:
        return sum(int(each.sum()) for each in lesson.broken(runner, tried_on))

    smoother = fitter.smoother() if any(isinstance(each, Direction) for each in lesson.rules) else []
    at_first, candidates, attempts = left(fitter.original), (fitter, *smoother), []
    for candidate in candidates:
        attempt, before = Attempt(candidate, None, fitter.original, [], 0), at_first
        while attempt.rounds < MOST_ROUNDS:
            attempt = lesson.another_round(attempt)
            attempts.append((count := left(attempt.runner), attempt))
            say(f"Fit {len(attempts)}: {count:,} of {at_first:,} trial violations left")
            if count <= GOOD_ENOUGH * at_first:
                return attempt
            if count > before * (1 if candidate is candidates[-1] else WORTH_REPEATING):
                break
            before = count
    return min(attempts, key=lambda each: each[0])[1]
