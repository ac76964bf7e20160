"""Articles, plurals and the forms of verbs. Pluralizer inflects the nouns, and LemmInflect's dictionary the verbs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from importlib.resources import files
from typing import Any

import yaml
from pluralizer import Pluralizer

LEXICON: dict[str, Any] = yaml.safe_load(files(__package__).joinpath("lexicon.yml").read_bytes())

_NOUNS = Pluralizer()
for _word in LEXICON["unchanging"]:
    _NOUNS.add_uncountable_rule(_word)
for _one, _many in LEXICON["irregular"].items():
    _NOUNS.add_irregular_rule(_one, _many)

_PREPOSITIONS = re.compile(
    r" (?:of|at|in|on|per|for|with|to|since|from|as|over|under|above|below|by|aboard|elsewhere|the|that)\b| \(|,"
)
_PARTICIPLE = re.compile("[^e]ed$|^(?:taken|spent|paid|made|held|sold|left)$")
_SPELLED_OUT = re.compile(r"[A-Za-z](?![A-Za-z])|[A-Z]{2,3}(?![A-Z])|[^\WAEIOUaeiou\dy_]{2,}(?![A-Za-z])")
_VOWEL_SOUND = re.compile(
    r"[ai]|e(?![uw])|o(?!nce|ne\b)|u(?![bcfklrstv][aeiou]|ni(?![mnd])|nanim)|h(?:our|onest|onou?r|eir)"
    r"|8|1[18](?:,?\d{3})*(?!,?\d)"
)


@dataclass(frozen=True)
class Verb:
    third: str
    plain: str
    gerund: str
    past: str


HAVE = Verb("has", "have", "having", "had")
BE = Verb("is", "are", "being", "were")


def with_article(phrase: str) -> str:
    start = phrase.lstrip("“\"'( ")
    if not start:
        return phrase
    takes_an = start[0].lower() in "aefhilmnorsx" if _SPELLED_OUT.match(start) else _VOWEL_SOUND.match(start.lower())
    return f"{'an' if takes_an else 'a'} {phrase}"


@lru_cache(maxsize=10_000)
def around_head(phrase: str) -> tuple[str, str, str]:
    """The noun that a phrase is about, with what comes before and after: "lines" in "open lines of credit"."""
    words = _PREPOSITIONS.split(phrase)[0].split(" ")
    words = words[:-1] if len(words) > 1 and _PARTICIPLE.search(words[-1]) else words
    before = "".join(f"{word} " for word in words[:-1])
    return before, words[-1], phrase[len(before + words[-1]) :]


@lru_cache(maxsize=10_000)
def plural(noun: str, number: int = 2) -> str:
    before, head, after = around_head(noun)
    if number == 1 or is_plural(noun):
        return noun
    return before + (f"{head}s" if head.isupper() else _NOUNS.plural(head)) + after


def singular(label: str) -> str:
    """For a label that `is_plural`: "parents or children aboard" gives "parent or child aboard"."""
    parts = [around_head(part) if is_plural(part) else (part, "", "") for part in label.split(" or ")]
    return " or ".join(before + _NOUNS.singular(head) + after for before, head, after in parts)


@lru_cache(maxsize=10_000)
def is_plural(label: str) -> bool:
    """Whether a label takes "are": savings and years in the job do, number of loans doesn't."""
    head = around_head(label)[1]
    return (
        head.islower() and (len(head) > 3 or head == "men") and _NOUNS.is_plural(head) and not _NOUNS.is_singular(head)
    )


def ordinal(rank: int) -> str:
    if rank <= len(LEXICON["ordinals"]):
        return LEXICON["ordinals"][rank - 1]
    return f"{rank}{'th' if rank % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(rank % 10, 'th')}"


@lru_cache(maxsize=10_000)
def lemmas(word: str) -> Mapping[str, tuple[str, ...]]:
    """What a word may be a form of, by NOUN, VERB and ADJ."""
    return _dictionary().getAllLemmas(word)


def verb_of(word: str) -> Verb | None:
    if common := next((verb for verb in (HAVE, BE) if word in vars(verb).values()), None):
        return common
    for lemma in lemmas(word).get("VERB", ())[:1]:
        third, gerund, past = (_dictionary().getInflection(lemma, tag)[0] for tag in ("VBZ", "VBG", "VBD"))
        return BE if lemma == "be" else Verb(third, lemma, gerund, past)
    return None


def is_counted(noun: str) -> bool:
    """Whether it needs an article, as "garden" does and "security" doesn't."""
    return noun not in _dictionary().getAllInflections(noun, "NOUN").get("NNS", ())


def _dictionary() -> Any:
    """It takes a moment to load, and most profiles never need it."""
    return import_module("lemminflect")


def as_own(clause: str) -> str:
    """What is said to a person, as they would say it: "I am renting my home"."""
    return re.sub(r"\b(?:you are|your?)\b", lambda found: {"you": "I", "your": "my"}.get(found[0], "I am"), clause)
