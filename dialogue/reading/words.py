"""Cuts text into words, with shorthand and contractions spelled out."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

from dialogue.reading.english import cue, load, meanings

_WORD = re.compile(
    r"""\d{4}-\d\d-\d\d | \d\d?/\d\d?/\d{4}          # a date
    | \d+(?:st|nd|rd|th)\b
    | \d{1,3}(?:\ 000)+\b | \d+(?:\.\d+)?e[-+]?\d\d?\b | x?\d+(?:[.,']\d+)*(?!\d) (?<!x) (?![^\W\d_]+\d)
    | (?<![\w.])\.\d+ | \d+
    | [^\W\d_][^\W_]*(?:'[a-z]+)?
    | [<>!]= | [-=]> | [$€£¥₹%<>=+\-/|,;:?.!#&°\n]""",
    re.VERBOSE,
)
# Numbers with only commas between them, as in a pasted row.
_NUMBER_LIST = re.compile(r"(?!\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?$|\d+,\d\d?$|\d{1,3}(?:\.\d{3})+,\d\d?$)[\d.,]+")
_INNER_HYPHEN = re.compile(r"(?<=[^\W_])-(?=[^\W\d_])")
# In a reference such as APP-0044, the figures are no amount.
_REFERENCE = re.compile(r"(?<=[^\W\d_]{2})-(?=\d+\b(?![%.,]\d|%))")
_SIGNS = str.maketrans("’‘`´–—−×*", "''''-,-xx")


def words_in(text: str) -> list[str]:
    """Lower-case words, numbers and the marks that carry meaning.

    >>> words_in("Why wasn't my co-signer's 4k enough?")
    ['why', 'was', 'not', 'my', 'co', 'signer', '4', 'k', 'enough', '?']
    """
    letters = unicodedata.normalize("NFKD", text.translate(_SIGNS)).casefold().strip()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    for pattern, rewritten in load("grammar")["rewritten"].items():
        plain = re.sub(pattern, rewritten, plain)
    found = _WORD.findall(_REFERENCE.sub("", _INNER_HYPHEN.sub(" ", plain)))
    words = [word for each in found for word in _spelled_out(each)]
    return [word for at, word in enumerate(words) if word.isalnum() or words[at - 1 : at] != [word]]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    # A stemmer keeps its work in itself, so threads can't share one.
    return f"{word}=" if word in cue("unstemmed") else snowballstemmer.stemmer("english").stemWord(word)


def is_mark(word: str) -> bool:
    return not word[-1:].isalnum()


def is_grammar(word: str) -> bool:
    """Whether a word says nothing about what the sentence is about."""
    return is_mark(word) or word in cue("function_words", "determiners", "links")


def _spelled_out(word: str) -> list[str]:
    if full := meanings("grammar", "spelled_out").get(word):
        return full.split()
    if word[0].isdigit():
        return list(filter(None, re.split("(,)", word))) if _NUMBER_LIST.fullmatch(word) else [word]
    for ending, meaning in load("grammar")["endings"].items():
        if word.endswith(ending):
            return list(filter(None, (word.removesuffix(ending), meaning)))
    base = word.partition("'")[0]
    return [base, *cue("clipped_verb")] if base != word and base in cue("take_is") else [base.replace("\n", ";")]
