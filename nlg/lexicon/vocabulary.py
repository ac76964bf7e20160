"""What a model's inputs, values and outcomes are called."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from ciu.inputs.space import Space
from ciu.remedies.goals import Goal, ValueGoal
from nlg.lexicon.language import ENGLISH, Language

# More than this many of something is an amount, such as savings, and no longer a count.
MOST_COUNTED = 60
# Whole numbers with no unit that all lie between this and 2200 are taken for years.
FIRST_YEAR = 1600

OutcomeForm = Literal["decision", "verb", "adjective", "noun", "name"]


@dataclass(frozen=True)
class Phrase:
    """The profile's words for having one value. The realiser makes the forms that are left out."""

    held: str
    stated: str | None = None
    supposed: str | None = None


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
    """The words for categories, or for a quantity's special codes."""
    description: str | None = None
    protected: bool = False
    change: Literal["any", "up", "down", "never"] = "any"
    reason_code: str | None = None
    phrases: Mapping[Any, Phrase] = field(default_factory=dict)
    expect: Literal["up", "down"] | None = None
    is_foreign: bool = False
    """Whether the label is not in the reader's language, and so can only be quoted."""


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
    form: OutcomeForm | None = None
    """None leaves it to the realiser."""
    noun: str | None = None
    """Such as "approval" for approved."""
    is_foreign: bool = False


@dataclass(frozen=True)
class Output:
    """The predicted quantity, or for a classifier the name of the target."""

    label: str
    unit: str | None = None
    scale: float = 1
    better: Literal["higher", "lower"] | None = None
    synonyms: tuple[str, ...] = ()
    is_foreign: bool = False


@dataclass(frozen=True)
class CatalogueEntry:
    """What a reason code stands for."""

    name: str
    """Its one input, or the set that its inputs are measured as."""
    inputs: tuple[str, ...]
    statement: str | None
    """The sender's approved words for it, where it counts against a case."""
    values: tuple[tuple[str, float | None], ...] = ()
    """Where it is for special codes or missing values alone, each input with such a value."""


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
    risk: int | None = None
    """Of two outcomes, the unwanted one, where its probability is what readers are told."""
    language: Language = ENGLISH
    catalogue: Mapping[str, CatalogueEntry] = field(default_factory=dict)
    """By reason code."""
    is_banded: bool = False

    @property
    def preferred(self) -> int | None:
        return next((index for index, outcome in enumerate(self.outcomes) if outcome.preferred), None)

    @property
    def told(self) -> list[str]:
        """The inputs and concepts that readers hear of."""
        return [*self.space.shown, *self.space.concepts]

    def changeable(self, goal: Goal, keep: Collection[str] = ()) -> dict[int, Literal["any", "up", "down"]]:
        """The inputs that advice may change, by position, and which way. It never offers another case's name."""
        kept = {index for name in keep for index in self.space.members(name)}
        kept |= {index for index, each in enumerate(self.space.inputs) if each.is_like_names}
        rules = {index: self.terms[name].change for index, name in enumerate(self.space.names) if index not in kept}
        for name, way in self.expected_moves(goal).items():
            if rules.get(self.space.position[name]) == "any":
                rules[self.space.position[name]] = "up" if way > 0 else "down"
        return {index: rule for index, rule in rules.items() if rule != "never"}

    def expected_moves(self, goal: Goal) -> dict[str, int]:
        """1 for each input that should have to rise for this goal, and -1 for each that should have to fall."""
        if isinstance(goal, ValueGoal):
            sign = 1 if goal.above else -1
        else:
            is_better = goal.outcome == self.preferred or (self.is_banded and 0 < goal.outcome < len(self.outcomes) - 1)
            sign = int(is_better and not goal.leave and self.preferred is not None)
        return self._expected(sign)

    @property
    def usual_output(self) -> int:
        """What is measured across many cases: the banded score, a risk, the preferred outcome, or else the last."""
        named = () if self.is_banded else (self.risk, self.preferred)
        return next((each for each in named if each is not None), max(0, len(self.outcomes) - 1))

    def expected_slopes(self, output: int) -> dict[str, int]:
        """1 for each input that the profile expects to raise this output, and -1 for each that should lower it."""
        is_rival = (len(self.outcomes) == 2 and self.preferred == 1 - output) or (
            self.is_banded and self.preferred == 0
        )
        is_raised = not self.outcomes or self.preferred == output or (self.is_banded and self.preferred is None)
        return self._expected(1 if is_raised else -1 if is_rival else 0)

    def _expected(self, sign: int) -> dict[str, int]:
        return {
            name: sign if term.expect == "up" else -sign for name, term in self.terms.items() if term.expect and sign
        }

    def label(self, name: str) -> str:
        return self.terms[name].label

    def is_small_count(self, name: str) -> bool:
        term, described = self.terms[name], self.space[name]
        is_small = described.kind == "integer" and 0 <= described.low <= described.high <= MOST_COUNTED
        return is_small and not term.unit and term.scale == 1

    def is_time(self, name: str) -> bool:
        """Whether its values are dates or years."""
        described = self.space[name]
        return described.kind == "date" or (self._is_year(name) and described.low >= FIRST_YEAR)

    def reason_code(self, name: str, value: Any) -> str | None:
        """A statement about an amount isn't true of a special code or a missing value, so those need their own."""
        code = self.terms[name].reason_code
        if name not in self.space.position or not (value is None or value in self.space[name].special):
            return code
        own = (each for each, entry in self.catalogue.items() if (name, value) in entry.values)
        return next(own, None if code and self.catalogue[code].statement else code)

    def value_text(self, name: str, value: Any, *, rounded: bool = False) -> str:
        """A value as the data has it, in words. `rounded` is for a value that needn't be told in full."""
        term, described, language = self.terms[name], self.space[name], self.language
        if value is None:
            return language.words["missing"]
        if value in described.special:
            return term.values.get(value) or language.words["code"].format(f"{value:g}")
        if described.is_category:
            if value in term.values:
                return term.values[value]
            return language.words["flags"][bool(value)] if described.is_flag else language.category(value)
        if isinstance(value, str):  # a date, as it is stored
            value = datetime.fromisoformat(value)
        if hasattr(value, "year"):
            return language.date(value)
        rounded = rounded or bool(described.formula)
        number = round(value, described.decimals) if rounded else float(f"{value:.{_digits(value)}g}")
        return language.quantity(number * term.scale, term.unit, grouped=not self._is_year(name))

    def code_text(self, index: int, code: float, *, rounded: bool = False) -> str:
        return self.value_text(self.space.names[index], self.space.value(index, code), rounded=rounded)

    def _is_year(self, name: str) -> bool:
        term, described = self.terms[name], self.space[name]
        latest = 10_000 if "year" in term.label.lower().split() else 2200
        return term.unit is None and described.is_whole and 1000 < described.low <= described.high < latest


def _digits(value: float) -> int:
    """Six significant digits hide float noise; a long whole part is kept in full, with its cents."""
    return max(6, len(str(int(abs(value)))) + 2)
