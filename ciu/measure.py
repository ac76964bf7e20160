"""CIU for any mix of inputs and concepts."""

import math
from collections.abc import Sequence

import numpy as np

from ciu.grid import grid
from ciu.lines import along, together, weighted_mean
from ciu.probe import Probe
from ciu.search import Search
from ciu.spans import Spans

FEW_COMBINATIONS = 2000


def measure(probe: Probe, cases: np.ndarray, names: Sequence[str] | None = None) -> Spans:
    """Spans for each named column or concept, by default for every input."""
    names = probe.space.names if names is None else tuple(names)
    return measure_sets(probe, cases, {name: probe.space.members(name) for name in names})


def measure_sets(probe: Probe, cases: np.ndarray, sets: dict[str, tuple[int, ...]]) -> Spans:
    """Spans for sets of inputs given by position, each under a name of the caller's choosing."""
    out = probe.outputs(cases)
    shape = (len(cases), len(sets), out.shape[1])
    cmin, cmax, mean = np.empty(shape), np.empty(shape), np.empty(shape)
    exact = np.zeros(shape[:2], dtype=bool)
    asked = [tuple(sorted(set(members))) for members in sets.values()]
    concepts = {probe.space.members(name) for name in probe.space.concepts}
    wanted = {*asked, *(each for each in concepts if any(set(each) < set(members) for members in asked))}
    indices = sorted({index for members in asked for index in members})
    grids = [grid(probe, index) for index in indices]
    for start in range(0, len(cases), 32):
        chunk = slice(start, start + 32)
        rows, own = cases[chunk], out[chunk]
        outputs = along(probe, rows, rows, indices, [each.codes for each in grids])
        parts = np.split(outputs, np.cumsum([len(each.codes) for each in grids])[:-1], axis=1)
        found = {
            (index,): (*_ends(part, own), weighted_mean(part, tried.weights, own), tried.exact)
            for index, tried, part in zip(indices, grids, parts, strict=True)
        }
        for members in sorted(wanted - set(found), key=len):
            low, high, usual, is_exact = _concept(probe, rows, own, members)
            for part, figures in found.items():
                if set(part) < set(members):
                    low, high = np.minimum(low, figures[0]), np.maximum(high, figures[1])
            found[members] = (low, high, usual, is_exact)
        for place, members in enumerate(asked):
            cmin[chunk, place], cmax[chunk, place], mean[chunk, place], exact[chunk, place] = found[members]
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
