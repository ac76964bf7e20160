"""Asks the model what a letter's reasons are chosen from."""

from functools import partial

import numpy as np

from ciu.variants import score_variants
from dialogue.case import CaseStudy
from nlg.plans.letter import Grounds, grounds_for
from nlg.plans.values import UsualWords, usual_of
from nlg.plans.why import top_concepts
from nlg.viewpoint import Viewpoint


def grounds_of(study: CaseStudy, view: Viewpoint) -> Grounds:
    """Where no single input moves the model, concepts stand in, except for a person, who is owed specific reasons."""
    usual = partial(_usual, study, view)
    grounds = grounds_for(view, study.effects(), usual, _at_median(study, view))
    if grounds.anything_matters or view.audience.vocabulary.personal or not (concepts := top_concepts(view.audience)):
        return grounds
    return grounds_for(view, study.effects(concepts), usual, {}, concepts)


def _usual(study: CaseStudy, view: Viewpoint, name: str) -> UsualWords:
    """Kept for the next letter, unless a range depends on the case. It is a quarter of a letter's time."""
    probe = study.setting.probe
    kept, key = {} if probe.space.has_rules else probe.remembered, (__name__, (view.audience.name, name))
    if key not in kept:
        kept[key] = usual_of(view, name)
    return kept[key]


def _at_median(study: CaseStudy, view: Viewpoint) -> dict[str, float]:
    probe, usual = study.setting.probe, view.background.usual
    numbers = [each for each in probe.space.inputs if not each.is_category and len(usual[each.name].present)]
    rows = np.tile(study.row, (len(numbers), 1))
    for row, each in zip(rows, numbers, strict=True):
        present = usual[each.name].present
        row[probe.space.position[each.name]] = present[len(present) // 2]
    outputs = score_variants(probe, study.row, rows)[:, view.about]
    return {each.name: float(output) for each, output in zip(numbers, outputs, strict=True)}
