"""A message's mentions as Rasa's entities, and a question from an intent and such entities."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from math import isfinite
from typing import Any

from ciu.errors import SaywhyError
from ciu.inputs.values import match_key
from dialogue.catalogue import question_for
from dialogue.kinds.clarify import Clarify
from dialogue.kinds.compare_features import CompareFeatures
from dialogue.kinds.feature import Feature
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.tipping_point import TippingPoint
from dialogue.question import Question, WithChanges, WithOutcome, naming
from dialogue.rasa.names import AMOUNT, INPUT, OUTCOME, VALUE
from dialogue.reading.network.mentions import Mention
from dialogue.reading.reader import Reader
from nlg.lexicon.vocabulary import Vocabulary
from nlg.plans.questions import Change, QuestionProblem

Entity = dict[str, Any]

_PIECE = re.compile(r"\d(?:[\d.,']*\d)?|[^\W\d_]+(?:['’][^\W\d_]+)?|\S")


def entities_in(reader: Reader, text: str) -> list[Entity]:
    """Their offsets are in the text as it was typed, and their values as the data has them."""
    if (linked := reader.linked(text)) is None:
        return []
    spans, entities = _spans(reader, text, linked.words), []
    for mention in linked.mentions:
        covered = [spans[at] for at in range(mention.start, mention.end) if at in spans]
        if covered and (entity := _entity(reader, mention)):
            where = {"start": covered[0][0], "end": covered[-1][1]}
            entities.append(
                entity | where | {"confidence_entity": round(float(mention.weight * mention.ties[0].share), 3)}
            )
    return entities


def _spans(reader: Reader, text: str, words: Sequence[str]) -> dict[int, tuple[int, int]]:
    """Where each word came from. Reading mends, joins and spells out words, so they are aligned and not counted."""
    typed = [(word, piece.span()) for piece in _PIECE.finditer(text) for word in reader.finder.words(piece[0])]
    spans = {}
    for kind, start, end, first, last in SequenceMatcher(None, words, [word for word, _ in typed], False).get_opcodes():
        for at in range(start, end if last > first else start):
            whole = typed[first][1][0], typed[last - 1][1][1]
            spans[at] = typed[first + at - start][1] if kind == "equal" else whole
    return spans


def _entity(reader: Reader, mention: Mention) -> Entity | None:
    tie, finder = mention.ties[0], reader.finder
    if amount := mention.amount:
        scale = finder.scales.get(tie.name) if mention.kind == "amount" else None
        is_tied = scale is not None and not amount.is_relative and scale.accepts(amount)
        value = scale.value(amount) if scale and is_tied else amount.date or amount.number
        if isinstance(value, float) and not isfinite(value):
            return None
        return {"entity": AMOUNT, "value": value, "input": tie.name if is_tied else None}
    if mention.kind == "value":
        return {"entity": VALUE, "value": tie.values[0][0], "input": tie.name}
    if mention.kind == "outcome" and tie.values:
        return {"entity": OUTCOME, "value": finder.vocabularies[0].outcomes[tie.values[0][0]].value}
    return {"entity": INPUT, "value": tie.name} if mention.kind == "input" else None


def question_from_entities(
    label: str, entities: Sequence[Mapping[str, Any]], focus: Sequence[str], vocabulary: Vocabulary
) -> Question:
    """For a button's payload, or a story that runs one of saywhy's actions. An amount is the input's new value."""
    question = question_for(label)
    given = {kind: [each for each in entities if each.get("entity") == kind] for kind in (INPUT, OUTCOME)}
    names = tuple(str(each["value"]) for each in given[INPUT])
    if not names and isinstance(question, Feature | TippingPoint | CompareFeatures | WithChanges):
        names = tuple(map(str, focus))
    try:
        if unknown := [name for name in names if name not in vocabulary.terms]:
            raise LookupError(unknown[0])
        changes = tuple(_changes(entities, names, vocabulary))
        for each in given[OUTCOME][: isinstance(question, WithOutcome)]:
            question = replace(question, outcome=_outcome(each["value"], vocabulary))  # type: ignore[call-arg]
    except LookupError as error:
        return Clarify(problem=QuestionProblem("unknown_name", words=str(error.args[0])[:80]))
    if isinstance(question, WithChanges) and changes:
        return replace(question, changes=changes)
    return replace(question, keep=names) if isinstance(question, HowToChange) else naming(question, names)


def _changes(entities: Sequence[Mapping[str, Any]], names: Sequence[str], vocabulary: Vocabulary) -> Iterator[Change]:
    values = [each for each in entities if each.get("entity") in (VALUE, AMOUNT)]
    for at, entity in enumerate(values):
        name = entity.get("input") or (names[at] if len(names) == len(values) else None)
        if name in vocabulary.space.position and isinstance(entity["value"], str | int | float):
            yield Change(name, "to", entity["value"])


def _outcome(value: Any, vocabulary: Vocabulary) -> int:
    for names in ([each.value for each in vocabulary.outcomes], [each.label for each in vocabulary.outcomes]):
        with suppress(SaywhyError):
            return names.index(match_key(value, names, "outcome"))
    raise LookupError(value)
