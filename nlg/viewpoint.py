"""One prediction as one audience sees it, with one output as the thing being measured."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from ciu.facts.records import Background, Prediction
from nlg.audiences.audience import Audience
from nlg.lexicon.language import Language
from nlg.lexicon.rounding import decimals_for, round_apart
from nlg.realisers.names import Mention, NamedOutcome
from nlg.realisers.realiser import Realiser

# A probability gets another decimal place below each of these yardsticks.
_FINER_BELOW = (0.25, 0.025)


@dataclass(frozen=True)
class Viewpoint:
    """Templates get this as `view`."""

    audience: Audience
    background: Background
    prediction: Prediction
    about: int
    reported_as: int | None = None
    """The output that programs get the reasons for, where the text is about another."""
    band: int | None = None
    """Where a score is cut into bands, the one that is spoken of. `about` is then always the highest."""

    @classmethod
    def of(
        cls, audience: Audience, background: Background, prediction: Prediction, about: int | None = None
    ) -> "Viewpoint":
        """By default the measure is a risk, else the preferred outcome of two, else the chosen one."""
        vocabulary, top = audience.vocabulary, len(background.rule.cuts)
        if top:
            band = next(each for each in (about, vocabulary.preferred, top) if each is not None)
            return cls(audience, background, prediction, top, band=band)
        if about is None and vocabulary.risk is not None:
            return cls(audience, background, prediction, vocabulary.risk, vocabulary.preferred)
        if about is None and len(vocabulary.outcomes) == 2:
            about = vocabulary.preferred
        return cls(audience, background, prediction, (prediction.chosen or 0) if about is None else about)

    def after(self, prediction: Prediction) -> "Viewpoint":
        return replace(self, prediction=prediction)

    def toward(self, about: int) -> "Viewpoint":
        return replace(self, band=about) if self.is_banded else replace(self, about=about, reported_as=None)

    @property
    def is_banded(self) -> bool:
        return self.band is not None

    @property
    def aim(self) -> int:
        """The position of `target`."""
        return self.about if self.band is None else self.band

    @property
    def as_usual(self) -> "Viewpoint":
        """About the measure that other answers give, where this one is about the unwelcome outcome of two."""
        return self.toward(1 - self.about) if self.liking < 0 and self.rival and not self.is_risk else self

    @property
    def reported(self) -> int:
        return self.about if self.reported_as is None else self.reported_as

    @property
    def language(self) -> Language:
        return self.audience.language

    @property
    def realiser(self) -> Realiser:
        return self.audience.realiser

    @property
    def outcomes(self) -> tuple[NamedOutcome, ...]:
        return self.realiser.outcomes

    @property
    def is_value(self) -> bool:
        return self.prediction.chosen is None

    @property
    def chosen(self) -> NamedOutcome:
        return self.outcomes[self.prediction.chosen or 0]

    @property
    def target(self) -> NamedOutcome:
        """The outcome whose probability is the measure."""
        return self.outcomes[self.aim]

    @property
    def liking(self) -> int:
        """1 where a higher measure is declared better, -1 where it is worse, 0 where nobody has said."""
        vocabulary = self.audience.vocabulary
        if self.is_value:
            return {"higher": 1, "lower": -1, None: 0}[vocabulary.output.better]
        if vocabulary.preferred == self.about:
            return 1
        if self.is_banded:
            return -1 if vocabulary.preferred == 0 else 0
        return -1 if vocabulary.preferred is not None and len(self.outcomes) == 2 else 0

    @property
    def voice(self) -> Literal["merit", "evidence", "value"]:
        """Whether an input counts for or against the case, points to an outcome, or raises an estimate."""
        if self.is_value or self.is_banded:
            return "merit" if self.is_banded and self.liking else "value"
        if self.is_risk:
            return "evidence"
        return "merit" if self.liking and (self.target.form == "decision" or self.audience.is_addressed) else "evidence"

    @property
    def is_risk(self) -> bool:
        return self.audience.vocabulary.risk == self.about

    @property
    def rival(self) -> NamedOutcome | None:
        """The other outcome, where there are just two."""
        return self.outcomes[1 - self.about] if len(self.outcomes) == 2 and not self.is_banded else None

    @property
    def out(self) -> float:
        return self.prediction.outputs[self.about]

    @property
    def is_high(self) -> bool:
        """Whether the result to be explained is that the measure is high: chosen, or above average."""
        if self.background.average_output is not None:
            return self.out >= self.background.average_output
        chosen, preferred = self.prediction.chosen or 0, self.audience.vocabulary.preferred
        return chosen == self.about or (self.is_banded and preferred is not None and preferred < chosen)

    @property
    def tone(self) -> Literal["good", "bad", ""]:
        """A referral, and a band between the best and the worst, is neither good news nor bad."""
        is_between = self.is_banded and 0 < (self.prediction.chosen or 0) < self.about
        if self.is_welcome is None or (
            not self.is_welcome and not self.is_value and (is_between or self.chosen.is_open)
        ):
            return ""
        return "good" if self.is_welcome else "bad"

    @property
    def is_welcome(self) -> bool | None:
        """Whether the result is the one hoped for; None where nobody has said which that is."""
        if self.is_value:
            return self.is_high == (self.liking > 0) if self.liking else None
        preferred = self.audience.vocabulary.preferred
        return None if preferred is None else self.prediction.chosen == preferred

    @property
    def measure(self) -> str:
        """Such as "the chance of repayment", "the approval score", "the fuel economy"."""
        if self.is_value or self.is_banded:
            return self.realiser.quantity_measured()
        if not self.background.gives_probabilities:
            return self.realiser.chance_of(self.about, None)
        if self.is_risk:
            return self.realiser.risk_of(self.about)
        return self.realiser.chance_of(self.about, self.audience.manner.probability_word)

    @property
    def estimate(self) -> str:
        """The measure, marked as an estimate where it could be taken for the true value."""
        return self.realiser.quantity_measured(is_estimate=True) if self.is_value else self.measure

    @property
    def bare_measure(self) -> str:
        return self.realiser.bare(self.measure)

    @cached_property
    def yardstick(self) -> float:
        """The share of the output's range that counts as a large move. It is small where the cut-off is at 1%."""
        return self.background.yardstick(None if self.cutoff is None else self.out - self.cutoff)

    @property
    def cutoff(self) -> float | None:
        rule = self.background.rule
        if self.band is not None:
            return rule.cuts[self.band - 1] if self._is_entered_from_below else rule.cuts[self.band]
        if rule.threshold is not None and rule.threshold_class == self.about:
            return rule.threshold
        if len(self.outcomes) != 2 or not self.background.gives_probabilities:
            return None
        return 0.5 if rule.threshold is None else 1 - rule.threshold

    @property
    def cutoffs(self) -> tuple[float, ...]:
        return self.background.rule.cuts or (() if self.cutoff is None else (self.cutoff,))

    @property
    def _is_entered_from_below(self) -> bool:
        return self.aim == self.about or (self.aim > 0 and self.liking >= 0)

    @property
    def other_bands(self) -> list["Viewpoint"]:
        """Those but the worst and the one spoken of, best first."""
        bands = range(len(self.background.rule.cuts))
        order = bands if self.liking < 0 else [each + 1 for each in reversed(bands)]
        return [self.toward(each) for each in order if each != self.band]

    @property
    def needs(self) -> str | None:
        """What the measure must reach: "60%", or "more than 50%" where a tie goes the other way."""
        if self.cutoff is None:
            return None
        if self.is_banded:
            return self.language.words["at_least" if self._is_entered_from_below else "less_than"].format(
                self.cutoff_figure
            )
        rule = self.background.rule
        wins_ties = self.about == (0 if rule.threshold is None else rule.threshold_class)
        return self.cutoff_figure if wins_ties else self.language.words["more_than"].format(self.cutoff_figure)

    @property
    def cutoff_figure(self) -> str:
        scale, unit = (100, "%") if self.background.gives_probabilities else self._scale_and_unit
        return self.language.quantity(scale * (self.cutoff or 0), unit)

    @property
    def _scale_and_unit(self) -> tuple[float, str | None]:
        words = self.audience.vocabulary.output
        return (words.scale, words.unit) if self.is_value or self.is_banded else (1, None)

    @property
    def shows_cutoff(self) -> bool:
        """Whether the rule is worth stating: it was set by someone, or someone hopes to pass it."""
        is_set = self.is_banded or self.background.rule.threshold is not None
        return self.cutoff is not None and (is_set or self.liking > 0)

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
        marks = [*apart_from, *self.cutoffs]
        if self.background.gives_probabilities:
            # A model's 0 or 1 is no certainty, and "from over 99% to 100%" would be no move.
            decimals = sum(self.background.yardstick() < each for each in _FINER_BELOW)
            return self.language.percent(min(max(output, 1e-15), 1 - 1e-15), apart_from=marks, decimals=decimals)
        scale, unit = self._scale_and_unit
        low, high = self.background.output_range
        decimals = decimals_for((high - low) * scale)
        if decimals == -1 and abs(output * scale) < 1000:  # a score of 592 is not 590
            decimals = 0
        return self.language.quantity(round_apart(output * scale, decimals, [m * scale for m in marks]), unit)

    def is_bound(self, output: float) -> bool:
        """Whether it is shown as "under 1%" or "over 99%"."""
        return self.background.gives_probabilities and not self.show(output)[0].isdigit()

    def show_gap(self, gap: float, *, signed: bool = False) -> str:
        """A change in the output: "12 points" of probability, "3.5 mpg"."""
        sign = "" if not signed else "+" if gap > 0 else "−"
        if not self.background.gives_probabilities:
            return sign + self.show(abs(gap))
        points = 100 * abs(float(gap))
        decimals = (points < 3) + (points < 0.3 and self.background.yardstick() < 1)
        return sign + self.language.quantity(round(points, decimals), "points")

    def show_precisely(self, output: float) -> str:
        """For an analyst: a probability to three places, or more where it is that close to the cut-off."""
        if not self.background.gives_probabilities:
            return self.show(output)
        places = 3 + sum(self.background.yardstick() < each for each in _FINER_BELOW)
        rounded = round_apart(output, places, list(self.cutoffs))
        return max(self.language.fixed(rounded, places), self.language.number(rounded), key=len)

    def show_pair(self, first: float, second: float) -> tuple[str, str]:
        """For "from 18 to 24 mpg"."""
        return self.language.share_unit(self.show(first), self.show(second))

    def show_in_full(self, output: float) -> str:
        words = self.audience.vocabulary.output
        return self.language.quantity(output * words.scale, words.unit)

    def mention(self, name: str) -> Mention:
        if name in self.prediction.values:
            return self.realiser.mention(name, self.prediction.values[name])
        return self.realiser.mention_concept(name, self.prediction.values)
