"""CIU for any mix of inputs and concepts."""

from collections.abc import Sequence

import numpy as np

from ciu.grid import grid
from ciu.probe import Probe
from ciu.spans import Spans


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
    for number, case in enumerate(cases):
        blocks = [_variants(probe, case, members) for members in sets.values()]
        outputs = probe.outputs(np.concatenate([rows for rows, _, _ in blocks]))
        ends = np.cumsum([len(rows) for rows, _, _ in blocks])
        for place, (part, (_, weights, is_exact)) in enumerate(zip(np.split(outputs, ends), blocks, strict=False)):
            seen = np.vstack([part, out[number]])
            cmin[number, place], cmax[number, place] = seen.min(axis=0), seen.max(axis=0)
            mean[number, place] = weights @ part / weights.sum() if weights.any() else out[number]
            exact[number, place] = is_exact
    return Spans(tuple(sets), out, cmin, cmax, mean, exact, probe.output_span, probe.neutral_cu)


def _variants(probe: Probe, case: np.ndarray, members: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray, bool]:
    blocks, weights = [], []
    for index in members:
        tried = grid(probe, index)
        blocks.append(np.tile(case, (len(tried.codes), 1)))
        blocks[-1][:, index] = tried.codes
        weights.append(tried.weights * (len(members) == 1))
    if len(members) > 1:
        blocks.append(np.tile(case, (len(probe.reference), 1)))
        blocks[-1][:, members] = probe.reference[:, members]
        weights.append(np.ones(len(probe.reference)))
    rows = probe.space.vary(np.concatenate(blocks), case)
    allowed = probe.space.possible(rows, case)
    return rows[allowed], np.concatenate(weights)[allowed], len(members) == 1 and grid(probe, members[0]).exact
