"""Values that read best as a fact about someone: "having no guarantor", "renting your home", "having two children"."""

import re
from dataclasses import dataclass

from nlg.audiences.audience import Audience
from nlg.lexicon import numbers
from nlg.lexicon.grammar import is_plural, singular, with_article
from nlg.lexicon.labels import words_of

# More than this many of something is an amount, such as savings, and no longer a count.
MOST_COUNTED = 60

_STATES = re.compile(r"(?:self.)?(?:\w+ed|single|male|female|pregnant|active|alone|diabetic|obese|overweight)")
_OCCUPATIONS = re.compile(r"unemployed|retired|self.employed")
_PEOPLE = re.compile(r"(?:\w+ )?(?:worker|smoker|student|citizen|resident|member|homeowner|veteran|graduate)")
_POSSESSIONS = re.compile(r"(?:\w+ )?(?:guarantor|co.?applicant|co.?signer|phone|telephone|mortgage|garage|pool)")
_AMOUNTS = re.compile(r" (?:of at least|of at most|over|under) \d")
_MASS_NOUNS = re.compile(r"(?:ance|ence|sion|ing|es|ma|ia|is|ain|ease|ment|air)$")
_HOUSING = re.compile(r"\b(?:housing|home|residence|accommodation|tenure)\b")
_NOT_COUNTED = re.compile(r"\b(?:years|months|weeks|days|hours|minutes|seconds|per|\w+ings|status)\b")


@dataclass(frozen=True)
class Verb:
    third: str
    plain: str
    gerund: str
    past: str


HAVE = Verb("has", "have", "having", "had")
BE = Verb("is", "are", "being", "were")
OWN = Verb("owns", "own", "owning", "owned")
RENT = Verb("rents", "rent", "renting", "rented")
_VERBS = (HAVE, BE, OWN, RENT, Verb("lives", "live", "living", "lived"), Verb("pays", "pay", "paying", "paid"))


@dataclass(frozen=True)
class Fact:
    held: str
    """Such as "having no guarantor"."""
    stated: str
    supposed: str
    brief: str
    """Such as "no guarantor"."""
    whether: str = ""
    """For a yes or a no, the open question: "whether you have a guarantor"."""


def counted_thing(audience: Audience, name: str) -> str | None:
    """What an input counts, such as "missed payments", if it is a count."""
    term, described = audience.vocabulary.terms[name], audience.vocabulary.space[name]
    thing = term.label.removeprefix("number of ")
    is_small = described.kind == "integer" and 0 <= described.low <= described.high <= MOST_COUNTED
    is_bare = not term.unit and term.scale == 1 and not _NOT_COUNTED.search(thing)
    return thing if is_small and is_bare and is_plural(thing) else None


def count_fact(audience: Audience, thing: str, how_many: int) -> Fact:
    return _fact(audience, HAVE, f"{numbers.count(how_many)} {singular(thing) if how_many == 1 else thing}")


def category_fact(audience: Audience, name: str, text: str) -> Fact | None:
    """None where the words don't allow it."""
    label = audience.vocabulary.label(name)
    is_either_or = len(audience.vocabulary.space[name].categories) == 2
    if text.lower() == "none" and label.islower() and not re.search(r"\b(?:type|kind|of)\b", label):
        return _yes_or_no(audience, HAVE, label, False, is_either_or)
    if text.startswith("no "):
        return _yes_or_no(audience, HAVE, text.removeprefix("no "), False, is_either_or)
    if text.lower() not in ("yes", "no") and text not in (label, f"not {label}", f"not {with_article(label)}"):
        return _way_of_life(audience, label, text)
    holds = not re.match(r"(?i)not?\b", text)
    first, _, rest = label.partition(" ")
    if rest and (verb := next((verb for verb in (HAVE, BE, OWN, RENT) if verb.third == first), None)):
        return _yes_or_no(audience, verb, rest, holds, is_either_or)
    if _STATES.fullmatch(label) or _PEOPLE.fullmatch(label):
        return _yes_or_no(audience, BE, label, holds, is_either_or)
    is_thing = words_of(name)[0] == "has" or _POSSESSIONS.fullmatch(label) or is_plural(label)
    is_unclear = first == "no" or re.match(r"years|months", label) or (" or " in label and is_plural(label))
    if (is_thing or _AMOUNTS.search(label)) and not is_unclear:
        return _yes_or_no(audience, HAVE, label, holds, is_either_or)
    return None


def _way_of_life(audience: Audience, label: str, text: str) -> Fact | None:
    """A value that is itself a verb, such as "renting" or "lives rent-free"."""
    if not audience.vocabulary.is_about_people:
        return None
    if _OCCUPATIONS.fullmatch(text):
        return _fact(audience, BE, text)
    first, _, rest = text.partition(" ")
    verb = next((verb for verb in _VERBS if first in (verb.third, verb.plain, verb.gerund)), None)
    if verb is None or not _HOUSING.search(label):
        return None
    if verb in (OWN, RENT) and rest in ("", "home", "outright"):
        home = "your home" if audience.is_addressed else "a home"
        return _fact(audience, verb, f"{home} outright" if rest == "outright" else home)
    return _fact(audience, verb, rest) if rest and first != verb.plain else None


def _yes_or_no(audience: Audience, verb: Verb, thing: str, holds: bool, is_either_or: bool) -> Fact:
    bare = is_plural(thing) or _MASS_NOUNS.search(thing) or thing.startswith(("a ", "an "))
    phrase = thing if bare or (verb is BE and not _PEOPLE.fullmatch(thing)) else with_article(thing)
    positive = _fact(audience, verb, phrase)
    whether = f"whether {positive.stated}" if is_either_or else ""
    if holds:
        return _fact(audience, verb, phrase, whether)
    if verb is HAVE:
        return _fact(audience, verb, f"no {re.sub('^an? ', '', thing)}", whether)
    who, present = _subject(audience, verb)
    if verb is BE:
        return Fact(
            f"not being {phrase}", f"{who} {present} not {phrase}", f"{who} were not {phrase}", f"not {phrase}", whether
        )
    held, does = f"not {positive.held}", "don't" if audience.is_addressed else "doesn't"
    return Fact(held, f"{who} {does} {verb.plain} {phrase}", f"{who} didn't {verb.plain} {phrase}", held, whether)


def _fact(audience: Audience, verb: Verb, phrase: str, whether: str = "") -> Fact:
    (who, present), held = _subject(audience, verb), f"{verb.gerund} {phrase}"
    brief = phrase if verb in (HAVE, BE) else held.replace("your home", "a home")
    return Fact(held, f"{who} {present} {phrase}", f"{who} {verb.past} {phrase}", brief, whether)


def _subject(audience: Audience, verb: Verb) -> tuple[str, str]:
    return ("you", verb.plain) if audience.is_addressed else (f"the {audience.vocabulary.holder}", verb.third)
