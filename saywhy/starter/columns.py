"""What a table's columns evidently are. Each finding is only a proposal, written where the owner can change it."""

import re
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import pandas as pd
import yaml

from ciu.inputs.cases import as_id
from ciu.inputs.one_hot import is_flag
from ciu.inputs.values import plain
from nlg.lexicon.labels import COMMON_WORD, english_uses, label_and_unit, looks_like_id, words_of

MAX_CODES = 50

_WORDS = yaml.safe_load(files(__package__).joinpath("words.yml").read_text(encoding="utf-8"))
_AMOUNT = r"[$€£]?(-?\d[\d,]*(?:\.\d+)?)(k\b)?"
_BAND = re.compile(
    rf"(?P<below>(?:<=?|≤|under|below|less than|up to) ?)?(?P<above>(?:>=?|≥|over|above|more than) ?)?[\[(]?{_AMOUNT}"
    rf"(?P<rest>(?: ?(?:-|–|to|, ) ?{_AMOUNT}[\])]?)?(?: ?\+| ?(?:or |and )?(?:more|over))?(?: [a-z]+|%)?)"
)


def is_coded(name: str, column: pd.Series) -> bool:
    """Whether a column's numbers stand for categories, as in `origin` 1, 2 and 3."""
    if not pd.api.types.is_numeric_dtype(column) or not 2 <= column.nunique() <= MAX_CODES:
        return False
    if is_flag(column):
        return column.dtype.kind != "b" and _spaced(name) in _WORDS["never_yes_or_no"]
    return words_of(name)[-1].lower() in _WORDS["coded"] and bool((column.dropna() % 1 == 0).all())


def evident_order(column: pd.Series) -> list[str]:
    """The categories from least to most, where they are words of one scale or bands of numbers."""
    values = [value for value in categories_of(column) if isinstance(value, str)]
    spelled = {" ".join(value.lower().replace("_", " ").split()): value for value in values}
    spelled = {text: value for text, value in spelled.items() if text not in _WORDS["unordered"]}
    if len(values) < 3 or not 2 <= len(spelled) <= MAX_CODES:
        return []
    for scale in _WORDS["scales"]:
        if set(spelled) <= set(scale):
            return [spelled[word] for word in scale if word in spelled]
    bands = {value: place for text, value in spelled.items() if (place := _place_of_band(text)) is not None}
    is_banded = len(bands) >= 0.7 * len(spelled) and not all(value.isdecimal() for value in bands)
    return sorted(bands, key=bands.__getitem__) if is_banded else []


def evident_subject(file_name: str, columns: Sequence[str]) -> str | None:
    """An id's name counts first, and then the file's. Without those, most of the telling columns must agree."""
    subjects: dict[str, list[list[str]]] = _WORDS["subjects"]
    ids = [name for name in columns if _spaced(name).endswith(" id")]
    for names, which in ((ids, 0), ([file_name], 0), (columns, 1)):
        words = [word for name in names for word in _spaced(name).split()]
        votes = Counter(subject for subject, signs in subjects.items() for word in words if word in signs[which])
        if votes:
            subject, most = votes.most_common(1)[0]
            return subject if 2 * most > votes.total() or subject == "application" else None
    return None


def label_with_subject(name: str, subject: str | None) -> str | None:
    """Among customers, `c_region` and `Cregion` are the customer region."""
    label = label_and_unit(name)[0].lower()
    if not subject or not (found := re.fullmatch(rf"({subject[0]} ?)([a-z]{{4,}})", label)):
        return None
    is_initial = english_uses(found[2]) >= COMMON_WORD and not english_uses(label)
    return f"{subject} {found[2]}" if is_initial else None


def evident_letters(name: str, column: pd.Series) -> dict[str, str]:
    """Words for a column of Y and N, or of M and F."""
    letters = {value: str(value).lower() for value in categories_of(column)}
    for pair in _WORDS["letters"]:
        is_apt = "in" not in pair or not set(pair["in"]).isdisjoint(_spaced(name).split())
        if is_apt and sorted(letters.values()) == sorted(pair["mean"]):
            return {value: pair["mean"][letter] for value, letter in letters.items()}
    return {}


def categories_of(column: pd.Series) -> list[Any]:
    values = [plain(value) for value in column.dropna().unique()]
    values = [int(value) if isinstance(value, float) and value.is_integer() else value for value in values]
    return sorted(values, key=lambda value: (isinstance(value, str), value))


def _spaced(name: str) -> str:
    return " ".join(words_of(name)).lower()


def _place_of_band(text: str) -> tuple[float, int] | None:
    if text == "more":
        return float("inf"), 0
    if not (found := _BAND.fullmatch(text)):
        return None
    number = float(found[3].replace(",", "")) * (1000 if found[4] else 1)
    return number, -1 if found["below"] else 2 if found["above"] else bool(found["rest"])


def is_past(column: str) -> bool:
    """Whether the name is of something over and done with, such as a year built or prior claims."""
    return bool(
        re.search(
            r"\b(built|manufactured|founded|establish\w+|oldest|prior|previous|past|vintage)\b",
            label_and_unit(column)[0],
        )
    )


def evident_id(left_out: pd.DataFrame) -> str | None:
    """Never a column of numbers, with which "row 12" would stop meaning what `--row 12` does."""
    for name, column in left_out.items():
        if looks_like_id(str(name)):
            ids = [as_id(value) for value in column]
            if len(set(ids)) == len(ids) and all(isinstance(each, str) and not each.isdecimal() for each in ids):
                return str(name)
    return None
