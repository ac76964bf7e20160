"""Values that read best as a fact: "having no guarantor", "renting your home", "having two children"."""

import re
from dataclasses import dataclass, replace

from nlg.lexicon.labels import words_of
from nlg.lexicon.vocabulary import Phrase, Vocabulary
from nlg.realisers.english import inflection
from nlg.realisers.english.inflection import BE, HAVE, LEXICON, Verb, is_plural, singular, with_article

_STATES = re.compile(r"(?:self.)?(?:\w+ed|single|male|female|pregnant|active|alone|diabetic|obese|overweight)")
_OCCUPATIONS = re.compile(r"unemployed|retired|self.employed")
_PEOPLE = re.compile(r"(?:\w+ )?(?:worker|smoker|student|citizen|resident|member|homeowner|veteran|graduate)")
_POSSESSIONS = re.compile(
    r"(?:\w+ )?(?:guarantor|co.?applicant|co.?signer|phone|telephone|mortgage|garage|pool|partner|alarm|warranty"
    r"|reference|licen[cs]e)"
)
_AMOUNTS = re.compile(r" (?:of at least|of at most|over|under) \d")
_MASS_NOUNS = re.compile(r"(?:ance|ence|sion|ing|es|ma|ia|is|ain|ease|ment|air|internet|TV)$")
# One may be a manager or have one, and nobody has a weekend.
_NOT_HAD = re.compile(r"(?:[eo]r|ant|ent|ist|day|weekend|night|morning|evening)$")
_PLACED = re.compile(r"(?:in|on|under|out of) (?:\w+ )?\w+")
_AT_HAND = re.compile(r"\w (?:on file|on record|in place|installed|enabled|fitted)$")
_HANDED_IN = re.compile(r"(.+) (provided|attached|submitted|supplied|uploaded)")
_HOUSING = re.compile(r"\b(?:housing|home|residence|accommodation|tenure)\b")
_NOT_COUNTED = re.compile(r"\b(?:years|months|weeks|days|hours|minutes|seconds|per|\w+ings|status)\b")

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
    is_plural: bool = False


@dataclass(frozen=True)
class Facts:
    vocabulary: Vocabulary
    is_addressed: bool

    @property
    def holder(self) -> str:
        """Who or what has the inputs: the applicant, where the case is an application."""
        subject = self.vocabulary.subject
        kind = subject.split()[-1]
        is_someones = self.vocabulary.personal and kind in LEXICON["decided_on"] and kind not in LEXICON["people"]
        return LEXICON["holders"].get(kind, "person" if is_someones else subject)

    @property
    def is_about_people(self) -> bool:
        return self.vocabulary.personal or self.holder.split()[-1] in LEXICON["people"]

    def counted_thing(self, name: str) -> str | None:
        """What an input counts, such as "missed payments", if it is a count."""
        thing = self.vocabulary.label(name).removeprefix("number of ")
        is_count = self.vocabulary.is_small_count(name) and not _NOT_COUNTED.search(thing.split(" in the ")[0])
        # "Having six companies worked" is no English, so such a thing stays a number.
        is_qualified = re.match(r" \w+$", inflection.around_head(thing)[2])
        return thing if is_count and is_plural(thing) and not is_qualified else None

    def is_tally(self, name: str) -> bool:
        """Whether an input is a number of things, however large: "users affected"."""
        label, described = self.vocabulary.label(name), self.vocabulary.space[name]
        is_bare = not described.is_category and described.is_whole and not self.vocabulary.terms[name].unit
        counted = "".join(inflection.around_head(label)[:2])
        is_sum = counted.split()[-1] in LEXICON["sums"] or _NOT_COUNTED.search(counted)
        return is_bare and described.low >= 0 and is_plural(label) and not is_sum

    def of_count(self, thing: str, how_many: int) -> Fact:
        count = self.vocabulary.language.count(how_many)
        fact = self._fact(HAVE, f"{count} {singular(thing) if how_many == 1 else thing}")
        is_over_a_time = re.search(" in the (?:last|past) ", thing)
        return (
            replace(fact, stated=re.sub(r"\b(has|have) ", r"\1 had ", fact.stated, count=1)) if is_over_a_time else fact
        )

    def of_phrase(self, phrase: Phrase) -> Fact:
        """The profile's own words. The forms that it leaves out are made from the one that it gives."""
        held = self.for_reader(phrase.held)
        is_denied, words = held.startswith("not "), held.removeprefix("not ")
        first, _, rest = words.partition(" ")
        if first.endswith("ing") and (verb := inflection.verb_of(first)):
            fact = self._denial(verb, rest) if is_denied else self._fact(verb, rest)
        else:
            had = re.sub("^(?:your|their|its) ", "" if is_plural(held) else "a ", held)
            fact = replace(self._fact(HAVE, had), held=held, is_plural=is_plural(held))
        given = {form: self._clause(text) for form in ("stated", "supposed") if (text := getattr(phrase, form))}
        return replace(fact, **given)  # type: ignore[arg-type]

    def of_category(self, name: str, text: str) -> Fact | None:
        """None where the words don't allow it."""
        label = self.vocabulary.label(name)
        is_either_or = len(self.vocabulary.space[name].categories) == 2
        if text.lower() == "none" and label.islower() and not re.search(r"\b(?:type|kind|of)\b", label):
            return self._yes_or_no(HAVE, label, False, is_either_or)
        if text.lower().startswith("no "):
            return self._yes_or_no(HAVE, text[3:].lower() if text.istitle() else text[3:], False, is_either_or)
        if text.lower() not in ("yes", "no") and text not in (label, f"not {label}", f"not {with_article(label)}"):
            return self._way_of_life(label, text)
        holds = not re.match(r"(?i)not?\b", text)
        if (handed := _HANDED_IN.fullmatch(label)) and (verb := inflection.verb_of(handed[2])):
            return self._handed_in(verb, handed[1], holds)
        found = _predicate(name, label)
        return self._yes_or_no(*found, holds, is_either_or) if found else None

    def _handed_in(self, verb: Verb, thing: str, holds: bool) -> Fact:
        """As "receipts provided" is: done once, and in the past."""
        if not self.is_about_people:
            return self._yes_or_no(HAVE, f"{thing} {verb.past}", holds, True)
        thing = with_article(thing) if _needs_article(verb, thing) else thing
        who, held = "you" if self.is_addressed else f"the {self.holder}", f"{'not ' * (not holds)}{verb.gerund} {thing}"
        stated = f"{who} {verb.past} {thing}" if holds else f"{who} didn't {verb.plain} {thing}"
        supposed = f"{who} {'had' if holds else 'had not'} {verb.past} {thing}"
        return Fact(held, stated, supposed, held, f"whether {who} {verb.past} {thing}")

    def for_reader(self, words: str) -> str:
        """A profile speaks to the person concerned, and others hear of that person."""
        return words if self.is_addressed else re.sub(r"\byour\b", "their" if self.is_about_people else "its", words)

    def _clause(self, text: str) -> str:
        """As in "you rent your home", for any reader."""
        found = re.fullmatch(r"you (don't|\w+)(.*)", text)
        if self.is_addressed or not found:
            return self.for_reader(text)
        verb = inflection.verb_of(found[1])
        third = "doesn't" if found[1] == "don't" else verb.third if verb and verb.plain == found[1] else found[1]
        return f"the {self.holder} {third}{self.for_reader(found[2])}"

    def _way_of_life(self, label: str, text: str) -> Fact | None:
        """A value that is itself a verb, such as "renting" or "lives rent-free"."""
        if not self.is_about_people:
            return None
        if _OCCUPATIONS.fullmatch(text):
            return self._fact(BE, text)
        first, _, rest = text.partition(" ")
        verb = next((verb for verb in _VERBS if first in (verb.third, verb.plain, verb.gerund)), None)
        if verb is None or not _HOUSING.search(label):
            return None
        if verb in (OWN, RENT) and rest in ("", "home", "outright"):
            home = "your home" if self.is_addressed else "a home"
            return self._fact(verb, f"{home} outright" if rest == "outright" else home)
        return self._fact(verb, rest) if rest and first != verb.plain else None

    def _yes_or_no(self, verb: Verb, thing: str, holds: bool, is_either_or: bool) -> Fact:
        phrase = with_article(thing) if _needs_article(verb, thing) else thing
        fact = positive = self._fact(verb, phrase)
        if not holds:
            fact = self._fact(verb, f"no {re.sub('^an? ', '', thing)}") if verb is HAVE else self._denial(verb, phrase)
        return replace(fact, whether=f"whether {positive.stated}" if is_either_or else "")

    def _fact(self, verb: Verb, phrase: str) -> Fact:
        who, present = ("you", verb.plain) if self.is_addressed else (f"the {self.holder}", verb.third)
        held = f"{verb.gerund} {phrase}".strip()
        brief = phrase if verb in (HAVE, BE) else held.replace("your home", "a home")
        return Fact(held, f"{who} {present} {phrase}".strip(), f"{who} {verb.past} {phrase}".strip(), brief)

    def _denial(self, verb: Verb, phrase: str) -> Fact:
        held = f"not {verb.gerund} {phrase}".strip()
        if verb is BE:
            return replace(self._fact(BE, f"not {phrase}"), held=held)
        who, does = ("you", "don't") if self.is_addressed else (f"the {self.holder}", "doesn't")
        action = f"{verb.plain} {phrase}".strip()
        return Fact(held, f"{who} {does} {action}", f"{who} didn't {action}", held)


def _predicate(name: str, label: str) -> tuple[Verb, str] | None:
    """What a yes says of the case, where the label shows that."""
    first, _, rest = label.partition(" ")
    if rest and (verb := next((verb for verb in _VERBS if verb.third == first), None)):
        return verb, rest
    if _STATES.fullmatch(label) or _PEOPLE.fullmatch(label):
        return BE, label
    if first == "no" or re.match(r"years|months", label) or " or " in label:
        return None
    is_verb = first in LEXICON["leading_verbs"] or (first.endswith("s") and list(inflection.lemmas(first)) == ["VERB"])
    if is_verb and (verb := inflection.verb_of(first)):
        return verb, rest
    if _PLACED.fullmatch(label):
        return BE, label
    if _AT_HAND.search(label):
        return HAVE, label
    if words_of(name)[0] == "has" or _POSSESSIONS.fullmatch(label) or is_plural(label) or _AMOUNTS.search(label):
        return HAVE, label
    before, head, after = inflection.around_head(label)
    classes = inflection.lemmas(head)
    if after or _NOT_HAD.search(head) or re.search(r"\b(?:\w+ed|an?|in|on|is|was)\b", before):
        return None
    if "ADJ" in classes:
        return None if before or "NOUN" in classes else (BE, label)
    return (HAVE, label) if "NOUN" in classes or (before and _MASS_NOUNS.search(head)) else None


def _needs_article(verb: Verb, thing: str) -> bool:
    if verb is not BE and inflection.around_head(thing)[1] in LEXICON["counted"]:
        return not re.match(r"(?:an?|the|your|their|its) ", thing)
    is_mass = _MASS_NOUNS.search(thing) and not _POSSESSIONS.fullmatch(thing)
    if not thing or is_plural(thing) or is_mass or re.match(r"(?:an?|the|in|with|on|at) ", thing):
        return False
    if verb is BE:
        return bool(_PEOPLE.fullmatch(thing) or re.search("(?:day|weekend)$", thing))
    is_one = _POSSESSIONS.fullmatch(thing) or _AMOUNTS.search(thing)
    return bool(is_one or inflection.is_counted(inflection.around_head(thing)[1]))
