"""Cuts text into words, with shorthand and contractions spelled out."""

import re
import unicodedata
from functools import cache, lru_cache

import snowballstemmer

from dialogue.reading.english import cue, listed, load

_WORD = re.compile(
    r"""\d{4}-\d\d-\d\d | \d\d?/\d\d?/\d{4}          # a date
    | \d+(?:st|nd|rd|th)\b
    | \d{1,3}(?:[ ']000)+\b | \d{1,3}(?:,\d{3})+(?:\.\d+)?(?![\d.]\d|\d) | \d{1,3}(?:\.\d{3}){2,}\b
    | (?<![\d.,])\d+,\d\d?(?![.,]?\d) | \d+(?:\.\d+)? | (?<![\w.])\.\d+
    | w/o\b | [^\W\d_][^\W_]*(?:'[a-z]+)?
    | [-=]> | [$€£¥₹%<>=+\-/|,;:?.!#&°\n]""",
    re.VERBOSE,
)
_INNER_HYPHEN = re.compile(r"(?<=[^\W_])-(?=[^\W\d_])")
# "Why not-AND?" asks about the class so called, and "why not AND?" about the other one.
_JOINED_NOT = re.compile(r"\bnot[-_](?=[^\W\d_])")
_SIGNS = str.maketrans({"’": "'", "‘": "'", "`": "'", "´": "'", "–": "-", "—": ",", "−": "-", "×": "x", "→": "->"})
_SAME = {"\n": ";", "->": "to", "=>": "to"}


def words_in(text: str) -> list[str]:
    """Lower-case words, numbers and the marks that carry meaning.

    >>> words_in("Why wasn't my co-signer's 4k enough?")
    ['why', 'was', 'not', 'my', 'co', 'signer', '4', 'k', 'enough', '?']
    """
    letters = unicodedata.normalize("NFKD", text.translate(_SIGNS)).casefold().strip()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    plain = _JOINED_NOT.sub("non ", plain)
    found = _WORD.findall(_INNER_HYPHEN.sub(" ", plain.replace("<=", "at most ").replace(">=", "at least ")))
    words = [word for each in found for word in _spelled_out(each)]
    return [word for at, word in enumerate(words) if word.isalnum() or words[at - 1 : at] != [word]]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    # A stemmer keeps its work in itself, so threads can't share one.
    return f"{word}=" if word in cue("unstemmed") else snowballstemmer.stemmer("english").stemWord(word)


def is_mark(word: str) -> bool:
    return not word[-1].isalnum()


def is_grammar(word: str) -> bool:
    """Whether a word says nothing about what the sentence is about."""
    return is_mark(word) or word in cue("function_words") or word in cue("determiners") or word in cue("links")


def _spelled_out(word: str) -> list[str]:
    if word in _shorthand():
        return _shorthand()[word]
    for ending, meaning in load("grammar")["endings"].items():
        if word.endswith(ending):
            return [word.removesuffix(ending), meaning]
    base, _, ending = word.partition("'")
    if ending and base.isalpha():
        return [base, "is"] if base in cue("take_is") else [base]
    return [_SAME.get(word, word)]


@cache
def _shorthand() -> dict[str, list[str]]:
    return {short: full.split() for full, shorts in load("grammar")["spelled_out"].items() for short in listed(shorts)}
