"""The changes that a sentence asks for or states: "20% less", "had no guarantor", "a bit longer"."""

from collections.abc import Sequence
from dataclasses import replace

from dialogue.reading.english import cue, listed, load
from dialogue.reading.lexicon import Direction, Strength
from dialogue.reading.pairing import Pair, pair_up
from dialogue.reading.scales import Scale
from dialogue.reading.sentence import Sentence, Unreadable, amount_of
from dialogue.reading.spots import Spot
from dialogue.reading.values import stated_values
from nlg.plans.questions import Change, QuestionProblem

# How many words may lie between a name and the word that says what happens to it.
_REACH = 5


def changes_in(sentence: Sentence, *, may_be_vague: bool = True) -> tuple[Change, ...]:
    """In the order typed. Raises Ambiguous or Unreadable."""
    sentence, multiples = _without_multiples(sentence)
    found: dict[str, tuple[int, Change]] = {}
    pairs = pair_up(sentence, _new_amounts(sentence))
    for pair in pairs:
        found.setdefault(pair.name, (pair.amount.start, _stated(sentence, pair)))
    used = {pair.anchor for pair in pairs if pair.anchor}
    for spot, name, value in stated_values(sentence.without(used), is_new=True):
        used.add(spot)
        found.setdefault(name, (spot.start, Change(name, "to", value)))
    spent = {at for pair in pairs for at in _span(sentence, pair)}
    words = ["" if at in spent else word for at, word in enumerate(sentence.spotted.free_words)]
    previous = None
    for spot in _subjects(sentence, used, is_needed=not found):
        if spot.possible.isdisjoint(found):
            previous = _worded(sentence, spot, words, multiples, previous)
            if previous and (may_be_vague or previous.how == "to"):
                found.setdefault(previous.input, (spot.start, previous))
    if not found and not sentence.spotted.of("input", "value") and len(sentence.meant or sentence.state.focus) == 1:
        (name,) = sentence.meant or sentence.state.focus
        change = _change_by_words(sentence, name, words, range(len(words)), multiples, len(words) // 2)
        return (change,) if change else ()
    return tuple(change for _, change in sorted(found.values(), key=lambda each: each[0]))


def direction_of(word: str) -> Direction | None:
    return "higher" if word in cue("higher") else "lower" if word in cue("lower") else None


def _without_multiples(sentence: Sentence) -> tuple[Sentence, dict[int, float]]:
    """The factor that each of "twice", "3 times" and "a third less" stands for, by its place."""
    words, spots = sentence.words, []
    factors: dict[int, float] = {}
    for factor, names in load("grammar")["factors"].items():
        factors |= {at: float(factor) for at, word in enumerate(sentence.spotted.free_words) if word in listed(names)}
    for spot in sentence.spotted.of("amount"):
        after = words[spot.end : spot.end + 2]
        is_multiple = after[:1] == ("x",) or (after[:1] == ("times",) and set(after[1:]) & cue("multiplied"))
        if is_multiple or words[spot.start - 1 : spot.start] == ("x",):
            factors[spot.start] = amount_of(spot).number
            spots.append(spot)
    for at, word in enumerate(sentence.spotted.free_words):
        if word[:1] == "x" and word[1:].isdigit():
            factors[at] = float(word[1:])
        elif (parts := load("amounts")["fractions"].get(word)) and words[at - 1 : at] in (("a",), ("one",)):
            factors[at] = 1 / parts
    for at, factor in factors.items():
        is_by = "by" in words[max(0, at - 2) : at]
        moving = [*words[at + 1 : at + 2], *(reversed(words[:at]) if is_by else ())]
        if factor < 1 and (direction := next(filter(None, map(direction_of, moving)), None)):
            factors[at] = 1 + factor if direction == "higher" else 1 - factor
    return sentence.without(spots), factors


def _new_amounts(sentence: Sentence) -> list[Spot]:
    """All but those being replaced, as 48 is in "36 instead of 48" and "from 48 to 36"."""
    amounts = sentence.spotted.of("amount")
    new = []
    for position, spot in enumerate(amounts):
        before = " ".join(sentence.spotted.before(spot, 2))
        following = sentence.words[spot.end : amounts[position + 1].start] if spot is not amounts[-1] else ()
        is_old = before in cue("replacing") or before.split()[-1:] == ["not"]
        is_start = "to" in following and (before.endswith("from") or len(following) == 1)
        if not is_start and not (is_old and len(amounts) > 1):
            new.append(spot)
    return new


def _span(sentence: Sentence, pair: Pair) -> range:
    """The words that go with an amount, such as its "more"."""
    start = min(pair.amount.start, (pair.anchor or pair.amount).start)
    return range(max(start - 2, sentence.spotted.clause_of(pair.amount).start), pair.amount.end + 1)


def _stated(sentence: Sentence, pair: Pair) -> Change:
    amount, scale = amount_of(pair.amount), sentence.scales.get(pair.name)
    direction = _step_direction(sentence, pair)
    sign = -1 if direction == "lower" else 1
    is_points = scale is not None and scale.unit == amount.unit
    if (
        amount.is_percent
        and not is_points
        and (direction or sentence.spotted.after(pair.amount, 1) in (["of"], ["as"]))
    ):
        return Change(pair.name, "times", round((100 + sign * amount.number if direction else amount.number) / 100, 9))
    if scale is None and not direction:
        return _stated(sentence, replace(pair, name=sentence.settle(sentence.space.concepts[pair.name])))
    if scale is None:
        return Change(pair.name, "by", sign * amount.number)
    if direction and scale.input.is_category:
        return Change(pair.name, direction)
    if direction:
        return Change(pair.name, "by", sign * scale.number(amount, is_step=True))
    before = sentence.spotted.before(pair.amount, 2)
    side = 1 if set(before) & (cue("above") | {"more"}) else -1 if set(before) & (cue("below") | {"less"}) else 0
    value = scale.value(amount, side)
    if value is None:
        raise Unreadable(QuestionProblem("unknown_value", pair.name, sentence.spotted.text(pair.amount)))
    is_negative = sentence.words[pair.amount.start - 1 : pair.amount.start] in (("-",), ("minus",))
    return Change(pair.name, "to", -value if is_negative and _is_signed(sentence, pair) else value)


def _is_signed(sentence: Sentence, pair: Pair) -> bool:
    """Whether a minus makes the value negative, as in "were -5", rather than taking it away."""
    before = sentence.spotted.before(pair.amount, 2)[:-1]
    return not sentence.scales[pair.name].input.is_category and bool(set(before) & (cue("being") | {"to", "=", "of"}))


def _step_direction(sentence: Sentence, pair: Pair) -> Direction | None:
    """Which way the amount moves the input; None where it is the new value itself."""
    spotted, anchor = sentence.spotted, pair.anchor
    before = [word for word in spotted.before(pair.amount, 9) if word not in cue("roughly")]
    following = sentence.words[pair.amount.end : pair.amount.end + 3]
    if anchor and anchor.start == pair.amount.end and not anchor.direction and not direction_of(following[0]):
        following = sentence.words[anchor.end : anchor.end + 1]
    if following and following[0] not in ("+", "-", "plus", "down", "up") and "than" not in before[-1:]:
        if direction := direction_of(following[0]) or (anchor and anchor.start == pair.amount.end and anchor.direction):
            return direction
        if following[0] in cue("better") | cue("worse"):
            return _for_the_better(sentence.scales.get(pair.name), following[0] in cue("better"))
    if before[-1:] == ["-"] and pair.name in sentence.scales and _is_signed(sentence, pair):
        return None
    if set(before[-1:]) & (cue("being") | cue("above") | cue("below") | {"to", "than", "at", "=", ":", "only", "like"}):
        return None
    if sentence.words[pair.amount.start] == "another":
        return "higher"
    is_by = before[-1:] == ["by"]
    if not is_by and following[:1] in (("down",), ("up",)) and following[1:2] != ("payment",):
        return direction_of(following[0])
    # "A higher income of 50k" gives the value, and "an increase of 5k" a step.
    verbs = [word for word in before if is_by or not word.endswith("er") or word in ("another", "lower")]
    verbs = verbs[-2:] if before[-1:] == ["of"] else verbs if is_by or amount_of(pair.amount).is_percent else verbs[-3:]
    if anchor and before[-1:] == ["of"] and anchor.end == pair.amount.start - 1 and not anchor.direction:
        return None
    if direction := next(filter(None, map(direction_of, reversed(verbs))), None):
        return direction
    if judged := next((word for word in verbs if word in cue("better") | cue("worse")), None):
        return _for_the_better(sentence.scales.get(pair.name), judged in cue("better"))
    if anchor and anchor.direction and (is_by or before[-1:] == ["of"] or amount_of(pair.amount).is_percent):
        return anchor.direction
    earlier = reversed(sentence.spotted.free_words[: pair.amount.start]) if is_by else ()
    return next(filter(None, map(direction_of, earlier)), None)


def _for_the_better(scale: Scale | None, is_better: bool) -> Direction:
    return "higher" if is_better != bool(scale and scale.is_better_lower) else "lower"


def _subjects(sentence: Sentence, used: set[Spot], *, is_needed: bool) -> list[Spot]:
    """The names still without a change. A hint counts where its clause has no surer name."""
    spotted = sentence.spotted
    named = {spotted.clauses[spot.start] for spot in spotted.spots if spot in used or spot.kind in ("input", "value")}
    hints = [spot for spot in spotted.of("hint") if spot not in used and spot.names]
    least = Strength.FAINT if is_needed and not sentence.state.focus else Strength.HINT
    # In "the basement was bigger", the word says how, although by itself it would mean the living area.
    plain = {spotted.clauses[s.start] for s in spotted.of("input") if s not in used and s.names[0] in sentence.scales}
    hints = [
        spot
        for spot in hints
        if spotted.clauses[spot.start] not in (plain if spot.direction else named)
        and (spot.direction or spot.strength >= least)
    ]
    best: dict[int, Spot] = {}
    for spot in sorted(hints, key=lambda each: (not each.direction, -each.strength, len(each.names), -each.start)):
        best.setdefault(spotted.clauses[spot.start], spot)
    inputs = [spot for spot in spotted.of("input") if spot not in used]
    # In "petals were wider", the direction says which part of the concept is meant.
    parts = {i for spot in best.values() if spot.direction for name in spot.names for i in sentence.space.members(name)}
    inputs = [
        s
        for s in inputs
        if not (s.names[0] in sentence.space.concepts and parts & {*sentence.space.members(s.names[0])})
    ]
    return sorted([*inputs, *best.values()], key=lambda spot: spot.start)


def _worded(
    sentence: Sentence, spot: Spot, words: Sequence[str], multiples: dict[int, float], previous: Change | None
) -> Change | None:
    """A change given without a figure."""
    clause = sentence.spotted.clause_of(spot)
    near = range(max(clause.start, spot.start - _REACH), min(clause.stop, spot.end + _REACH))
    is_bare = all(not words[at] or words[at] in cue("determiners") | {"and", ","} for at in clause)
    if not _change_by_words(sentence, spot.names[0], words, near, multiples, spot.start, spot):
        if is_bare and previous and previous.how != "to":
            return Change(sentence.settle(spot.names), previous.how, previous.value)
        # In "if the length and the width were doubled", the verb comes in the next clause.
        following = [each for each in sentence.spotted.of("input") if each.start > spot.start][:1]
        if not following or set(sentence.words[spot.end : following[0].start]) - cue("determiners") not in (
            {"and"},
            {","},
        ):
            return None
        shared = _worded(sentence, following[0], words, multiples, None)
        return Change(sentence.settle(spot.names), shared.how, shared.value) if shared and shared.how != "to" else None
    return _change_by_words(sentence, sentence.settle(spot.names), words, near, multiples, spot.start, spot)


def _change_by_words(
    sentence: Sentence,
    name: str,
    words: Sequence[str],
    near: range,
    multiples: dict[int, float],
    centre: int,
    spot: Spot | None = None,
) -> Change | None:
    scale = sentence.scales.get(name)
    places = sorted(near, key=lambda at: abs(at - centre))
    nearby = [words[at] for at in places]
    if factor := next((multiples[at] for at in places if at in multiples), None):
        return Change(name, "times", factor)
    is_had = bool(set(nearby) & cue("having"))
    is_negated = sentence.spotted.is_negated(spot) if spot else is_had and not cue("negations").isdisjoint(nearby)
    size = "slight" if set(nearby) & cue("slight") else "large" if set(nearby) & cue("large") else None
    is_quantity = scale is None or not scale.input.is_category or bool(scale.input.ordered or scale.bands)
    is_removed = bool(set(nearby) & cue("removals")) and not (is_quantity and set(nearby) & (cue("lower") - {"off"}))
    is_lessened = bool(set(nearby) & {"so", "as", "such", "much", "many"})
    is_lessened = is_lessened or (is_quantity and any(map(direction_of, nearby[:3])) and "no" not in nearby[:3])
    if scale and scale.absent is not None and (is_removed or (is_negated and not is_lessened) or "zero" in nearby):
        return Change(name, "to", scale.absent)
    pointing = [each for each in sentence.spotted.of("hint") if each.start in near and name in each.names]
    direction = next((each.direction for each in filter(None, (spot, *pointing)) if each.direction), None)
    direction = direction or next(filter(None, map(direction_of, nearby)), None)
    if judged := next((word for word in nearby if word in cue("better") | cue("worse")), None):
        direction = direction or _for_the_better(scale, judged in cue("better"))
    if sized := next((word for word in nearby if word in cue("high") | cue("low") and not direction), None):
        direction, size = ("higher" if sized in cue("high") else "lower"), "large" if "est" in sized else None
    if is_negated and (direction or is_lessened):
        direction, size = ("higher" if direction == "lower" else "lower"), None
    if direction and (is_quantity or scale is None or scale.present is None):
        return Change(name, direction, size)
    if scale and scale.present is not None and (spot.is_sure if spot else is_had):
        return Change(name, "to", scale.absent if direction == "lower" else scale.present)
    if scale and is_quantity and spot and sentence.words[spot.start : spot.end].count("a") and scale.input.is_whole:
        return Change(name, "by", 1)  # "if I miss a payment"
    if scale and is_quantity and sentence.own[name] == scale.absent and is_had:
        return Change(name, "higher")
    return None
