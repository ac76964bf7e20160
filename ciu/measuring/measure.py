"""CIU for any mix of inputs and concepts."""

from collections.abc import Sequence

import numpy as np

from ciu.measuring.joint import is_exact, joint_span
from ciu.measuring.singles import single_spans
from ciu.measuring.spans import Spans
from ciu.runner import ModelRunner
from ciu.trees.sweep import COMPILED_FROM_CASES, compiled_kernel

# Cases whose concepts are searched at once.
SEARCHED_CASES = 32


def measure(runner: ModelRunner, cases: np.ndarray, names: Sequence[str] | None = None) -> Spans:
    """Spans for each named column or concept, by default for every input."""
    names = runner.space.names if names is None else tuple(names)
    return measure_sets(runner, cases, {name: runner.space.members(name) for name in names})


def measure_sets(runner: ModelRunner, cases: np.ndarray, sets: dict[str, tuple[int, ...]]) -> Spans:
    """Spans for sets of inputs given by position, each under a name of the caller's choosing."""
    if runner.trees and len(cases) >= COMPILED_FROM_CASES:
        compiled_kernel()
    asked = [tuple(sorted(set(members))) for members in sets.values()]
    indices = sorted({index for members in asked for index in members})
    out, singles = single_spans(runner, cases, indices)
    figures = singles.take(np.searchsorted(indices, [members[0] for members in asked]), axis=2)
    exact = np.tile(np.array([is_exact(runner, members) for members in asked], dtype=bool), (len(cases), 1))
    joint = {members for members in asked if len(members) > 1}
    concepts = {runner.space.members(name) for name in runner.space.concepts}
    joint |= {each for each in concepts if len(each) > 1 and any(set(each) < set(members) for members in joint)}
    for start in range(0, len(cases) if joint else 0, SEARCHED_CASES):
        chunk = slice(start, start + SEARCHED_CASES)
        found: dict[tuple[int, ...], np.ndarray] = {
            (index,): singles[:, chunk, place] for place, index in enumerate(indices)
        }
        for members in sorted(joint, key=len):
            low, high, usual = joint_span(runner, cases[chunk], out[chunk], members)
            for part in found:
                if set(part) < set(members):
                    low, high = np.minimum(low, found[part][0]), np.maximum(high, found[part][1])
            found[members] = np.array([low, high, usual])
            for place in (place for place, each in enumerate(asked) if each == members):
                figures[:, chunk, place] = found[members]
    cmin, cmax, mean = figures
    return Spans(tuple(sets), out, cmin, cmax, mean, exact, runner.output_span, runner.neutral_cu)
