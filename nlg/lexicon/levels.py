"""Word scales for CI and CU."""

import math
from dataclasses import dataclass
from typing import Literal

# Below this CI an input makes little difference, however weak the others are.
CI_FLOOR = 0.02
# Below this influence a value is as good as the usual one, and is no reason for or against.
INFLUENCE_FLOOR = 0.004


@dataclass(frozen=True)
class WordScales:
    """Each scale runs from least to most, in equal steps."""

    utility: tuple[str, ...]
    """Used only where the profile says which result is the better one, or on the absolute scale."""
    importance: tuple[str, ...]
    mode: Literal["relative", "absolute"] = "relative"

    def importance_level(self, ci: float, strongest: float) -> float:
        """From 0 to 1. The strongest input tops the scale only if it can move the output a long way."""
        if self.mode == "absolute":
            return ci
        if ci < CI_FLOOR:
            return 0.0
        ceiling = min(1.0, 0.5 + 0.6 * max(ci, strongest))
        return 0.2 + (ceiling - 0.2) * ci / max(ci, strongest)


def centred_utility(cu: float, neutral_cu: float) -> float:
    """CU on a scale from 0 to 1 whose middle is the neutral CU, so that word and side agree."""
    if math.isnan(cu) or cu == neutral_cu:
        return 0.5
    if cu < neutral_cu:
        return 0.5 * cu / neutral_cu
    return 0.5 + 0.5 * (cu - neutral_cu) / (1 - neutral_cu)


def word_at(scale: tuple[str, ...], level: float) -> str:
    return scale[step_at(level, len(scale))]


def step_at(level: float, steps: int) -> int:
    return max(0, min(steps - 1, int(level * steps)))
