"""How an input and its value are named inside a sentence, whatever its label is like."""

import re
from dataclasses import dataclass
from typing import Any

from nlg.audience import Audience
from nlg.grammar import is_plural, with_article
from nlg.labels import words_of

_STATES = re.compile(r"(?:self.)?(?:\w+ed|single|male|female|pregnant|active|alone|diabetic|obese|overweight)")
_PEOPLE = re.compile(r"(?:\w+ )?(?:worker|smoker|student|citizen|resident|member|homeowner|veteran|graduate)")
_POSSESSIONS = re.compile(r"(?:\w+ )?(?:guarantor|co.?applicant|co.?signer|phone|telephone|mortgage|garage|pool)")
_AMOUNTS = re.compile(r" (?:of at least|of at most|over|under) \d")
_MASS_NOUNS = re.compile(r"(?:ance|ence|sion|ing|es|ma|ia|is|ain|ease|ment|air)$")
_VERBS = {
    "has": ("having", "had"),
    "owns": ("owning", "owned"),
    "rents": ("renting", "rented"),
    "is": ("being", "were"),
}
_PRESENT = {"has": "have", "owns": "own", "rents": "rent", "is": "are"}
_SELF_EXPLAINING = re.compile(r"[\d$€£-]|(?:under|over|below|above|at least|at most) |(?:missing|yes|no)$")


@dataclass(frozen=True)
class Mention:
    input: str
    label: str
    """Such as "loan term"."""
    value: str
    """Such as "48 months"; empty for a concept."""
    name: str
    """Such as "your loan term"."""
    held: str
    """Such as "your loan term (48 months)", or "having no guarantor"."""
    stated: str
    """Such as "your loan term is 48 months", or "you have no guarantor"."""
    supposed: str
    """Such as "your loan term were 48 months", or "you had no guarantor"."""
    is_fact: bool
    """Whether it is told as a fact, such as "having no guarantor", and not as a name and a value."""
    is_plural: bool

    @property
    def quoted(self) -> str:
        """The value, fit to follow "is" or "instead of"."""
        return quoted_value(self.value)

    @property
    def topic(self) -> str:
        """The input as a thing that could change, where `name` may be a fact about its present value."""
        return f"the entry for “{self.label}”" if self.is_fact else self.name

    @property
    def it(self) -> str:
        return "they" if self.is_plural else "it"

    def verb(self, singular: str, plural: str) -> str:
        return plural if self.is_plural else singular


def quoted_value(text: str) -> str:
    return text if _SELF_EXPLAINING.match(text) else f"“{text}”"


def mention(audience: Audience, name: str, value: Any, *, rounded: bool = False) -> Mention:
    vocabulary = audience.vocabulary
    label, text = vocabulary.label(name), vocabulary.value_text(name, value, rounded=rounded)
    if value is not None and vocabulary.space[name].is_category and (fact := _as_fact(audience, name, text)):
        return Mention(name, label, text, *fact, is_fact=True, is_plural=False)
    is_answer = text in ("yes", "no")
    noun = f"the entry for “{label}”" if is_answer else _with_determiner(audience, label)
    plural = is_plural(label) and not is_answer
    shown = quoted_value(text) if vocabulary.space[name].is_category else text
    stated = f"{noun} {'are' if plural else 'is'} {shown}"
    return Mention(name, label, text, noun, f"{noun} ({text})", stated, f"{noun} were {shown}", False, plural)


def mention_concept(audience: Audience, name: str, values: dict[str, Any]) -> Mention:
    """A concept, with its values where they are few enough to read."""
    vocabulary = audience.vocabulary
    label = vocabulary.label(name)
    noun = held = _with_determiner(audience, label)
    members = [vocabulary.space.names[index] for index in vocabulary.space.members(name)]
    if len(members) <= 2:
        shown = (f"{vocabulary.label(each)} {vocabulary.value_text(each, values[each])}" for each in members)
        held = f"{noun} ({', '.join(shown)})"
    return Mention(name, label, "", noun, held, held, held, False, is_plural(label))


def _with_determiner(audience: Audience, label: str) -> str:
    if re.fullmatch(r"[A-Za-z]\d*|[a-z]+ \d+", label) or re.match(r"(?:the|your|its|whether|how) ", label):
        return label
    return f"{'your' if audience.is_addressed else 'the'} {label}"


def _as_fact(audience: Audience, name: str, text: str) -> tuple[str, str, str, str] | None:
    """Turns a yes, a no or a none into "having a guarantor" or "not being single", where the words allow."""
    label = audience.vocabulary.label(name)
    if text.lower() == "none" and label.islower() and not re.search(r"\b(?:type|kind|of)\b", label):
        return _fact(audience, "has", label, False)
    if text.startswith("no "):
        return _fact(audience, "has", text.removeprefix("no "), False)
    if text.lower() not in ("yes", "no") and text not in (label, f"not {label}", f"not {with_article(label)}"):
        return None
    holds = not text.lower().startswith("no")
    first, _, rest = label.partition(" ")
    if first in _VERBS and rest:
        return _fact(audience, first, rest, holds)
    if _STATES.fullmatch(label) or _PEOPLE.fullmatch(label):
        return _fact(audience, "is", label, holds)
    is_thing = words_of(name)[0] == "has" or _POSSESSIONS.fullmatch(label) or is_plural(label)
    if first != "no" and (is_thing or _AMOUNTS.search(label)) and not re.match(r"years|months", label):
        return _fact(audience, "has", label, holds) if " or " not in label or not is_plural(label) else None
    return None


def _fact(audience: Audience, verb: str, thing: str, holds: bool) -> tuple[str, str, str, str]:
    bare = is_plural(thing) or _MASS_NOUNS.search(thing) or thing.startswith(("a ", "an "))
    phrase = thing if bare or (verb == "is" and not _PEOPLE.fullmatch(thing)) else with_article(thing)
    if verb == "has" and not holds:
        phrase, holds = f"no {re.sub('^an? ', '', thing)}", True
    gerund, past = _VERBS[verb]
    held = f"{gerund} {phrase}" if holds else f"not {gerund} {phrase}"
    if audience.is_addressed:
        who, present, negative = "you", _PRESENT[verb], f"don't {_PRESENT[verb]}"
    else:
        who, present, negative = f"the {audience.vocabulary.holder}", verb, f"doesn't {_PRESENT[verb]}"
    if holds:
        return held, held, f"{who} {present} {phrase}", f"{who} {past} {phrase}"
    if verb == "is":
        return held, held, f"{who} {present} not {phrase}", f"{who} were not {phrase}"
    return held, held, f"{who} {negative} {phrase}", f"{who} didn't {_PRESENT[verb]} {phrase}"
