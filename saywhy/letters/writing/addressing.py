"""Whom and what a letter is about, read from the columns of a case that the model doesn't use."""

import datetime
import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ciu.errors import CaseError, SaywhyError, nearest
from ciu.inputs.space import Space
from ciu.inputs.values import plain
from nlg.lexicon.labels import words_of
from saywhy.letters.formats.blocks import printable
from saywhy.profile.schema import LetterSection
from saywhy.tables.cells import is_missing

LONGEST_FIELD = 1000

_PEOPLE = "applicant|customer|client|claimant|patient|recipient|borrower"
_CASES = "case|application|loan|claim|customer|applicant"
# What the columns are taken to be called where the profile doesn't say, most likely first.
_USUAL_NAMES = {
    "name": (rf"(?:{_PEOPLE}|full) name", "name", _PEOPLE),
    "address": ("(?:postal |mailing )?address",),
    "reference": (rf"(?:(?:{_CASES}) )?ref(?:erence)?(?: number| no| id)?", rf"(?:{_CASES}) (?:id|number|no)", "id"),
    "decision": ("decision(?: taken| made)?|(?:actual|final|recorded) decision",),
}
_HOUSE_NUMBER = re.compile(r"\A(\d+[A-Za-z]?)\n")
_USUAL_PARTS = {
    "name": ("(?:first|given|fore) ?names?", "middle (?:names?|initial)", "(?:last|family|sur) ?name"),
    "address": (
        "(?:house|street|building) (?:number|no)",
        "(?:postal |mailing |street )?address(?: ?line)?(?: ?1)?|street",
        *(f"address(?: ?line)? ?{line}" for line in (2, 3)),
        "city|town",
        "state|county|province",
        "(?:post|postal|zip) ?code|zip",
        "country",
    ),
}


@dataclass(frozen=True)
class Addressing:
    date: datetime.date
    reference: str
    has_own_reference: bool
    link: str | None
    name: str | None
    address: tuple[str, ...]
    decision_taken: str | None
    details: Mapping[str, str]


def details_of(case: Mapping[Any, Any], space: Space) -> dict[str, str]:
    used = set(space.find_columns(list(case)).values())
    return {str(column): as_text(value) for column, value in case.items() if column not in used}


def as_text(value: Any) -> str:
    """As a file of cases would have it. A row of a DataFrame may have turned the id 17 into 17.0."""
    value = plain(value)
    return "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value)


def require_sender(section: LetterSection) -> None:
    if absent := [key for key in ("sender", "contact") if not (getattr(section, key) or "").strip()]:
        raise SaywhyError(
            f"A letter must say who sent it and how to reach a person, and the profile has no "
            f"{' or '.join(f'letter.{key}' for key in absent)}. Add this to saywhy.yaml, with your own details:\n\n"
            f"letter:\n  sender: {section.sender or 'Example Ltd'}\n"
            f"  contact: {section.contact or 'reviews@example.org'}"
        )


def require_columns(section: LetterSection, columns: Iterable[str], where: str) -> None:
    columns = list(columns)
    for key, wanted in section.columns:
        for column in wanted:
            if _matching(column, columns) is None:
                raise CaseError(
                    f"The profile's letter.columns.{key} names the column {column!r}, which {where} lacks. "
                    f"{nearest(column, columns)}".strip()
                )


def addressing_of(
    section: LetterSection,
    inputs: Mapping[str, Any],
    details: Mapping[str, str],
    *,
    date: datetime.date,
    link: str | None = None,
    reference: str | None = None,
    id_column: str | None = None,
) -> Addressing:
    """A name or an address may be put together from columns such as first_name and last_name."""
    if link is not None and not re.fullmatch(r"https?://[^\s<>\"]+", link):
        raise SaywhyError(f"A letter's link must be a web address that starts with https:// or http://, not {link!r}.")

    def lines(key: str) -> list[str]:
        parts = [details[column] for column in _columns(section, key, details)]
        text = "\n".join(each for each in parts if not (len(parts) > 1 and _is_gap(each)))
        text = _HOUSE_NUMBER.sub(r"\1 ", text) if len(parts) > 1 else text
        if len(text) > LONGEST_FIELD:
            raise CaseError(f"The {key} has {len(text):,} characters, and the limit is {LONGEST_FIELD:,}.")
        if _is_gap(text):
            return []
        return [line for line in (printable(each).strip() for each in text.splitlines()) if line]

    name = " ".join(lines("name")) or None
    own = as_text(reference).strip() or "/".join(lines("reference"))
    if not (own or section.columns.reference):
        own = printable(details.get(id_column or "", ""))[:LONGEST_FIELD].strip()
    taken = " ".join(lines("decision"))
    return Addressing(
        date,
        own or _made_up_reference(inputs, name),
        bool(own),
        link,
        name,
        tuple(lines("address")),
        None if is_missing(taken) else taken,
        details,
    )


def require_filled(section: LetterSection, addressing: Addressing) -> None:
    """A name, address or reference that the profile asks for is a required part of the letter."""
    found = {"name": addressing.name, "address": addressing.address, "reference": addressing.has_own_reference}
    for key, value in found.items():
        if not value and (wanted := getattr(section.columns, key)):
            raise CaseError(f"The letter needs the {key}, and the case has none in {' or '.join(map(repr, wanted))}.")


def as_date(date: datetime.date | str | None) -> datetime.date:
    if isinstance(date, datetime.date):
        return datetime.date(date.year, date.month, date.day)
    try:
        return datetime.date.today() if date is None else datetime.date.fromisoformat(date)
    except (TypeError, ValueError):
        raise SaywhyError(f"A letter's date is written as year-month-day, like 2025-03-31, not {date!r}.") from None


def _is_gap(text: str) -> bool:
    """An export's NULL or n/a is a gap, but Null, Nan and Na are names."""
    return is_missing(text.strip()) and not (text.isalpha() and text.istitle())


def _columns(section: LetterSection, key: str, details: Mapping[str, str]) -> list[str]:
    if wanted := getattr(section.columns, key):
        return list(filter(None, (_matching(column, details) for column in wanted)))
    return _usual_columns(key, tuple(details))


@lru_cache(maxsize=64)
def _usual_columns(key: str, columns: tuple[str, ...]) -> list[str]:
    spelled = {column: " ".join(words_of(column)).lower() for column in columns}

    def called(*names: str) -> list[str]:
        return [column for name in names for column in columns if re.fullmatch(name, spelled[column])][:1]

    whole, parts = called(*_USUAL_NAMES[key]), [called(name) for name in _USUAL_PARTS.get(key, ())]
    if key == "name" and parts and not called(_USUAL_NAMES[key][0]):
        # Beside a surname, "name" is the first one.
        first, middle, last = parts
        return [*(first or called("name")), *middle, *last] if last and (first or called("name")) else whole
    return [column for part in parts for column in part] if key == "address" and parts and parts[1] else whole


def _matching(wanted: str, columns: Iterable[str]) -> str | None:
    return next((column for column in columns if column.strip().casefold() == wanted.strip().casefold()), None)


def _made_up_reference(inputs: Mapping[str, Any], name: str | None) -> str:
    """The same case gets the same one wherever its letter is written."""
    digits = hashlib.sha256(json.dumps([inputs, name], default=str).encode()).hexdigest().upper()
    return f"{digits[:4]}-{digits[4:8]}-{digits[8:12]}"
