"""Finds the model, reference data and profile that a PROFILE argument stands for."""

import os
from pathlib import Path
from typing import Any

import pandas as pd

from saywhy import examples
from saywhy.profile import FILE_NAME, Profile, read_profile


def load_parts(source: str | os.PathLike[str], *, trust_code: bool) -> tuple[Any, pd.DataFrame, Profile, Path]:
    if str(source) in examples.NAMES and not (Path(source) / FILE_NAME).is_file():
        return (*examples.build(str(source)), *read_profile(examples.profile_path(str(source))))
    import skops.io

    profile, folder = read_profile(source)
    return skops.io.load(folder / str(profile.model)), pd.read_csv(folder / str(profile.data)), profile, folder
