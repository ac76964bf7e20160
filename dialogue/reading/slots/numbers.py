"""The numbers that are no input's: how many are wanted, which rank, and which row."""

import re
from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from dialogue.reading.candidates.amounts import ordinal
from dialogue.reading.english import cue
from dialogue.reading.network.mentions import Mention, Tie
from dialogue.reading.sentence import Sentence, amount_of
from dialogue.reading.words import words_in

ALL = 10_000
LONGEST_ID = 6
# A shorter word that mixes letters and figures may be anything, such as "10k" or "F1".
SHORTEST_CODE = 5


def _counts(sentence: Sentence) -> list[Mention]:
    found = [each for each in sentence.of("count", "none", "amount") if each.amount and not each.name]
    whole = [each for each in found if amount_of(each).unit is None and amount_of(each).number in range(1, 101)]
    return sorted(whole, key=lambda each: each.kind != "count")


def _is_rank(sentence: Sentence, mention: Mention) -> bool:
    return bool(set(sentence.before(mention, 1)) & cue("ranking"))


def count_in(sentence: Sentence) -> int | None:
    if counts := [each for each in _counts(sentence) if not _is_rank(sentence, each)]:
        return int(amount_of(counts[0]).number)
    return (
        ALL if sentence.has("everything") else 1 if sentence.has("just_one") and not sentence.has("several") else None
    )


def rank_in(sentence: Sentence) -> int | None:
    counts = _counts(sentence)
    ranks = [int(amount_of(each).number) for each in counts if _is_rank(sentence, each)]
    ordinals = [] if counts else [*map(ordinal, sentence.words), 2 * sentence.has("runner_up")]
    return next(filter(None, (*ranks, *ordinals)), None)


def rows_in(sentence: Sentence) -> list[Mention]:
    """With no word such as "row" before it, a number may be the prediction or one of the case's values."""
    return [each for each in sentence.of("row") if row_of(each) is not None and not _may_be_a_value(sentence, each)]


def _may_be_a_value(sentence: Sentence, mention: Mention) -> bool:
    if not mention.amount or {*sentence.words[max(0, mention.start - 3) : mention.start]} & cue("rows"):
        return False
    is_called = any(mention.start - 2 <= each.end <= mention.start for each in sentence.of("case"))
    return not is_called and (not sentence.vocabulary.outcomes or mention.ties[0].share < 0.8)


def row_of(mention: Mention) -> Any:
    amount, named = mention.amount, [row for row, _ in mention.ties[0].values]
    return named[0] if named else int(amount.number) if amount and amount.number % 1 == 0 else None


class RowNames:
    """The ids that are text. A word of their form is an id though the data lacks it, so no number in it is a row."""

    def __init__(self, ids: Iterable[Any]) -> None:
        self._known = {tuple(words_in(row)): row for row in ids if isinstance(row, str)}
        forms = {_form(row) for row in self._known.values()}
        self._forms = {form for form in forms if {"a", "9"} <= {*form} and len(form) >= SHORTEST_CODE}

    def for_text(self, text: str) -> Mapping[tuple[str, ...], str]:
        alike = (each for each in re.findall(r"\w(?:\S*\w)?", text) if _form(each) in self._forms)
        return ChainMap(self._known, {tuple(words_in(each)): each for each in alike})


def _form(word: str) -> str:
    return "".join("a" if each.isalpha() else "9" if each.isdigit() else each for each in word)


def with_named_rows(
    words: Sequence[str], mentions: Sequence[Mention], ids: Mapping[tuple[str, ...], str]
) -> tuple[Mention, ...]:
    """An id that isn't a plain number needs both letters and figures, or a word such as "row" before it."""
    rows = [
        Mention(at, end, (Tie("row", values=((row, 1),)),))
        for at in range(len(words) * bool(ids))
        for end in range(at + 1, min(len(words), at + LONGEST_ID) + 1)
        if (row := ids.get(tuple(words[at:end])))
        and ({*words[:at][-1:]} & cue("rows") or not (row.isalpha() or row.isdigit()))
    ]
    free = set(range(len(words))) - {at for e in mentions if e.name for at in range(e.start, e.end)}
    called = {at + 1 for at in free if words[at] in cue("surely_rows")}
    rows += [replace(e, ties=(Tie("row"),)) for e in mentions if e.amount and not e.amount.unit and e.start in called]
    rest = [each for each in mentions if not any(row.start < each.end and each.start < row.end for row in rows)]
    return tuple(sorted([*rest, *rows], key=lambda each: each.start))
