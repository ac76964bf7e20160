"""What the text in one cell can mean. Where it can mean two things, both are given and the caller decides."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta

from babel.numbers import is_currency

from ciu.inputs.values import GAP_WORDS

# These are real categories in a column of words, and gaps only in a column of numbers or dates.
NO_NUMBER = frozenset(["none", "-", "--", "–", "—", ".", "missing", "unknown"])
BOOLEANS = {"true": True, "false": False}

POINT, COMMA = ".", ","
DAY_FIRST, MONTH_FIRST = "day first", "month first"

_ERROR = re.compile(r"#(?:REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|SPILL!|CALC!|##+)|Err:\d{3}")
_CURRENCY_CODE = re.compile(r"^([A-Z]{3})\s?(?=[-+\d])|(?<=\d)\s?([A-Z]{3})$")
# A spreadsheet counts days from here. These counts are the years 1927 to 2119.
_DAY_ZERO, SERIALS = datetime(1899, 12, 30), range(10_000, 80_000)
_PLAIN = re.compile(r"[+-]?[0-9]+")
_CURRENCY = re.compile(r"^([+-]?)[$€£¥₹]\s?|\s?[$€£¥₹%]$")
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?=\{mark}?[0-9])([0-9]*|[1-9][0-9]{{0,2}}([{other}'’\s][0-9]{{3}})+|[1-9][0-9]?(,[0-9]{{2}})+,[0-9]{{3}})"
        rf"(\{mark}[0-9]*)?([eE][+-]?[0-9]{{1,3}})?"
    )
    for mark, other in ((POINT, COMMA), (COMMA, POINT))
}
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ].+)?")
_DATE = re.compile(r"(\w{1,9})([-/. ])\s?(\w{1,9}),?\2\s?(\d{1,4})(?:[T ](\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?))?")


def is_missing(text: str) -> bool:
    return text.lower() in GAP_WORDS


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text))


def serial_date(text: str) -> datetime | None:
    """A date as a spreadsheet keeps it, which shows where the cell has lost its format."""
    is_serial = re.fullmatch(r"[0-9]{5}(\.[0-9]+)?", text) and int(text[:5]) in SERIALS
    return _DAY_ZERO + timedelta(seconds=round(float(text) * 86_400)) if is_serial else None


def number_readings(text: str) -> dict[str, int | float]:
    """The number that the text is with each decimal mark: `1,5` has one reading, and `1,500` has two."""
    if len(text) > 100:
        return {}
    if _PLAIN.fullmatch(text):
        return dict.fromkeys(_NUMBER, int(text))
    text = text.replace("−", "-")
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    elif text.endswith("-"):
        text = f"-{text[:-1]}"
    text = _CURRENCY_CODE.sub(lambda found: "" if is_currency(found[1] or found[2]) else found[0], text)
    text = _CURRENCY.sub(lambda found: found[1] or "", text)
    readings: dict[str, int | float] = {}
    for mark, pattern in _NUMBER.items():
        if pattern.fullmatch(text):
            digits = re.sub(rf"[^0-9eE+\-{mark}]", "", text).replace(COMMA, POINT)
            readings[mark] = int(digits) if _PLAIN.fullmatch(digits) else float(digits)
    return readings


def date_readings(text: str) -> dict[str, datetime]:
    """The date that the text is with the day first and with the month first."""
    if _ISO_DATE.fullmatch(text):
        try:
            return dict.fromkeys((DAY_FIRST, MONTH_FIRST), datetime.fromisoformat(text))
        except ValueError:
            return {}
    if not (found := _DATE.fullmatch(text)):
        return {}
    first, separator, second, last, clock = found.groups("")
    year = "%Y" if len(last) == 4 else "%y"
    if first.isdecimal() and len(first) == 4:
        orders = dict.fromkeys((DAY_FIRST, MONTH_FIRST), "%Y %m %d")
    elif first.isalpha() or second.isalpha():
        month = "%b" if len(first if first.isalpha() else second) == 3 else "%B"
        orders = dict.fromkeys(
            (DAY_FIRST, MONTH_FIRST), f"{month} %d {year}" if first.isalpha() else f"%d {month} {year}"
        )
    elif separator == ".":
        orders = {DAY_FIRST: "%d %m %Y"}
    else:
        orders = {DAY_FIRST: f"%d %m {year}", MONTH_FIRST: f"%m %d {year}"} if separator != " " else {}
    is_twelve_hour = clock[-1:].isalpha()
    time = ":".join([("%I" if is_twelve_hour else "%H"), "%M", "%S"][: clock.count(":") + 1]) + "%p" * is_twelve_hour
    readings = {}
    for order, pattern in orders.items():
        try:
            spelled = f"{first} {second} {last} {clock.replace(' ', '')}".strip()
            readings[order] = datetime.strptime(spelled, f"{pattern} {time}" if clock else pattern)
        except ValueError:
            continue
    return readings


def convention(readings: Iterable[Iterable[str]]) -> str | None:
    """The decimal mark or date order shown by the cells that have only one reading, where those agree."""
    shown = {each[0] for each in map(list, readings) if len(each) == 1}
    return shown.pop() if len(shown) == 1 else None


def usual_mark(delimiter: str | None, text: str) -> str | None:
    """The decimal mark where no cell shows it. Semicolons and tabs are used with either."""
    return POINT if delimiter in (None, ",") or (delimiter != ";" and COMMA not in text) else None


def ambiguity(text: str, readings: dict[str, int | float] | dict[str, datetime]) -> str:
    if POINT in readings:
        low, high = sorted(map(str, readings.values()), key=lambda each: abs(float(each)))
        return f"{text!r} could be {low} or {high}. Save the file with commas between cells and a decimal point"
    first, second = (f"{each:%d %B %Y}".lstrip("0") for each in readings.values())
    return f"{text!r} could be {first} or {second}. Write dates as year-month-day"
