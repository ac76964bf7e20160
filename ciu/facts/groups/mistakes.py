"""Where in a group the model's mistakes gather."""

from collections.abc import Iterator

import numpy as np

from ciu.facts.groups.records import Condition, WeakSpot
from ciu.facts.groups.selection import Group, meets

SMALLEST_SPOT = 10
CUTS = (0.1, 0.25, 0.5, 0.75, 0.9)
MOST_CATEGORIES = 20
# Standard errors by which a part must stand out. Many parts are tried, so the usual 2 would find one in noise.
STANDS_OUT = 3.5


def errors_of(group: Group) -> np.ndarray:
    """For members whose truth is known: 1 for a wrong class, or the size of the error in a number."""
    return (group.predicted != group.truth) * 1.0 if group.model.classes else np.abs(group.predicted - group.truth)


def weak_spot(group: Group, errors: np.ndarray) -> WeakSpot | None:
    """The one or two conditions under which errors most clearly exceed those of the rest."""
    conditions: list[Condition] = []
    inside = np.ones(len(group), dtype=bool)
    candidates = {condition: meets(group, condition) for condition in _candidates(group)}
    for _ in range(2):
        excess = {each: _excess(errors[inside], met[inside]) for each, met in candidates.items()}
        best = max(excess, key=excess.__getitem__, default=None)
        if best is None or excess[best] < STANDS_OUT:
            break
        conditions.append(best)
        inside &= candidates[best]
    if not conditions:
        return None
    return WeakSpot((tuple(conditions),), int(inside.sum()), errors[inside].mean(), errors[~inside].mean())


def _candidates(group: Group) -> Iterator[Condition]:
    space = group.runner.space
    for index, described in enumerate(space.inputs):
        codes = group.rows[:, index][described.is_amount(group.rows[:, index])]
        if described.is_category:
            seen, counts = np.unique(codes, return_counts=True)
            yield from (
                (described.name, "=", space.value(index, c)) for c in seen[np.argsort(-counts)[:MOST_CATEGORIES]]
            )
        elif len(codes):
            for cut in np.unique(np.quantile(codes, CUTS, method="nearest").round(described.decimals)):
                value = space.value(index, cut)
                value = value.isoformat() if described.kind == "date" else value
                yield from ((described.name, sign, value) for sign in ("<=", ">="))


def _excess(errors: np.ndarray, inside: np.ndarray) -> float:
    size, rest = inside.sum(), np.sum(~inside)
    if min(size, rest) < SMALLEST_SPOT or not errors.std():
        return 0.0
    return float((errors[inside].mean() - errors[~inside].mean()) / (errors.std() * np.sqrt(1 / size + 1 / rest)))
