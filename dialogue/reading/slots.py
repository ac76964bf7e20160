"""The smaller things that a question may give: an outcome, a count, a row, a goal, a term."""

from collections.abc import Iterable
from typing import Any

from dialogue.question import WithGoal
from dialogue.reading.amounts import ordinal, units
from dialogue.reading.changes import direction_of
from dialogue.reading.english import cue, listed, load
from dialogue.reading.lexicon import Direction
from dialogue.reading.sentence import Sentence, amount_of
from dialogue.reading.spots import Spot
from dialogue.reading.words import words_in

ALL = 10_000


def outcomes_in(sentence: Sentence) -> list[tuple[int, bool]]:
    """Each class named, and whether it is denied, as in "why not approved?" and "rather than Setosa"."""
    spotted, found = sentence.spotted, []
    is_either_or = len(sentence.vocabulary.outcomes) == 2
    for spot in spotted.of("outcome") or spotted.of("hint"):
        if spot.outcome is None:
            continue
        before = spotted.before(spot, 6)
        is_denied = (
            spotted.is_negated(spot) or " ".join(before[-2:]) in cue("replacing") or bool({*before} & cue("avoiding"))
        )
        if is_either_or and sentence.words[spot.start - 1] == "non":
            found.append((1 - spot.outcome, "not" in before))
        elif is_either_or and before.count("not") == 2:
            found.append((1 - spot.outcome, True))  # "why isn't it 'not survived'?"
        else:
            found.append((spot.outcome, is_denied))
    return found or _coded_outcomes(sentence)


def _coded_outcomes(sentence: Sentence) -> list[tuple[int, bool]]:
    """Classes that have no name but a code, as in "why not 1?" and "class 2"."""
    codes = {str(each.value).lower(): at for at, each in enumerate(sentence.vocabulary.outcomes)}
    found = []
    for at, word in enumerate(sentence.words):
        before = [each for each in sentence.words[:at] if each not in cue("determiners")]
        if word in codes and word not in ("no", "yes") and set(before[-1:]) & cue("classing"):
            found.append((codes[word], not cue("negations").isdisjoint(before[-3:])))
    return found


def code_spots(sentence: Sentence) -> list[Spot]:
    """The amounts that are really classes."""
    if sentence.spotted.of("input") and not sentence.says("class", "label"):
        return []
    values = {sentence.vocabulary.outcomes[position].value for position, _ in _coded_outcomes(sentence)}
    is_led = [s for s in sentence.spotted.of("amount") if set(sentence.spotted.before(s, 1)) & cue("classing")]
    return [spot for spot in is_led if amount_of(spot).number in values and amount_of(spot).unit is None]


def other_outcome(sentence: Sentence) -> int | None:
    """The class that is wanted in place of the chosen one."""
    named = outcomes_in(sentence)
    others = [position for position, _ in named if position != sentence.chosen]
    if others:
        return others[-1]
    if len(sentence.vocabulary.outcomes) == 2 and sentence.chosen is not None and any(denied for _, denied in named):
        return 1 - sentence.chosen
    return None if named else _outcome_pointed_to(sentence)


def _outcome_pointed_to(sentence: Sentence) -> int | None:
    """In "what would it take to get that?" and "why not the other one?", after an answer about an outcome."""
    last = sentence.state.last
    if not isinstance(last, WithGoal) or last.outcome is None:
        return None
    if not sentence.says("that", "there", "other", "third", "remaining"):
        return None
    rest = [at for at in range(len(sentence.vocabulary.outcomes)) if at not in (sentence.chosen, last.outcome)]
    return rest[0] if len(rest) == 1 and sentence.says("other", "third", "remaining") else last.outcome


def named_outcome(sentence: Sentence) -> int | None:
    """The class spoken of. With two classes, "not approved" is the other one."""
    for position, is_denied in outcomes_in(sentence):
        return 1 - position if is_denied and len(sentence.vocabulary.outcomes) == 2 else position
    return None


def count_in(sentence: Sentence) -> int | None:
    for spot in sentence.spotted.of("amount"):
        amount = amount_of(spot)
        if amount.unit is None and amount.number in range(1, 101) and not _is_rank(sentence, spot):
            return int(amount.number)
    if sentence.has("everything"):
        return ALL
    return 1 if sentence.has("just_one") and not sentence.has("several") else None


def rank_in(sentence: Sentence) -> int | None:
    ranks = [int(amount_of(spot).number) for spot in sentence.spotted.of("amount") if _is_rank(sentence, spot)]
    ordinals = [] if sentence.spotted.of("amount") else [ordinal(word) for word in sentence.spotted.free_words]
    ordinals += [2] * sentence.says("runner up", "next most", "next biggest")
    return next(filter(None, (*ranks, *ordinals)), None)


def _is_rank(sentence: Sentence, spot: Spot) -> bool:
    return sentence.spotted.before(spot, 1) in (["number"], ["#"], ["no"], ["rank"])


def row_spots(sentence: Sentence) -> list[Spot]:
    """The ids in "row 12" and "applications 3, 4 and 7"."""
    found: list[Spot] = []
    subjects = {spot.end for spot in sentence.spotted.of("case", "cases")}
    for spot in sentence.spotted.of("row", "amount"):
        before = [at for at in range(spot.start) if sentence.words[at] not in cue("naming")][-1:]
        is_led = any(at + 1 in subjects or sentence.spotted.free_words[at] in cue("rows") for at in before)
        is_listed = found and set(sentence.words[found[-1].end : spot.start]) <= {",", "and", "or"}
        is_counting = any(each.start == spot.end for each in sentence.spotted.of("input"))
        is_plain = spot.amount and spot.amount.unit is None and spot.amount.number % 1 == 0 and not is_counting
        if spot.kind == "row" or (is_plain and (is_led or is_listed)):
            found.append(spot)
    return found


def row_of(spot: Spot) -> Any:
    return spot.row if spot.kind == "row" else int(amount_of(spot).number)


def goal_spot(sentence: Sentence, *, is_expected: bool) -> Spot | None:
    """The amount that is a value of the predicted quantity. `is_expected` takes any that no input claims."""
    spotted, output = sentence.spotted, sentence.vocabulary.output
    if sentence.vocabulary.outcomes:
        return None
    unit = units().get(tuple(words_in(output.unit or output.label)))
    is_own_unit = unit and all(not scale.unit or scale.unit.kind != unit.kind for scale in sentence.scales.values())
    for spot in spotted.of("amount"):
        amount = amount_of(spot)
        names = [each for each in spotted.of("input", "output") if each.start in spotted.clause_of(spot)]
        nearest = min(names, key=lambda each: max(each.start - spot.end, spot.start - each.end), default=None)
        if amount.unit and unit and amount.unit.kind == unit.kind and is_own_unit:
            return spot
        kinds = {scale.unit.kind for scale in sentence.scales.values() if scale.unit} - {unit and unit.kind}
        if amount.unit and amount.unit.kind in kinds:
            continue
        is_aimed = bool(set(spotted.before(spot, 2)) & cue("aiming")) and not (nearest and nearest.start == spot.end)
        is_output = nearest is not None and nearest.kind == "output"
        if not amount.is_percent and (is_output or (is_expected and (nearest is None or is_aimed))):
            return spot
    return None


def goal_of(sentence: Sentence, spot: Spot | None) -> tuple[float | None, Direction | None]:
    """The value wanted of the predicted quantity, in the model's own unit, and the side of it."""
    output = sentence.vocabulary.output
    words = sentence.spotted.before(spot, 3) if spot else _words_about_the_output(sentence)
    direction = _side(words, output.better)
    if spot is None:
        return None, direction
    number = amount_of(spot).number
    return (number / output.scale if number >= output.scale else number), direction


def _words_about_the_output(sentence: Sentence) -> list[str]:
    spotted = sentence.spotted
    about_inputs = {at for spot in spotted.of("input", "value") for at in range(spot.start - 2, spot.end + 1)}
    return [word for at, word in enumerate(spotted.free_words) if at not in about_inputs]


def _side(words: Iterable[str], better: Direction | None) -> Direction | None:
    worse: Direction = "higher" if better == "lower" else "lower"
    for word in words:
        if word in cue("better") | cue("worse"):
            return (better or "higher") if word in cue("better") else worse
        if word in cue("above") or word in cue("below"):
            return "higher" if word in cue("above") else "lower"
        if direction := direction_of(word):
            return direction
    return None


def topic_in(sentence: Sentence) -> str | None:
    """The term of the method that is asked about."""
    terms = load("grammar")["terms"]
    return next((topic for topic, names in terms.items() if sentence.says(*listed(names))), None)
