"""English for a column that has no label."""

import re
from functools import cache, lru_cache
from importlib.resources import files

import yaml
from spellchecker import SpellChecker

_WORDS = yaml.safe_load(files(__package__).joinpath("column_words.yml").read_text(encoding="utf-8"))
_ABBREVIATIONS: dict[str, str] = _WORDS["abbreviations"] | {each.lower(): each for each in _WORDS["acronyms"]}
_IN_CONTEXT: dict[str, dict[str, list[str]]] = _WORDS["in_context"]
_KNOWN_PARTS = frozenset([*_WORDS["common"], *(each for each in _ABBREVIATIONS if len(each) > 2)])
_UNITS: dict[str, str] = _WORDS["units"]
_TIME_UNITS = {"years", "months", "weeks", "days", "hours", "minutes", "seconds"}
_SPANS_OF_TIME = frozenset(_WORDS["spans_of_time"])
_WINDOW = re.compile(rf"(.+?) (?:(?:in )?(?:the )?(?:last|past|l) )?(\d+) ({'|'.join(_WORDS['windows'])})")
_CASED_WORD = re.compile(
    r"\bpH\b|(?<![A-Za-z])(?:kWh?|kPa|dB|mmHg)(?![a-z])|\d+(?:st|nd|rd|th)\b|[A-Z]{2,}s?(?![a-z])|[A-Z]?[^\W\dA-Z_]+|[A-Z]|\d+(?:\.\d+)?|%"
)
_TIME_OF_A_THING = (
    rf"^({'|'.join(sorted(_TIME_UNITS))}) (?!(?:of|since|in|to|until|before|after|with|without) )"
    r"(?=(?:[a-z]{3,} )?(?:experience|service|education|history)$)"
)
_COMPARISONS = {
    r"greater or equal (?:to|than) (\S+)": r"of at least \1",
    r"less or equal (?:to|than) (\S+)": r"of at most \1",
    r"greater than (\S+)": r"over \1",
    r"less than (\S+)": r"under \1",
}
_PROTECTED = re.compile(
    r"\b(age|sex|gender|race|racial|ethnic\w*|religio\w+|nationality|citizen\w*|foreign|marital|married|"
    r"personal status|disab\w+|pregnan\w+|sexual|birth|native country|national origin|male|female)\b|^single$"
)
_THINGS = "|".join(_WORDS["things_with_an_age"])
_AGE_OF_A_THING = re.compile(rf"\b(?:(?:{_THINGS})s? age|age (?:of )?(?:the |oldest |newest )?(?:{_THINGS})s?)\b")
_ID_NAME = re.compile(r"\b(\w?id|uuid|guid|key|index|serial|ref|reference|no|nr|number|ssn|phone)$|^(order|row)$")
# Uses in the dictionary's corpus. Rarer words turn up inside longer ones by chance, as do very short ones.
COMMON_WORD = 400
_LONGEST_RUN = 40


def words_of(name: object) -> list[str]:
    """`LoanAmount`, `loan_amount`, `loanamount` and `LOAN AMOUNT` all give loan and amount; BMI stays BMI."""
    text = str(name)
    words = _CASED_WORD.findall(text) or [text]
    shouted = text.isupper() and any(len(word) > (3 if len(words) > 1 else 4) for word in words)
    return [
        part for word in words for part in ((word,) if not shouted and _is_acronym(word) else _parted(word.lower()))
    ]


def label_and_unit(column: object) -> tuple[str, str | None]:
    """Split `bill_length_mm` into bill length and mm, and `months_loan_duration` likewise."""
    name, words = str(column), words_of(column)
    if len(words) == 1 and len(name) <= 3 and name.lower() not in _ABBREVIATIONS:
        label = name.lower() if (name.istitle() and len(name) == 3) or name in ("AGE", "SEX") else name
        return label, "years" if label == "age" else None
    if len(words) > 1 and words[-1].lower() in _WORDS["marks_of_a_flag"]:
        words = words[:-1]
    words, window = _without_window(words)
    words, unit = _without_unit(words)
    if len(words) > 1 and words[0] in ("n", "num", "nr", "nb") and words[1] != "of":
        words = ["number of", *words[1:]]
    elif len(words) > 2 and words[:2] == ["no", "of"]:
        words = ["number", *words[1:]]
    spelled = _spelled_out(words)
    if re.fullmatch(r"[a-z]\d+|[A-Z]{1,2}\d+(\.\d+)?", name) or (
        name.isalpha() and unit is None and _is_shorthand(spelled)
    ):
        return name, None
    label = re.sub(_TIME_OF_A_THING, r"\1 of ", " ".join(spelled))
    label = whole if (whole := label.replace(" ", "")) in _WORDS["joined"] else label
    for prefix, joined in _WORDS["prefixes"].items():
        label = re.sub(rf"\b{prefix} (?=[a-z]{{3}})(?!level)", joined, label)
    label = re.sub(r"\b\d\w\w(?= [a-z])", lambda found: _WORDS["ordinals"].get(found[0], found[0]), label)
    for pattern, phrase in _COMPARISONS.items():
        label = re.sub(pattern, phrase, label)
    return label + window, unit or ("years" if label == "age" else None)


def target_label_and_unit(column: object) -> tuple[str, str | None]:
    """What is predicted lies ahead: `failure_30d` is failure within 30 days."""
    label, unit = label_and_unit(column)
    return re.sub(r" in the last (?=\d)", " within ", label).replace(" in the last ", " within one "), unit


def english_uses(word: str) -> int:
    """How often a word comes in the dictionary's corpus; 0 if it isn't English."""
    return _dictionary()[word.lower()]


def is_abbreviation(word: str) -> bool:
    return word.lower() in _ABBREVIATIONS


def looks_protected(column: object) -> bool:
    """Whether a column's name suggests a trait that the law commonly protects."""
    return bool(_PROTECTED.search(_AGE_OF_A_THING.sub("", " ".join(words_of(column)).lower())))


def looks_like_id(column: object) -> bool:
    return bool(_ID_NAME.search(" ".join(words_of(column)).lower()))


def value_label(value: object) -> str:
    """A category as a reader would write it: `< 0 DM` is below 0 DM, and `new_car` is new car."""
    text = str(value).strip()
    if isinstance(value, float) and value % 1 == 0:
        return text.removesuffix(".0")
    for sign, words in (("<=", "at most"), (">=", "at least"), ("<", "below"), (">", "over")):
        text = re.sub(rf"^{sign}\s*(?=[\d$€£-])", f"{words} ", text)
    text = re.sub(r"^(\d[\d.,]*)\s+-\s+(?=\d)", r"\1 to ", text)
    text = re.sub(r"(?<=\d )(yrs|mos)\b", lambda found: _UNITS[found[0]], text)
    text = re.sub(r"^0 to 1 (year|month|week|day|hour)s$", r"up to 1 \1", text)
    text = re.sub(r"^(\w+) \((\w+)\)$", r"\1, \2", text)
    text = _WORDS["values"].get(text, text.replace("_", " "))
    return text.lower() if _is_shouted(text) else text


def _is_shouted(text: str) -> bool:
    """Ordinary words in capitals, and no code or acronym."""
    words = re.fullmatch(r"[A-Z -]*[A-Z]{4}[A-Z -]*", text) and re.split("[ -]+", text)
    return bool(words) and all(len(each) > 1 and english_uses(each) >= COMMON_WORD for each in words or ())


def _is_acronym(word: str) -> bool:
    return word == "pH" or bool(re.fullmatch(r"[A-Z]{2,}s?", word))


def _without_window(words: list[str]) -> tuple[list[str], str]:
    """A name that ends in `30d` counts over the last 30 days. After a word for a size, `10m` is metres."""
    found = _WINDOW.fullmatch(" ".join(words).lower())
    if not found or found[1].split()[-1] in (*_WORDS["units_in_context"]["m"]["m"], "within", "next", "at", "in"):
        return words, ""
    span = _WORDS["windows"][found[3]]
    return words[: found[1].count(" ") + 1], f" in the last {span if found[2] == '1' else f'{found[2]} {span}s'}"


def _without_unit(words: list[str]) -> tuple[list[str], str | None]:
    lowered = [word.lower() for word in words]
    for length in range(min(3, len(words) - 1), 0, -1):
        last, rest = " ".join(lowered[-length:]), words[:-length]
        meanings = _WORDS["units_in_context"].get(last, {})
        unit = next((each for each, signs in meanings.items() if lowered[-length - 1] in signs), _UNITS.get(last))
        if unit is None or rest[-1] in ("of", "per") or lowered[-length - 2 :][0] == "per":
            continue
        if unit in _TIME_UNITS and _SPANS_OF_TIME.isdisjoint(lowered) and rest[-1] != "in":
            return words, None
        rest = rest[:-1] if rest[-1] == "in" and len(rest) > 1 else rest
        return rest + ["area"] * (unit in ("sq ft", "m²") and not {"area", "size", "space"} & set(rest)), unit
    if len(words) > 2 and words[-1].isdecimal():
        stem, unit = _without_unit(words[:-1])
        return ([*stem, words[-1]], unit) if unit else (words, None)
    if len(words) > 1 and words[0] in _TIME_UNITS and words[-1] in _SPANS_OF_TIME:
        return words[1:], words[0]
    return words, None


def _spelled_out(words: list[str]) -> list[str]:
    plain = [_ABBREVIATIONS.get(word.lower(), word) for word in words]
    return [
        next((meant for meant, signs in _IN_CONTEXT.get(word.lower(), {}).items() if set(signs) & set(plain)), usual)
        for word, usual in zip(words, plain, strict=True)
    ]


def _is_shorthand(words: list[str]) -> bool:
    """Scraps that nothing explains are easier to recognise as the column has them than with spaces put in."""
    is_scraps = len(words) > 1 and all(len(word) <= 3 and word.islower() for word in words)
    return is_scraps and any(not re.search("[aeiouy]", word) for word in words)


@lru_cache(maxsize=10_000)
def _parted(word: str) -> tuple[str, ...]:
    """Words that were run together. The dictionary takes a moment to load, so it is asked last."""
    if word in _KNOWN_PARTS or len(word) > _LONGEST_RUN or not word.isascii():
        return (word,)
    cuts = [(word[:cut], word[cut:]) for cut in range(2, len(word) - 1)]
    cuts = [(first, last) for first, last in cuts if first in _KNOWN_PARTS or last in _KNOWN_PARTS]
    if not cuts or english_uses(word):
        return (word,)
    readings = [(*_parted(first), *_parted(last)) for first, last in cuts]
    return min((each for each in readings if all(map(_stands_alone, each))), key=len, default=(word,))


def _stands_alone(word: str) -> bool:
    return word in _KNOWN_PARTS or (len(word) > 3 and english_uses(word) >= COMMON_WORD)


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker()
