"""When a letter needs a person's review before it is sent."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from ciu.errors import nearest
from ciu.facts.case import CaseStudy
from ciu.inputs.description import Kind
from ciu.inputs.values import match_key
from nlg.lexicon.language import ENGLISH, Language
from nlg.lexicon.rounding import decimals_for
from nlg.reasons import Reason
from nlg.viewpoint import Viewpoint
from saywhy.tables.cells import number_readings

TIMES_TOO_LARGE, TIMES_TOO_SMALL = 20, 50
# What the letters of other code pages become in Windows-1252, inside a word.
_GARBLED = re.compile(r"[£³¹¿¥¯¼¾±¶×÷¤¦][^\W\d_]{2}|[^\W\d_]{2}[£³¹¥¯¼¾±¶×÷¤¦]|Ã[\x80-\xbf]|\ufffd")


def holds_for(
    view: Viewpoint, principal: Sequence[Reason], taken: str | None, doubts: Mapping[str, str]
) -> list[dict[str, str]]:
    holds = dict(doubts)
    if taken is not None and (problem := _other_value(view, taken) if view.is_value else _other_outcome(view, taken)):
        holds["other_decision"] = problem
    if protected := _protected(view, principal):
        holds["protected_reason"] = _say(view.language, "protected_reason", view.language.listed(protected))
    if not principal:
        holds["no_reason"] = _say(view.language, "no_reason")
    return [{"cause": cause, "message": message} for cause, message in holds.items()]


def doubts_about(study: CaseStudy, addressee: Sequence[str], language: Language) -> dict[str, str]:
    """What suggests that the case was misread, by cause."""
    doubts, values, is_english = {}, study.prediction.values, language.folder == ENGLISH.folder
    unseen = [
        f"{_say(language, 'unseen_value', value, each.name)} "
        + nearest(value, () if each.is_like_names else each.trained or each.categories) * is_english
        for each in study.space.inputs
        if each.is_category and (value := values[each.name]) is not None and not each.has_seen(value)
    ]
    if unseen:
        doubts["unseen_value"] = " ".join(each.strip() for each in unseen)
    if odd := [name for name, code in zip(study.space.names, study.row, strict=True) if _is_odd(study, name, code)]:
        figures = [_say(language, "value_as", language.number(values[name]), name) for name in odd]
        doubts["odd_value"] = _say(language, "odd_value", language.listed(figures))
    if garbled := next(filter(_GARBLED.search, addressee), None):
        doubts["garbled_name"] = _say(language, "garbled_name", garbled)
    gaps = sum(value is None for value in values.values())
    if gaps * 2 > len(values) and gaps > study.model.usual_gaps:
        doubts["mostly_empty"] = _say(language, "mostly_empty", gaps, len(values))
    return doubts


def _is_odd(study: CaseStudy, name: str, code: float) -> bool:
    """Whether a number is as far off as one in another unit would be."""
    described, seen = study.space[name], study.model.background.usual[name].present
    if described.kind not in (Kind.NUMBER, Kind.INTEGER) or not len(seen) or described.low == described.high:
        return False
    low, high = min(described.low, seen[0]), max(described.high, seen[-1])
    return bool(abs(code) > TIMES_TOO_LARGE * max(-low, high) or 0 < code < low / TIMES_TOO_SMALL)


def _protected(view: Viewpoint, principal: Sequence[Reason]) -> list[str]:
    """A concept does not hide a protected member."""
    space, terms = view.audience.vocabulary.space, view.audience.vocabulary.terms
    names = dict.fromkeys(space.names[index] for reason in principal for index in space.members(reason.input))
    return [terms[name].label for name in names if terms[name].protected]


def _other_outcome(view: Viewpoint, taken: str) -> str | None:
    outcomes = view.audience.vocabulary.outcomes
    names = {name: place for place, each in enumerate(outcomes) for name in (*each.synonyms, each.label)}
    names |= {each.value: place for place, each in enumerate(outcomes)}
    try:
        place = names[match_key(taken, list(names), "")]
    except ValueError:
        return _say(view.language, "unknown_decision", taken)
    if place == view.prediction.chosen:
        return None
    return _say(view.language, "other_decision", view.outcomes[place].name, view.chosen.name)


def _other_value(view: Viewpoint, taken: str) -> str | None:
    """A figure agrees if it is the model's, rounded to the figure's own decimals or as the letter rounds it."""
    low, high = view.background.output_range
    shown = round(view.out, decimals_for(high - low))
    for figure in number_readings(taken).values():
        decimals = max(0, -int(Decimal(repr(figure)).normalize().as_tuple().exponent))
        slack = min(0.5 * 10**-decimals, 0.02 * (high - low)) + 1e-6 * abs(figure)
        if figure == shown or abs(figure - view.out) <= slack:
            return None
    return _say(view.language, "other_value", taken, view.show_in_full(float(f"{view.out:.6g}")))


def _say(language: Language, cause: str, *facts: object) -> str:
    return language.words["holds"][cause].format(*facts)
