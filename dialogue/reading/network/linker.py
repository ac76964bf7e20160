"""Gives one model's messages to the network."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from dialogue.reading.candidates.finder import Finder, Token
from dialogue.reading.network.evidence import OpenCase, evidence, line_of
from dialogue.reading.network.mentions import Mention, mentions_in
from dialogue.reading.network.pieces import MOST_PIECES
from dialogue.reading.network.runtime import network
from dialogue.reading.network.targets import Targets
from dialogue.reading.network.weighing import weighed


@dataclass(frozen=True)
class Linked:
    words: tuple[str, ...]
    """In lower case, with typos mended and contractions spelled out."""
    mentions: tuple[Mention, ...]
    """In order; they never overlap."""
    intents: dict[str, float]
    gist: np.ndarray


class Linker:
    def __init__(self, finder: Finder) -> None:
        self._finder, self._network = finder, network()
        self._targets = Targets(finder, self._network.pieces)
        self._gists = self._network.gists(self._targets.lines)
        self._encoded = lru_cache(maxsize=64)(self._encode)

    def can_take(self, text: str) -> bool:
        return self._network.pieces.length(self._finder.words(text)) <= MOST_PIECES

    def link(self, text: str, case: OpenCase | None = None) -> Linked:
        words, tokens, encoded = self._encoded(text)
        seen = evidence(words, tokens, self._targets, self._network.pieces, case)
        ties, roles, intents = self._network.link(encoded, seen, self._targets, self._gists)
        ties = weighed(tokens, ties, roles, seen)
        return Linked(words, tuple(mentions_in(words, tokens, ties, roles, self._targets)), intents, encoded[-1])

    def _encode(self, text: str) -> tuple[tuple[str, ...], list[Token], np.ndarray]:
        words = tuple(self._finder.words(text)) or (".",)
        tokens = self._finder.tokens(words)
        return words, tokens, self._network.encode(line_of(words, tokens))
