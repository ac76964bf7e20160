"""Puts a group question together, and judges whether a sentence is one."""

from dataclasses import replace

from ciu.facts.groups.records import DECISION, ROW, TARGET, Alternatives
from dialogue.kinds.cohort.query import Cohort
from dialogue.question import GroupQuestion, Question, WithCount, features_of, outcome_of
from dialogue.reading.candidates.dictionary import content
from dialogue.reading.english import cue
from dialogue.reading.groups.clauses import turn_at, with_roles_by_clause
from dialogue.reading.groups.conditions import traits_in
from dialogue.reading.groups.joining import all_of, joined
from dialogue.reading.groups.layouts import (
    Layout,
    is_broken_down,
    layout_of,
    ranks_cases,
    seeks_segments,
    sets_truth_against_model,
)
from dialogue.reading.groups.operations import metrics_in, names_a_score, worded_operations
from dialogue.reading.groups.traits import Trait, members_at
from dialogue.reading.sentence import NAMING, Doubt, Sentence, Unreadable, amount_of
from dialogue.reading.slots.changes import MOVES, changes_in
from dialogue.reading.slots.inputs import kept_inputs, named_inputs, settled
from dialogue.reading.slots.numbers import rows_in
from dialogue.reading.slots.outcomes import named_outcome
from nlg.plans.questions import Change

_ABOUT_INPUTS = {"statistic", "important", "interact"}
# For these, a class that is named can only say who is meant.
_ONLY_LOOKING = {"count", "show", "describe", "statistic"}
_SAME = "same"
_RESULTS = {DECISION, TARGET}


def fill_group(sentence: Sentence, detail: str) -> Cohort:
    """`detail` is the classifier's operation, or "same" for the last one again."""
    whole, layout = sentence, _layout(with_roles_by_clause(sentence), detail)
    sentence = layout.rest
    counts = [amount_of(each).number for each in sentence.of("count") if each.amount]
    count, sentence = next((int(each) for each in counts if each >= 1), None), sentence.without(sentence.of("count"))
    implied = _implied_operations(whole, layout, detail)
    guessed = implied or _operations(sentence, [], detail, None)
    looks, asks_of_inputs = _ONLY_LOOKING.issuperset(guessed), not _ABOUT_INPUTS.isdisjoint(guessed)
    traits = traits_in(sentence, may_be_outcome=looks, asks_of_inputs=asks_of_inputs)
    rest = sentence.spending({at for trait in traits for at in trait.places})
    moved = [each for each in rest.of(*NAMING) if each.amount or each.plays(*MOVES) > 0.5]
    changes = changes_in(rest) if moved and (rest.of("amount") or rest.has("groups.supposing")) else ()
    earlier = _earlier_group(rest, traits, detail)
    operations = implied or _operations(rest, traits, detail, earlier)
    if changes and earlier and earlier.top and not (implied or worded_operations(rest, [])):
        operations = ("predict",)
    if [trait.column for trait in traits] == [ROW] and not traits[0].alternatives[0][1:]:
        # One case has no score: it is a mistake or it isn't.
        operations = tuple(dict.fromkeys("mistakes" if each == "score" else each for each in operations))
    own, is_again = joined(sentence, traits), earlier is not None and operations == earlier.operations
    is_than = len(traits) == 2 and cue("groups.than") & {*rest.free_words[traits[0].end : traits[1].start]}
    metrics = metrics_in(whole, operations) or (earlier.metrics if earlier and is_again else ())
    group = GroupQuestion(
        all_of(_kept(earlier, own, rest, detail), own),
        operations,
        next(iter(metrics), None),
        is_compared=len(own) > 1 and (rest.has("groups.comparing", "groups.split_by") or bool(is_than)),
        other_metrics=metrics[1:],
    )
    group = _laid_out(group, layout, earlier, is_same=detail == _SAME)
    keep = kept_inputs(rest) if "how_to_change" in operations else ()
    features, last = _features(rest, operations, changes, keep), sentence.state.last
    if last and is_again and detail == _SAME:
        features, count = features or features_of(last), count or (last.count if isinstance(last, WithCount) else None)
    outcome = named_outcome(rest) if layout.outcome is None and not layout.end else layout.outcome
    if outcome is None and earlier and not changes and (detail == _SAME or group.top):
        outcome = outcome_of(last) if isinstance(last, Cohort) else None
    return Cohort(group=group, features=features, changes=changes, count=count, outcome=outcome, keep=keep)


def _layout(sentence: Sentence, detail: str) -> Layout:
    """After a breakdown, an input by itself takes the place of the one that it was by."""
    last, named = sentence.state.group, sentence.of("input")
    is_alone = len(named) == len(sentence.of(*NAMING)) == 1 and not sentence.has("with_or_without")
    if detail == _SAME and last and last.by and is_alone and named[0].name in sentence.scales:
        return Layout(sentence.without(named), by=settled(sentence, named[0]).name)
    return layout_of(sentence)


def _implied_operations(sentence: Sentence, layout: Layout, detail: str) -> tuple[str, ...]:
    """The classifier knows no layouts, so with one the words say what is asked."""
    worded = worded_operations(layout.rest, [])
    if names_a_score(sentence):
        return ("score",)
    if sets_truth_against_model(sentence):
        return ("label", "predict")
    if turn_at(sentence) < len(sentence.words):
        return ("count",)
    if layout.top:
        return tuple(each for each in worded if each not in ("likelihood", "predict")) or ("show",)
    if not (layout.by or layout.end) or (detail == _SAME and not worded):
        return ()
    is_of_inputs = bool(layout.rest.of("input")) and (detail == "statistic" or "statistic" in worded)
    asked = [each for each in worded if each not in ("statistic", "show", "describe")] + ["statistic"] * is_of_inputs
    return tuple(asked) or (("label",) if _speaks_of_truth(sentence) else ("likelihood",))


def _speaks_of_truth(sentence: Sentence) -> bool:
    """Where the model's word for the class "defaulted" is "declined", the default rate is what really happened."""
    outcomes, named = sentence.vocabulary.outcomes, [content(sentence.text(each)) for each in sentence.of("outcome")]
    own = (content(str(each.value)) - content(each.label) for each in outcomes if isinstance(each.value, str))
    return sentence.has("groups.truth_and_model") or any(words in named for words in own)


def _laid_out(group: GroupQuestion, layout: Layout, earlier: GroupQuestion | None, *, is_same: bool) -> GroupQuestion:
    """ "Of those" stays within a ranking, and "and for renters?" ranks or breaks down those afresh."""
    if layout.top:
        return replace(group, top=replace(layout.top, among=group.alternatives))
    if earlier and earlier.top:
        group = replace(group, top=replace(earlier.top, among=group.alternatives) if is_same else earlier.top)
    if layout.by or layout.end:
        return replace(group, by=layout.by, end=layout.end)
    is_fixed = earlier and any(each[0] == earlier.by for conditions in group.alternatives for each in conditions)
    return replace(group, by=earlier.by, end=earlier.end) if earlier and is_same and not is_fixed else group


def is_plainly_of_many(sentence: Sentence) -> bool:
    """Whether it has a form that only a question about many has, whatever the classifiers make of its words."""
    if sentence.has("groups.the_asker") or rows_in(sentence):
        return False
    is_laid_out = ranks_cases(sentence) or is_broken_down(sentence) or seeks_segments(sentence)
    is_a_rate = any({*sentence.words[each.end :][:1]} & {"rate"} for each in sentence.of("outcome"))
    return is_laid_out or is_a_rate or sets_truth_against_model(sentence) or turn_at(sentence) < len(sentence.words)


def as_group_question(sentence: Sentence, question: Question) -> Cohort | None:
    """A question that sounds as if it were about the case at hand, but names another row or a group."""
    if question.group_operation is None:
        return None
    if rows_in(sentence):
        return fill_group(sentence, question.group_operation)
    is_many = members_at(sentence) or sentence.has("groups.whole_data") or goes_on_about_a_group(sentence)
    if sentence.has("groups.the_asker") or sentence.state.scope != "all" or not is_many:
        return None
    try:
        filled = fill_group(sentence, question.group_operation)
    except (Doubt, Unreadable):
        return None
    return filled if filled.group.alternatives or filled.group.top or sentence.has("groups.everyone") else None


def speaks_of_many(sentence: Sentence) -> bool:
    is_chosen = (
        rows_in(sentence)
        or is_plainly_of_many(sentence)
        or any(each.plays("where") > 0.5 for each in sentence.of(*NAMING))
    )
    is_many = members_at(sentence) or sentence.has("groups.whole_data", "groups.of_many")
    return bool(is_chosen or is_many or goes_on_about_a_group(sentence))


def goes_on_about_a_group(sentence: Sentence) -> bool:
    """A group lasts only while the words point to it."""
    is_turned = sentence.has("groups.the_asker") or sentence.of("case")
    last = _last_group(sentence) if sentence.follows(Cohort) else None
    is_of_a_list = last and last.top and sentence.is_fragment("question_words") and not sentence.mentions
    return bool(last and (is_of_a_list or sentence.has("groups.the_same_group")) and not is_turned)


def _last_group(sentence: Sentence) -> GroupQuestion | None:
    group = sentence.state.group
    return None if group and group.is_one_row else group


def _earlier_group(rest: Sentence, traits: list[Trait], detail: str) -> GroupQuestion | None:
    """The last group, if this sentence goes on from it. "Those over 50" are a new one, and "of those" is not."""
    words, members = rest.free_words, members_at(rest)
    pointing = [
        at
        for at in rest.places_of(cue("groups.the_same_group"))
        if at < (traits[0].start if traits else len(words))
        if not (traits and words[at] in cue("groups.members") and words[at - 1] not in cue("groups.among"))
        if not (words[at] in cue("groups.them") and any(each < at for each in members))
    ]
    is_fresh = traits or members or rest.has("groups.whole_data")
    return _last_group(rest) if pointing or detail == _SAME or (rest.follows(Cohort) and not is_fresh) else None


def _kept(earlier: GroupQuestion | None, own: Alternatives, rest: Sentence, detail: str) -> Alternatives:
    """The earlier conditions that still hold. "Only the women" narrows the group.

    "And the men?" takes the place of a condition on the same input, and otherwise of all but the outcome asked about.
    """
    if not earlier:
        return ()
    before = {each[0] for conditions in earlier.alternatives for each in conditions}
    given = {each[0] for conditions in own for each in conditions}
    replaced = {column for conditions in own for column, sign, _ in conditions if sign == "="}
    if detail == _SAME and (own or rest.has("groups.whole_data")) and not rest.has("groups.narrowing", "groups.them"):
        keeps_result = own and given.isdisjoint(_RESULTS) and before - _RESULTS
        replaced = given if own and given <= before else before - _RESULTS if keeps_result else before
    kept = (tuple(each for each in conditions if each[0] not in replaced) for conditions in earlier.alternatives)
    return tuple(dict.fromkeys(filter(None, kept)))


def _operations(rest: Sentence, traits: list[Trait], detail: str, earlier: GroupQuestion | None) -> tuple[str, ...]:
    worded = worded_operations(rest, [trait.start for trait in traits])
    if detail == _SAME:
        return tuple(worded) or (earlier.operations if earlier else ("predict",))
    is_incidental = len(worded) == 1 and worded[0] in cue("groups.often_incidental")
    return (detail,) if is_incidental or not worded else tuple(worded)


def _features(
    rest: Sentence, operations: tuple[str, ...], changes: tuple[Change, ...], keep: tuple[str, ...]
) -> tuple[str, ...]:
    if _ABOUT_INPUTS.isdisjoint(operations) and "how_to_change" not in operations:
        return ()
    changed = tuple(change.input for change in changes)
    named = tuple(name for name in named_inputs(rest) if name not in (*keep, *changed))
    return named or (changed if "statistic" in operations else ())
