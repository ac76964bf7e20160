"""Asks the model what a letter's reasons are chosen from."""

from dataclasses import replace
from functools import cache, partial

from ciu.facts.case import CaseStudy
from ciu.facts.standing import Query, standings
from ciu.facts.together import deciding_set
from nlg.plans.letter import MOST_PRINCIPAL, Grounds, grounds_for, with_deciding_set
from nlg.plans.values import UsualWords, usual_of
from nlg.plans.why import may_decide_together, top_concepts
from nlg.reasons import with_findings
from nlg.viewpoint import Viewpoint
from saywhy.letters.writing.holds import against_expectation


def grounds_of(study: CaseStudy, view: Viewpoint, most: int = MOST_PRINCIPAL) -> Grounds:
    """Where no single input stands out, concepts or a set of inputs do. A person is owed specific reasons."""
    usual, vocabulary = partial(_usual, study, view), view.audience.vocabulary
    query = Query(study, view.about, vocabulary.preferred, vocabulary.expected_slopes(view.about))
    grounds = grounds_for(view, study.effects(), usual, cache(partial(study.at_medians, view.about)), most=most)
    if not grounds.principal and not vocabulary.personal and (concepts := top_concepts(view.audience)):
        grouped = grounds_for(view, study.effects(concepts), usual, dict, concepts, most)
        grounds = grouped if grouped.principal else grounds
    if not grounds.principal and (peers := query.peers(view.is_high)) is not None:
        together = deciding_set(study, peers, may_decide_together(view, study.effects()))
        return with_deciding_set(view, grounds, usual, together, most) if together else grounds
    found = standings(query, {each.input: each.effect.influence for each in grounds.principal})
    opposed = [each for each in grounds.opposed if not against_expectation(study, view, each)]
    return replace(grounds, principal=with_findings(view, grounds.principal, found), opposed=opposed)


def _usual(study: CaseStudy, view: Viewpoint, name: str) -> UsualWords:
    """Kept for the next letter, unless it depends on the case. It is a quarter of a letter's time."""
    is_own = study.space.has_rules or study.space[name].is_like_names
    kept, key = {} if is_own else study.runner.remembered, (__name__, (view.audience.name, view.language.tag, name))
    if key not in kept:
        kept[key] = usual_of(view, name)
    return kept[key]
