"""What a token can be tied to in one model: each input, concept, category and class."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from dialogue.reading.candidates.finder import Finder
from dialogue.reading.candidates.lexicon import Sense
from dialogue.reading.network.pieces import Line, Pieces
from dialogue.reading.words import is_grammar, words_in
from nlg.lexicon.labels import words_of

NO_TARGET = ("plain", "none", "it", "count", "row")
"""The network's other choices: just a word, something that the model lacks, the input under discussion, and numbers."""
ROLES = ("", "to", "up", "down", "times", "from", "with", "without", "not", "keep", "aside", "where")
KINDS = ("plain", "described", "amount", "hint", "input", "value", "outcome", "output", "case")
LEANINGS = ("", "higher", "lower", "negations")
"""What the encoder is told of each token. It is poor at opposites, so it is told which way a word leans."""
LONGEST_DESCRIPTION = 24


@dataclass(frozen=True)
class Target:
    kind: Literal["input", "value", "outcome", "output"]
    name: str = ""
    value: Any = None
    """A category as the data has it, or the position of a class."""


class Targets:
    def __init__(self, finder: Finder, pieces: Pieces) -> None:
        self.vocabulary, self.scales = finder.vocabularies[0], finder.scales
        self.all = [Target("input", name) for name in self.vocabulary.told]
        for name, scale in self.scales.items():
            is_listed = not (scale.is_yes_or_no or scale.input.is_like_names)
            self.all += [Target("value", name, each) for each in scale.input.categories * is_listed]
        self.all += [Target("outcome", value=at) for at in range(len(self.vocabulary.outcomes))] or [Target("output")]
        self.place = {target: at for at, target in enumerate(self.all)}
        self.are_values = np.array([each.kind == "value" for each in self.all])
        described = [self._described(target) for target in self.all]
        self.lines: list[Line] = [[(words, KINDS.index("described"))] for words, _ in described]
        self.name_words = [word for _, names in described for word in names]
        self.name_starts = np.cumsum([0, *(len(names) for _, names in described[:-1])])
        self.name_directions = np.array([pieces.direction(word) for word in self.name_words])
        owners = np.array([each.name or f"\n{each.kind}" for each in self.all])
        self.kin = (owners == owners[:, None]).astype(np.float32)
        """Which targets are of one input."""
        space = self.vocabulary.space
        members = {name: [space.names[at] for at in space.members(name)] for name in space.concepts}
        self.parts = np.array([np.isin(owners, members.get(each.name, [])) for each in self.all], dtype=np.float32)
        """For a concept, the targets of its members."""

    def places_of(self, sense: Sense) -> list[int]:
        """A yes, a no or a zero is its input, in a role. An outcome word that names no class could be any."""
        if sense.kind == "outcome":
            classes = range(len(self.vocabulary.outcomes)) if sense.value is None else [sense.value]
            return [self.place[Target("outcome", value=each)] for each in classes]
        if sense.kind in ("input", "value"):
            return [
                self.place.get(Target(sense.kind, sense.name, sense.value), self.place[Target("input", sense.name)])
            ]
        return [len(self.all) - 1] if sense.kind == "output" else []

    def _described(self, target: Target) -> tuple[list[str], list[str]]:
        """The words that the encoder is given for it, and those of them that name it."""
        vocabulary, term = self.vocabulary, self.vocabulary.terms.get(target.name)
        if term is None and target.kind == "outcome":
            outcome = vocabulary.outcomes[target.value]
            names, beside = [outcome.label, *outcome.synonyms], [outcome.event or vocabulary.output.label]
        elif term is None:
            names, beside = [vocabulary.output.label, *vocabulary.output.synonyms], [vocabulary.output.unit or ""]
        elif target.kind == "value":
            names, beside = [self.scales[term.name].label(target.value), str(target.value)], [term.label]
        else:
            names, beside = [term.label, *term.synonyms], [term.unit or "", term.description or ""]
        phrases = [tuple(words_in(" ".join(words_of(each)))) for each in names]
        named = [word for phrase in phrases for word in phrase if not is_grammar(word)]
        words = [
            word
            for each in dict.fromkeys((*phrases, *map(tuple, map(words_in, beside))))
            if each
            for word in (*each, ",")
        ]
        return words[:-1][:LONGEST_DESCRIPTION] or ["?"], list(dict.fromkeys(named)) or ["?"]
