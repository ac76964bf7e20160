"""Word scales for CI and CU."""

import math
from dataclasses import dataclass
from typing import Literal

# Below this CI an input makes little difference, however weak the others are.
CI_FLOOR = 0.03


@dataclass(frozen=True)
class Scales:
    """Each scale runs from least to most, in equal steps."""

    importance: tuple[str, ...] = (
        "not important",
        "slightly important",
        "important",
        "very important",
        "extremely important",
    )
    utility: tuple[str, ...] = ("very bad", "bad", "average", "good", "excellent")
    """For an output that someone has declared desirable."""
    support: tuple[str, ...] = ("very poor", "poor", "middling", "good", "very good")
    """For how well a value fits an outcome, which says nothing of whether the outcome is welcome."""
    mode: Literal["relative", "absolute"] = "relative"

    def importance_word(self, ci: float, strongest: float) -> str:
        return self.importance[_step(self.importance_level(ci, strongest), len(self.importance))]

    def importance_level(self, ci: float, strongest: float) -> float:
        """From 0 to 1. The strongest input tops the scale only if it can move the output a long way."""
        if self.mode == "absolute":
            return ci
        if ci < CI_FLOOR:
            return 0.0
        ceiling = min(1.0, 0.4 + 0.8 * strongest)
        return 0.2 + (ceiling - 0.2) * min(1.0, ci / max(strongest, CI_FLOOR))


def centred_utility(cu: float, neutral_cu: float) -> float:
    """CU on a scale from 0 to 1 whose middle is the neutral CU, so that word and side agree."""
    if math.isnan(cu) or cu == neutral_cu:
        return 0.5
    if cu < neutral_cu:
        return 0.5 * cu / neutral_cu
    return 0.5 + 0.5 * (cu - neutral_cu) / (1 - neutral_cu)


def word_at(scale: tuple[str, ...], level: float) -> str:
    return scale[_step(level, len(scale))]


def _step(level: float, steps: int) -> int:
    return max(0, min(steps - 1, int(level * steps)))
