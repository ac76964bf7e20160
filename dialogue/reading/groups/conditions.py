"""The things that a sentence says of cases: "over 30", "who rent", "with no guarantor", "that were declined"."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ciu.facts.groups.records import DECISION, ROW, TARGET, Alternatives, Condition
from dialogue.reading import slots
from dialogue.reading.amounts import Amount
from dialogue.reading.changes import direction_of
from dialogue.reading.english import cue, listed, load
from dialogue.reading.groups.comparisons import OPPOSITE, comparison_at, is_range
from dialogue.reading.groups.thresholds import threshold_flags
from dialogue.reading.pairing import is_step, pair_up
from dialogue.reading.scales import Scale
from dialogue.reading.sentence import Sentence, Unreadable, amount_of
from dialogue.reading.spots import Spot
from dialogue.reading.values import value_spots
from nlg.lexicon.labels import words_of
from nlg.plans.questions import QuestionProblem


@dataclass(frozen=True)
class Trait:
    """What one phrase says. It may choose the group, or be a change that is supposed."""

    alternatives: Alternatives
    start: int
    end: int
    places: frozenset[int]
    only_chooses: bool = False
    """As "over 30" does, since no case can be set to it."""

    @property
    def column(self) -> str:
        return self.alternatives[0][0][0]


def traits_in(sentence: Sentence, *, may_be_outcome: bool) -> list[Trait]:
    """In the order typed. `may_be_outcome` takes any named class as a trait, as in "how many were declined?"."""
    found: list[Trait] = []
    for find in (_rows, _thresholds, _decades, _amounts, _categories, _bare_inputs):
        found += find(sentence.blanking({at for trait in found for at in trait.places}))
    found += _outcomes(sentence, may_be_outcome)
    return sorted(found, key=lambda trait: trait.start)


def members_at(sentence: Sentence) -> set[int]:
    """Where words such as "people" and "applications" stand."""
    return {*sentence.places_of(cue("groups.members")), *(spot.start for spot in sentence.spotted.of("cases"))}


def _trait(condition: Condition, *spots: Spot, only_chooses: bool = False) -> Trait:
    places = frozenset(at for spot in spots for at in range(spot.start, spot.end))
    return Trait(((condition,),), min(places), max(places) + 1, places, only_chooses)


def _rows(sentence: Sentence) -> Iterator[Trait]:
    for spot in slots.row_spots(sentence):
        last = next((each for each in sentence.spotted.of("amount") if each.start > spot.start), None)
        if last and spot.amount and is_range(sentence, spot, last):
            bounds = ((ROW, ">=", slots.row_of(spot)), (ROW, "<=", slots.row_of(last)))
            yield replace(_trait(bounds[0], spot, last, only_chooses=True), alternatives=(bounds,))
        else:
            yield _trait((ROW, "=", slots.row_of(spot)), spot, only_chooses=True)


def _thresholds(sentence: Sentence) -> Iterator[Trait]:
    for name, holds, places in threshold_flags(sentence):
        scale = sentence.scales[name]
        yield Trait((((name, "=", scale.present if holds else scale.absent),),), min(places), max(places) + 1, places)


def _decades(sentence: Sentence) -> Iterator[Trait]:
    """As in "in their thirties" and "in their 30s"."""
    age = next((name for name, scale in sentence.scales.items() if scale.is_age and not scale.input.is_category), None)
    words = sentence.words
    for decade, names in load("groups")["decades"].items() if age else ():
        for at in range(len(words)):
            length = 2 if words[at : at + 2] == (str(decade), "s") else int(words[at] in listed(names))
            if age and length and words[at - 1] not in ("over", "under"):
                bounds = ((age, ">=", max(decade, 13)), (age, "<=", decade + 9))
                yield Trait((bounds,), at, at + length, frozenset(range(at, at + length)), only_chooses=True)


def _amounts(sentence: Sentence) -> Iterator[Trait]:
    amounts = [spot for spot in sentence.spotted.of("amount") if not is_step(sentence, spot)]
    ends = {first: last for first, last in itertools.pairwise(amounts) if is_range(sentence, first, last)}
    for first, end in ends.items():
        # In "12 to 24 months", the unit is that of both.
        united = replace(first, amount=replace(amount_of(first), unit=amount_of(first).unit or amount_of(end).unit))
        amounts[amounts.index(first)] = united
    ends_at = {first.start: last for first, last in ends.items()}
    for pair in pair_up(sentence, [spot for spot in amounts if spot not in ends.values()]):
        scale, named = sentence.scales.get(pair.name), [pair.anchor] if pair.anchor else []
        if scale is None:
            raise Unreadable(QuestionProblem("which_input"))
        comparison, last = comparison_at(sentence, pair.amount), ends_at.get(pair.amount.start)
        bounds = [(comparison.sign, pair.amount)] if last is None else [(">=", pair.amount), ("<=", last)]
        trait = _trait((pair.name, "=", None), *(spot for _, spot in bounds), *named)
        is_outside = last is not None and sentence.spotted.is_negated(pair.amount)
        if is_outside:
            alternatives = tuple(
                a for sign, spot in bounds for a in _meeting(sentence, scale, [(OPPOSITE[sign], spot)])
            )
        else:
            alternatives = _meeting(sentence, scale, bounds)
        yield replace(
            trait,
            alternatives=alternatives,
            places=trait.places | {*comparison.places},
            only_chooses=comparison.is_stated or last is not None,
        )


def _meeting(sentence: Sentence, scale: Scale, bounds: Sequence[tuple[str, Spot]]) -> Alternatives:
    name = scale.input.name
    unknown = Unreadable(QuestionProblem("unknown_value", name, sentence.spotted.text(bounds[0][1])))
    if not scale.bands or bounds[0][0] in ("=", "!="):
        is_number = scale.input.is_category and not scale.bands and bounds[0][0] not in ("=", "!=")
        value = scale.number if is_number else scale.value
        conditions = tuple((name, sign, value(amount_of(spot))) for sign, spot in bounds)
        if any(each[2] is None for each in conditions):
            raise unknown
        return (conditions,)
    inside = [each for each in scale.bands if all(_reaches(scale, each, sign, amount_of(s)) for sign, s in bounds)]
    if not inside:
        raise unknown
    return tuple(((name, "=", each),) for each in inside)


def _reaches(scale: Scale, band: Any, sign: str, amount: Amount) -> bool:
    """Whether a band such as "101 - 500" has values on that side. The answer names the bands taken."""
    (low, high), number = scale.bands[band], scale.number(amount)
    if low == high and "=" in sign and low == number:
        return True
    return high > number if ">" in sign else low < number


def _categories(sentence: Sentence) -> Iterator[Trait]:
    for spot, name in list(value_spots(sentence)):
        values, scale = spot.values(name), sentence.scales[name]
        beside = [s for s in sentence.spotted.of("input") if name in s.names and abs(s.start - spot.start) <= 6]
        trait = _trait((name, "=", values[0]), spot, *beside)
        if not sentence.spotted.is_negated(spot):
            yield replace(trait, alternatives=tuple(((name, "=", value),) for value in values))
        elif len(scale.input.categories) == 2:
            yield replace(trait, alternatives=(((name, "=", scale.opposite(values[0])),),))
        else:
            yield replace(trait, alternatives=(tuple((name, "!=", value) for value in values),))


def _bare_inputs(sentence: Sentence) -> Iterator[Trait]:
    """An input with no figure: "unemployed", "with no missed payments", "with a high income", "older people"."""
    members = members_at(sentence)
    for spot in sentence.spotted.of("input", "hint"):
        if not spot.is_sure and not (spot.direction and spot.end in members):
            continue
        names = [name for name in spot.names if name in sentence.scales]
        flags = [name for name in names if sentence.scales[name].input.is_flag]
        likeliest = flags if len(flags) == 1 else names
        if likeliest and (condition := _bare_condition(sentence, spot, likeliest[0])):
            name = sentence.settle(likeliest)
            condition = _bare_condition(sentence, spot, name) or condition
            yield _trait(condition, spot, only_chooses=condition[1] in ("<", ">") and condition[2] != 0)


def _bare_condition(sentence: Sentence, spot: Spot, name: str) -> Condition | None:
    scale, spotted = sentence.scales[name], sentence.spotted
    before, after = spotted.before(spot, 2), spotted.after(spot, 2)
    around = [*before[-1:], *(after[1:] if set(after[:1]) & cue("being") else ())]
    is_had = bool(set(spotted.before(spot, 3)) & (cue("having") | cue("groups.qualifying")))
    if set(around) & cue("groups.missing") and not scale.input.is_flag:
        return name, "=", None
    # "Without current loans" is a yes for NoCurrentLoan, and "with current loans" a no.
    is_reversed = scale.input.is_flag and words_of(name)[0].lower() in cue("negations")
    is_reversed = is_reversed and sentence.words[spot.start] not in cue("negations")
    if spotted.is_negated(spot) != is_reversed and scale.absent is not None:
        return name, "=", scale.absent
    if scale.input.is_flag:
        return (name, "=", scale.present) if scale.present is not None else None
    present = sentence.model.background.usual[name].present
    is_high = spot.direction == "higher" or bool(set(around) & (cue("high") - {"highest", "largest", "maximum", "max"}))
    is_low = spot.direction == "lower" or bool(set(around) & (cue("low") - {"lowest", "smallest", "minimum", "min"}))
    if (is_high or is_low) and (is_had or spot.direction) and len(present) and not scale.input.is_category:
        middle = sentence.space.value(sentence.space.position[name], present[len(present) // 2])
        return name, ">" if is_high else "<", middle
    is_moved = any(map(direction_of, [*before, *after]))
    if set(before[-1:]) & cue("having") and not is_moved and scale.absent is not None:
        if scale.input.is_category:
            return (name, "!=", scale.absent) if scale.present is None else (name, "=", scale.present)
        return (name, ">", 0) if scale.input.low == 0 and scale.input.is_whole else None
    return None


def _outcomes(sentence: Sentence, may_be_outcome: bool) -> Iterator[Trait]:
    spotted, outcomes, members = sentence.spotted, sentence.vocabulary.outcomes, members_at(sentence)
    is_chain = False
    for spot in spotted.of("outcome"):
        before = spotted.before(spot, 5)
        plain = before[len(before) - before[::-1].index("") :] if "" in before else before
        nearest = next((word for word in reversed(plain) if word in cue("groups.truly") | cue("groups.judged")), None)
        is_relative = bool(set(plain) & cue("groups.relative")) and not {"whether", "if", "likely"} & set(plain)
        is_relative = is_relative and _follows_members(sentence, spot, members)
        is_called = spot.end in members or (spot.start - 1 in members and nearest is None)
        is_stated = nearest is not None and (
            is_chain or nearest in cue("groups.truly") or spot.start - 2 in members or spot.start - 3 in members
        )
        is_stated = is_stated and not {"whether", "if"} & set(plain)
        if not (is_relative or is_called or is_stated or may_be_outcome):
            continue
        if spot.outcome is None:
            if is_relative or is_stated:
                raise Unreadable(QuestionProblem("which_outcome"))
            continue
        is_chain, is_denied = True, spotted.is_negated(spot)
        position = 1 - spot.outcome if is_denied and len(outcomes) == 2 else spot.outcome
        sign = "!=" if is_denied and len(outcomes) > 2 else "="
        trait = _trait((TARGET if nearest in cue("groups.truly") else DECISION, sign, outcomes[position].value), spot)
        verbs = {at for at in range(max(0, spot.start - 4), spot.start) if sentence.words[at] == nearest}
        yield replace(trait, places=trait.places | verbs, only_chooses=True)


def _follows_members(sentence: Sentence, spot: Spot, members: set[int]) -> bool:
    """As in "people who were declined", and not in "the chance that they are declined"."""
    reach = range(max(0, spot.start - 7), spot.start)
    return any(
        sentence.words[at] in ("who", "whom", "whose")
        or (sentence.words[at] in ("that", "which") and at - 1 in members)
        for at in reach
    )
