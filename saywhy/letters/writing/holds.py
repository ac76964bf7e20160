"""When a letter needs a person's review before it is sent."""

import math
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

import numpy as np

from ciu.errors import nearest
from ciu.facts.case import CaseStudy
from ciu.facts.expectations import is_unexpected, unexpected_moves
from ciu.inputs.codes import is_like_a_code
from ciu.inputs.description import Input, Kind
from ciu.inputs.space import Space
from ciu.inputs.values import match_key
from nlg.lexicon.language import ENGLISH, Language
from nlg.lexicon.levels import INFLUENCE_FLOOR
from nlg.lexicon.rounding import decimals_for
from nlg.plans.letter import Advice
from nlg.reasons import Reason
from nlg.viewpoint import Viewpoint
from saywhy.tables.cells import number_readings

TIMES_TOO_LARGE, TIMES_TOO_SMALL = 20, 50
# What the letters of other code pages become in Windows-1252, inside a word.
_GARBLED = re.compile(r"[£³¹¿¥¯¼¾±¶×÷¤¦][^\W\d_]{2}|[^\W\d_]{2}[£³¹¥¯¼¾±¶×÷¤¦]|Ã[\x80-\xbf]|\ufffd")


def holds_for(
    study: CaseStudy,
    view: Viewpoint,
    principal: Sequence[Reason],
    advice: Advice | None,
    taken: str | None,
    doubts: Mapping[str, str],
) -> list[dict[str, str]]:
    holds, language, label = dict(doubts), view.language, view.audience.vocabulary.label
    if codes := _undeclared_codes(study, view):
        holds["undeclared_code"] = _say(language, "undeclared_code", language.listed(codes))
    if taken is not None and (problem := _other_value(view, taken) if view.is_value else _other_outcome(view, taken)):
        holds["other_decision"] = problem
    moves, options = (view.audience.vocabulary.expected_moves(advice.goal), advice.options) if advice else ({}, ())
    for cause, names in (
        ("protected_reason", _protected(study, view, principal)),
        ("unexpected_reason", [name for each in principal for name in against_expectation(study, view, each)]),
        ("unexpected_advice", [name for each in options for name in unexpected_moves(study, each, moves)]),
    ):
        if names:
            holds[cause] = _say(language, cause, language.listed(map(label, dict.fromkeys(names))))
    if not principal:
        holds["no_reason"] = _say(language, "no_reason")
    return [{"cause": cause, "message": message} for cause, message in holds.items()]


def against_expectation(study: CaseStudy, view: Viewpoint, reason: Reason) -> list[str]:
    """The inputs behind a reason that pull against the way that the profile expects of them."""
    slopes = view.audience.vocabulary.expected_slopes(view.about)
    names = (name for name in _pulling(study, view, reason) if name in slopes)
    return [name for name in names if is_unexpected(study, name, view.about, slopes[name])]


def _pulling(study: CaseStudy, view: Viewpoint, reason: Reason) -> list[str]:
    """A reason's input, and those measured with it that pull its way."""
    space, sign, least = study.space, 1 if reason.side == "for" else -1, INFLUENCE_FLOOR * view.yardstick
    members = [space.names[index] for index in space.members((reason.whole or reason).effect.input)]
    if len(members) == 1:
        return members
    effects = study.effects()
    return [name for name in members if name == reason.input or sign * effects[name][view.about].influence >= least]


def _undeclared_codes(study: CaseStudy, view: Viewpoint) -> list[str]:
    found, terms = [], view.audience.vocabulary.terms
    for described, code in zip(study.space.inputs, study.row.tolist(), strict=True):
        if described.kind not in (Kind.NUMBER, Kind.INTEGER) or described.is_unused:
            continue
        if code in described.special:
            is_unknown = code not in terms[described.name].values
        else:
            is_outside = code < described.low or code > described.high
            is_unknown = is_outside and not described.formula and is_like_a_code(code, described.low, described.high)
        if is_unknown:
            found.append(_say(view.language, "value_as", f"{code:g}", described.name))
    return found


def doubts_about(study: CaseStudy, addressee: Sequence[str], language: Language) -> dict[str, str]:
    """What suggests that the case was misread, by cause."""
    doubts, values, is_english = {}, study.prediction.values, language.folder == ENGLISH.folder
    unseen = [
        f"{_say(language, 'unseen_value', values[each.name], each.name)} "
        + nearest(values[each.name], () if each.is_like_names else each.trained or each.categories) * is_english
        for each in _unseen(study)
    ]
    if unseen:
        doubts["unseen_value"] = " ".join(each.strip() for each in unseen)
    if odd := _odd(study):
        figures = [_say(language, "value_as", language.number(values[name]), name) for name in odd]
        doubts["odd_value"] = _say(language, "odd_value", language.listed(figures))
    if wrong := _due_instead(study):
        figures = [
            _say(language, "formula", name, _figure(language, values[name]), language.number(wrong[name]))
            for name in wrong
        ]
        doubts["contradicts_formula"] = " ".join(figures)
    if garbled := next(filter(_GARBLED.search, addressee), None):
        doubts["garbled_name"] = _say(language, "garbled_name", garbled)
    gaps = sum(value is None for value in values.values())
    if gaps * 2 > len(values) and gaps > study.model.usual_gaps:
        doubts["mostly_empty"] = _say(language, "mostly_empty", gaps, len(values))
    return doubts


def doubted_inputs(study: CaseStudy) -> list[str]:
    """Those whose values `doubts_about` speaks of."""
    doubted = {*(each.name for each in _unseen(study)), *_odd(study), *_due_instead(study)}
    return [name for name in study.space.names if name in doubted]


def _unseen(study: CaseStudy) -> list[Input]:
    values = study.prediction.values
    categories = (each for each in study.space.inputs if each.is_category and values[each.name] is not None)
    return [each for each in categories if not each.has_seen(values[each.name])]


def _odd(study: CaseStudy) -> list[str]:
    return [name for name, code in zip(study.space.names, study.row, strict=True) if _is_odd(study, name, code)]


def _due_instead(study: CaseStudy) -> dict[str, float]:
    """For each input that contradicts its formula, what that gives."""
    due = {study.space.names[at]: found[0] for at, found in study.space.contradictions(study.row[None]).items()}
    return {name: float(f"{value:.4g}") for name, value in due.items() if not math.isnan(value)}


def may_be_doubted(space: Space, rows: np.ndarray) -> np.ndarray:
    """A quick look at many cases. It passes only those of which `doubts_about` has nothing to say."""
    is_odd = np.isnan(rows).sum(axis=1) * 2 > len(space.inputs)
    for described, codes in zip(space.inputs, rows.T, strict=True):
        is_odd |= ~described.in_range(codes)
        if described.trained:
            is_odd |= np.isin(
                codes, [at for at, each in enumerate(described.categories) if not described.has_seen(each)]
            )
    for due in space.contradictions(rows).values():
        is_odd |= ~np.isnan(due)
    return is_odd


def _figure(language: Language, value: float | None) -> str:
    return language.words["missing"] if value is None else language.number(value)


def _is_odd(study: CaseStudy, name: str, code: float) -> bool:
    """Whether a number is as far off as one in another unit would be."""
    described, seen = study.space[name], study.model.background.usual[name].present
    is_amount = described.kind in (Kind.NUMBER, Kind.INTEGER) and code not in described.special
    if not is_amount or not len(seen) or described.low == described.high:
        return False
    low, high = min(described.low, seen[0]), max(described.high, seen[-1])
    return bool(abs(code) > TIMES_TOO_LARGE * max(-low, high) or 0 < code < low / TIMES_TOO_SMALL)


def _protected(study: CaseStudy, view: Viewpoint, principal: Sequence[Reason]) -> list[str]:
    """Neither a concept nor a formula hides a protected input. One that helped harms nobody."""
    space, terms, names = study.space, view.audience.vocabulary.terms, list[str]()
    for reason in principal:
        if not (view.is_welcome and reason.helps):
            members = [space.names[i] for i in space.members(reason.input)] + _pulling(study, view, reason)
            names += [each for name in members for each in (name, *space.sources(name))]
    return [name for name in names if terms[name].protected and not space[name].is_unused]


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
