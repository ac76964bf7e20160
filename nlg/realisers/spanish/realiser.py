"""Spanish, as the plans and the templates ask for it. The reader is "usted"."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from ciu.facts.records import Direction
from nlg.lexicon.language import Language
from nlg.lexicon.vocabulary import Outcome
from nlg.realisers.names import Cases, Mention, NamedOutcome
from nlg.realisers.realiser import Realiser
from nlg.realisers.spanish.inflection import LEXICON, Noun, as_share, conjugated, of, to

_PARTICIPLE = re.compile(r"(?:no )?\w+[ai]d[oa]")


class Spanish(Realiser):
    @classmethod
    def filters(cls, language: Language) -> dict[str, Callable[..., str]]:
        def listed(items: Any, joiner: str = "and") -> str:
            return re.sub(r" y (?=h?[ií][^aeo])", " e ", language.listed(items, joiner).replace(", y ", " y "))

        return super().filters(language) | {"a": to, "de": of, "el": as_share, "listed": listed}

    @cached_property
    def subject(self) -> Noun:
        return Noun.of(self.vocabulary.subject)

    @property
    def the_case(self) -> str:
        return f"{'su' if self.is_addressed else 'esta' if self.subject.is_feminine else 'este'} {self.subject.words}"

    def quoted(self, category: str) -> str:
        return category if category[:1].isdigit() else f"«{category}»"

    def worded(self, name: str, value: Any, *, rounded: bool) -> Mention:
        vocabulary, is_category = self.vocabulary, self.vocabulary.space[name].is_category
        text, (noun, label, is_plural) = vocabulary.value_text(name, value, rounded=rounded), self._naming(name)
        if text in vocabulary.language.words["flags"].values():
            noun, is_plural = f"la respuesta a «{label}»", False
        elif is_plural and vocabulary.is_small_count(name):
            noun, is_plural = f"el número de {label}", False
        shown, is_time = self.quoted(text) if is_category else text, vocabulary.is_time(name)
        amount = shown if is_category or is_time else of(as_share(shown))
        stated = f"{noun} {'son' if is_plural else 'es'} {amount}"
        supposed = f"{noun} {'fueran' if is_plural else 'fuera'} {amount}"
        if is_coded := value in vocabulary.space[name].special:
            shown = f"«{text}»"
            stated, supposed = (f"{noun} {verb}{'n' * is_plural} como {shown}" for verb in ("consta", "constara"))
        if value is None:
            stated, supposed = (f"no {verb}{'n' * is_plural} {noun}" for verb in ("consta", "constara"))
        plain = replace(
            _unvalued(name, label, noun, is_plural),
            value=text,
            quoted=shown,
            held=f"{noun} ({text})",
            stated=stated,
            supposed=supposed,
            brief=f"{label}: {text}",
            is_time=is_time,
            is_missing=value is None,
            is_coded=is_coded,
        )
        if not (phrase := vocabulary.terms[name].phrases.get(value)):
            return plain
        present, subjunctive = conjugated(phrase.held) or (stated, supposed)
        forms: dict[str, Any] = {"stated": phrase.stated or present, "supposed": phrase.supposed or subjunctive}
        return replace(plain, held=phrase.held, name=phrase.held, is_plural=False, is_fact=True, **forms)

    def mention_concept(self, name: str, values: Mapping[str, Any]) -> Mention:
        noun, label, is_plural = self._naming(name)
        return _unvalued(name, label, noun, is_plural)

    def described(self, mention: Mention, direction: Direction) -> str:
        if mention.is_fact or mention.is_time or not mention.value:
            return mention.held
        return f"{mention.name} ({mention.value}, un valor {'alto' if direction == 'high' else 'bajo'})"

    def comparative(self, mention: Mention, direction: Direction) -> str:
        words = ("más temprano", "más tardío") if mention.is_time else ("menor", "mayor")
        return words[direction == "high"]

    def outcome(self, outcome: Outcome) -> NamedOutcome:
        label, is_negative = outcome.label, outcome.label.startswith("no ")
        known = LEXICON["decisions"].get(re.sub("a$", "o", label.removeprefix("no ")))
        if not outcome.is_foreign and _PARTICIPLE.fullmatch(label) and (known or outcome.form == "decision"):
            label = self.subject.agreeing(label)
            noun = Noun.of(outcome.noun).definite if outcome.noun else None if is_negative else known
            return NamedOutcome(label, f"«{label}»", "decision", noun or f"«{label}»", label, is_negative=is_negative)
        name = label if label.istitle() and not outcome.is_code else f"«{label}»"
        clause = label if outcome.form == "verb" else ""
        return NamedOutcome(label, name, "code" if outcome.is_code else "name", name, name, clause, is_negative)

    def cases(self, outcome: NamedOutcome | None) -> Cases:
        def having(noun: Noun) -> str:
            if outcome is None:
                return noun.words
            is_done = outcome.form == "decision"
            return f"{noun.words} {noun.agreeing(outcome.label) if is_done else f'con resultado {outcome.name}'}"

        many = self.subject.plural
        none = "ninguna" if many.is_feminine else "ningún"
        return Cases(f"{none} {having(self.subject)}", replace(many, words=having(many)).definite)

    def quantity_measured(self, *, is_estimate: bool = False) -> str:
        output = self.vocabulary.output
        noun = f"el valor de «{output.label}»" if output.is_foreign else Noun.of(output.label).definite
        return f"la estimación {of(noun)}" if is_estimate else noun

    def chance_of(self, outcome: int, word: str | None) -> str:
        is_score = word is None or (self.outcomes[outcome].form == "decision" and not self._event(outcome, ""))
        if is_score:
            return f"la puntuación de {self.bare(self.outcomes[outcome].noun)}"
        return f"la {word} de {self._event(outcome, self.outcomes[outcome].name)}"

    def risk_of(self, outcome: int) -> str:
        event = self._event(outcome, "" if self.outcomes[outcome].form == "decision" else self.outcomes[outcome].name)
        return f"el riesgo de {event}" if event else "el riesgo"

    def bare(self, phrase: str) -> str:
        return Noun.of(phrase).words

    def _event(self, outcome: int, otherwise: str) -> str:
        return self.vocabulary.outcomes[outcome].event or otherwise

    def _naming(self, name: str) -> tuple[str, str, bool]:
        """With its determiner, without it, and whether it is plural."""
        term = self.vocabulary.terms[name]
        if term.is_foreign:
            return (
                f"el {'grupo de datos' if name in self.vocabulary.space.concepts else 'dato'} «{term.label}»",
                term.label,
                False,
            )
        noun = Noun.of(term.label)
        is_own = self.is_addressed and not re.search(r" (?:del|de la|de su) ", noun.words)
        return f"su{'s' * noun.is_plural} {noun.words}" if is_own else noun.definite, noun.words, noun.is_plural


def _unvalued(name: str, label: str, noun: str, is_plural: bool) -> Mention:
    forms = dict.fromkeys(("name", "topic", "held", "stated", "supposed"), noun) | dict.fromkeys(
        ("label", "bare", "brief"), label
    )
    return Mention(input=name, value="", quoted="", it="", is_plural=is_plural, is_label_plural=is_plural, **forms)  # type: ignore[arg-type]
