"""Yes-or-no columns whose names hold a comparison, such as YearsAtJobLessThan1."""

from collections.abc import Iterator

from dialogue.reading.english import cue
from dialogue.reading.groups.comparisons import comparison_at
from dialogue.reading.sentence import Sentence, amount_of
from dialogue.reading.words import words_in
from nlg.lexicon.labels import words_of


def threshold_flags(sentence: Sentence) -> Iterator[tuple[str, bool, frozenset[int]]]:
    """Each that an amount and a name in the sentence point to: whether it holds, and the words that say so."""
    spotted = sentence.spotted
    for amount in spotted.of("amount"):
        comparison = comparison_at(sentence, amount)
        near = [spot for spot in spotted.of("input", "hint") if spot.start in spotted.clause_of(amount)]
        fitting = {
            name: side
            for name, scale in sentence.scales.items()
            if scale.input.is_flag and (side := _side_of(name, amount_of(amount).number))
            if any(name in spot.possible for spot in near)
        }
        if not fitting:
            continue
        name = max(fitting, key=lambda each: sum(s.strength + 1 for s in near if each in s.possible))
        places = {at for spot in near if name in spot.possible for at in range(spot.start, spot.end)}
        is_opposed = comparison.is_stated and comparison.sign[0] != fitting[name]
        is_denied = any(spotted.is_negated(spot) for spot in near if name in spot.possible and spot.end <= amount.start)
        yield name, is_opposed == (is_denied and not is_opposed), frozenset({*places, *comparison.places})


def _side_of(column: str, number: float) -> str | None:
    words = {word for each in words_of(column) for word in words_in(each)}
    if f"{number:g}" not in words:
        return None
    return ">" if words & (cue("groups.above") | {"least"}) else "<" if words & cue("groups.below") else None
