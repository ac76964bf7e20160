"""Lays sentences out as the encoder takes them: the vectors of their word pieces, in one row."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

MOST_PIECES = 500
"""In one sentence."""
MOST_IN_A_WORD = 6
_START, _END, _UNKNOWN = "[CLS]", "[SEP]", "[UNK]"

Line = Sequence[tuple[Sequence[str], int]]
"""A sentence: the words of each token, and the kind of candidate that it is."""


class Pieces:
    def __init__(self, vocabulary: Sequence[str], table: np.ndarray, sizes: np.ndarray) -> None:
        """`table` has a row of bytes for each piece, and `sizes` what a unit of each row is worth."""
        self._ids = {piece: at for at, piece in enumerate(vocabulary)}
        self._table, self._sizes = table, sizes
        self.of = lru_cache(maxsize=50_000)(self._of)
        self.direction = lru_cache(maxsize=20_000)(self._direction)

    def _of(self, word: str) -> tuple[int, ...]:
        """WordPiece: the longest piece that fits, from the left."""
        ids: list[int] = []
        word = "".join(word.split())[:40]
        while word and len(ids) < MOST_IN_A_WORD:
            lead = "##" if ids else ""
            end = next((end for end in range(len(word), 0, -1) if lead + word[:end] in self._ids), 0)
            ids.append(self._ids[lead + word[:end] if end else _UNKNOWN])
            word = word[end or 1 :]
        return tuple(ids)

    def _direction(self, word: str) -> np.ndarray:
        """What a word means with no sentence round it, as a unit vector."""
        total = self._vectors(self.of(word)).sum(axis=0)
        return total / (np.linalg.norm(total) or 1)

    def _vectors(self, ids: Sequence[int]) -> np.ndarray:
        return self._table[list(ids)].astype(np.float32) * self._sizes[list(ids), None]

    def length(self, words: Sequence[str]) -> int:
        return sum(len(self.of(word)) for word in words) + 2

    def packed(self, lines: Sequence[Line]) -> dict[str, np.ndarray]:
        """The encoder's arguments. It gives a row for each token in turn, and then one for each sentence."""
        pieces, count = [], 0
        for sentence, line in enumerate(lines):
            inner = [(i, kind, count + at) for at, (words, kind) in enumerate(line) for w in words for i in self.of(w)]
            whole = [(self._ids[_START], 0, -1), *inner, (self._ids[_END], 0, -1)]
            pieces += [(*piece, place, sentence) for place, piece in enumerate(whole)]
            count += len(line)
        ids, kinds, tokens, places, sentences = np.array(pieces, dtype=np.int64).T.copy()
        pooling = np.vstack([tokens == np.arange(count)[:, None], sentences == np.arange(len(lines))[:, None]])
        return {
            "vectors": self._vectors(ids),
            "places": places,
            "kinds": kinds,
            "sentences": sentences,
            "pooling": (pooling / pooling.sum(axis=1, keepdims=True)).astype(np.float32),
        }
