"""Finds the model, reference data and profile that a PROFILE argument stands for."""

import os
from pathlib import Path
from typing import Any

import pandas as pd

from ciu.errors import SaywhyError, nearest
from saywhy import examples
from saywhy.model_files import load_model
from saywhy.profile import FILE_NAME, Profile, read_profile
from saywhy.tables import read_table


def load_parts(source: str | os.PathLike[str], *, trust_code: bool) -> tuple[Any, pd.DataFrame, Profile, Path]:
    if str(source) in examples.NAMES and not (Path(source) / FILE_NAME).is_file():
        return (*examples.build(str(source)), *read_profile(examples.profile_path(str(source))))
    if not Path(source).exists():
        hint = nearest(source, examples.NAMES).replace("Choose from", "The examples are")
        raise SaywhyError(f"There is no profile, folder or example called {str(source)!r}. {hint}")
    profile, folder = read_profile(source)
    if profile.model is None or profile.data is None:
        absent = " or ".join(f"`{key}`" for key in ("model", "data") if getattr(profile, key) is None)
        raise SaywhyError(
            f"The profile {source} has no {absent} key. Add `model: FILE` and `data: FILE`, as `saywhy init` does, "
            "or pass the profile to Explainer(model, reference, profile)."
        )
    model = load_model(profile.model, folder, trust_code=trust_code)
    return model, read_table(folder / profile.data, as_text=profile.ignore), profile, folder
