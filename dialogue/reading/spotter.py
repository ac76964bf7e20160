"""Finds a model's names, values and outcomes in a text, and its amounts."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ciu.facts.model import ExplainedModel
from dialogue.reading.amounts import Amount, amount_at, ordinal
from dialogue.reading.english import cue
from dialogue.reading.lexicon import Sense, Strength
from dialogue.reading.naming import describe
from dialogue.reading.spelling import Speller
from dialogue.reading.spots import Spot, Spotted, narrow
from dialogue.reading.words import words_in
from nlg.audiences.audience import Audiences

# Where one phrase has equally strong senses of different kinds, the earlier kind is meant.
_PRECEDENCE = ("idiom", "outcome", "input", "value", "output", "case")


class Spotter:
    """`scales` turns an amount into a value of an input: `spotter.scales[name].value(spot.amount)`."""

    def __init__(self, model: ExplainedModel, audiences: Audiences) -> None:
        vocabularies = list({id(each.vocabulary): each.vocabulary for each in audiences.values()}.values())
        self.vocabulary = vocabularies[0]
        self._lexicon, self.scales = describe(vocabularies)
        self._speller = Speller(self._lexicon.words, self._lexicon.name_words)
        self._named_rows = {tuple(words_in(row)): row for row in model.row_ids if isinstance(row, str)}
        self.spot = lru_cache(maxsize=256)(self._spot)

    def _spot(self, text: str) -> Spotted:
        typed = words_in(text)
        words = self._speller.mend(typed)
        spots: list[Spot] = []
        at = 0
        while at < len(words):
            spot = self._spot_at(words, at)
            spots += [spot] if spot else []
            at = spot.end if spot else at + 1
        has_amount = any(spot.kind == "amount" for spot in spots)
        spots = [spot for spot in spots if spot.kind != "idiom" and (has_amount or not _is_idle(words, spot))]
        return Spotted(tuple(words), tuple(narrow(words, spots, self.vocabulary.space)))

    def _spot_at(self, words: Sequence[str], at: int) -> Spot | None:
        if at < 2 and " ".join(words[at : at + 2]) in cue("compliments") and words[:at] not in (["a"], ["no"]):
            return Spot("idiom", at, at + 2)
        if row := self._row_at(words, at):
            return row
        name = self._name_at(words, at)
        amount = self._amount_at(words, at)
        if amount and not (name and name.is_sure and name.end > amount.end):
            return amount
        return name

    def _name_at(self, words: Sequence[str], at: int) -> Spot | None:
        """The longest phrase that surely means something, else the longest hint."""
        # In "built in 2005", the "in" belongs to the amount.
        phrases = (
            (end, senses)
            for end, senses in self._lexicon.senses_from(words, at)
            if not (words[end - 1] in cue("links") and senses[0].kind == "value" and _starts_amount(words, end))
        )
        found = [_spot_of(words, at, end, self._by_number(senses, words[end - 1])) for end, senses in phrases]
        sure = next((spot for spot in found if spot.is_sure), None)
        directed = next((spot for spot in found if spot.direction), None)
        if directed and (sure is None or directed.end > sure.end):
            return directed
        return sure or next((spot for spot in found if spot.senses and not self._hides_a_name(words, spot)), None)

    def _by_number(self, senses: list[Sense], last_word: str) -> list[Sense]:
        """The "loan terms" are a concept, but the "loan term" is one input, although their stems are the same."""
        plurals = {name for name in self.vocabulary.space.concepts if name.lower().endswith(f"{last_word}s")}
        others = [sense for sense in senses if sense.name not in plurals]
        return others if any(sense.strength >= Strength.PART for sense in others) else senses

    def _hides_a_name(self, words: Sequence[str], hint: Spot) -> bool:
        inside = (self._name_at(words, at) for at in range(hint.start + 1, hint.end))
        return any(spot and spot.is_sure and spot.end >= hint.end for spot in inside)

    def _amount_at(self, words: Sequence[str], at: int) -> Spot | None:
        if (position := ordinal(words[at])) and self._is_graded(words, at + 1, position):
            return Spot("amount", at, at + 1, amount=Amount(position))
        found = amount_at(words, at)
        if found is None:
            return None
        amount, end = found
        if words[at:end] == ["one"] and not self._counts_something(words, at):
            return None
        return Spot("amount", at, end, amount=amount)

    def _counts_something(self, words: Sequence[str], at: int) -> bool:
        """Whether "one" is a number, as in "one child", and not as in "the second one"."""
        following = at + 1 + (words[at + 1 : at + 2] in (["more"], ["less"], ["fewer"], ["extra"]))
        name = self._name_at(words, following) if following < len(words) else None
        return bool(name and name.kind == "input") or words[at - 1 : at] in (["to"], ["by"], ["was"], ["were"])

    def _is_graded(self, words: Sequence[str], at: int, position: int) -> bool:
        """Whether an ordinal before this word is a value, as in "first class"."""
        name = self._name_at(words, at) if at < len(words) else None
        scales = [self.scales[each] for each in name.names if each in self.scales] if name and name.is_sure else []
        return any(scale.holds(position) and scale.input.high <= 10 and scale.input.is_whole for scale in scales)

    def _row_at(self, words: Sequence[str], at: int) -> Spot | None:
        """An id that isn't a plain number. It needs a digit, or a word such as "row" before it."""
        for end in range(min(len(words), at + 5), at, -1) if self._named_rows else ():
            row = self._named_rows.get(tuple(words[at:end]))
            if row is not None and ((at and words[at - 1] in cue("rows")) or not (row.isalpha() or row.isdigit())):
                return Spot("row", at, end, row=row)
        return None


def _starts_amount(words: Sequence[str], at: int) -> bool:
    return at < len(words) and amount_at(words, at) is not None


def _is_idle(words: Sequence[str], spot: Spot) -> bool:
    return (
        spot.kind == "hint" and " ".join(words[spot.start : spot.end]) in cue("idle") and words[spot.start - 1] != "a"
    )


def _spot_of(words: Sequence[str], start: int, end: int, senses: Iterable[Sense]) -> Spot:
    senses = list(dict.fromkeys(senses))
    best = min(senses, key=lambda sense: (-sense.strength, _PRECEDENCE.index(sense.kind)))
    if best.kind in ("input", "value"):
        return Spot.of_names(start, end, [sense for sense in senses if sense.kind in ("input", "value")])
    if best.strength < Strength.PART:
        return Spot("hint", start, end, tuple(sense for sense in senses if sense.kind == "outcome"))
    is_plural = best.kind == "case" and words[end - 1].endswith("s") and not words[end - 1].endswith("ss")
    return Spot("cases" if is_plural else best.kind, start, end, tuple(s for s in senses if s.kind == best.kind))
