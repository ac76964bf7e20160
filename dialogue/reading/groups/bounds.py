"""The traits that amounts give: "over 30", "rows 5 to 9", "in their thirties"."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ciu.facts.groups.records import DECISION, ROW, TARGET, Alternatives, estimate_of
from dialogue.reading.candidates.amounts import PERCENT, Amount
from dialogue.reading.candidates.dictionary import content
from dialogue.reading.candidates.scales import Scale
from dialogue.reading.english import cue, listed, load
from dialogue.reading.groups.comparisons import OPPOSITE, comparison_at, is_range, side_of
from dialogue.reading.groups.traits import Trait
from dialogue.reading.network.mentions import Mention
from dialogue.reading.sentence import Sentence, Unreadable, amount_of
from dialogue.reading.slots.changes import MOVES
from dialogue.reading.slots.inputs import settled
from dialogue.reading.slots.numbers import row_of, rows_in
from dialogue.reading.slots.outcomes import class_of
from dialogue.reading.words import words_in
from nlg.plans.questions import QuestionProblem

_REACH = 8


def rows(sentence: Sentence) -> Iterator[Trait]:
    ends: list[Mention] = []
    for mention in rows_in(sentence):
        last = next((each for each in sentence.mentions if each.amount and each.start > mention.start), None)
        if last and mention.amount and is_range(sentence, mention, last):
            ends.append(last)
            yield Trait.of((((ROW, ">=", row_of(mention)), (ROW, "<=", row_of(last))),), mention, last)
        elif mention not in ends:
            yield Trait.of((((ROW, "=", row_of(mention)),),), mention)


def threshold_flags(sentence: Sentence) -> Iterator[Trait]:
    """Yes-or-no columns whose names hold the comparison, such as YearsAtJobLessThan1."""
    for mention in (each for each in sentence.mentions if each.amount and each.kind != "count"):
        near = [each for each in sentence.of("input", "value") if abs(each.start - mention.start) <= _REACH]
        around = content(" ".join(sentence.words[max(0, mention.start - _REACH) : mention.end + _REACH]))
        figure, fits = f"{amount_of(mention).number:g}", {}
        for name, scale in sentence.scales.items():
            words = words_in(" ".join(scale.name_words).replace(figure, f" {figure} "))
            side = next(filter(None, (">" if w in cue("groups.at_least") else side_of(w) for w in words)), None)
            if scale.input.is_flag and side and figure in words:
                shared = content(" ".join(w for w in words if w.isalpha() and not side_of(w))) & around
                fits[scale, side] = len(shared) + sum(
                    t.share for e in (*near, mention) for t in e.ties if t.name == name
                )
        if (
            not fits
            or max(fits.values()) < 1
            or (
                mention.name in sentence.scales
                and not sentence.scales[mention.name].input.is_flag
                and max(fits.values()) < 2
            )
        ):
            continue
        (scale, side), comparison = max(fits, key=lambda each: fits[each]), comparison_at(sentence, mention)
        named = [
            e for e in near if content(" ".join(scale.name_words)) & content(sentence.text(e)) or e.name == mention.name
        ]
        is_opposed = comparison.is_stated and comparison.sign[0] != side
        is_denied = not is_opposed and any(sentence.is_negated(each) for each in named if each.end <= mention.start)
        value = scale.absent if is_opposed or is_denied else scale.present
        yield Trait.of((((scale.input.name, "=", value),),), mention, *named, also=comparison.places)


def decades(sentence: Sentence) -> Iterator[Trait]:
    """As in "in their thirties" and "in their 30s"."""
    words = sentence.words
    for age in [name for name, scale in sentence.scales.items() if scale.is_age and not scale.input.is_category][:1]:
        for (decade, names), at in itertools.product(load("groups")["decades"].items(), range(len(words))):
            length = next((n for n in (1, 2) if " ".join(words[at : at + n]) in listed(names)), 0)
            if length and not side_of(words[at - 1]):
                yield Trait.of((((age, ">=", max(decade, 13)), (age, "<=", decade + 9)),), also=range(at, at + length))


def results(sentence: Sentence) -> Iterator[Trait]:
    """A limit on what the model gives: "a risk over 80%", "predicted above 30 mpg"."""
    vocabulary = sentence.vocabulary
    for mention in (each for each in sentence.of("none", "output", "amount") if each.amount):
        comparison, amount = comparison_at(sentence, mention), amount_of(mention)
        near = range(comparison.places.start - 4, comparison.places.stop + 3)
        named = [each for each in sentence.of("outcome", "output") if each.start in near]
        taken = {at for each in sentence.of("input", "value") for at in range(each.start, each.end)} | sentence.spent
        worded = [
            at
            for at, word in enumerate(sentence.words)
            if word in cue("groups.risk", "groups.scoring") and at in near and at not in taken
        ]
        if mention.kind == "amount" and (
            comparison.places.start - 1 not in worded or any(each.name == mention.name for each in sentence.of("input"))
        ):
            continue
        if not comparison.is_stated or not (worded or any(each.kind == "output" for each in named)):
            continue
        places = {*comparison.places, *worded}
        if not vocabulary.outcomes:
            column, limit = (
                TARGET if sentence.has("groups.truly") else DECISION,
                amount.number / vocabulary.output.scale,
            )
        else:
            classes = [
                position for each in named if each.kind == "outcome" and (position := class_of(each)) is not None
            ]
            is_of_risk = any(sentence.words[at] in cue("groups.risk") for at in worded) and not classes
            if (
                is_of_risk
                and vocabulary.risk is None
                and (vocabulary.preferred is None or len(vocabulary.outcomes) > 2)
            ):
                raise Unreadable(QuestionProblem("which_end"))
            output = 1 - (vocabulary.preferred or 0) if is_of_risk else next(iter(classes), vocabulary.usual_output)
            is_percent = sentence.model.background.gives_probabilities and (amount.unit == PERCENT or amount.number > 1)
            column = estimate_of(vocabulary.outcomes[-1 if vocabulary.is_banded else output].value)
            limit = amount.number / (100 if is_percent else 1)
        yield Trait.of((((column, comparison.sign, limit),),), mention, *named, also=places)


def amounts(sentence: Sentence) -> Iterator[Trait]:
    found = sentence.of("amount")
    ends = {first.start: last for first, last in itertools.pairwise(found) if is_range(sentence, first, last)}
    for mention in (each for each in found if each not in ends.values()):
        comparison, last = comparison_at(sentence, mention), ends.get(mention.start)
        before, after = sentence.words[mention.start - 1 : mention.start], sentence.words[mention.end :][:1]
        is_step = {*before} & cue("stepping") or {*after} & cue("groups.more_or_less")
        if (is_step and not comparison.is_stated) or mention.plays(*MOVES, "from") > (
            0.97 if comparison.is_stated or last else 0.5
        ):
            continue
        scale = sentence.scales.get(settled(sentence, last or mention).name)
        if scale is None:
            raise Unreadable(QuestionProblem("which_input"))
        bounds = [(comparison.sign, mention)]
        if last:  # In "12 to 24 months", the unit is that of both.
            low = replace(amount_of(mention), unit=amount_of(mention).unit or amount_of(last).unit)
            bounds = [(">=", replace(mention, amount=low)), ("<=", last)]
        if last and sentence.is_negated(mention):
            alternatives = tuple(
                a for sign, each in bounds for a in _meeting(sentence, scale, [(OPPOSITE[sign], each)])
            )
        else:
            alternatives = _meeting(sentence, scale, bounds)
        names = [each for each in sentence.of("input") if any(tie.name == scale.input.name for tie in each.ties)]
        nearest = sorted(names, key=lambda each: abs(each.start - mention.start))
        beside = [
            each
            for each in nearest[1:]
            if each.start - (last or mention).end in (0, 1, 2) or each.start in comparison.places
        ]
        yield Trait.of(alternatives, *(each for _, each in bounds), *nearest[:1], *beside, also=comparison.places)


def _meeting(sentence: Sentence, scale: Scale, bounds: Sequence[tuple[str, Mention]]) -> Alternatives:
    name = scale.input.name
    unknown = Unreadable(QuestionProblem("unknown_value", name, sentence.text(bounds[0][1])))
    if not scale.bands or bounds[0][0] in ("=", "!="):
        is_number = not any(isinstance(each, str) for each in scale.input.categories) and bounds[0][0] not in (
            "=",
            "!=",
        )
        is_number &= scale.input.is_category
        value = scale.number if is_number else scale.value
        conditions = tuple((name, sign, value(amount_of(each))) for sign, each in bounds)
        if any(
            v is None or v != v or (scale.input.is_category and not is_number and s not in "!=")
            for _, s, v in conditions
        ):
            raise unknown
        return (conditions,)
    inside = [each for each in scale.bands if all(_reaches(scale, each, sign, amount_of(m)) for sign, m in bounds)]
    if not inside:
        raise unknown
    return tuple(((name, "=", each),) for each in inside)


def _reaches(scale: Scale, band: Any, sign: str, amount: Amount) -> bool:
    """Whether a band such as "101 - 500" has values on that side. The answer names the bands taken."""
    (low, high), number = scale.bands[band], scale.number(amount)
    if low == high and "=" in sign and low == number:
        return True
    return high > number if ">" in sign else low < number
