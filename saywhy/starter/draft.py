"""Writes a first profile: what was found as keys, and what only the owner knows as commented-out keys."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import yaml

from nlg.lexicon.labels import label_and_unit, target_label_and_unit
from saywhy.profile.schema import FORMAT_VERSION

# With no more inputs than this, a reader is best served by their own names, and concepts are only proposed.
FEW_INPUTS = 12

_NOTES = {
    "label": "a guess at what the name is short for",
    "protected": "never part of advice; a letter that rests on it is held for review",
    "change": "its name suggests that it lies in the past, so advice leaves it alone",
    "special": "these look like codes; until you put words in place of null, a letter that has one is held",
    "formula": "true of every row",
    "hidden": "readers hear only of what it is worked out from",
    "order": "least to most; advice proposes only these",
    "one_hot": "these columns are one input",
    "values": "what readers see for each value",
}


@dataclass(frozen=True)
class Draft:
    model: str
    data: str
    target: str | None
    left_out: Mapping[str, str]
    """The reason for each column."""
    subject: str | None
    classes: Mapping[Any, str]
    """What each is called until the owner says otherwise."""
    features: Mapping[str, Mapping[str, Any]]
    """Every input, with the keys proposed for it."""
    held_out: Mapping[str, float]
    encoding: str | None = None
    sheet: str | None = None
    concepts: Mapping[str, list[str]] = field(default_factory=dict)
    id: str | None = None

    @property
    def uses_concepts(self) -> bool:
        return bool(self.concepts) and len(self.features) > FEW_INPUTS

    def text(self) -> str:
        parts = (self._files(), self._outcomes(), self._features(), self._rest())
        return "\n\n".join("\n".join(lines) for lines in parts) + "\n"

    def _files(self) -> Iterator[str]:
        yield "# Describes one model to saywhy. Remove the # before a key to use it, then run `saywhy check`."
        yield f"version: {FORMAT_VERSION}"
        yield f"model: {_flow(self.model)}"
        yield f"data: {_flow(self.data)}"
        yield from (f"{key}: {_flow(value)}" for key in ("encoding", "sheet") if (value := getattr(self, key)))
        if self.target is not None:
            yield f"target: {_flow(self.target)}"
        if self.id is not None:
            yield f"id: {_flow(self.id)}  # the column that names a case"
        if ignored := {name: reason for name, reason in self.left_out.items() if name != self.id}:
            yield "ignore:  # columns that the model doesn't get"
            yield from (f"  - {_flow(name)}  # {reason}" for name, reason in ignored.items())
        yield f"{'' if self.subject else '# '}subject: {self.subject or 'application'}  # what a case is called"

    def _outcomes(self) -> Iterator[str]:
        if not self.classes:
            label, unit = target_label_and_unit(self.target or "score")
            yield "# What is predicted. Add `better: higher` or `better: lower` if one is better."
            yield f"# output: {_flow({'label': label, 'unit': unit or ''})}"
            return
        yield "# Name the outcomes, and add `preferred: true` to the one that people hope for, if there is one."
        if len(self.classes) == 2:
            yield "# `threshold: 0.6` on an outcome chooses it from 60% up."
        yield "# outcomes:"
        yield from (f"#   {_flow(value)}: {_flow({'label': label})}" for value, label in self.classes.items())

    def _features(self) -> Iterator[str]:
        yield "# An input may have a label, a unit, synonyms, a range, and `change`: any, up, down or never."
        is_used = any(self.features.values())
        yield "features:" if is_used else "# features:"
        for name, keys in self.features.items():
            label, unit = label_and_unit(name)
            words = {"label": label} | ({"unit": unit} if unit else {})
            if not keys:
                yield f"{'  # ' if is_used else '#   '}{_flow(name)}: {_flow(words)}"
                continue
            yield f"  {_flow(name)}:"
            yield from (f"    # {key}: {_flow(value)}" for key, value in words.items() if key not in keys)
            for key, value in keys.items():
                if isinstance(value, dict):
                    yield f"    {key}:  # {_NOTES[key]}"
                    yield from (f"      {_flow(left)}: {_flow(right)}" for left, right in value.items())
                else:
                    yield f"    {key}: {_flow(value)}  # {_NOTES[key]}"

    def _rest(self) -> Iterator[str]:
        if len(self.features) > 2:
            yield "# Inputs that readers think of as one thing."
            off, concepts = "# " * (not self.uses_concepts), self.concepts or {"my concept": list(self.features)[:2]}
            yield f"{off}concepts:" + "  # guessed from names and values that go together" * bool(self.concepts)
            yield from (f"{off}  {_flow(name)}: {_flow(members)}" for name, members in concepts.items())
            yield ""
        if self.held_out:
            yield "training:"
            yield "  used_data: true  # the model learned from the reference data"
            yield f"  held_out: {_flow(dict(self.held_out))}  # measured on rows left out of training"
            yield ""
        yield "# A letter needs both of these."
        yield "# letter: {sender: Example Ltd, contact: reviews@example.org}"


def _flow(value: Any) -> str:
    """One line of YAML, quoted where it has to be."""
    listed = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=float("inf"))
    if "\n" in listed.strip():
        listed = yaml.safe_dump([value], default_flow_style=True, default_style='"', width=float("inf"))
    return listed.strip()[1:-1]
