"""English, as the plans and the templates ask for it."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from ciu.facts.records import Direction
from nlg.lexicon.language import Language
from nlg.lexicon.vocabulary import Outcome
from nlg.realisers.english.inflection import as_own, ordinal, plural, with_article
from nlg.realisers.english.mentions import Mentions, adjectives_for, quoted_value
from nlg.realisers.english.outcomes import event_of, infinitive_of, name_outcome
from nlg.realisers.names import Cases, Mention, NamedOutcome
from nlg.realisers.realiser import Realiser


class English(Realiser):
    @classmethod
    def filters(cls, language: Language) -> dict[str, Callable[..., str]]:
        return super().filters(language) | {"a": with_article, "mine": as_own, "ordinal": ordinal, "plural": plural}

    @cached_property
    def mentions(self) -> Mentions:
        return Mentions(self.vocabulary, self.is_addressed)

    @property
    def is_about_people(self) -> bool:
        return self.mentions.is_about_people

    @property
    def holder(self) -> str:
        return self.mentions.holder

    @property
    def the_case(self) -> str:
        return f"{'your' if self.is_addressed else 'this'} {self.vocabulary.subject}"

    def quoted(self, category: str) -> str:
        return quoted_value(category)

    def worded(self, name: str, value: Any, *, rounded: bool) -> Mention:
        return self.mentions.of_input(name, value, rounded=rounded)

    def mention_concept(self, name: str, values: Mapping[str, Any]) -> Mention:
        return self.mentions.of_concept(name, values)

    def described(self, mention: Mention, direction: Direction) -> str:
        return self.mentions.described(mention, direction)

    def comparative(self, mention: Mention, direction: Direction) -> str:
        if mention.is_count:
            return "more" if direction == "high" else "fewer"
        return adjectives_for(mention)[direction][1]

    def outcome(self, outcome: Outcome) -> NamedOutcome:
        return name_outcome(outcome, self.vocabulary.subject)

    def cases(self, outcome: NamedOutcome | None) -> Cases:
        if outcome is None:
            frame = "{}"
        elif outcome.form == "decision":
            frame = "{} {result}" if " " in outcome.label else "{result} {}"
        elif infinitive := outcome.clause and infinitive_of(outcome.label):
            frame = f"{{}} predicted {infinitive}"
        elif outcome.clause or outcome.form == "code":
            frame = "{} with the result {name}"
        else:
            frame = self.vocabulary.language.respelled("{} classed as {what}")
        words = {} if outcome is None else {"result": outcome.label, "name": outcome.name, "what": classed_as(outcome)}
        return Cases(
            *(frame.format(each, **words) for each in (self.vocabulary.subject, plural(self.vocabulary.subject)))
        )

    def quantity_measured(self, *, is_estimate: bool = False) -> str:
        label = self.vocabulary.output.label
        return f"the {'estimated ' * (is_estimate and 'estimate' not in label)}{label}"

    def chance_of(self, outcome: int, word: str | None) -> str:
        given, named = self.vocabulary.outcomes[outcome], self.outcomes[outcome]
        if word is None or (named.form == "decision" and not given.event):
            is_word = named.has_noun and " " not in named.noun
            return f"the {named.noun} score" if is_word else f"the score for {named.name}"
        return f"the {word} of {event_of(given, named)}"

    def risk_of(self, outcome: int) -> str:
        given, named = self.vocabulary.outcomes[outcome], self.outcomes[outcome]
        is_bare = named.form == "decision" or "risk" in named.label.lower().split()
        return "the risk" if is_bare and not given.event else f"the risk of {event_of(given, named)}"

    def bare(self, phrase: str) -> str:
        return phrase.removeprefix("the ")


def classed_as(outcome: NamedOutcome) -> str:
    """Of many cases, so with no article."""
    return outcome.name if outcome.form == "noun" else outcome.predicate
