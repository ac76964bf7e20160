"""What a question keeps from the last one about a group."""

from dataclasses import replace
from typing import Any

from ciu.facts.groups.records import DECISION, TARGET, Alternatives
from ciu.facts.groups.selection import Group
from dialogue.kinds.cohort.query import Cohort
from dialogue.question import GroupQuestion, changes_of
from dialogue.reading.candidates.amounts import ordinal
from dialogue.reading.english import cue
from dialogue.reading.groups.joining import all_of
from dialogue.reading.groups.layouts import Layout
from dialogue.reading.groups.traits import Trait, members_at
from dialogue.reading.network.mentions import Mention, Tie
from dialogue.reading.sentence import Sentence

SAME = "same"
"""The classifier's name for the last operation again."""
_RESULTS = {DECISION, TARGET}


def goes_on_about_a_group(sentence: Sentence) -> bool:
    """A group lasts only while the words point to it."""
    is_turned = sentence.has("groups.the_asker") or sentence.of("case")
    last = _last_group(sentence) if sentence.follows(Cohort) else None
    is_of_a_list = last and last.top and sentence.is_fragment("question_words") and not sentence.mentions
    return bool(last and (is_of_a_list or sentence.has("groups.the_same_group")) and not is_turned)


def _last_group(sentence: Sentence) -> GroupQuestion | None:
    group = sentence.state.group
    return None if group and group.is_one_row else group


def earlier_group(rest: Sentence, traits: list[Trait], detail: str, *, is_plain: bool) -> GroupQuestion | None:
    """The last group, if this sentence goes on from it. "Those over 50" are a new one, and "of those" is not.

    A question that `is_plain` asks for a table or a score of its own, which is of everyone unless it says otherwise.
    """
    words, members = rest.free_words, members_at(rest)
    pointing = [
        at
        for at in rest.places_of(cue("groups.the_same_group"))
        if at < (traits[0].start if traits else len(words))
        and not (
            is_plain and words[at] in cue("groups.them") and at > min(rest.spent, default=at) and words[at - 1] != "of"
        )
        if not (traits and words[at] in cue("groups.members") and words[at - 1] not in cue("groups.among"))
        if not (words[at] in cue("groups.them") and any(each < at for each in members))
    ]
    last, is_terse = _last_group(rest), rest.is_fragment("question_words")
    if pointing or (detail == SAME and not is_plain):
        return last
    if is_plain:
        return last if rest.follows(Cohort) and is_terse and rest.words[0] in cue("going_on") and not members else None
    is_fresh = traits or members or rest.has("groups.whole_data") or (last and last.top and not is_terse)
    return last if rest.follows(Cohort) and not is_fresh else None


def with_earlier(earlier: GroupQuestion | None, own: Alternatives, rest: Sentence, detail: str) -> Alternatives:
    """A condition that takes another's place stands where that did, since a share is of whatever comes first."""
    order = [each[0] for conditions in (*(earlier.alternatives if earlier else ()), *own) for each in conditions]
    both = all_of(_kept(earlier, own, rest, detail), own)
    is_replaced = earlier is not None and detail == SAME
    return tuple(tuple(sorted(each, key=lambda one: order.index(one[0]))) for each in both) if is_replaced else both


def _kept(earlier: GroupQuestion | None, own: Alternatives, rest: Sentence, detail: str) -> Alternatives:
    """The earlier conditions that still hold. "Only the women" narrows the group.

    "And the men?" takes the place of a condition on the same input, and otherwise of all but the outcome asked about.
    """
    if not earlier:
        return ()
    before = {each[0] for conditions in earlier.alternatives for each in conditions}
    given = {each[0] for conditions in own for each in conditions}
    replaced = {column for conditions in own for column, sign, _ in conditions if sign == "="}
    if detail == SAME and (own or rest.has("groups.whole_data")) and not rest.has("groups.narrowing", "groups.them"):
        keeps_result = own and given.isdisjoint(_RESULTS) and before - _RESULTS
        replaced = given if own and given <= before else before - _RESULTS if keeps_result else before
    kept = (tuple(each for each in conditions if each[0] not in replaced) for conditions in earlier.alternatives)
    return tuple(dict.fromkeys(filter(None, kept)))


def laid_out(group: GroupQuestion, layout: Layout, earlier: GroupQuestion | None, *, is_same: bool) -> GroupQuestion:
    """The words "of those" stay within a ranking, and "and for renters?" ranks or breaks down those afresh."""
    if layout.top:
        return replace(group, top=replace(layout.top, among=group.alternatives))
    if earlier and earlier.top:
        group = replace(group, top=replace(earlier.top, among=group.alternatives) if is_same else earlier.top)
    if layout.by or layout.end:
        return replace(group, by=layout.by, also_by=layout.also_by, end=layout.end)
    is_fixed = earlier and any(each[0] == earlier.by for conditions in group.alternatives for each in conditions)
    return (
        replace(group, by=earlier.by, also_by=earlier.also_by, end=earlier.end)
        if earlier and is_same and not is_fixed
        else group
    )


def with_amounts_as_bounds(sentence: Sentence) -> Sentence:
    """An amount chooses cases, unless it is supposed or there is a change in the last question for it to vary."""
    last = sentence.state.last
    is_a_change = (last and changes_of(last)) or sentence.has("groups.supposing")
    for mention in sentence.of("amount") if sentence.has("above", "below") or not is_a_change else ():
        sentence = sentence.changing(mention, roles={"where": 1.0})
    return sentence


def with_rows_pointed_to(sentence: Sentence) -> Sentence:
    """After a ranking, "the first one" is a row. So is "it" in "did it actually lapse?" once a row is open."""
    last, words, row = sentence.state.last, sentence.words, sentence.state.values.row
    if sentence.state.scope != "all" or sentence.of("row"):
        return sentence
    if isinstance(last, Cohort) and (top := last.group.top):
        cases = {each.start for each in sentence.of("case")}
        for at in (at for at in range(1, len(words) - 1) if words[at - 1] == "the"):
            if words[at + 1] == "one" or at + 1 in cases:
                ids = Group.of(sentence.model, top.among).ranked(top).where(last.group.alternatives).ids
                place = len(ids) if words[at] == "last" else 1 if words[at] == "top" else ordinal(words[at]) or 0
                if 0 < place <= len(ids):
                    return _naming_row(sentence, range(at, at + 2), ids[place - 1])
    if row is not None and words[0] == "did" and sentence.has("groups.truly") and sentence.of("outcome"):
        return _naming_row(sentence.without(sentence.of("outcome")), range(1, 2), row)
    return sentence


def _naming_row(sentence: Sentence, places: range, row: Any) -> Sentence:
    others = [each for each in sentence.mentions if each.end <= places.start or each.start >= places.stop]
    named = Mention(places.start, places.stop, (Tie("row", values=((row, 1),)),))
    return replace(sentence, mentions=tuple(sorted([*others, named], key=lambda each: each.start)))
