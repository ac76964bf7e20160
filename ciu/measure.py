"""CIU for any mix of inputs and concepts."""

import math
from collections.abc import Sequence

import numpy as np

from ciu.grid import grid
from ciu.lines import together, weighted_mean
from ciu.probe import Probe
from ciu.search import Search
from ciu.singles import single_spans
from ciu.spans import Spans
from ciu.trees.sweep import COMPILED_FROM_CASES, compiled_kernel

FEW_COMBINATIONS = 2000
SEARCHED_CASES = 32


def measure(probe: Probe, cases: np.ndarray, names: Sequence[str] | None = None) -> Spans:
    """Spans for each named column or concept, by default for every input."""
    names = probe.space.names if names is None else tuple(names)
    return measure_sets(probe, cases, {name: probe.space.members(name) for name in names})


def measure_sets(probe: Probe, cases: np.ndarray, sets: dict[str, tuple[int, ...]]) -> Spans:
    """Spans for sets of inputs given by position, each under a name of the caller's choosing."""
    if probe.trees and len(cases) >= COMPILED_FROM_CASES:
        compiled_kernel()
    asked = [tuple(sorted(set(members))) for members in sets.values()]
    indices = sorted({index for members in asked for index in members})
    out, singles = single_spans(probe, cases, indices)
    figures = singles.take(np.searchsorted(indices, [members[0] for members in asked]), axis=2)
    exact = np.tile([grid(probe, members[0]).exact for members in asked], (len(cases), 1)).astype(bool)
    joint = {members for members in asked if len(members) > 1}
    concepts = {probe.space.members(name) for name in probe.space.concepts}
    joint |= {each for each in concepts if len(each) > 1 and any(set(each) < set(members) for members in joint)}
    for start in range(0, len(cases) if joint else 0, SEARCHED_CASES):
        chunk = slice(start, start + SEARCHED_CASES)
        found = {(index,): singles[:, chunk, place] for place, index in enumerate(indices)}
        for members in sorted(joint, key=len):
            low, high, usual, is_exact = _concept(probe, cases[chunk], out[chunk], members)
            for part in found:
                if set(part) < set(members):
                    low, high = np.minimum(low, found[part][0]), np.maximum(high, found[part][1])
            found[members] = np.array([low, high, usual])
            for place in (place for place, each in enumerate(asked) if each == members):
                figures[:, chunk, place], exact[chunk, place] = found[members], is_exact
    cmin, cmax, mean = figures
    return Spans(tuple(sets), out, cmin, cmax, mean, exact, probe.output_span, probe.neutral_cu)


def _ends(outputs: np.ndarray, own: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.fmin(own, np.fmin.reduce(outputs, axis=1)), np.fmax(own, np.fmax.reduce(outputs, axis=1))


def _concept(
    probe: Probe, cases: np.ndarray, own: np.ndarray, members: tuple[int, ...]
) -> tuple[np.ndarray, np.ndarray, np.ndarray, bool]:
    grids = [grid(probe, index) for index in members]
    usual = probe.reference[:2000, members]
    usual = usual[np.all([probe.space.inputs[i].in_range(c) for i, c in zip(members, usual.T, strict=True)], axis=0)]
    is_few = math.prod(len(each.codes) for each in grids) <= FEW_COMBINATIONS
    if is_few:
        others = np.stack(np.meshgrid(*(each.codes for each in grids)), axis=-1).reshape(-1, len(members))
    else:
        random = np.random.default_rng(0)
        others = np.column_stack([random.choice(each.codes, 64) for each in grids])
    starts = np.vstack([usual, others])
    outputs = together(probe, cases, members, starts)
    low, high = _ends(outputs, own)
    if not is_few:
        search = Search(probe, cases, own, members)
        search.run(starts, outputs)
        low, high = np.minimum(low, search.cmin), np.maximum(high, search.cmax)
    mean = weighted_mean(outputs[:, : len(usual)], np.ones(len(usual)), own)
    return low, high, mean, is_few and all(each.exact for each in grids)
