"""Asks the model what a letter's reasons are chosen from."""

from functools import partial

from ciu.facts.case import CaseStudy
from nlg.plans.letter import Grounds, grounds_for
from nlg.plans.values import UsualWords, usual_of
from nlg.plans.why import top_concepts
from nlg.viewpoint import Viewpoint


def grounds_of(study: CaseStudy, view: Viewpoint) -> Grounds:
    """Where no single input moves the model, concepts stand in, except for a person, who is owed specific reasons."""
    usual = partial(_usual, study, view)
    grounds = grounds_for(view, study.effects(), usual, study.at_medians(view.about))
    if grounds.anything_matters or view.audience.vocabulary.personal or not (concepts := top_concepts(view.audience)):
        return grounds
    return grounds_for(view, study.effects(concepts), usual, {}, concepts)


def _usual(study: CaseStudy, view: Viewpoint, name: str) -> UsualWords:
    """Kept for the next letter, unless it depends on the case. It is a quarter of a letter's time."""
    is_own = study.space.has_rules or study.space[name].is_like_names
    kept, key = {} if is_own else study.runner.remembered, (__name__, (view.audience.name, name))
    if key not in kept:
        kept[key] = usual_of(view, name)
    return kept[key]
