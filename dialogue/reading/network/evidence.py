"""What speaks for tying each token to each target, beside the encoder's sense of their meanings."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from dialogue.reading.candidates.amounts import FACTOR, PERCENT, Amount
from dialogue.reading.candidates.finder import Token
from dialogue.reading.candidates.lexicon import Strength
from dialogue.reading.candidates.scales import Scale
from dialogue.reading.english import cue
from dialogue.reading.network.pieces import Line, Pieces
from dialogue.reading.network.targets import KINDS, LEANINGS, Target, Targets

OF_NAMES, OF_LIKENESS, OF_AMOUNTS, OF_TARGETS, OF_NEIGHBOURS = 15, 2, 16, 10, 9
WIDTH = OF_NAMES + OF_LIKENESS + OF_AMOUNTS + OF_TARGETS + OF_NEIGHBOURS
NAMED = 0
"""The column that says how strongly the lexicon ties the token to the target."""


@dataclass(frozen=True)
class OpenCase:
    values: Mapping[str, Any]
    chosen: int | None
    """The position of the class that the model chose."""


def line_of(words: Sequence[str], tokens: Sequence[Token]) -> Line:
    kinds = (KINDS.index(_kind_of(token)) + len(KINDS) * _leaning(words, token) for token in tokens)
    return [(words[token.start : token.end], kind) for token, kind in zip(tokens, kinds, strict=True)]


def _leaning(words: Sequence[str], token: Token) -> int:
    """As the dictionary has it for the input, since a "newer" car has a lower age, and else as the grammar does."""
    own = {sense.direction for sense in token.senses if sense.direction}
    general = (name for name in LEANINGS[1:] if cue(name) & {*words[token.start : token.end]})
    return LEANINGS.index(own.pop() if len(own) == 1 else next(general, ""))


def _kind_of(token: Token) -> str:
    if token.amount or not token.phrase:
        return "amount" if token.amount else "plain"
    return token.phrase.best.kind.replace("idiom", "plain") if token.phrase.is_sure else "hint"


def evidence(
    words: Sequence[str], tokens: Sequence[Token], targets: Targets, pieces: Pieces, case: OpenCase | None
) -> np.ndarray:
    """By token, target and kind of evidence."""
    shape = len(tokens), len(targets.all)
    amounts = np.zeros((*shape, OF_AMOUNTS), np.float32)
    for row, token in enumerate(tokens):
        for name, scale in targets.scales.items() if token.amount else ():
            own = case.values.get(name) if case else None
            amounts[row, targets.place[Target("input", name)]] = _of_amount(token.amount or Amount(0), scale, own)
    traits = np.array([_of_target(each, targets, case) for each in targets.all], np.float32)
    firsts = [words[token.start] for token in tokens]
    by_meaning = np.array([pieces.direction(word) for word in firsts]) @ targets.name_directions.T
    by_spelling = process.cdist(firsts, targets.name_words, scorer=JaroWinkler.similarity) ** 4
    likeness = np.maximum.reduceat(np.stack([by_meaning, by_spelling], axis=-1), targets.name_starts, axis=1)
    names = np.array([_of_names(token, targets) for token in tokens])
    neighbours = _of_neighbours(firsts, tokens, np.maximum(names[..., NAMED], names[..., -1]), targets)
    parts = names, likeness, amounts, np.broadcast_to(traits, (*shape, OF_TARGETS)), neighbours
    return np.concatenate(parts, axis=-1, dtype=np.float32)


def _of_neighbours(words: Sequence[str], tokens: Sequence[Token], named: np.ndarray, targets: Targets) -> np.ndarray:
    """How strongly the nearest name on each side of a token is the target's, and how strongly any other is."""
    named = np.maximum(named, np.minimum(named @ targets.parts, 1) / 2)
    found = np.zeros((*named.shape, OF_NEIGHBOURS), np.float32)
    are_amounts = np.array([token.amount is not None for token in tokens])
    for side, order in enumerate((range(len(tokens)), range(len(tokens) - 1, -1, -1))):
        last, gap, anywhere = np.zeros(named.shape[1]), 0, np.zeros(named.shape[1])
        for at in order:
            column = 4 * are_amounts[at] + 2 * side
            found[at, :, column], found[at, :, column + 1] = last * (gap == 0), last * 0.8**gap
            found[at, :, -1] = np.maximum(found[at, :, -1], anywhere)
            gap += 4 if are_amounts[at] or words[at] in cue("breaks") else 1
            if named[at].any():
                last, gap, anywhere = named[at], 0, np.maximum(anywhere, named[at])
    return found


def _of_names(token: Token, targets: Targets) -> np.ndarray:
    found = np.zeros((len(targets.all), OF_NAMES), np.float32)
    phrase = token.phrase
    if phrase is None:
        return found
    strongest = phrase.best.strength
    rivals = len({sense.name for sense in phrase.senses if sense.strength == strongest})
    for sense in dict.fromkeys(token.senses):
        scale, is_main = targets.scales.get(sense.name), sense in phrase.senses
        is_best, is_value = is_main and sense.strength == strongest, scale is not None and sense.kind == "value"
        row = [
            is_main * (sense.strength + 1) / len(Strength),
            (sense.strength + 1) / len(Strength),
            *(is_main and sense.strength >= each for each in Strength),
            is_best,
            is_best / rivals,
            is_main and phrase.end - phrase.start > 1,
            sense.direction == "higher",
            sense.direction == "lower",
            is_value and scale is not None and sense.value == scale.present,
            is_value and scale is not None and sense.value == scale.absent,
            0,
        ]
        places = targets.places_of(sense)
        found[places] = np.maximum(found[places], row)
    found[:, -1] = (targets.kin[found[:, NAMED] > 0] * found[found[:, NAMED] > 0, :1]).max(axis=0, initial=0)
    return found


def _of_amount(amount: Amount, scale: Scale, own: Any) -> list[float]:
    described, unit = scale.input, amount.unit
    is_accepted, is_measured = scale.accepts(amount) and unit != FACTOR, bool(unit and scale.unit)
    value: Any = scale.value(amount) if is_accepted else None
    is_number = isinstance(value, int | float) and not described.is_category
    span = (described.high - described.low) or 1
    step = abs(scale.number(amount, is_step=True)) / span if is_accepted and not described.is_category else math.inf
    outside = max(described.low - value, value - described.high, 0) / span if is_number else float(value is None) * 9
    is_compared = is_number and isinstance(own, int | float) and min(value, own) > 0
    row = [
        1,
        is_accepted,
        is_measured and is_accepted,
        is_measured and unit == scale.unit,
        is_measured and not is_accepted and not amount.is_relative,
        unit is None,
        unit == PERCENT,
        unit == FACTOR,
        amount.per_months is not None,
        bool(scale.per_months or scale.is_flow),
        outside == 0,
        1 / (1 + outside),
        step <= 1,
        0.005 <= step <= 0.5,
        1 / (1 + abs(math.log(value / own))) if is_compared else 0,
        value is not None and value == own,
    ]
    return list(np.nan_to_num(row))


def _of_target(target: Target, targets: Targets, case: OpenCase | None) -> list[bool]:
    scale, is_input = targets.scales.get(target.name), target.kind == "input"
    own = None if case is None else case.chosen if target.kind == "outcome" else case.values.get(target.name)
    return [
        target.kind == "value",
        target.kind == "outcome",
        target.kind == "output",
        is_input and scale is None,
        is_input and scale is not None and scale.is_yes_or_no,
        is_input and scale is not None and not scale.input.is_category,
        is_input and scale is not None and scale.unit is not None,
        target.kind == "outcome" and target.value == targets.vocabulary.preferred,
        own is not None and own == target.value,
        case is not None,
    ]
