"""What a realiser gives the templates: an input or an outcome, in each form that a sentence may need."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Mention:
    input: str
    label: str
    """Such as "loan term"."""
    bare: str
    """The label, fit to be the subject of a sentence: "having a cat" for "has a cat"."""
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
    it: str
    is_plural: bool
    """Of `name` and `held`."""
    is_label_plural: bool
    is_fact: bool = False
    """Whether it is told as a fact, such as "having no guarantor", and not as a name and a value."""
    is_count: bool = False
    """Whether it is told as "having two children"."""
    is_time: bool = False
    """Whether it is a date or a year, and so earlier or later, and not less or more."""
    is_missing: bool = False
    is_coded: bool = False
    """Whether its value is a special code, and no amount."""
    is_own: bool = True
    """False for what belongs to a request and not to a person: "the amount"."""

    def verb(self, singular: str, plural: str) -> str:
        """The form that agrees with `name` and `held`."""
        return plural if self.is_plural else singular

    def label_verb(self, singular: str, plural: str) -> str:
        """The form that agrees with the bare label."""
        return plural if self.is_label_plural else singular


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
    clause: str = ""
    """Where the outcome is something that the case does: "survived", "will leave"."""
    is_negative: bool = False
    """As "not approved" is."""
    is_open: bool = False
    """Whether it leaves the matter undecided, as a referral does."""

    @property
    def has_noun(self) -> bool:
        return self.noun != self.name


@dataclass(frozen=True)
class Cases:
    """The cases with one result, or all of them: "approved application" and "approved applications".

    A language in which the article has a gender includes it: "ninguna solicitud" and "las solicitudes".
    """

    one: str
    many: str
