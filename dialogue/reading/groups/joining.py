"""Joins a group's traits by "and" and "or"."""

import math
from collections.abc import Sequence
from itertools import product

from ciu.facts.groups.records import ROW, Alternatives
from dialogue.reading.english import cue
from dialogue.reading.groups.traits import Trait
from dialogue.reading.sentence import Sentence, Unreadable
from nlg.plans.questions import QuestionProblem

MOST_ALTERNATIVES = 64


def joined(sentence: Sentence, traits: Sequence[Trait]) -> Alternatives:
    """Traits of one column go together first, then "and" binds closer than "or"."""
    ors: list[list[Alternatives]] = []
    for last, trait in zip([None, *traits], traits, strict=False):
        spoken_for = last.places | trait.places if last else ()
        between = [sentence.words[at] for at in range(last.end, trait.start) if at not in spoken_for] if last else []
        # In "with no savings or guarantor", both are missing.
        is_denied = (
            last and len(between) == 1 and {*sentence.words[last.start - 1 : last.start]} & cue("groups.lacking")
        )
        is_either = {*between} & cue("groups.either") and not is_denied
        if last and last.alternatives == trait.alternatives:
            continue
        if last and last.column == trait.column and (is_either or _exclude_each_other(last, trait)):
            ors[-1][-1] += trait.alternatives
        elif last is None or is_either:
            ors.append([trait.alternatives])
        else:
            ors[-1].append(trait.alternatives)
    return tuple(dict.fromkeys(each for ands in ors for each in all_of(*ands)))


def _exclude_each_other(first: Trait, second: Trait) -> bool:
    """As "renters and owners" do, which can only mean either."""
    signs = {each[1] for trait in (first, second) for conditions in trait.alternatives for each in conditions}
    return signs == {"="} or first.column == ROW


def all_of(*groups: Alternatives) -> Alternatives:
    """The cases that are in every one of these."""
    if math.prod(len(each) or 1 for each in groups) > MOST_ALTERNATIVES:
        raise Unreadable(QuestionProblem("too_long"))
    combinations = product(*filter(None, groups))
    return tuple(filter(None, (tuple(dict.fromkeys(c for part in parts for c in part)) for parts in combinations)))
