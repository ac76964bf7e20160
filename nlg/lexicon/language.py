"""A language's formats, which come from Babel, and its loose words, which come from `words.yml` among its templates."""

import datetime
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import get_decimal_symbol, get_group_symbol

from ciu.errors import SaywhyError
from nlg.lexicon.labels import value_label
from nlg.lexicon.rounding import round_apart

TEMPLATES = Path(str(files("nlg.templates")))
CURRENCY_SIGNS = ("$", "€", "£", "¥", "₹")
# A unit that is a plain plural, such as "months" or "cars", and no symbol such as "lbs" or "ms".
_COUNTED_UNIT = re.compile(r"[^\W\dA-Z]{2,}[^usi]s(?<!ches)")


@dataclass(frozen=True, eq=False)
class Language:
    tag: str
    folder: str
    """Of its templates. A variant, such as en-US, shares them."""
    words: Mapping[str, Any]

    def __reduce__(self) -> tuple[Any, ...]:
        return language_named, (self.tag,)

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.tag, sep="-")

    @cached_property
    def _symbols(self) -> dict[int, str]:
        return str.maketrans({",": get_group_symbol(self.locale), ".": get_decimal_symbol(self.locale)})

    @cached_property
    def _affixes(self) -> dict[str, tuple[str, str]]:
        """What stands before and after an amount, for each unit that is a sign."""
        money, share = self.locale.currency_formats["standard"], self.locale.percent_formats[None]
        before, after = money.prefix[0], money.suffix[0]
        signs = {sign: (before.replace("¤", sign), after.replace("¤", sign)) for sign in CURRENCY_SIGNS}
        return signs | {"%": (share.prefix[0], share.suffix[0])}

    def number(self, value: float, *, grouped: bool = True) -> str:
        return _digits(value, grouped).translate(self._symbols)

    def fixed(self, value: float, places: int = 2, signed: bool = False) -> str:
        """A figure such as CI, with its trailing zeros."""
        if math.isnan(value):
            return self.words["undefined"]
        return f"{value:{'+' if signed else ''}z.{places}f}".translate(self._symbols)

    def count(self, value: int) -> str:
        return self.words["counts"][value] if 0 <= value < len(self.words["counts"]) else self.number(value)

    def quantity(self, value: float, unit: str | None, *, grouped: bool = True) -> str:
        if unit in self._affixes:
            digits, (before, after) = _digits(abs(value), grouped), self._affixes[unit]
            digits += "0" * (unit != "%" and digits[-2:-1] == ".")
            return f"{'-' * bool(value < 0)}{before}{digits.translate(self._symbols)}{after}"
        text = self.number(value, grouped=grouped)
        return f"{text} {self._unit_forms(unit)[text != '1']}" if unit else text

    def percent(self, share: float, *, apart_from: Iterable[float] = (), decimals: int = 0) -> str:
        """With enough decimals to tell it from each of `apart_from`, such as a cut-off."""
        others, step = [100 * other for other in apart_from], 10.0**-decimals
        if 100 - step / 2 <= 100 * share < 100 and not any(other > 100 - step for other in others):
            return self.words["over"].format(self.quantity(100 - step, "%"))
        if 0 < 100 * share <= step / 2 and not any(other < step for other in others):
            return self.words["under"].format(self.quantity(step, "%"))
        return self.quantity(round_apart(100 * share, decimals, others), "%")

    def share_unit(self, first: str, second: str) -> tuple[str, str]:
        """For "4 to 72 months": drops the unit from the first of two quantities that have the same one."""
        (amount, _, unit), other = first.partition(" "), second.partition(" ")[2]
        is_amount = unit and amount[-1:].isdigit() and not unit[-1].isdigit()
        return (amount if is_amount and other and unit in self._unit_forms(other) else first), second

    def date(self, day: datetime.date) -> str:
        return format_date(datetime.date(day.year, day.month, day.day), "long", self.locale)

    def listed(self, items: Iterable[Any], joiner: str = "and") -> str:
        """An item that has the joining word in it is set off by a comma."""
        phrases, style = [str(item) for item in items], "or" if joiner == "or" else "standard"
        word = self.locale.list_patterns[style]["2"].format("", "")
        if len(phrases) > 1 and any(word in re.sub(r"\(.*?\)", "", phrase) for phrase in phrases[:-1]):
            return f"{', '.join(phrases[:-1])},{word}{phrases[-1]}"
        return format_list(phrases, style, locale=self.locale)  # type: ignore[arg-type]

    def category(self, value: Any) -> str:
        """A value that the profile has no words for."""
        if self.words["reads_column_names"] or not isinstance(value, str):
            return value_label(value)
        return self.translated(value) or value.strip().replace("_", " ")

    def translated(self, english: str) -> str | None:
        """For the few words that many profiles have, such as "application" and "approved"."""
        return self.words.get("glossary", {}).get(english.strip().lower())

    def respelled(self, text: str) -> str:
        """The built-in wording, as a variant spells it."""
        spellings = self.words.get("spelling")
        return (
            re.sub("|".join(map(re.escape, spellings)), lambda found: spellings[found[0]], text) if spellings else text
        )

    def _unit_forms(self, unit: str) -> tuple[str, str]:
        for name, (one, many) in self.words["units"].items():
            if unit in (name, many):
                return one, many
        first, space, rest = unit.partition(" ")
        return (first.removesuffix("s") + space + rest) if _COUNTED_UNIT.fullmatch(first) else unit, unit


def language_named(name: str) -> Language:
    """By its tag or its folder, so that "en" is en-GB."""
    wanted = str(name).replace("_", "-").lower()
    for folder, language in _languages().items():
        if wanted in (folder.lower(), language.tag.lower()):
            return language
    known = ENGLISH.listed(language.tag for language in _languages().values())
    raise SaywhyError(f"There is no language called {name!r}. The languages are {known}.")


@cache
def _languages() -> dict[str, Language]:
    """A folder whose words say `like` is a variant, and states only what differs."""
    sources = {path.parent.name: path.read_text(encoding="utf-8") for path in sorted(TEMPLATES.glob("*/words.yml"))}
    languages: dict[str, Language] = {}
    for folder, source in sorted(sources.items()):
        words = yaml.safe_load(source)
        if "like" in words:
            variant = Language(words["tag"], words["like"], words)
            words = yaml.safe_load(variant.respelled(sources[words["like"]])) | words
        languages[folder] = Language(words["tag"], words.get("like", folder), words)
    return languages


def _digits(value: float, grouped: bool) -> str:
    return format(Decimal(f"{value + 0:.12g}").normalize() + 0, ",f" if grouped else "f")


def capitalised(text: str) -> str:
    """A capital first letter, except for symbols such as x and pH, which mean something else with one."""
    text = str(text).strip()
    return text if re.match(r"[b-z]\d*\b|[a-z][A-Z]", text) else text[:1].upper() + text[1:]


# What saywhy says to a model's owner is always in this.
ENGLISH = language_named("en")
listed = ENGLISH.listed
