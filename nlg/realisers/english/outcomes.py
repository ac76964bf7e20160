"""Whether an outcome is done to a case, done by it, or is what it is."""

import re

from nlg.lexicon.vocabulary import Outcome, OutcomeForm
from nlg.realisers.english.inflection import BE, LEXICON, Verb, lemmas, verb_of, with_article
from nlg.realisers.names import NamedOutcome

_HELPED_VERB = re.compile(
    r"(?:(?P<denial>not|(?:did|does|will) not|didn't|doesn't|won't) |will )?(?P<verb>\w+)(?P<rest>.*)"
)


def name_outcome(outcome: Outcome, subject: str) -> NamedOutcome:
    label, form = outcome.label, outcome.form or _evident_form(outcome, subject)
    quoted, is_negative = f"“{label}”", label.lower().startswith("not ")
    if form == "decision":
        known = LEXICON["decisions"].get(label.lower().removeprefix("not "))
        noun = outcome.noun or (known and ("refusal" if is_negative else known)) or quoted
        is_open = label.lower().split()[0] in LEXICON["undecided"]
        return NamedOutcome(label, quoted, "decision", noun, label, is_negative=is_negative, is_open=is_open)
    if form == "noun":
        return NamedOutcome(label, label, "noun", label, with_article(label))
    is_plain = label[-1:].isdigit() if outcome.is_code else label.istitle()
    name, kind = label if is_plain else quoted, "code" if outcome.is_code else "name"
    predicate, clause = label if form == "adjective" else name, _clause(label) if form == "verb" else ""
    return NamedOutcome(label, name, kind, outcome.noun or name, predicate, clause, is_negative)  # type: ignore[arg-type]


def event_of(outcome: Outcome, named: NamedOutcome) -> str:
    """What follows "the chance of": "repayment", "leaving", "being malignant"."""
    if outcome.event:
        return outcome.event
    if named.clause and (found := _verb_in(named.label)):
        is_denied, verb, rest = found
        gerund = f"{verb.plain}ling" if f"{verb.plain}led" in named.label.lower() else verb.gerund
        return f"{'not ' * is_denied}{gerund}{rest}"
    if "risk" in named.label.lower().split():
        return f"a {named.name} result"
    if named.predicate == named.label != named.noun and named.form != "decision":
        return f"not being {named.label[4:]}" if named.is_negative else f"being {named.label}"
    return named.label.lower() if named.label.lower() in LEXICON["harms"] else named.noun


def infinitive_of(label: str) -> str:
    """Such as "to survive" or "not to pay". Empty where the label has no verb, or has more than words."""
    if not (found := _verb_in(label)) or not re.fullmatch(r"[\w' -]+", label):
        return ""
    is_denied, verb, rest = found
    return f"{'not ' * is_denied}to {_base(verb)}{rest}"


def _evident_form(outcome: Outcome, subject: str) -> OutcomeForm:
    label = outcome.label.lower()
    if re.split(" (?:for|to|with|on|as|by) ", label.removeprefix("not "))[0] in LEXICON["decisions"]:
        return "decision"
    if not re.fullmatch(r"[a-z][a-z' -]+", outcome.label):
        return "name"
    words, found = label.removeprefix("not ").split(), _verb_in(label)
    kind = subject.split()[-1]
    is_participle = found and words[0] != found[1].plain and (words[0] == found[1].past or words[0].endswith("ed"))
    is_a_thing = kind in LEXICON["decided_on"] + LEXICON["arranged"] and kind not in LEXICON["people"]
    if found and is_participle and is_a_thing and found[1].plain in LEXICON["done_to_a_thing"]:
        # Whether it is a decision or a forecast isn't known, and an adjective is true of both.
        return "adjective"
    if found and found[1].plain in LEXICON["done_by_the_case"]:
        is_a_deed = words[0] == found[1].plain and kind in LEXICON["people"] and label not in LEXICON["harms"]
        return "name" if words[0] in (found[1].plain, found[1].gerund) and not is_a_deed else "verb"
    if is_participle and kind in LEXICON["decided_on"]:
        return "name" if outcome.is_code else "decision"
    is_adjective = "ADJ" in lemmas(words[-1]) and set(words[:-1]) <= {"very", "not"} and not outcome.is_code
    return "adjective" if is_adjective else "name"


def _verb_in(label: str) -> tuple[bool, Verb, str] | None:
    """Whether it is denied, the verb, and what follows that."""
    found = _HELPED_VERB.fullmatch(label.lower())
    verb = found and verb_of(found["verb"])
    return (bool(found["denial"]), verb, found["rest"]) if found and verb else None


def _clause(label: str) -> str:
    """A column's "not survived" is told as "did not survive", and a bare "leave" as "will leave"."""
    if not (found := _verb_in(label)):
        return label
    (_, verb, rest), first = found, label.lower().removeprefix("not ").split()[0]
    if first == _base(verb) and first not in ("will", "do"):
        return f"will {label}"
    if label.startswith("not "):
        return f"{'does' if first == verb.third else 'did'} not {verb.plain}{rest}"
    return label


def _base(verb: Verb) -> str:
    return "be" if verb is BE else verb.plain
