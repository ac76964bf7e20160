"""Articles, plurals, agreement and lists, for any label."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from babel.lists import format_list

_PREPOSITIONS = re.compile(
    r" (?:of|at|in|on|per|for|with|to|since|from|as|over|under|above|below|by|aboard|elsewhere)\b| \(|,"
)
_SINGULAR_ENDINGS = ("ss", "us", "is", "ics", "news", "species", "series", "diabetes", "gas", "bias", "lens")
_IRREGULAR_PLURALS = {"children", "people", "men", "women", "teeth", "feet", "criteria"}


@cache
def _english() -> Any:
    # inflect takes a second or more to import, so the common cases below do without it.
    import inflect

    return inflect.engine()


def with_article(phrase: str) -> str:
    word = phrase.split(maxsplit=1)[0] if phrase.strip() else ""
    if re.match(r"[bcdfgj-np-tvwzBCDFGJ-NP-TVWZ][a-z]", word) and re.search("[aeiouy]", word):
        return f"a {phrase}"
    if re.match(r"(?i:[ai]|e(?![uw])|o(?!n[ce]|u)|un(?![iau])|ug)[a-z]", word):
        return f"an {phrase}"
    return str(_english().a(phrase)) if word else phrase


def plural(noun: str, number: int = 2) -> str:
    if number == 1:
        return noun
    if re.search(r"(?:tion|ment|ent|ant|er|case|house|our|ar|loan|ple|row|ing|put|ue|ge|ail|eck)$", noun):
        return f"{noun}s"
    return str(_english().plural_noun(noun))


def is_plural(label: str) -> bool:
    """Whether a label takes "are": savings and years in the job do, number of loans doesn't."""
    head = _PREPOSITIONS.split(label)[0].split()
    if len(head) > 1 and head[-1].endswith("ed"):
        head = head[:-1]
    if not head or not head[-1].islower():
        return False
    last = head[-1]
    return last in _IRREGULAR_PLURALS or (len(last) > 3 and last[-1] == "s" and not last.endswith(_SINGULAR_ENDINGS))


def listed(items: Iterable[Any], joiner: str = "and") -> str:
    phrases = [str(item) for item in items]
    if len(phrases) > 1 and any(f" {joiner} " in re.sub(r"\(.*?\)", "", phrase) for phrase in phrases[:-1]):
        return f"{', '.join(phrases[:-1])}, {joiner} {phrases[-1]}"
    return format_list(phrases, "or" if joiner == "or" else "standard", locale="en_GB")


def capitalised(text: str) -> str:
    """A capital first letter, except for symbols such as x and pH, which mean something else with one."""
    text = str(text).strip()
    return text if re.match(r"[b-z]\d*\b|[a-z][A-Z]", text) else text[:1].upper() + text[1:]
