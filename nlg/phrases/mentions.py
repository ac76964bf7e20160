"""How an input and its value are named inside a sentence, whatever its label is like."""

import re
from dataclasses import dataclass, replace
from typing import Any

from nlg.audiences.audience import Audience
from nlg.lexicon import numbers
from nlg.lexicon.grammar import is_plural, listed
from nlg.phrases.personal import Fact, category_fact, count_fact, counted_thing

_SELF_EXPLAINING = re.compile(
    r"[\d$€£-]|(?:under|over|below|above|at least|at most|up to) |(?:missing|yes|no|male|female)$"
)
# On their own these belong to a request, not to the person who made it: "the amount", never "your amount".
_IMPERSONAL = re.compile(r"amount|purpose|duration|term|length|size|type|category|rate|price|value|date|year|month")
_PERSONAL = re.compile(r"age|sex|gender|race|ethnicity|religion|nationality|job|occupation|housing")
_SMALL_COUNT = re.compile(r"\d\d?(?: or more|\+)?|more")
_DIMENSIONS = {"length": "long", "width": "wide", "height": "high", "depth": "deep", "thickness": "thick"}


@dataclass(frozen=True)
class Mention:
    input: str
    label: str
    """Such as "loan term"."""
    value: str
    """Such as "48 months"; empty for a concept."""
    quoted: str
    """The value, fit to follow "is" or "instead of"."""
    name: str
    """Such as "your loan term"."""
    topic: str
    """The input as a thing that could change, where `name` may be a fact about its present value."""
    held: str
    """Such as "your loan term (48 months)", or "having no guarantor"."""
    stated: str
    """Such as "your loan term is 48 months", or "you have no guarantor"."""
    supposed: str
    """Such as "your loan term were 48 months", or "you had no guarantor"."""
    brief: str
    """For a list of values: "loan term 48 months", or "no guarantor"."""
    is_fact: bool
    """Whether it is told as a fact, such as "having no guarantor", and not as a name and a value."""
    is_plural: bool
    """Of `name` and `held`."""

    @property
    def it(self) -> str:
        return "they" if self.is_plural else "it"

    def verb(self, singular: str, plural: str) -> str:
        """The form that agrees with `name` and `held`."""
        return plural if self.is_plural else singular

    def label_verb(self, singular: str, plural: str) -> str:
        """The form that agrees with the bare label."""
        return plural if is_plural(self.label) else singular


def quoted_value(text: str) -> str:
    return text if _SELF_EXPLAINING.match(text) else f"“{text}”"


def mention(audience: Audience, name: str, value: Any, *, rounded: bool = False) -> Mention:
    vocabulary = audience.vocabulary
    label, text = vocabulary.label(name), vocabulary.value_text(name, value, rounded=rounded)
    is_category, thing = vocabulary.space[name].is_category, counted_thing(audience, name)
    if text in ("yes", "no") or re.fullmatch(r"[a-z]{3,}[^e]ed", label):
        noun, plural = f"the entry for “{label}”", False
    elif thing or _is_banded_count(audience, name):
        noun, plural = f"the number of {thing or label}", False
    else:
        noun, plural = _with_determiner(audience, label), is_plural(label)
    shown = quoted_value(text) if is_category else text
    plain = Mention(
        name,
        label,
        text,
        quoted=shown,
        name=noun,
        topic=noun,
        held=f"{noun} ({text})",
        stated=f"{noun} {'are' if plural else 'is'} {shown}",
        supposed=f"{noun} were {shown}",
        brief=f"{label} {shown}",
        is_fact=False,
        is_plural=plural,
    )
    if value is None:
        return plain
    if thing and value >= 0 and value % 1 == 0:
        counted = _told_as(plain, count_fact(audience, thing, int(value)))
        return replace(counted, quoted=numbers.count(int(value)) if value else "none")
    if is_category and (fact := category_fact(audience, name, text)):
        return replace(_told_as(plain, fact), name=fact.held, topic=fact.whether or noun, is_fact=True)
    return plain


def _is_banded_count(audience: Audience, name: str) -> bool:
    """As doors are, where they are kept as 2, 3, 4 and "5 or more"."""
    vocabulary = audience.vocabulary
    categories = vocabulary.space[name].categories
    is_counted = all(_SMALL_COUNT.fullmatch(vocabulary.value_text(name, each)) for each in categories)
    return bool(categories) and is_counted and is_plural(vocabulary.label(name))


def _told_as(plain: Mention, fact: Fact) -> Mention:
    return replace(plain, held=fact.held, stated=fact.stated, supposed=fact.supposed, brief=fact.brief, is_plural=False)


def mention_concept(audience: Audience, name: str, values: dict[str, Any]) -> Mention:
    """A concept, with its values where they are few enough to read."""
    space, label = audience.vocabulary.space, audience.vocabulary.label(name)
    noun = held = _with_determiner(audience, label)
    members = [space.names[index] for index in space.members(name)]
    if len(members) <= 2 and all(each in values for each in members):
        held = f"{noun} ({_in_brief([mention(audience, each, values[each]) for each in members])})"
    return Mention(name, label, "", "", noun, noun, held, held, held, label, False, is_plural(label))


def _in_brief(parts: list[Mention]) -> str:
    """The dimensions of one thing are told as "6 cm long and 1.8 cm wide"."""
    things, _, dimensions = zip(*(part.label.rpartition(" ") for part in parts), strict=True)
    if len(set(things)) == 1 and set(dimensions) <= set(_DIMENSIONS) and all(p.value[:1].isdigit() for p in parts):
        return listed(f"{part.value} {_DIMENSIONS[each]}" for part, each in zip(parts, dimensions, strict=True))
    return ", ".join(part.brief for part in parts)


def _with_determiner(audience: Audience, label: str) -> str:
    vocabulary = audience.vocabulary
    if re.fullmatch(r"[A-Za-z]\d*|[a-z]+ \d+", label) or re.match(r"(?:the|your|its|whether|how) ", label):
        return label
    if audience.is_addressed:
        return f"{'the' if _IMPERSONAL.fullmatch(label) else 'your'} {label}"
    if vocabulary.is_about_people and _PERSONAL.fullmatch(label):
        return f"the {vocabulary.holder}'s {label}"
    return f"the {label}"
