"""Corrects a model, and measures what that gained and what it cost."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
from sklearn.model_selection import KFold

from ciu.facts.groups.mistakes import errors_of
from ciu.facts.groups.scores import scores_of
from ciu.facts.groups.selection import Group
from ciu.facts.model import ExplainedModel
from ciu.runner import ModelRunner
from nlg.lexicon.levels import CI_FLOOR
from saywhy.correcting.fitting import Fitter, Rows, joined
from saywhy.correcting.rounds import Attempt, Lesson, best_attempt
from saywhy.correcting.sources import require_settings, training_rows, unseen_rows
from saywhy.correcting.stated import stated_rules
from saywhy.loading.project import Project

FOLDS = 4
# With more rows than this, one fold is enough.
FEW_ROWS = 4000
MOST_TRIED = 400


@dataclass(frozen=True)
class Correction:
    lesson: Lesson
    attempt: Attempt
    broken: tuple[list[np.ndarray], list[np.ndarray]]
    """Before and after, as are the scores. No pseudo-example was made from these cases, and no fit chosen by them."""
    scores: tuple[dict[str, float], dict[str, float]]
    scored: int
    doubt: float
    """Half the width of the 95% interval for the change in accuracy, or in the mean error."""
    is_cross_validated: bool

    @property
    def has_helped(self) -> bool:
        before, after = (sum(int(each.sum()) for each in broken) for broken in self.broken)
        return after < before or not after


def corrected(
    project: Project, train: Path | None, test: Path | None, tolerance: float | None, say: Callable[[str], None]
) -> Correction | None:
    """None where the model already keeps the rules."""
    model, rules = project.model, stated_rules(project)
    fitter, real = Fitter.of(project.source, model.runner), training_rows(project, train)
    require_settings(project)
    unseen = test and unseen_rows(project, test, real)
    if tolerance is None:
        tolerance = CI_FLOOR * model.background.yardstick() * model.runner.output_span
    # Some rows are kept aside to choose among the fits, and as many to count what is left.
    order, aside = np.random.default_rng(0).permutation(len(real.codes)), min(MOST_TRIED, len(real.codes) // 8)
    to_choose, to_count, starts = (_group(model, real.codes[each]) for each in np.split(order, [aside, 2 * aside]))
    tried_on = _group(model, unseen.codes).sample(2 * MOST_TRIED) if unseen else to_count
    lesson = Lesson(rules, real, starts, tolerance)
    before = lesson.broken(model.runner, tried_on)
    if not any(each.any() for each in (*before, *lesson.broken(model.runner, starts.sample(MOST_TRIED)))):
        return None
    attempt = best_attempt(lesson, fitter, to_choose, say)
    trials = [(unseen, model.runner, attempt.runner)] if unseen else list(_folds(lesson, attempt, say))
    old = _pooled(project, [(rows, runner) for rows, runner, _ in trials])
    new = _pooled(project, [(rows, runner) for rows, _, runner in trials])
    changes = errors_of(new) - errors_of(old)
    positive = _positive(project)
    return Correction(
        lesson,
        attempt,
        (before, lesson.broken(attempt.runner, tried_on)),
        (scores_of(old, positive), scores_of(new, positive)),
        len(new),
        1.96 * changes.std() / np.sqrt(len(changes)),
        unseen is None,
    )


def _folds(
    lesson: Lesson, attempt: Attempt, say: Callable[[str], None]
) -> Iterator[tuple[Rows, ModelRunner, ModelRunner]]:
    """The original may have seen every row, so a plain copy stands in for it, and is corrected in the same way."""
    real, plain = lesson.real, replace(attempt.fitter, settings=())
    count = FOLDS if len(real.codes) <= FEW_ROWS else 1
    for number, (seen, unseen) in enumerate(
        islice(KFold(FOLDS, shuffle=True, random_state=0).split(real.codes), count)
    ):
        say(f"Scoring on held-out rows: {number + 1} of {count}")
        first = plain.runner_of(plain.fit(real.only(seen)))
        own = replace(lesson, real=real.only(seen), starts=_group(lesson.starts.model, real.codes[seen]))
        yield real.only(unseen), first, own.taught(attempt.fitter, first, attempt.rounds).runner


def _pooled(project: Project, trials: list[tuple[Rows, ModelRunner]]) -> Group:
    rows = joined(*(each for each, _ in trials))
    outputs = np.vstack([runner.unbanded.outputs(each.codes) for each, runner in trials])
    judged = ExplainedModel(project.model.runner.unbanded, (), rows.targets)
    return Group(judged, np.arange(len(outputs)), rows.codes, outputs)


def _positive(project: Project) -> int:
    banded = project.model.runner.model.banded
    return banded[1] if banded else project.audiences.default.vocabulary.usual_output


def _group(model: ExplainedModel, codes: np.ndarray) -> Group:
    return Group(model, np.arange(len(codes)), codes, np.zeros((len(codes), 0)))
