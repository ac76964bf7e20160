"""Whether a reason or a change goes against the direction that the owner expects of an input."""

from collections.abc import Mapping

import numpy as np

from ciu.facts.case import CaseStudy
from ciu.facts.records import Variant
from ciu.inputs.description import Input

# A pull is unexpected once this share of it comes from the wrong side.
WRONG_SHARE = 0.25


def is_unexpected(study: CaseStudy, name: str, output: int, slope: int) -> bool:
    """Whether the input pulls as it does mainly because values that ought to do worse do better, or the reverse."""
    index, along = study.space.position[name], study.curve(name)
    return pulls_the_wrong_way(
        study.space[name],
        study.row[index],
        along.codes,
        along.weights,
        study.outputs[output] - along.outputs[:, output],
        slope,
    )


def pulls_the_wrong_way(
    described: Input, own: float, codes: np.ndarray, weights: np.ndarray, leads: np.ndarray, slope: int
) -> bool:
    """`leads` has the case's output less that at each code. Weighted, they add up to its influence."""
    if not described.is_ranked(own):
        return False
    parts = weights * np.nan_to_num(leads)
    pull = np.sign(parts.sum())
    sides = np.where(described.is_ranked(codes), np.sign(own - codes) * slope * pull, 0)
    wrong, right = (pull * parts[sides == side].sum() for side in (-1, 1))
    return bool(wrong > max(right, WRONG_SHARE * abs(parts.sum())))


def unexpected_moves(study: CaseStudy, variant: Variant, expected: Mapping[str, int]) -> list[str]:
    """The inputs, derived ones too, that a variant moves against the way that `expected` has for each."""
    space, found = study.space, []
    for name, way in expected.items():
        index = space.position[name]
        codes = np.array([study.row[index], space.code(index, variant.prediction.values[name])])
        if space[name].is_ranked(codes).all() and (codes[1] - codes[0]) * way < 0:
            found.append(name)
    return found
