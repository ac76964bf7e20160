"""Runs the weights that `scripts/train` wrote."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from dialogue.reading.network.pieces import Line, Pieces
from dialogue.reading.network.targets import Targets

WEIGHTS = Path(__file__).parent / "weights"
# Sentences in one row pay for each other's attention, so many short ones go a few at a time.
LINES_AT_ONCE = 24


class Network:
    def __init__(self) -> None:
        import onnxruntime  # noqa: PLC0415 - slow to import, and only the chat needs it

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        self._encoder, self._linker = (
            onnxruntime.InferenceSession(WEIGHTS / name, options, ["CPUExecutionProvider"])
            for name in ("encoder.onnx", "linker.onnx")
        )
        with np.load(WEIGHTS / "pieces.npz") as stored:
            self.pieces = Pieces(stored["vocabulary"].tolist(), stored["table"], stored["sizes"])
        self.intents: list[str] = fitted("intents")

    def encode(self, line: Line) -> np.ndarray:
        """A row for each token, and a last one for the whole."""
        return np.asarray(self._encoder.run(None, self.pieces.packed([line]))[0])

    def gists(self, lines: Sequence[Line]) -> np.ndarray:
        shares = (lines[at : at + LINES_AT_ONCE] for at in range(0, len(lines), LINES_AT_ONCE))
        return np.vstack([self._encoder.run(None, self.pieces.packed(each))[0][-len(each) :] for each in shares])

    def link(
        self, encoded: np.ndarray, evidence: np.ndarray, targets: Targets, gists: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, dict[str, float]]:
        """The probability of each token's ties and of its roles, and of each intent."""
        places = np.arange(len(evidence), dtype=np.int64)
        arguments = {"tokens": encoded[:-1], "gists": encoded[-1:], "targets": gists, "evidence": evidence}
        arguments |= {"sentences": 0 * places, "places": places, "kin": targets.kin, "parts": targets.parts}
        ties, roles, intents = map(np.exp, self._linker.run(None, arguments))
        return ties[-1], roles, dict(zip(self.intents, intents[0].tolist(), strict=True))


@cache
def fitted(name: str) -> Any:
    return json.loads((WEIGHTS / f"{name}.json").read_bytes())


@cache
def network() -> Network:
    return Network()
