"""Whether the model, the data and the profile belong together."""

from collections.abc import Iterator

import numpy as np

from dialogue.setting import Setting
from saywhy.check.findings import Finding, Level
from saywhy.profile import Profile

FEW_ROWS = 30


def fit(setting: Setting, profile: Profile) -> Iterator[Finding]:
    probe = setting.probe
    if (count := len(probe.reference)) < FEW_ROWS:
        yield Finding(
            "few_rows",
            Level.WARNING,
            f"The reference data has only {count} row{'s' * (count > 1)}, too few to show what is usual.",
            "Give a few hundred ordinary cases under `data`, such as a sample of the training data.",
        )
    elif not np.ptp(probe.reference_outputs, axis=0).any():
        yield Finding(
            "constant_model",
            Level.WARNING,
            f"The model gives the same result for all {count:,} rows of the reference data.",
            "Make sure that the data has the units and the coding that the model was trained on.",
        )
    elif setting.truth is not None:
        yield from _no_better_than_guessing(setting, setting.truth)
    if profile.target is not None and setting.truth is None:
        yield Finding(
            "unusable_target",
            Level.NOTE,
            f"The data has no column {profile.target} with the model's "
            f"{'classes' if probe.model.classes else 'kind of result'} in it, so the chat can't say how accurate the "
            "model is.",
            "Correct `target`, or write that column's values as the model gives them.",
        )


def _no_better_than_guessing(setting: Setting, truth: np.ndarray) -> Iterator[Finding]:
    probe, is_known = setting.probe, ~np.isnan(truth)
    outputs, truth = probe.reference_outputs[is_known], truth[is_known]
    if len(np.unique(truth)) < 2:
        return
    if probe.model.classes:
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
