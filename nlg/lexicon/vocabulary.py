"""What a model's inputs, values and outcomes are called."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from ciu.inputs.space import Space
from nlg.lexicon.labels import value_label
from nlg.lexicon.numbers import quantity

_PEOPLE = {
    *("applicant", "borrower", "candidate", "child", "claimant", "client", "customer", "driver", "employee"),
    *("member", "passenger", "patient", "person", "resident", "student", "tenant", "user"),
}


@dataclass(frozen=True)
class Term:
    """An input or a concept."""

    name: str
    label: str
    unit: str | None = None
    scale: float = 1
    """What one unit of the column is worth: 1000 for a column kept in thousands."""
    synonyms: tuple[str, ...] = ()
    values: Mapping[Any, str] = field(default_factory=dict)
    description: str | None = None
    protected: bool = False
    change: Literal["any", "up", "down", "never"] = "any"
    reason_code: str | None = None


@dataclass(frozen=True)
class Outcome:
    value: Any
    label: str
    synonyms: tuple[str, ...] = ()
    preferred: bool = False
    event: str | None = None
    """What its probability is the chance of, such as "repayment" for approved."""
    is_code: bool = False
    """Whether it has no name beyond a code such as 1 or True."""
    is_noun: bool = False
    """Whether the label takes an article, as in "a Virginica"."""


@dataclass(frozen=True)
class Output:
    """The predicted quantity, or for a classifier the name of the target."""

    label: str
    unit: str | None = None
    scale: float = 1
    better: Literal["higher", "lower"] | None = None
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Vocabulary:
    space: Space
    terms: Mapping[str, Term]
    """Every input and every concept, by name."""
    outcomes: tuple[Outcome, ...]
    """In the order of the model's outputs; empty for a regression."""
    output: Output
    concepts: tuple[str, ...] = ()
    """The concepts that this audience is told about."""
    subject: str = "case"
    personal: bool = False
    """Whether a layperson is the one whom the case is about, and so is called "you"."""

    @property
    def preferred(self) -> int | None:
        return next((index for index, outcome in enumerate(self.outcomes) if outcome.preferred), None)

    @property
    def holder(self) -> str:
        """Who or what has the inputs: the applicant, where the case is an application."""
        return {"application": "applicant", "claim": "claimant"}.get(self.subject.split()[-1], self.subject)

    @property
    def is_about_people(self) -> bool:
        return self.personal or self.holder.split()[-1] in _PEOPLE

    def changeable(self, keep: Collection[str] = ()) -> dict[int, Literal["any", "up", "down"]]:
        """The inputs that advice may change, by position, and which way. It never offers another case's name."""
        kept = {index for name in keep for index in self.space.members(name)}
        kept |= {index for index, each in enumerate(self.space.inputs) if each.is_like_names}
        rules = {index: self.terms[name].change for index, name in enumerate(self.space.names) if index not in kept}
        return {index: rule for index, rule in rules.items() if rule != "never"}

    def label(self, name: str) -> str:
        return self.terms[name].label

    def value_text(self, name: str, value: Any, *, rounded: bool = False) -> str:
        """A value as the data has it, in words. `rounded` is for a value that needn't be told in full."""
        term, described = self.terms[name], self.space[name]
        if value is None:
            return "missing"
        if described.is_category:
            if value in term.values:
                return term.values[value]
            return ("yes" if value else "no") if described.is_flag else value_label(value)
        if isinstance(value, str):  # a date, as it is stored
            value = datetime.fromisoformat(value)
        if hasattr(value, "year"):
            return f"{value.day} {value:%B %Y}"
        number = round(value, described.decimals) if rounded else float(f"{value:.{_digits(value)}g}")
        latest = 10_000 if "year" in term.label.lower().split() else 2200
        is_year = term.unit is None and described.is_whole and 1000 < described.low <= described.high < latest
        return quantity(number * term.scale, term.unit, grouped=not is_year)

    def code_text(self, index: int, code: float, *, rounded: bool = False) -> str:
        return self.value_text(self.space.names[index], self.space.value(index, code), rounded=rounded)


def _digits(value: float) -> int:
    """Six significant digits hide float noise; a long whole part is kept in full, with its cents."""
    return max(6, len(str(int(abs(value)))) + 2)
