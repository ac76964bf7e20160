"""The profile, `saywhy.yaml`: its keys, and messages for mistakes in it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import pydantic
import yaml
from pydantic import BaseModel, Field

from ciu.errors import SaywhyError, nearest

FORMAT_VERSION = 1
FILE_NAME = "saywhy.yaml"

Share = Annotated[float, Field(ge=0, le=1)]
WordScale = Annotated[list[str], Field(min_length=2)]


class Section(BaseModel):
    model_config = pydantic.ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class OutcomeWords(Section):
    label: str | None = None
    synonyms: list[str] = []
    event: str | None = None
    noun: bool = False


class OutcomeSection(OutcomeWords):
    preferred: bool = False
    threshold: float | None = None


class OutputSection(Section):
    label: str | None = None
    unit: str | None = None
    scale: Annotated[float, Field(gt=0)] = 1
    synonyms: list[str] = []
    better: Literal["higher", "lower"] | None = None
    range: tuple[float, float] | None = None


class FeatureWords(Section):
    label: str | None = None
    synonyms: list[str] = []
    description: str | None = None
    values: dict[Any, str] = {}


class FeatureSection(FeatureWords):
    unit: str | None = None
    scale: Annotated[float, Field(gt=0)] = 1
    range: tuple[float | str | None, float | str | None] | None = None
    order: list[Any] = []
    change: Literal["any", "up", "down", "never"] | None = None
    protected: bool | None = None
    one_hot: dict[Any, str | None] = {}
    formula: str | None = None
    reason_code: str | None = None


class ScalesSection(Section):
    mode: Literal["relative", "absolute"] | None = None
    importance: WordScale | None = None
    utility: WordScale | None = None


class AudienceSection(Section):
    like: str | None = None
    subject: str | None = None
    labels: dict[str, str] = {}
    features: dict[str, FeatureWords] = {}
    outcomes: dict[Any, OutcomeWords] = {}
    concepts: dict[str, list[str]] | None = None
    scales: ScalesSection = ScalesSection()
    templates: str | None = None


class TrainingSection(Section):
    used_data: bool | None = None
    held_out: dict[str, float] = {}


OneOrMore = Annotated[list[str], pydantic.BeforeValidator(lambda given: given if isinstance(given, list) else [given])]


class LetterColumns(Section):
    name: OneOrMore = []
    address: OneOrMore = []
    reference: OneOrMore = []
    decision: OneOrMore = []


class LetterSection(Section):
    sender: str | None = None
    contact: str | None = None
    address: OneOrMore = []
    signature: OneOrMore = []
    notice: OneOrMore = []
    automated: bool | None = None
    paper: Literal["A4", "letter"] = "A4"
    columns: LetterColumns = LetterColumns()


class Profile(Section):
    version: Literal[1]
    model: str | None = None
    data: str | None = None
    target: str | None = None
    ignore: list[str] = []
    case: dict[str, Any] | None = None
    subject: str = "case"
    personal: bool | None = None
    outcomes: dict[Any, OutcomeSection] = {}
    output: OutputSection = OutputSection()
    features: dict[str, FeatureSection] = {}
    concepts: dict[str, list[str]] = {}
    neutral_cu: Share | None = None
    scales: ScalesSection = ScalesSection()
    templates: str | None = None
    audiences: dict[str, AudienceSection] = {}
    training: TrainingSection = TrainingSection()
    letter: LetterSection = LetterSection()


ProfileSource = str | os.PathLike[str] | Mapping[str, Any] | None


def read_profile(source: ProfileSource) -> tuple[Profile, Path]:
    """A profile, and the folder that its paths are relative to."""
    if source is None or isinstance(source, Mapping):
        return _validate({"version": FORMAT_VERSION, **(source or {})}, "The profile"), Path.cwd()
    path = Path(source) / FILE_NAME if Path(source).is_dir() else Path(source)
    try:
        content = yaml.safe_load(path.read_bytes())
    except OSError as error:
        raise SaywhyError(f"Can't read the profile {path}: {error.strerror}.") from None
    except yaml.YAMLError as error:
        raise SaywhyError(f"{path} is not valid YAML: {error}") from None
    return _validate(content, str(path)), path.resolve().parent


def _validate(content: Any, where: str) -> Profile:
    try:
        return Profile.model_validate(content)
    except pydantic.ValidationError as error:
        raise SaywhyError(f"{where}: " + " ".join(map(_explain, error.errors()[:5]))) from None


def _explain(error: Any) -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        return f"{key} is not a known key. {nearest(error['loc'][-1], _keys_at(error['loc'][:-1]))}"
    return f"{key}: {error['msg']}."


def _keys_at(location: tuple[Any, ...]) -> list[str]:
    section: Any = Profile
    for step in location:
        is_section = isinstance(section, type) and issubclass(section, Section)
        section = section.model_fields[step].annotation if is_section else get_args(section)[1]
    return list(section.model_fields)
