"""English for a column that has no label."""

import re
from importlib.resources import files

import yaml

_WORDS = yaml.safe_load(files("nlg").joinpath("column_words.yml").read_text(encoding="utf-8"))
_ABBREVIATIONS: dict[str, str] = _WORDS["abbreviations"]
_UNITS: dict[str, str] = _WORDS["units"]
_TIME_UNITS = {"years", "months", "weeks", "days", "hours", "minutes"}
_SPANS_OF_TIME = {"duration", "term", "length", "age", "tenure", "period", "time"}
_CASED_WORD = re.compile(r"\bpH\b|\d+(?:st|nd|rd|th)\b|[A-Z]{2,}s?(?![a-z])|[A-Z]?[^\W\dA-Z_]+|[A-Z]|\d+(?:\.\d+)?|%")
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


def words_of(name: object) -> list[str]:
    """`LoanAmount`, `loan_amount` and `LOAN AMOUNT` all give loan and amount; BMI stays BMI."""
    text = str(name)
    words = _CASED_WORD.findall(text) or [text]
    shouted = text.isupper() and any(len(word) > 4 for word in words)
    return [word if not shouted and _is_acronym(word) else word.lower() for word in words]


def label_and_unit(column: object) -> tuple[str, str | None]:
    """Split `bill_length_mm` into bill length and mm, and `months_loan_duration` likewise."""
    words, unit = words_of(column), None
    if len(words) == 1 and len(str(column)) <= 3 and str(column).lower() not in _ABBREVIATIONS:
        return (str(column).lower() if str(column).istitle() and len(str(column)) == 3 else str(column)), None
    if re.fullmatch(r"[A-Za-z]\d+", str(column)):
        return str(column), None
    last = words[-1].lower()
    if len(words) > 1 and last in _UNITS and words[-2] not in ("of", "per"):
        if _UNITS[last] not in _TIME_UNITS or _SPANS_OF_TIME & set(words) or words[-2] == "in":
            unit, words = _UNITS[last], words[:-1]
            words = words[:-1] if words[-1] == "in" and len(words) > 1 else words
            words += ["area"] * (unit in ("sq ft", "m²") and not {"area", "size", "space"} & set(words))
    elif len(words) > 1 and words[0] in _TIME_UNITS and words[-1] in _SPANS_OF_TIME:
        unit, words = words[0], words[1:]
    if len(words) > 1 and words[0] in ("n", "num", "nr", "nb") and words[1] != "of":
        words = ["number of", *words[1:]]
    label = " ".join(_ABBREVIATIONS.get(word.lower(), word) for word in words)
    label = _ABBREVIATIONS.get(label, label)
    for pattern, phrase in _COMPARISONS.items():
        label = re.sub(pattern, phrase, label)
    return label, unit or ("years" if label == "age" else None)


def looks_protected(column: object) -> bool:
    """Whether a column's name suggests a trait that the law commonly protects."""
    return bool(_PROTECTED.search(" ".join(words_of(column)).lower()))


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
    return _WORDS["values"].get(text, text.replace("_", " "))


def _is_acronym(word: str) -> bool:
    return word == "pH" or (len(word) > 1 and word.removesuffix("s").isupper())
