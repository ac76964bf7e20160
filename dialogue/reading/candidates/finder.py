"""Cuts a message into tokens, each a word or a whole amount, and notes what the lexicon has for each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from dialogue.reading.candidates.amounts import Amount, amount_at, ordinal
from dialogue.reading.candidates.lexicon import Sense, Strength
from dialogue.reading.candidates.naming import describe
from dialogue.reading.english import cue
from dialogue.reading.spelling import Speller
from dialogue.reading.words import words_in
from nlg.lexicon.vocabulary import Vocabulary

# Where one phrase has equally strong senses of different kinds, the earlier kind is meant.
_PRECEDENCE = ("idiom", "outcome", "input", "value", "output", "case")


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    senses: tuple[Sense, ...]

    @property
    def best(self) -> Sense:
        return min(self.senses, key=lambda sense: (-sense.strength, _PRECEDENCE.index(sense.kind)))

    @property
    def is_sure(self) -> bool:
        return self.best.strength >= Strength.PART


@dataclass
class Token:
    start: int
    end: int
    amount: Amount | None = None
    phrase: Phrase | None = None
    """The longest sure phrase that it is in, else the longest."""
    senses: list[Sense] = field(default_factory=list)
    """Of every phrase that it is in."""


class Finder:
    def __init__(self, vocabularies: Sequence[Vocabulary], *, with_dictionary: bool = True) -> None:
        self.vocabularies = vocabularies
        self.lexicon, self.scales = describe(vocabularies, with_dictionary=with_dictionary)
        self._speller = Speller(self.lexicon.words)

    def words(self, text: str) -> list[str]:
        """In lower case, with typos mended and contractions spelled out."""
        return self._speller.mend(words_in(text))

    def tokens(self, words: Sequence[str]) -> list[Token]:
        phrases = [self._phrases_from(words, at) for at in range(len(words))]
        tokens: list[Token] = []
        while (at := tokens[-1].end if tokens else 0) < len(words):
            sure = next((each for each in phrases[at] if each.is_sure), None)
            amount, end = self._amount_at(words, at, phrases) or (None, at)
            if amount and not (
                sure and (sure.end > end or (sure.end == end and words[at][0].isalpha() and _is_own(sure)))
            ):
                tokens.append(Token(at, end, amount))
            else:
                tokens += [Token(each, each + 1, phrase=sure) for each in range(at, sure.end if sure else at + 1)]
        by_place = {at: token for token in tokens for at in range(token.start, token.end)}
        for phrase in (phrase for found in phrases for phrase in found):
            for token in (by_place[at] for at in range(phrase.start, phrase.end)):
                token.senses += phrase.senses
                token.phrase = token.phrase or phrase
        return tokens

    def _phrases_from(self, words: Sequence[str], at: int) -> list[Phrase]:
        """Longest first. In "built in 2005", the "in" belongs to the amount."""
        return [
            Phrase(at, end, tuple(dict.fromkeys(senses)))
            for end, senses in self.lexicon.senses_from(words, at)
            if not (words[end - 1] in cue("links") and end < len(words) and amount_at(words, end))
        ]

    def _amount_at(self, words: Sequence[str], at: int, phrases: list[list[Phrase]]) -> tuple[Amount, int] | None:
        """An ordinal is one only before the name of a grade, as in "first class"."""
        if place := ordinal(words[at]):
            names = {sense.name for each in phrases[at + 1 : at + 2] for phrase in each for sense in phrase.senses}
            grades = (self.scales[name] for name in names if name in self.scales)
            if any(each.holds(place) and each.input.high <= 10 and each.input.is_whole for each in grades):
                return Amount(place), at + 1
        return amount_at(words, at)


def _is_own(phrase: Phrase) -> bool:
    """A column called x2 is no factor."""
    return phrase.best.strength == Strength.OWN
