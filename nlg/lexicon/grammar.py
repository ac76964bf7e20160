"""Articles, plurals, agreement and lists, for any label."""

import re
from collections.abc import Iterable
from typing import Any

from babel.lists import format_list

_PREPOSITIONS = re.compile(
    r" (?:of|at|in|on|per|for|with|to|since|from|as|over|under|above|below|by|aboard|elsewhere)\b| \(|,"
)
_SINGULAR_ENDINGS = ("ss", "us", "is", "ics", "news", "species", "series", "diabetes", "gas", "bias", "lens")
_IRREGULAR = {
    "child": "children",
    "criterion": "criteria",
    "foot": "feet",
    "half": "halves",
    "leaf": "leaves",
    "life": "lives",
    "man": "men",
    "mouse": "mice",
    "nucleus": "nuclei",
    "person": "people",
    "potato": "potatoes",
    "shelf": "shelves",
    "tomato": "tomatoes",
    "tooth": "teeth",
    "woman": "women",
}
_UNCHANGING = ("species", "series", "fish", "sheep", "deer", "craft", "data", "staff", "offspring")
# These few rules stand in for the inflect package, which takes seconds to import.
_SPELLED_OUT = re.compile(r"[A-Za-z](?![A-Za-z])|[A-Z]{2,3}(?![A-Z])|[^\WAEIOUaeiou\dy_]{2,}(?![A-Za-z])")
_VOWEL_SOUND = re.compile(
    r"[ai]|e(?![uw])|o(?!nce|ne\b)|u(?![bcfklrstv][aeiou]|ni(?![mnd])|nanim)|h(?:our|onest|onou?r|eir)"
    r"|8|1[18](?:,?\d{3})*(?!,?\d)"
)


def with_article(phrase: str) -> str:
    start = phrase.lstrip("“\"'( ")
    if not start:
        return phrase
    takes_an = start[0].lower() in "aefhilmnorsx" if _SPELLED_OUT.match(start) else _VOWEL_SOUND.match(start.lower())
    return f"{'an' if takes_an else 'a'} {phrase}"


def plural(noun: str, number: int = 2) -> str:
    """The head of the phrase changes: "lines of credit"."""
    head = _PREPOSITIONS.split(noun)[0]
    if number == 1 or is_plural(noun) or head.endswith(_UNCHANGING):
        return noun
    before, space, word = head.rpartition(" ")
    if word in _IRREGULAR:
        word = _IRREGULAR[word]
    elif word.endswith("sis"):
        word = f"{word[:-2]}es"
    elif re.search("[^aeiou]y$", word):
        word = f"{word[:-1]}ies"
    else:
        word += "es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s"
    return before + space + word + noun[len(head) :]


def singular(label: str) -> str:
    """For a label that `is_plural`: "calls to support" gives "call to support"."""
    words = _PREPOSITIONS.split(label)[0].split(" ")
    place = len(words) - (2 if len(words) > 1 and words[-1].endswith("ed") else 1)
    word, words = words[place], label.split(" ")
    regular = re.sub(r"(?:(?<=ss)|(?<=x)|(?<=[^a]ch)|(?<=sh))es$|s$", "", re.sub(r"(?<=\w\w)ies$", "ys", word))
    one = next((one for one, many in _IRREGULAR.items() if many == word), regular)
    return " ".join([*words[:place], words[place].replace(word, one), *words[place + 1 :]])


def is_plural(label: str) -> bool:
    """Whether a label takes "are": savings and years in the job do, number of loans doesn't."""
    head = _PREPOSITIONS.split(label)[0].split()
    if len(head) > 1 and head[-1].endswith("ed"):
        head = head[:-1]
    if not head or not head[-1].islower():
        return False
    last = head[-1]
    is_regular = len(last) > 3 and last[-1] == "s" and not last.endswith(_SINGULAR_ENDINGS)
    return is_regular or last in _IRREGULAR.values()


def listed(items: Iterable[Any], joiner: str = "and") -> str:
    phrases = [str(item) for item in items]
    if len(phrases) > 1 and any(f" {joiner} " in re.sub(r"\(.*?\)", "", phrase) for phrase in phrases[:-1]):
        return f"{', '.join(phrases[:-1])}, {joiner} {phrases[-1]}"
    return format_list(phrases, "or" if joiner == "or" else "standard", locale="en_GB")


def capitalised(text: str) -> str:
    """A capital first letter, except for symbols such as x and pH, which mean something else with one."""
    text = str(text).strip()
    return text if re.match(r"[b-z]\d*\b|[a-z][A-Z]", text) else text[:1].upper() + text[1:]
