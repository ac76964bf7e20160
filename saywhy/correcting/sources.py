"""The rows and the model file that a correction starts from."""

from pathlib import Path
from zipfile import is_zipfile

import numpy as np
import pandas as pd

from ciu.errors import SaywhyError
from saywhy.correcting.fitting import Rows
from saywhy.loading.assemble import truth_in
from saywhy.loading.model_files import is_pickle
from saywhy.loading.project import Project
from saywhy.tables import FileOptions, read_table

FEWEST_ROWS, MOST_ROWS = 50, 200_000
CHANCE_OVERLAP = 0.1


def require_settings(project: Project) -> None:
    path = project.folder / (project.profile.model or "")
    if path.is_file() and not (is_pickle(path) or is_zipfile(path)):
        raise SaywhyError(
            f"{path.name} keeps the model's trees, and not the settings that grew them, so a copy would be "
            "another model. Save the estimator itself with skops or joblib, and name that file as `model`."
        )


def unseen_rows(project: Project, path: Path, real: Rows) -> Rows:
    """Where values are few, some rows are alike by chance, and as often within the training data."""
    rows, seen = _labelled(project, path), pd.DataFrame(real.codes)
    both = pd.concat([seen.drop_duplicates(), pd.DataFrame(rows.codes).drop_duplicates()])
    shared = both.duplicated().sum() / (len(both) - len(seen.drop_duplicates()))
    if shared > CHANCE_OVERLAP + seen.duplicated(keep=False).mean():
        raise SaywhyError(
            f"{shared:.0%} of the rows of {path} are in the training data too, so they aren't held out. If the "
            "profile's data isn't what the model learned from, name that with --train."
        )
    return rows


def training_rows(project: Project, path: Path | None) -> Rows:
    if path is None and project.profile.training.used_data is False:
        raise SaywhyError("The profile says that the model didn't learn from its data. Name what it did with --train.")
    rows = _labelled(project, path)
    if not FEWEST_ROWS <= len(rows.codes) <= MOST_ROWS:
        raise SaywhyError(
            f"Refitting takes from {FEWEST_ROWS} to {MOST_ROWS:,} rows with a known result, and there are "
            f"{len(rows.codes):,}. Name other training data with --train."
        )
    return rows


def _labelled(project: Project, path: Path | None) -> Rows:
    """The rows of a file, or of the reference data, whose true result is known."""
    model, profile = project.model, project.profile
    if profile.target is None:
        raise SaywhyError("Refitting needs the true results. Name their column as the profile's `target`.")
    options = FileOptions(profile.encoding, ignored=profile.withheld)
    table = project.reference if path is None else read_table(path, options, for_a_model=True)
    is_known = path is None and model.truth is not None
    truth = model.truth if is_known else truth_in(table.get(profile.target), model.runner.unbanded.model)
    if truth is None:
        raise SaywhyError(
            f"{path or 'The data'} has no column {profile.target!r} with the results that the model predicts."
        )
    try:
        codes = model.runner.reference if path is None else model.space.encode(table)
    except SaywhyError as error:
        raise SaywhyError(f"{path}: {error}") from None
    return Rows(codes, truth, np.ones(len(codes))).only(~np.isnan(truth))
