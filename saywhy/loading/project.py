"""A model with its reference data and its profile, opened."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import pandas as pd

from ciu.errors import SaywhyError, nearest
from ciu.facts.model import ExplainedModel
from ciu.inputs.cases import Case
from nlg.audiences.audience import Audiences
from nlg.lexicon.language import ENGLISH, Language, language_named
from saywhy import examples
from saywhy.loading.assemble import assemble
from saywhy.loading.model_files import load_model
from saywhy.profile.audiences import audiences_of, languages_of
from saywhy.profile.schema import FILE_NAME, Profile, read_profile
from saywhy.tables import FileOptions, read_table
from saywhy.tables.sheet import PARQUET


@dataclass(frozen=True, eq=False)
class Project:
    model: ExplainedModel
    reference: pd.DataFrame
    profile: Profile
    folder: Path
    """What the profile's paths are relative to."""
    source: Any = field(default=None, repr=False)
    """The model as it was given."""
    _audiences: dict[Language, Audiences] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        for language in (ENGLISH, *languages_of(self.profile)):  # a mistake in the words shows now
            self.audiences_in(language)

    @property
    def language(self) -> Language:
        """Of explanations and letters, unless another is asked for."""
        return language_named(self.profile.language)

    @property
    def audiences(self) -> Audiences:
        """Those of the chat, which is in English."""
        return self.audiences_in(self.language if self.language.folder == ENGLISH.folder else ENGLISH)

    def audiences_in(self, language: Language | str | None) -> Audiences:
        if not isinstance(language, Language):
            language = self.language if language is None else language_named(language)
        if language not in self._audiences:
            model = self.model.runner.model
            self._audiences[language] = audiences_of(self.profile, self.folder, self.model.space, model, language)
        return self._audiences[language]

    @classmethod
    def of(
        cls, model: Any, reference: pd.DataFrame, profile: Profile, folder: Path, *, is_from_file: bool = False
    ) -> Self:
        return cls(*assemble(model, reference, profile, is_from_file=is_from_file), profile, folder, model)

    @classmethod
    def load(cls, source: str | os.PathLike[str], *, trust_code: bool = False) -> Self:
        """`source` is a `saywhy.yaml`, its folder, or the name of a built-in example."""
        model, reference, profile, folder = _parts(source, trust_code=trust_code)
        is_from_file = profile.data is not None and Path(profile.data).suffix.lower() not in PARQUET
        return cls.of(model, reference, profile, folder, is_from_file=is_from_file)

    @property
    def files(self) -> list[Path]:
        """Those of its own that a command must not write over."""
        return [self.folder / name for name in (FILE_NAME, self.profile.data, self.profile.model) if name]

    def row(self, position: int) -> pd.DataFrame:
        last = len(self.reference) - 1
        if not 0 <= position <= last:
            raise SaywhyError(f"There is no row {position}. Rows count from 0, and the last is {last}.")
        return self.reference.iloc[[position]]

    @property
    def usual_case(self) -> Case:
        """For a command that is given none: the profile's `case`, else the first row."""
        return self.row(0) if self.profile.case is None else self.profile.case


def _parts(source: str | os.PathLike[str], *, trust_code: bool) -> tuple[Any, pd.DataFrame, Profile, Path]:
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
    options = FileOptions(profile.encoding, profile.sheet, ignored=profile.withheld)
    return model, read_table(folder / profile.data, options, for_a_model=True), profile, folder
