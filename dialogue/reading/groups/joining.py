"""Tells the traits that choose a group from those that are supposed, and joins them by "and" and "or"."""

from collections.abc import Sequence
from itertools import product

from ciu.facts.groups.records import ROW, Alternatives
from dialogue.reading.english import cue
from dialogue.reading.groups.conditions import Trait, members_at
from dialogue.reading.sentence import Sentence, Unreadable
from nlg.plans.questions import QuestionProblem

MOST_ALTERNATIVES = 64
_JOINERS = {"and", "or", "nor", "but", "not", "no", "either", "neither", ",", "also", "do", "does", "a", "an", "both"}
_JOINERS |= {"that", "who", "have", "has", "are", "with"}
_ASKING = {"what", "how", "why", "would", "will", "show", "tell", "?"}


def supposed_places(sentence: Sentence) -> range:
    """From an "if" or a "set" to where the question proper begins; empty if nothing is supposed."""
    words = sentence.spotted.free_words
    starts = [
        at
        for at in sentence.places_of(cue("groups.supposing"))
        if words[at - 1] not in cue("groups.wondering") or not at
    ]
    setting = [at for at in sentence.places_of(cue("groups.setting")) if "to" in words[at + 2 :]]
    starts += [at for at in setting if not {*words[max(0, at - 1) : at], *words[at + 1 : at + 2]} & {"to", "me", "you"}]
    if not starts:
        return range(0)
    start = min(starts)
    named = next(
        (spot.end for spot in sentence.spotted.spots if spot.start > start and spot.kind != "cases"), start + 1
    )
    return range(start, next((at for at in range(named, len(words)) if words[at] in _ASKING), len(words)))


def choosing(sentence: Sentence, traits: Sequence[Trait], supposed: range, *, asks_of_inputs: bool) -> list[Trait]:
    """`asks_of_inputs` is for questions in which a name standing alone is what is asked about."""
    members, last_end = members_at(sentence), 0
    chosen: list[Trait] = []
    for trait in traits:
        since = max(last_end, supposed.start + 1) if trait.start in supposed else last_end
        between = [word for word in sentence.spotted.free_words[since : trait.start] if word]
        is_attribute = trait.end in members
        is_bare = trait.places == {*range(trait.start, trait.end)} and not _has_amount(sentence, trait)
        if trait.only_chooses or is_attribute:
            chooses = True
        elif since == last_end and last_end and set(between) <= _JOINERS:
            chooses = bool(chosen) and chosen[-1].end == last_end
        elif trait.start in supposed:
            is_subject = since == supposed.start + 1 and set(between) <= {"all", "the", "every"}
            chooses = _is_qualifier(sentence, trait, since, members) or (is_subject and _is_value(sentence, trait))
        elif asks_of_inputs and is_bare and not _is_value(sentence, trait):
            chooses = _is_qualifier(sentence, trait, since, members) or between[-1:] in (["the"], ["for"], ["among"])
            is_led = set(between) & cue("groups.qualifying") or "for" in between[-2:] or "that" in between
            chooses = (chooses and bool(is_led)) or between[-1:] == ["non"]
        else:
            chooses = True
        chosen += [trait] if chooses else []
        last_end = trait.end
    return chosen


def _has_amount(sentence: Sentence, trait: Trait) -> bool:
    return any(spot.start in trait.places for spot in sentence.spotted.of("amount"))


def _is_value(sentence: Sentence, trait: Trait) -> bool:
    return [spot.kind for spot in sentence.spotted.spots if spot.start in trait.places] == ["value"]


def _is_qualifier(sentence: Sentence, trait: Trait, since: int, members: set[int]) -> bool:
    words = sentence.spotted.free_words
    return any(
        words[at] in cue("groups.qualifying") or (words[at] in ("that", "than") and at - 1 in members)
        for at in range(since, trait.start)
    )


def joined(sentence: Sentence, traits: Sequence[Trait]) -> Alternatives:
    """Traits of one column go together first, then "and" binds closer than "or"."""
    ors: list[list[Alternatives]] = []
    for position, trait in enumerate(traits):
        last = traits[position - 1] if position else None
        between = set(sentence.words[last.end : trait.start]) if last else set()
        is_either = "or" in between and not _carries_denial(sentence, last, between)
        if last and last.column == trait.column and (is_either or _exclude_each_other(last, trait)):
            ors[-1][-1] += trait.alternatives
        elif last is None or is_either:
            ors.append([trait.alternatives])
        else:
            ors[-1].append(trait.alternatives)
    return tuple(dict.fromkeys(each for ands in ors for each in all_of(*ands)))


def _carries_denial(sentence: Sentence, last: Trait | None, between: set[str]) -> bool:
    """In "with no savings or guarantor", both are missing."""
    spots = [spot for spot in sentence.spotted.of("input", "value") if last and spot.start == last.start]
    return between == {"or"} and any(sentence.spotted.before(spot, 1) in (["no"], ["without"]) for spot in spots)


def _exclude_each_other(first: Trait, second: Trait) -> bool:
    """As "renters and owners" do, which can only mean either."""
    signs = {each[1] for trait in (first, second) for conditions in trait.alternatives for each in conditions}
    return signs == {"="} or first.column == ROW


def all_of(*groups: Alternatives) -> Alternatives:
    """The cases that are in every one of these."""
    size = 1
    for alternatives in groups:
        size *= len(alternatives) or 1
    if size > MOST_ALTERNATIVES:
        raise Unreadable(QuestionProblem("too_long"))
    combinations = product(*filter(None, groups))
    return tuple(filter(None, (tuple(dict.fromkeys(c for part in parts for c in part)) for parts in combinations)))
