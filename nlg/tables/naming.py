"""A vocabulary for a table, from the mapping that its owner gives."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

import pandas as pd

from ciu.errors import SaywhyError
from ciu.inputs.description import Declared
from ciu.inputs.space import Space
from ciu.inputs.values import spelling
from nlg.lexicon.labels import label_and_unit, value_label
from nlg.lexicon.language import listed
from nlg.lexicon.vocabulary import Outcome, Output, Term, Vocabulary
from nlg.tables.figures import OutputFigures

_TYPES: dict[str, Any] = {"label": str, "unit": str, "scale": int | float, "values": Mapping, "event": str}


class GivenWords:
    """Labels by name, or the keys of a profile. Names that the table lacks are passed over."""

    def __init__(self, given: Mapping[Any, Any] | None) -> None:
        if not isinstance(given, Mapping | None):
            raise SaywhyError(f"A vocabulary is a mapping, such as {{'inc': 'income'}}, not a {type(given).__name__}.")
        self._given = given or {}

    def of(self, section: str, name: Any) -> Mapping[str, Any]:
        """What is said of an input or a class, under `section` or at the top level."""
        for entries in (self._given.get(section), self._given):
            for key, entry in entries.items() if isinstance(entries, Mapping) else ():
                if str(key) == str(name) or (section == "outcomes" and spelling(key) == spelling(name)):
                    return _checked(key, entry)
        return {}

    def has_outcome(self, name: Any) -> bool:
        """Whether the output is named as a class: under `outcomes`, or by a code such as 1, which no quantity has."""
        outcomes = self._given.get("outcomes")
        return isinstance(name, int) or (isinstance(outcomes, Mapping) and spelling(name) in map(spelling, outcomes))

    def vocabulary(self, figures: OutputFigures, classes: Sequence[Any]) -> Vocabulary:
        """`classes` is empty where the output is taken as a number."""
        labelled = {name: self.of("features", name).get("values") for name in figures.values}
        declared = {name: Declared(categories=list(values)) for name, values in labelled.items() if values}
        space = Space(pd.DataFrame([dict.fromkeys(figures.effects, 0.0) | figures.values]), declared)
        output = _checked("output", self._given.get("output")) or self.of("output", figures.output)
        better = output.get("better") if output.get("better") in ("higher", "lower") else None
        return Vocabulary(
            space,
            {name: self._term(name) for name in figures.effects},
            tuple(self._outcome(each, classes) for each in classes),
            Output(output.get("label", ""), output.get("unit"), output.get("scale", 1), better),
            subject=str(self._given.get("subject", "case")),
            personal=self._given.get("personal") is True,
        )

    def _term(self, name: str) -> Term:
        words, (label, unit) = self.of("features", name), label_and_unit(name)
        if len(parts := name.split(" + ")) > 1:
            label, unit = f"combination of {listed(self._term(part).label for part in parts)}", None
        return Term(
            name,
            words.get("label", label),
            words.get("unit", unit),
            words.get("scale", 1),
            values=words.get("values", {}),
        )

    def _outcome(self, value: Any, classes: Sequence[Any]) -> Outcome:
        words = self.of("outcomes", value)
        rivals = [self.of("outcomes", each).get("label") for each in classes if each != value]
        is_opposite = len(rivals) == 1 and rivals[0] and not isinstance(value, str)
        is_code = "label" not in words and not isinstance(value, str) and not is_opposite
        label = words.get("label", f"not {rivals[0]}" if is_opposite else f"{'class ' * is_code}{value_label(value)}")
        form: Any = "noun" if words.get("noun") is True else words.get("form")
        return Outcome(value, label, (), bool(words.get("preferred")), words.get("event"), is_code, form)


def _checked(name: Any, entry: Any) -> Mapping[str, Any]:
    if not isinstance(entry, str | Mapping | None):
        raise SaywhyError(f"vocabulary: {name!r} needs a label, or keys such as label and unit, not {entry!r}.")
    words = {"label": entry} if isinstance(entry, str) else {k: v for k, v in (entry or {}).items() if v is not None}
    for key in words.keys() - _TYPES.keys():
        for meant in get_close_matches(str(key), _TYPES, n=1, cutoff=0.8):
            raise SaywhyError(f"vocabulary: {name!r} has the key {key!r}. Did you mean {meant!r}?")
    for key, kind in _TYPES.items():
        if key in words and not isinstance(words[key], kind):
            raise SaywhyError(f"vocabulary: the {key} of {name!r} can't be {words[key]!r}.")
    return words
