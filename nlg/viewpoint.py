"""One prediction as one audience sees it, with one output as the thing being measured."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from ciu.facts.records import Background, Prediction
from nlg.audiences.audience import Audience
from nlg.lexicon import numbers
from nlg.lexicon.grammar import with_article
from nlg.lexicon.vocabulary import Outcome
from nlg.phrases.mentions import Mention, mention, mention_concept

# Outcomes that are done to a case, so that "was declined" can be said, and the noun for each.
_DECISIONS = {
    "accepted": "acceptance",
    "admitted": "admission",
    "approved": "approval",
    "blocked": "a block",
    "cleared": "clearance",
    "declined": "a decline",
    "denied": "denial",
    "flagged": "a flag",
    "granted": "approval",
    "hired": "hiring",
    "referred": "referral",
    "refused": "refusal",
    "rejected": "rejection",
    "selected": "selection",
    "shortlisted": "shortlisting",
    "turned down": "refusal",
}


@dataclass(frozen=True)
class NamedOutcome:
    label: str
    name: str
    """The label, in quotes where it wouldn't read as a word."""
    form: Literal["decision", "noun", "name", "code"]
    noun: str
    """Such as "approval" for approved; otherwise the name."""
    predicate: str
    """What follows "is" or "as": "approved", "a Virginica"."""


def name_outcome(outcome: Outcome) -> NamedOutcome:
    label = outcome.label
    if label.lower().removeprefix("not ") in _DECISIONS:
        return NamedOutcome(label, f"“{label}”", "decision", _DECISIONS.get(label.lower(), "refusal"), label)
    if outcome.is_noun:
        return NamedOutcome(label, label, "noun", label, with_article(label))
    is_plain = label[-1:].isdigit() if outcome.is_code else label.istitle()
    name = label if is_plain else f"“{label}”"
    return NamedOutcome(label, name, "code" if outcome.is_code else "name", name, name)


@dataclass(frozen=True)
class Viewpoint:
    """Templates get this as `view`."""

    audience: Audience
    background: Background
    prediction: Prediction
    about: int

    @classmethod
    def of(
        cls, audience: Audience, background: Background, prediction: Prediction, about: int | None = None
    ) -> "Viewpoint":
        """By default the measure is the preferred outcome of two, else the chosen one."""
        vocabulary = audience.vocabulary
        if about is None and len(vocabulary.outcomes) == 2:
            about = vocabulary.preferred
        return cls(audience, background, prediction, (prediction.chosen or 0) if about is None else about)

    def after(self, prediction: Prediction) -> "Viewpoint":
        return replace(self, prediction=prediction)

    def toward(self, about: int) -> "Viewpoint":
        return replace(self, about=about)

    @cached_property
    def outcomes(self) -> tuple[NamedOutcome, ...]:
        return tuple(map(name_outcome, self.audience.vocabulary.outcomes))

    @property
    def is_value(self) -> bool:
        return self.prediction.chosen is None

    @property
    def chosen(self) -> NamedOutcome:
        return self.outcomes[self.prediction.chosen or 0]

    @property
    def target(self) -> NamedOutcome:
        """The outcome whose probability is the measure."""
        return self.outcomes[self.about]

    @property
    def liking(self) -> int:
        """1 where a higher measure is declared better, -1 where it is worse, 0 where nobody has said."""
        vocabulary = self.audience.vocabulary
        if self.is_value:
            return {"higher": 1, "lower": -1, None: 0}[vocabulary.output.better]
        if vocabulary.preferred == self.about:
            return 1
        return -1 if vocabulary.preferred is not None and len(self.outcomes) == 2 else 0

    @property
    def voice(self) -> Literal["merit", "evidence", "value"]:
        """Whether an input counts for or against the case, points to an outcome, or raises an estimate."""
        if self.is_value:
            return "value"
        return "merit" if self.liking and (self.target.form == "decision" or self.audience.is_addressed) else "evidence"

    @property
    def rival(self) -> NamedOutcome | None:
        """The other outcome, where there are just two."""
        return self.outcomes[1 - self.about] if len(self.outcomes) == 2 else None

    @property
    def out(self) -> float:
        return self.prediction.outputs[self.about]

    @property
    def is_high(self) -> bool:
        """Whether the result to be explained is that the measure is high: chosen, or above average."""
        if self.background.average_output is not None:
            return self.out >= self.background.average_output
        return self.prediction.chosen == self.about

    @property
    def measure(self) -> str:
        """Such as "the chance of repayment", "the approval score", "the fuel economy"."""
        vocabulary = self.audience.vocabulary
        if self.is_value:
            return f"the {vocabulary.output.label}"
        event = vocabulary.outcomes[self.about].event
        if not self.background.gives_probabilities or (self.target.form == "decision" and not event):
            is_word = self.target.form == "decision" and " " not in self.target.noun
            return f"the {self.target.noun} score" if is_word else f"the score for {self.target.name}"
        return f"the {self.audience.manner.probability_word} of {event or self.target.name}"

    @property
    def cutoff(self) -> float | None:
        rule = self.background.rule
        if rule.threshold is not None and rule.threshold_class == self.about:
            return rule.threshold
        if len(self.outcomes) != 2 or not self.background.gives_probabilities:
            return None
        return 0.5 if rule.threshold is None else 1 - rule.threshold

    @property
    def needs(self) -> str | None:
        """What the measure must reach: "60%", or "more than 50%" where a tie goes the other way."""
        if self.cutoff is None:
            return None
        rule = self.background.rule
        wins_ties = self.about == (0 if rule.threshold is None else rule.threshold_class)
        scale, unit = (100, "%") if self.background.gives_probabilities else (1, None)
        return f"{'' if wins_ties else 'more than '}{numbers.quantity(scale * self.cutoff, unit)}"

    @property
    def shows_cutoff(self) -> bool:
        """Whether the rule is worth stating: it was set by someone, or someone hopes to pass it."""
        return self.cutoff is not None and (self.background.rule.threshold is not None or self.liking > 0)

    @property
    def figure(self) -> str:
        return self.show(self.out)

    @property
    def average(self) -> str:
        return self.show(self.background.average_output or 0)

    @property
    def standing(self) -> Literal["above", "below", "close to"]:
        """Where a predicted value lies against the average."""
        low, high = self.background.output_range
        if abs(self.out - (self.background.average_output or 0)) < 0.02 * (high - low):
            return "close to"
        return "above" if self.is_high else "below"

    def show(self, output: float, *apart_from: float) -> str:
        """An output, rounded so that it stays on its own side of the cut-off and of `apart_from`."""
        marks = [*apart_from, *([] if self.cutoff is None else [self.cutoff])]
        if self.background.gives_probabilities:
            # A model's 0 or 1 is no certainty, and "from over 99% to 100%" would be no move.
            return numbers.percent(min(max(output, 1e-15), 1 - 1e-15), apart_from=marks)
        words = self.audience.vocabulary.output
        scale, unit = (words.scale, words.unit) if self.is_value else (1, None)
        low, high = self.background.output_range
        decimals = numbers.decimals_for((high - low) * scale)
        return numbers.quantity(numbers.round_apart(output * scale, decimals, [m * scale for m in marks]), unit)

    def show_precisely(self, output: float) -> str:
        """For an analyst: a probability to three places, or more where it is that close to the cut-off."""
        if not self.background.gives_probabilities:
            return self.show(output)
        rounded = numbers.round_apart(output, 3, [] if self.cutoff is None else [self.cutoff])
        return max(numbers.fixed(rounded, 3), numbers.number(rounded), key=len)

    def show_pair(self, first: float, second: float) -> tuple[str, str]:
        """For "from 18 to 24 mpg"."""
        return numbers.share_unit(self.show(first), self.show(second))

    def show_in_full(self, output: float) -> str:
        words = self.audience.vocabulary.output
        return numbers.quantity(output * words.scale, words.unit)

    def mention(self, name: str) -> Mention:
        if name in self.prediction.values:
            return mention(self.audience, name, self.prediction.values[name])
        return mention_concept(self.audience, name, dict(self.prediction.values))
