"""Other cases beside one case: the most alike, and what each difference does."""

import numpy as np

from ciu.facts.case import CaseStudy
from ciu.facts.model import ExplainedModel
from ciu.facts.records import OtherCase, Variant
from ciu.inputs.rules import differs


def most_alike(study: CaseStudy, output: int, outcome: int | None, apart_from: np.ndarray, most: int) -> list[int]:
    """Positions of reference rows, with that outcome if one is given, leaving out copies of `apart_from`.

    Inputs count by how much they matter to the output in this case, so that the likeness is in what decided it.
    """
    runner, effects = study.runner, study.effects()
    importance = np.array([effects[name][output].ci for name in study.space.names])
    distances = study.model.neighbours.distances(study.row, importance + 0.1 * importance.max() + 1e-9)
    wanted = differs(runner.reference, apart_from).sum(axis=1) > 0
    if outcome is not None:
        wanted &= runner.rule.choose(runner.reference_outputs) == outcome
    order = np.argsort(distances, kind="stable")
    return order[wanted[order]][:most].tolist()


def reference_case(model: ExplainedModel, position: int) -> OtherCase:
    study = CaseStudy(model, model.runner.reference[position], model.runner.reference_outputs[position])
    return OtherCase(model.row_ids[position], study.prediction)


def swaps(study: CaseStudy, other: np.ndarray) -> list[Variant]:
    """The case with each of the other's differing values in turn."""
    different = [int(index) for index in np.flatnonzero(differs(other, study.row)) if index not in study.space.derived]
    rows = np.array([study.row_with({index: other[index]}) for index in different]).reshape(-1, len(other))
    outputs = study.runner.outputs(rows)
    return [study.variant({index: other[index]}, each) for index, each in zip(different, outputs, strict=True)]
