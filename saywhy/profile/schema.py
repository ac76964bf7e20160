"""The profile, `saywhy.yaml`: its keys, and messages for mistakes in it."""

import os
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

import pydantic
from pydantic import BaseModel, Field

from ciu.errors import SaywhyError
from nlg.lexicon.vocabulary import OutcomeForm
from saywhy.profile.mistakes import describe_mistakes
from saywhy.profile.yaml_files import read_yaml

FORMAT_VERSION = 1
FILE_NAME = "saywhy.yaml"


def _ascending(ends: tuple[Any, Any]) -> tuple[Any, Any]:
    low, high = ends
    if type(low) is type(high) and isinstance(low, float | date) and not low < high:
        raise ValueError("must run from a lower value to a higher one")
    return ends


def _single(value: Any) -> Any:
    if isinstance(value, Mapping | list | set):
        raise ValueError("needs a list of single values. Put quotes round one that holds a colon or a bracket")
    return value


RangeEnd = float | date | str | None
Share = Annotated[float, Field(ge=0, le=1)]
WordScale = Annotated[list[str], Field(min_length=2)]


class Section(BaseModel):
    model_config = pydantic.ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _without_empty_keys(cls, given: Any) -> Any:
        """A key with nothing after it, as when all that it held is commented out, counts as absent."""
        if not isinstance(given, Mapping):
            return {} if given is None else given
        return {key: value for key, value in given.items() if value is not None or key not in cls.model_fields}


class OutcomeWords(Section):
    label: str | None = None
    synonyms: list[str] = []
    event: str | None = None
    noun: Annotated[bool | str, Field(union_mode="left_to_right")] = False
    form: OutcomeForm | None = None


class OutcomeSection(OutcomeWords):
    preferred: bool = False
    threshold: float | None = None
    risk: bool | None = None


class OutputWords(Section):
    label: str | None = None
    unit: str | None = None


class OutputSection(OutputWords):
    scale: Annotated[float, Field(gt=0)] = 1
    synonyms: list[str] = []
    better: Literal["higher", "lower"] | None = None
    range: Annotated[tuple[float, float] | None, pydantic.AfterValidator(_ascending)] = None


class BandsSection(Section):
    of: Any = None
    cuts: Annotated[list[float], Field(min_length=1)]
    labels: list[str]
    preferred: str | None = None

    @pydantic.model_validator(mode="after")
    def _fits_together(self) -> "BandsSection":
        if sorted(set(self.cuts)) != self.cuts:
            raise ValueError("needs its `cuts` in rising order")
        if not len(self.labels) == len(set(self.labels)) == len(self.cuts) + 1:
            raise ValueError(f"needs {len(self.cuts) + 1} different `labels`, one more than it has `cuts`")
        if self.preferred not in (None, *self.labels):
            raise ValueError(f"prefers {self.preferred!r}, which is not among its `labels`")
        return self


class PhraseSection(Section):
    held: str
    stated: str | None = None
    supposed: str | None = None

    @pydantic.model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        return {"held": given} if isinstance(given, str) else given


class FeatureWords(Section):
    label: str | None = None
    synonyms: list[str] = []
    description: str | None = None
    values: dict[Any, str] = {}
    unit: str | None = None
    phrases: dict[Any, PhraseSection] = {}
    special: dict[float, str | None] | None = None


class FeatureSection(FeatureWords):
    scale: Annotated[float, Field(gt=0)] = 1
    range: Annotated[tuple[RangeEnd, RangeEnd] | None, pydantic.AfterValidator(_ascending)] = None
    order: list[Annotated[Any, pydantic.AfterValidator(_single)]] = []
    change: Literal["any", "up", "down", "never"] | None = None
    protected: bool | None = None
    one_hot: dict[Any, str | None] = {}
    formula: str | None = None
    hidden: bool = False
    reason_code: str | None = None
    expect: Literal["up", "down"] | None = None


class ScalesSection(Section):
    mode: Literal["relative", "absolute"] | None = None
    importance: WordScale | None = None
    utility: WordScale | None = None


class Words(Section):
    subject: str | None = None
    labels: dict[str, str] = {}
    features: dict[str, FeatureWords] = {}
    outcomes: dict[Any, OutcomeWords] = {}
    output: OutputWords = OutputWords()
    scales: ScalesSection = ScalesSection()


class AudienceSection(Words):
    like: str | None = None
    concepts: dict[str, list[str]] | None = None
    templates: str | None = None


class TrainingSection(Section):
    used_data: bool | None = None
    held_out: dict[str, float] = {}
    pseudo_examples: Annotated[int, Field(ge=0)] = 0


OneOrMore = Annotated[list[str], pydantic.BeforeValidator(lambda given: given if isinstance(given, list) else [given])]


class ReasonSection(Section):
    inputs: OneOrMore = []
    when: OneOrMore = []
    statement: str | None = None

    @pydantic.model_validator(mode="after")
    def _is_for_something(self) -> "ReasonSection":
        if not (self.inputs or self.when):
            raise ValueError("needs its `inputs`, or under `when` the words of a special code")
        return self


class CorrectionSection(Section):
    where: dict[str, Any] = {}
    input: str | None = None
    expect: Literal["up", "down", "flat"] | None = None
    outcome: Any = None
    at_least: float | None = None
    at_most: float | None = None

    @pydantic.model_validator(mode="after")
    def _says_one_thing(self) -> "CorrectionSection":
        is_a_bound = any(each is not None for each in (self.outcome, self.at_least, self.at_most))
        if (self.input is None) != (self.expect is None) or is_a_bound == (self.input is not None):
            raise ValueError("needs either an `input` with its `expect`, or an `outcome`, `at_least` or `at_most`")
        if is_a_bound and not self.where:
            raise ValueError("needs `where`, to say which cases it is for")
        if self.at_least is not None and self.at_most is not None and self.at_least > self.at_most:
            raise ValueError("has an `at_least` above its `at_most`")
        return self


class LetterColumns(Section):
    name: OneOrMore = []
    address: OneOrMore = []
    reference: OneOrMore = []
    decision: OneOrMore = []


class LetterWords(Section):
    sender: str | None = None
    contact: str | None = None
    address: OneOrMore = []
    signature: OneOrMore = []
    notice: OneOrMore = []
    closing: str | None = None


class TranslationSection(Words):
    audiences: dict[str, Words] = {}
    letter: LetterWords = LetterWords()
    reasons: dict[str, str] = {}


class LetterSection(LetterWords):
    automated: bool | None = None
    paper: Literal["A4", "letter"] = "A4"
    logo: str | None = None
    show_score: bool = True
    columns: LetterColumns = LetterColumns()


class Profile(Section):
    version: Literal[1]
    model: str | None = None
    data: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    target: str | None = None
    id: str | None = None
    ignore: list[str] = []
    case: dict[str, Any] | None = None
    language: str = "en-GB"
    subject: str = "case"
    personal: bool | None = None
    outcomes: dict[Any, OutcomeSection] = {}
    bands: BandsSection | None = None
    output: OutputSection = OutputSection()
    features: dict[str, FeatureSection] = {}
    concepts: dict[str, list[str]] = {}
    reasons: dict[str, ReasonSection] = {}
    corrections: list[CorrectionSection] = []
    neutral_cu: Share | None = None
    scales: ScalesSection = ScalesSection()
    templates: str | None = None
    examples: str | None = None
    audiences: dict[str, AudienceSection] = {}
    training: TrainingSection = TrainingSection()
    letter: LetterSection = LetterSection()
    translations: dict[str, TranslationSection] = {}

    @property
    def withheld(self) -> list[str]:
        """The columns besides the target that the model doesn't get."""
        return self.ignore if self.id is None else [self.id, *self.ignore]


ProfileSource = str | os.PathLike[str] | Mapping[str, Any] | None


def read_profile(source: ProfileSource) -> tuple[Profile, Path]:
    """A profile, and the folder that its paths are relative to."""
    if source is None or isinstance(source, Mapping):
        return _validate({"version": FORMAT_VERSION, **(source or {})}, "The profile"), Path.cwd()
    if not isinstance(source, str | os.PathLike):
        raise SaywhyError(f"A profile is a path or a mapping, not a {type(source).__name__}.")
    path = Path(source) / FILE_NAME if Path(source).is_dir() else Path(source)
    return _validate(read_yaml(path), str(path)), path.resolve().parent


def _validate(content: Any, where: str) -> Profile:
    if not isinstance(content, Mapping):
        raise SaywhyError(f"{where} is not a profile, which holds keys such as `version: 1`. `saywhy init` writes one.")
    version = content.get("version")
    if version is None:
        raise SaywhyError(f"{where} has no version. Add the line `version: {FORMAT_VERSION}`.")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise SaywhyError(f"{where} is version {version}, and this saywhy reads {FORMAT_VERSION}. Upgrade saywhy.")
    try:
        return Profile.model_validate(content)
    except pydantic.ValidationError as error:
        raise SaywhyError(f"{where}: {describe_mistakes(error, Profile)}") from None
