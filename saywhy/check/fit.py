"""Whether the model, the data and the profile belong together."""

from collections.abc import Iterator

import numpy as np

from saywhy.check.findings import Finding, Level
from saywhy.loading.project import Project

FEW_ROWS = 30


def fit(project: Project) -> Iterator[Finding]:
    runner, profile = project.model.runner, project.profile
    if (count := len(runner.reference)) < FEW_ROWS:
        yield Finding(
            "few_rows",
            Level.WARNING,
            f"The reference data has only {count} row{'s' * (count > 1)}, too few to show what is usual.",
            "Give a few hundred ordinary cases under `data`, such as a sample of the training data.",
        )
    elif not np.ptp(runner.reference_outputs, axis=0).any():
        yield Finding(
            "constant_model",
            Level.WARNING,
            f"The model gives the same result for all {count:,} rows of the reference data.",
            "Make sure that the data has the units and the coding that the model was trained on.",
        )
    elif project.model.truth is not None:
        yield from _no_better_than_guessing(project, project.model.truth)
    if profile.target is not None and project.model.truth is None and not profile.bands:
        yield Finding(
            "unusable_target",
            Level.NOTE,
            f"The data has no column {profile.target} with the model's "
            f"{'classes' if runner.model.classes else 'kind of result'} in it, so the chat can't say how accurate the "
            "model is.",
            "Correct `target`, or write that column's values as the model gives them.",
        )


def _no_better_than_guessing(project: Project, truth: np.ndarray) -> Iterator[Finding]:
    runner, is_known = project.model.runner, ~np.isnan(truth)
    outputs, truth = runner.reference_outputs[is_known], truth[is_known]
    if len(np.unique(truth)) < 2:
        return
    if runner.model.classes:
        # A rare class may never be chosen by a model that ranks it well, so outputs count here, not decisions.
        leads = [outputs[truth == at, at].mean() - outputs[truth != at, at].mean() for at in map(int, np.unique(truth))]
        is_useless, found = max(leads) <= 0, "gives no class a higher output in the rows that truly have that class"
    else:
        is_useless = np.square(outputs[:, 0] - truth).mean() >= truth.var()
        found = "is further from the true values than their own mean is"
    if is_useless:
        yield Finding(
            "poor_fit",
            Level.WARNING,
            f"On the reference data the model {found}.",
            "Make sure that the data's columns have the order, units and coding that the model was trained on, and "
            "that the target has too.",
        )
