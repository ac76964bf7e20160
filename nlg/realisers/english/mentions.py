"""How an input and its value are named inside a sentence, whatever its label is like."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ciu.facts.records import Direction
from nlg.realisers.english.facts import Fact, Facts
from nlg.realisers.english.inflection import LEXICON, around_head, is_plural
from nlg.realisers.names import Mention

_SELF_EXPLAINING = re.compile(
    r"[\d$€£-]|(?:under|over|below|above|at least|at most|up to) |(?:missing|yes|no|male|female)$"
)
# On their own these belong to a request, not to the person who made it: "the amount", never "your amount".
_IMPERSONAL = re.compile(
    r"amount|purpose|duration|term|length|size|type|category|rate|price|value|date|year|month"
    r"|age of .*|.* (?:the|your) .*"
)
_PERSONAL = re.compile(r"age|sex|gender|race|ethnicity|religion|nationality|job|occupation|housing")
_SMALL_COUNT = re.compile(r"\d\d?(?: or more|\+)?|more")
_SPAN = "(?:year|month|week|day|hour|minute|second)"
# Before these an adjective would be misread, as in "the low years in the job".
_TAKES_NO_ADJECTIVE = re.compile(f"age|year|date|{_SPAN}s")


def quoted_value(text: str) -> str:
    return text if _SELF_EXPLAINING.match(text) else f"“{text}”"


@dataclass(frozen=True)
class Mentions(Facts):
    def of_input(self, name: str, value: Any, *, rounded: bool = False) -> Mention:
        vocabulary = self.vocabulary
        label, text = self.for_reader(vocabulary.label(name)), vocabulary.value_text(name, value, rounded=rounded)
        is_category, thing = vocabulary.space[name].is_category, self.counted_thing(name)
        question = self.of_category(name, "yes") if self._is_yes_or_no(name) else None
        if question:
            noun, plural = question.whether, False
        elif text.lower() in ("yes", "no"):
            noun, plural = f"the answer for “{label}”", False
        elif re.fullmatch(r"[a-z]{3,}[^e]ed", label):
            noun, plural = f"the entry for “{label}”", False
        elif thing or self.is_tally(name) or self._is_banded_count(name) or self._counts_time(name):
            noun, plural = f"the number of {thing or label.removeprefix('number of ')}", False
        else:
            noun, plural = self._with_determiner(vocabulary.label(name)), is_plural(label)
        shown = quoted_value(text) if is_category else text
        plain = Mention(
            input=name,
            label=label,
            bare=question.held if question and label.split()[0] not in question.held.split() else label,
            value=text,
            quoted=shown,
            name=noun,
            topic=noun,
            held=f"{noun} ({text})",
            stated=f"{noun} {'are' if plural else 'is'} {shown}",
            supposed=f"{noun} were {shown}",
            brief=f"{label} {shown}",
            it="they" if plural else "it",
            is_plural=plural,
            is_label_plural=is_plural(label),
            is_time=vocabulary.is_time(name),
            is_missing=value is None,
            is_own=noun != f"the {label}",
        )
        if phrase := vocabulary.terms[name].phrases.get(value):
            return _as_fact(plain, self.of_phrase(phrase))
        if value is None:
            unknown = {"stated": f"it is not known {noun}", "supposed": f"it were not known {noun}"}
            return replace(plain, **unknown) if question else plain  # type: ignore[arg-type]
        if value in vocabulary.space[name].special:
            recorded = f"recorded as “{text}”"
            stated, supposed = f"{noun} {'are' if plural else 'is'} {recorded}", f"{noun} were {recorded}"
            return replace(plain, quoted=f"“{text}”", stated=stated, supposed=supposed, is_coded=True)
        if thing and value >= 0 and value % 1 == 0:
            quoted = vocabulary.language.count(int(value)) if value else "none"
            return replace(_told_as(plain, self.of_count(thing, int(value))), quoted=quoted, is_count=True)
        if is_category and (fact := self.of_category(name, text)):
            return _as_fact(plain, fact)
        return plain

    def of_concept(self, name: str, values: Mapping[str, Any]) -> Mention:
        """With its values, where they are few enough to read."""
        space, label = self.vocabulary.space, self.vocabulary.label(name)
        noun = held = self._with_determiner(label)
        members = [space.names[index] for index in space.members(name)]
        if len(members) <= 2 and all(each in values for each in members):
            held = f"{noun} ({self._in_brief([self.of_input(each, values[each]) for each in members])})"
        plural = is_plural(label)
        return Mention(
            input=name,
            label=label,
            bare=label,
            value="",
            quoted="",
            name=noun,
            topic=noun,
            held=held,
            stated=held,
            supposed=held,
            brief=label,
            it="they" if plural else "it",
            is_plural=plural,
            is_label_plural=plural,
        )

    def described(self, mention: Mention, direction: Direction) -> str:
        adjectives, is_concept = adjectives_for(mention), not mention.value
        if mention.is_count and direction == "low" and mention.quoted != "none":
            return mention.held.replace(f" {mention.quoted} ", f" only {mention.quoted} ", 1)
        is_nothing = re.match(r"\D?0(?![\d.,])", mention.value)
        if mention.is_fact or mention.is_count or is_nothing or (is_concept and adjectives is LEXICON["levels"]):
            return mention.held
        determiner, _, label = mention.name.partition(" ")
        is_simple = determiner in ("the", "your") and re.fullmatch(r"[a-zA-Z' -]+", label) and label.count(" ") < 5
        is_simple = is_simple or label.startswith("number of ")
        if is_simple and not mention.is_time and not _TAKES_NO_ADJECTIVE.fullmatch(around_head(label)[1]):
            return f"{determiner} {adjectives[direction][0]}{mention.held.removeprefix(determiner)}"
        plain, comparative = adjectives[direction]
        standing = f"{comparative} than most" if mention.is_time else f"on the {plain} side"
        return mention.held if is_concept else f"{mention.name} ({mention.value}, {standing})"

    def _is_yes_or_no(self, name: str) -> bool:
        answers = self.vocabulary.space[name].categories
        return len(answers) == 2 and {self.vocabulary.value_text(name, each).lower() for each in answers} == {
            "yes",
            "no",
        }

    def _counts_time(self, name: str) -> bool:
        """As "days unoccupied" does, where it has no unit."""
        is_bare = not self.vocabulary.space[name].is_category and not self.vocabulary.terms[name].unit
        return is_bare and bool(re.fullmatch(f"{_SPAN}s", around_head(self.vocabulary.label(name))[1]))

    def _is_banded_count(self, name: str) -> bool:
        """As doors are, where they are kept as 2, 3, 4 and "5 or more"."""
        categories = self.vocabulary.space[name].categories
        is_counted = all(_SMALL_COUNT.fullmatch(self.vocabulary.value_text(name, each)) for each in categories)
        return bool(categories) and is_counted and is_plural(self.vocabulary.label(name))

    def _in_brief(self, parts: list[Mention]) -> str:
        """The dimensions of one thing are told as "6 cm long and 1.8 cm wide"."""
        things, _, sizes = zip(*(part.label.rpartition(" ") for part in parts), strict=True)
        words = LEXICON["dimensions"]
        if len(set(things)) == 1 and set(sizes) <= set(words) and all(part.value[:1].isdigit() for part in parts):
            measures = (f"{part.value} {words[size]}" for part, size in zip(parts, sizes, strict=True))
            return self.vocabulary.language.listed(measures)
        return ", ".join(part.brief for part in parts)

    def _with_determiner(self, label: str) -> str:
        if re.fullmatch(r"[A-Za-z]\d*|[a-z]+ \d+", label) or re.match(r"(?:the|your|its|whether|how) ", label):
            return self.for_reader(label)
        if self.is_addressed:
            return f"{'the' if _IMPERSONAL.fullmatch(label) else 'your'} {label}"
        if self.is_about_people and _PERSONAL.fullmatch(label):
            return f"the {self.holder}'s {label}"
        return f"the {self.for_reader(label)}"


def adjectives_for(mention: Mention) -> dict[str, list[str]]:
    if mention.is_time:
        return LEXICON["times"]
    head = around_head(mention.label)[1]
    if head != "age" and re.fullmatch(rf"[\d.,]+ {_SPAN}s?", mention.value):
        head = "duration"
    is_a_thing = head == "age" and not re.search(r"(?:your|'s) age$", mention.name)
    return next((size for size in LEXICON["sizes"] if head in size["of"] and not is_a_thing), LEXICON["levels"])


def _told_as(plain: Mention, fact: Fact) -> Mention:
    forms = {"held": fact.held, "stated": fact.stated, "supposed": fact.supposed, "brief": fact.brief}
    return replace(plain, is_plural=fact.is_plural, it="they" if fact.is_plural else "it", **forms)  # type: ignore[arg-type]


def _as_fact(plain: Mention, fact: Fact) -> Mention:
    return replace(_told_as(plain, fact), name=fact.held, topic=fact.whether or plain.name, is_fact=True)
