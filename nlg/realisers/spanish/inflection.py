"""Gender, number and articles."""

import re
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import yaml

LEXICON: dict[str, Any] = yaml.safe_load(files(__package__).joinpath("lexicon.yml").read_bytes())

_ARTICLES = ("el", "la", "los", "las")
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")


@dataclass(frozen=True)
class Noun:
    words: str
    """Without an article."""
    is_feminine: bool
    is_plural: bool

    @classmethod
    def of(cls, label: str) -> "Noun":
        first, _, rest = label.partition(" ")
        if first in _ARTICLES and rest:
            is_feminine = first.startswith("la") or rest.split()[0] in LEXICON["stressed_a"]
            return cls(rest, is_feminine, first.endswith("s"))
        head = first.lower()
        is_plural = bool(re.search("[aeo]s$", head)) and head != "mes"
        singulars = {head[:-1], re.sub("ones$", "ón", head).removesuffix("es")} if is_plural else {head}
        is_feminine = any(
            each in LEXICON["feminine"] or each.endswith(tuple(LEXICON["feminine_endings"])) for each in singulars
        )
        return cls(label, is_feminine and not singulars & set(LEXICON["masculine"]), is_plural)

    @property
    def definite(self) -> str:
        takes_el = not self.is_plural and self.words.split()[0] in LEXICON["stressed_a"]
        return f"{_ARTICLES[(self.is_feminine and not takes_el) + 2 * self.is_plural]} {self.words}"

    @property
    def plural(self) -> "Noun":
        """The noun and the adjectives after it, up to a preposition."""
        head, *rest = re.split(r"(?= (?:de|del|en|con|para|por|a) )", self.words, maxsplit=1)
        words = self.words if self.is_plural else " ".join(map(_plural, head.split())) + "".join(rest)
        return Noun(words, self.is_feminine, True)

    def agreeing(self, participle: str) -> str:
        return re.sub(r"[oa]s?$", "oa"[self.is_feminine] + "s" * self.is_plural, participle)


def of(phrase: str) -> str:
    return re.sub("^de el ", "del ", f"de {str(phrase).strip()}")


def to(phrase: str) -> str:
    return re.sub("^a el ", "al ", f"a {str(phrase).strip()}")


def as_share(figure: str) -> str:
    """A percentage takes an article: "el 41 %"."""
    return f"el {figure}" if figure[:1].isdigit() and figure.endswith("%") else figure


def conjugated(infinitive_clause: str) -> tuple[str, str] | None:
    """From "no tener avalista": "no tiene avalista" and "no tuviera avalista"."""
    found = re.fullmatch(r"(no )?(\w+)(.*)", infinitive_clause)
    if not found or found[2] not in LEXICON["verbs"]:
        return None
    present, subjunctive = (f"{found[1] or ''}{form}{found[3]}" for form in LEXICON["verbs"][found[2]])
    return present, subjunctive


def _plural(word: str) -> str:
    if re.search("[aeiouáéó]$", word):
        return f"{word}s"
    if re.search("[áéíóú][ns]$", word):
        return f"{word[:-2]}{word[-2:].translate(_UNSTRESSED)}es"
    return word if word.endswith(("s", "x")) else f"{re.sub('z$', 'c', word)}es"
