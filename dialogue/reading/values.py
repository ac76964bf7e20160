"""The categories that a sentence names: "if I rented", "no guarantor", "safety were high"."""

from collections.abc import Iterator
from typing import Any

from dialogue.reading.english import cue
from dialogue.reading.lexicon import Strength
from dialogue.reading.sentence import Sentence, Unreadable
from dialogue.reading.spots import NEAR, Spot
from nlg.plans.questions import QuestionProblem


def value_spots(sentence: Sentence) -> Iterator[tuple[Spot, str]]:
    """Each phrase that gives a category, with its input. A common word counts only if its input is named or meant."""
    spotted = sentence.spotted
    for spot in spotted.of("value", "hint", "input"):
        valued = [name for name in spot.possible if spot.values(name)]
        beside = [
            name
            for other in spotted.of("input", "hint", "value")
            if other is not spot and max(other.start - spot.end, spot.start - other.end) <= NEAR
            if other.is_sure or (other.strength >= Strength.HINT and spot.strength >= Strength.HINT)
            for name in other.names
            if name in valued and (other.kind == "input" or not other.values(name))
        ]
        if spot.kind == "value":
            named = [name for name in spot.names if name in beside]
            own = [name for name in spot.names if name in sentence.meant or sentence.own[name] in spot.values(name)]
            yield spot, named[0] if named else sentence.settle(own if len(own) == 1 else spot.names)
        elif spot.kind == "hint" and beside:
            yield spot, _nearest(sentence, spot, beside)
        elif spot.kind == "hint" and not spotted.of("input", "value", "amount"):
            meant = [name for name in valued if name in (*sentence.meant, *sentence.state.focus)]
            hinted = [name for name in spot.names if name in valued and spot.strength >= Strength.HINT]
            if len(meant or hinted) == 1:
                yield spot, (meant or hinted)[0]


def _nearest(sentence: Sentence, spot: Spot, names: list[str]) -> str:
    spotted = sentence.spotted

    def distance(name: str) -> tuple[bool, int]:
        places = (other for other in spotted.of("input", "hint", "value") if other is not spot and name in other.names)
        return min(
            (spotted.clauses[other.start] != spotted.clauses[spot.start], abs(other.start - spot.start))
            for other in places
        )

    return min(names, key=distance)


def stated_values(sentence: Sentence, *, is_new: bool) -> list[tuple[Spot, str, Any]]:
    """One value for each input. `is_new` prefers one that the case doesn't have, as in "owned rather than rented"."""
    best: dict[str, tuple[tuple[bool, bool, int], Spot]] = {}
    for spot, name in value_spots(sentence):
        before = " ".join(sentence.spotted.before(spot, 2))
        is_old = before in cue("replacing") or before.endswith("from") or _is_denied(sentence, spot)
        is_own = is_new and spot.values(name) == [sentence.own[name]]
        doubt = (is_old, is_own, -spot.strength)
        if name not in best or doubt < best[name][0]:
            best[name] = doubt, spot
    return [(spot, name, _value(sentence, spot, name)) for name, (_, spot) in best.items()]


def _is_denied(sentence: Sentence, spot: Spot) -> bool:
    return sentence.spotted.is_negated(spot) or bool(set(sentence.spotted.before(spot, 2)) & cue("removals"))


def _value(sentence: Sentence, spot: Spot, name: str) -> Any:
    values = spot.values(name)
    for other in sentence.spotted.of("value"):  # "a married man" narrows twice
        if not _is_denied(sentence, other):
            values = [value for value in values if value in other.values(name)] or values
    if _is_denied(sentence, spot):
        values = [sentence.scales[name].opposite(values[0])]
    elif len(values) > 1:
        values = [value for value in values if value != sentence.own[name]]
    if len(values) != 1 or values[0] is None:
        raise Unreadable(QuestionProblem("which_value", name))
    return values[0]
