"""Which input each amount in a sentence belongs to."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from dialogue.reading.english import cue
from dialogue.reading.lexicon import Strength
from dialogue.reading.sentence import Sentence, Unreadable, amount_of
from dialogue.reading.spots import Spot
from nlg.plans.questions import QuestionProblem

# Evidence that an amount belongs to an input, in points. The pairing with the most points in all is taken.
_NAMED = {Strength.FAINT: 2.5, Strength.HINT: 4.0}
_SURELY_NAMED = 7.0
_PER_WORD_BETWEEN = -0.3
_PER_NAME_BETWEEN = -1.5
_OTHER_CLAUSE = -2.0
_IN_RANGE = 1.5
_SAME_UNIT = 1.5
_NO_UNIT_KNOWN = -1.0
_UNDER_DISCUSSION = 2.0
_PERSON_IS = 2.5
_VERY_SAME_UNIT = 0.6
_ONLY_A_BAND = -0.4
_REPLACES_ITS_VALUE = 3.0
# For each factor of e between an amount and the case's own value: people try values near their own.
_PER_DISTANCE = -0.6
_CLEARLY_BETTER = 0.15
_NEVER = -99.0


@dataclass(frozen=True)
class Pair:
    name: str
    amount: Spot
    anchor: Spot | None
    """The words that name the input, if any do."""


def pair_up(sentence: Sentence, amounts: Sequence[Spot]) -> list[Pair]:
    if in_order := _in_column_order(sentence, amounts):
        return in_order
    anchors = [spot for spot in sentence.spotted.of("input", "hint", "value") if _quantities(sentence, spot)]
    anchors = [spot for spot in anchors if not _only_compares(sentence, spot)]
    named = [[_best_named(sentence, amount, anchor) for anchor in anchors] for amount in amounts]
    points = np.full((len(amounts), len(anchors) + len(amounts)), _NEVER)
    for row, amount in enumerate(amounts):
        points[row, : len(anchors)] = [score for score, _ in named[row]]
        points[row, len(anchors) + row] = max(0.0, _best_unnamed(sentence, amount, ())[0])
    pairs: list[Pair] = []
    taken = dict(zip(*scipy.optimize.linear_sum_assignment(points, maximize=True), strict=True))
    claimed = {name for row, at in taken.items() if at < len(anchors) for name in named[row][at][1]}
    for row, amount in enumerate(amounts):
        if taken[row] < len(anchors):
            pairs.append(Pair(sentence.settle(named[row][taken[row]][1]), amount, anchors[taken[row]]))
            continue
        _refuse_a_misfit(sentence, amount, [each for at, each in enumerate(anchors) if at not in taken.values()])
        score, names = _best_unnamed(sentence, amount, pairs, claimed)
        if score > 0:
            pairs.append(Pair(sentence.settle(names), amount, None))
    return pairs


def _only_compares(sentence: Sentence, spot: Spot) -> bool:
    """The word "over" names the term in "5,000 over 36" and "over 3 years", but not in "people over 60"."""
    if sentence.spotted.text(spot) not in cue("above"):
        return False
    amounts = sentence.spotted.of("amount")
    return not any(each.end == spot.start or (each.start == spot.end and amount_of(each).unit) for each in amounts)


def _in_column_order(sentence: Sentence, amounts: Sequence[Spot]) -> list[Pair]:
    """A pasted row, such as "6.1, 2.8, 4.7, 1.2"."""
    names = [name for name, scale in sentence.scales.items() if not scale.input.is_category]
    is_row = len(amounts) == len(names) > 2 and not sentence.spotted.of("input", "value")
    if not is_row or not all(sentence.scales[n].accepts(amount_of(a)) for n, a in zip(names, amounts, strict=True)):
        return []
    return [Pair(name, amount, None) for name, amount in zip(names, amounts, strict=True)]


def is_step(sentence: Sentence, amount: Spot) -> bool:
    """Whether the amount is a difference, as in "by 5" and "500 more", rather than a value."""
    before, after = sentence.spotted.before(amount, 1), sentence.words[amount.end : amount.end + 1]
    return bool({*before} & cue("stepping") or {*after} & (cue("higher") | cue("lower")) - {"+", "-", "plus"})


def _quantities(sentence: Sentence, anchor: Spot) -> list[str]:
    if anchor.kind == "value":
        return []
    hinted = {sense.name for sense in anchor.senses if sense.name and sense.strength >= Strength.HINT}
    names = hinted if anchor.is_sure else anchor.possible
    return sorted(name for name in names if name in sentence.scales or (anchor.is_sure and name in anchor.names))


def _best_named(sentence: Sentence, amount: Spot, anchor: Spot) -> tuple[float, list[str]]:
    spotted = sentence.spotted
    first, second = sorted((amount, anchor), key=lambda spot: spot.start)
    between = [word for word in spotted.words[first.end : second.start] if word not in cue("determiners")]
    others = [spot for spot in spotted.of("input", "value", "amount") if first.end <= spot.start < second.start]
    nearness = _PER_WORD_BETWEEN * min(len(between), 8) + _PER_NAME_BETWEEN * min(len(others), 2)
    nearness += _OTHER_CLAUSE * (spotted.clauses[amount.start] != spotted.clauses[anchor.start])
    nearness += 0.1 * (anchor is first)
    scores = {}
    for name in _quantities(sentence, anchor):
        strength = max(sense.strength for sense in anchor.senses if sense.name == name)
        scores[name] = _NAMED.get(strength, _SURELY_NAMED) - (strength < anchor.strength) + nearness
        # Between two inputs that the very name fits, nearness to the case's values is no reason to guess.
        scores[name] += _fit(sentence, amount, name, by_nearness=not anchor.is_sure)
    return _best(scores)


def _best_unnamed(
    sentence: Sentence, amount: Spot, earlier: Sequence[Pair], claimed: Collection[str] = ()
) -> tuple[float, list[str]]:
    scores = {name: _fit(sentence, amount, name) for name, scale in sentence.scales.items() if not scale.input.is_flag}
    is_continued = earlier and _continues(sentence, earlier[-1].amount, amount)
    discussed = [earlier[-1].name] if is_continued else sentence.meant or sentence.state.focus
    replaced = [amount_of(each) for each in sentence.spotted.of("amount") if _is_replaced(sentence, each)]
    for name in scores:
        scores[name] -= _IN_RANGE * (not is_continued and name in {*claimed, *(pair.name for pair in earlier)})
        scores[name] += _REPLACES_ITS_VALUE * any(sentence.is_own(name, each) for each in replaced)
        scores[name] += _UNDER_DISCUSSION * (name in discussed) * (2 if is_continued or sentence.meant else 1)
        scores[name] += _PERSON_IS * (sentence.scales[name].is_age and _is_said_of_a_person(sentence, amount))
    return _best(scores)


def _is_replaced(sentence: Sentence, amount: Spot) -> bool:
    before = sentence.spotted.before(amount, 2)
    return " ".join(before) in cue("replacing") or before[-1:] in (["from"], ["not"])


def _continues(sentence: Sentence, earlier: Spot, amount: Spot) -> bool:
    """As the 30 does in "between 20 and 30" and in "over 20 but under 30"."""
    between = set(sentence.words[earlier.end : amount.start])
    units = {unit.kind for each in (earlier, amount) if (unit := amount_of(each).unit)}
    return len(units) < 2 and between <= cue("joining") | cue("above") | cue("below") | cue("higher") | cue("lower")


def _is_said_of_a_person(sentence: Sentence, amount: Spot) -> bool:
    """As in "I'm 45" and "people over 30"."""
    skipped = cue("above") | cue("below") | cue("being") | cue("joining") | {"actually", "only", "now", "of", ","}
    before = [word for word in sentence.words[: amount.start] if word not in skipped][-1:]
    is_case = any(before == [sentence.words[spot.end - 1]] for spot in sentence.spotted.of("case", "cases", "value"))
    is_in_a_portrait = before[-1:] and "," in sentence.words and any(map(_names_a_sex, sentence.words))
    return is_case or bool(set(before) & cue("persons")) or bool(is_in_a_portrait)


def _names_a_sex(word: str) -> bool:
    return word in ("male", "female", "man", "woman")


def _fit(sentence: Sentence, spot: Spot, name: str, *, by_nearness: bool = True) -> float:
    amount, scale = amount_of(spot), sentence.scales.get(name)
    if amount.is_percent and (scale is None or not scale.input.is_category):
        return _SAME_UNIT if scale and scale.unit == amount.unit else 0.0
    if scale is None:
        return 0.0
    if not scale.accepts(amount):
        return _NEVER
    unit = 0.0 if amount.unit is None else _SAME_UNIT if scale.unit else _NO_UNIT_KNOWN
    if amount.date or is_step(sentence, spot):
        span = scale.input.high - scale.input.low
        is_too_far = not amount.date and (scale.input.is_category or scale.number(amount, is_step=True) > span)
        return unit + (-_IN_RANGE if is_too_far else _IN_RANGE) / 2
    value = scale.value(amount)
    is_held = scale.holds(value) if isinstance(value, int | float) and not scale.bands else value is not None
    unit += _VERY_SAME_UNIT * (amount.unit is not None and amount.unit == scale.unit and amount.unit.kind != "money")
    return unit + by_nearness * _nearness(sentence, name, value) + (_IN_RANGE if is_held else -_IN_RANGE / 3)


def _nearness(sentence: Sentence, name: str, value: object) -> float:
    own = sentence.own[name]
    if sentence.scales[name].input.is_category:
        return _ONLY_A_BAND + _PER_DISTANCE
    if not isinstance(value, int | float) or not isinstance(own, int | float) or min(value, own) <= 0:
        return _PER_DISTANCE
    return _PER_DISTANCE * min(abs(math.log(value / own)), 1.5)


def _best(scores: dict[str, float]) -> tuple[float, list[str]]:
    most = max(scores.values(), default=_NEVER)
    return most, [name for name, score in scores.items() if score > most - _CLEARLY_BETTER]


def _refuse_a_misfit(sentence: Sentence, amount: Spot, unused: Sequence[Spot]) -> None:
    """An amount beside a name that it can't belong to is a slip, and must not be given to another input."""
    clause = sentence.spotted.clause_of(amount)
    for anchor in unused:
        is_beside = anchor.start in clause and 0 <= amount.start - anchor.end <= 2
        if anchor.kind == "input" and is_beside and len(anchor.names) == 1 and anchor.names[0] in sentence.scales:
            scale = sentence.scales[anchor.names[0]]
            if not scale.input.is_category:
                raise Unreadable(QuestionProblem("wrong_unit", anchor.names[0], sentence.spotted.text(amount)))
            if _best_unnamed(sentence, amount, ())[0] <= _IN_RANGE + _VERY_SAME_UNIT / 2:
                raise Unreadable(QuestionProblem("unknown_value", anchor.names[0], sentence.spotted.text(amount)))
