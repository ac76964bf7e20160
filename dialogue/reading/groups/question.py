"""Puts a group question together, and judges whether a sentence is one."""

from ciu.facts.groups.records import ROW
from dialogue.kinds.cohort.query import Cohort
from dialogue.question import GroupQuestion, Question, WithCount, changes_of, features_of, outcome_of
from dialogue.reading.candidates.lexicon import Strength
from dialogue.reading.english import cue
from dialogue.reading.groups.clauses import with_roles_by_clause
from dialogue.reading.groups.conditions import traits_in
from dialogue.reading.groups.earlier import (
    SAME,
    earlier_group,
    goes_on_about_a_group,
    laid_out,
    with_amounts_as_bounds,
    with_earlier,
    with_rows_pointed_to,
)
from dialogue.reading.groups.joining import joined
from dialogue.reading.groups.layouts import Layout, layout_of, split_in
from dialogue.reading.groups.operations import metrics_in, worded_operations
from dialogue.reading.groups.plain import implied_operations, is_plainly_of_many, is_totalled
from dialogue.reading.groups.traits import Trait, members_at
from dialogue.reading.sentence import NAMING, Doubt, Sentence, Unreadable, amount_of
from dialogue.reading.slots.changes import MOVES, changes_in
from dialogue.reading.slots.inputs import kept_inputs, named_inputs, settled
from dialogue.reading.slots.numbers import rows_in
from dialogue.reading.slots.outcomes import named_outcome
from nlg.plans.questions import Change, QuestionProblem

_ABOUT_INPUTS = {"statistic", "important", "interact"}
_FIGURES = {"count", "label", "likelihood", "predict", "score"}
# For these, a class that is named can only say who is meant.
_ONLY_LOOKING = {"count", "show", "describe", "statistic"}


def fill_group(sentence: Sentence, detail: str) -> Cohort:
    """`detail` is the classifier's operation, or "same" for the last one again."""
    refuse_another_cut_off(sentence)
    if sentence.follows(Cohort) and split_in(sentence) and {"that", "it", "this"} & {*sentence.free_words}:
        detail = SAME
    sentence = with_rows_pointed_to(with_amounts_as_bounds(sentence) if detail == SAME else sentence)
    whole, layout = sentence, _layout(with_roles_by_clause(sentence), detail)
    sentence = layout.rest
    counts = [amount_of(each).number for each in sentence.of("count") if each.amount]
    count, sentence = next((int(each) for each in counts if each >= 1), None), sentence.without(sentence.of("count"))
    implied = implied_operations(whole, layout, detail)
    guessed = implied or _operations(sentence, [], detail, None)
    looks, asks_of_inputs = _ONLY_LOOKING.issuperset(guessed), not _ABOUT_INPUTS.isdisjoint(guessed)
    traits = traits_in(sentence, may_be_outcome=looks, asks_of_inputs=asks_of_inputs)
    rest = sentence.spending({at for trait in traits for at in trait.places})
    moved = [each for each in rest.of(*NAMING) if each.amount or each.plays(*MOVES) > 0.5]
    changes = changes_in(rest) if moved and (rest.of("amount") or rest.has("groups.supposing")) else ()
    is_plain = bool(
        layout.top
        or layout.by
        or layout.end
        or (implied[:1] in (("label",), ("score",), ("mistakes",)) and detail != SAME)
    )
    earlier, last = (
        earlier_group(rest, traits, detail, is_plain=is_plain and not (layout.by and detail == SAME)),
        sentence.state.last,
    )
    operations = implied or _operations(rest, traits, detail, earlier)
    if changes and earlier and earlier.top and not (implied or worded_operations(rest, [])):
        operations = ("predict",)
    if last and earlier and detail == SAME and not changes and operations == earlier.operations:
        changes = changes_of(last)
    if [trait.column for trait in traits] == [ROW] and not traits[0].alternatives[0][1:]:
        # One case has no score: it is a mistake or it isn't.
        operations = tuple(dict.fromkeys("mistakes" if each == "score" else each for each in operations))
    own, is_again = joined(sentence, traits), earlier is not None and operations == earlier.operations
    is_than = len(traits) == 2 and cue("groups.than") & {*rest.free_words[traits[0].end : traits[1].start]}
    metrics = ("total",) if is_totalled(whole) else metrics_in(whole, operations)
    metrics = metrics or (earlier.metrics if earlier and is_again else ())
    group = GroupQuestion(
        with_earlier(earlier, own, rest, detail),
        operations,
        next(iter(metrics), None),
        is_compared=len(own) > 1 and (rest.has("groups.comparing", "groups.split_by") or bool(is_than)),
        other_metrics=metrics[1:],
        is_capped=bool(changes) and (whole.has("groups.capping") or bool(not moved and earlier and earlier.is_capped)),
    )
    group = laid_out(group, layout, earlier, is_same=detail == SAME)
    keep = kept_inputs(rest) if "how_to_change" in operations else ()
    features = _features(rest, operations, changes, keep)
    if last and is_again and detail == SAME:
        features, count = features or features_of(last), count or (last.count if isinstance(last, WithCount) else None)
    outcome = named_outcome(rest) if layout.outcome is None and not layout.end else layout.outcome
    if outcome is None and earlier and not (changes and moved) and (detail == SAME or group.top):
        outcome = outcome_of(last) if isinstance(last, Cohort) else None
    question = Cohort(group=group, features=features, changes=changes, count=count, outcome=outcome, keep=keep)
    _refuse_to_pass_over(rest, question)
    return question


def refuse_another_cut_off(sentence: Sentence) -> None:
    if sentence.has("groups.cut_offs") and (any(each.amount for each in sentence.mentions) or "that" in sentence.words):
        raise Unreadable(QuestionProblem("other_cut_off"))


def _refuse_to_pass_over(rest: Sentence, question: Cohort) -> None:
    """A figure that ignores an input which was named outright would answer another question."""
    if _FIGURES.issuperset(question.group.operations) and not question.group.is_one_row:
        for mention in rest.of("input"):
            is_outright = any(each.name == mention.name and each.strength == Strength.OWN for each in mention.senses)
            if is_outright and mention.name in rest.scales and mention.name not in question.inputs:
                raise Unreadable(QuestionProblem("unused_input", mention.name))


def _layout(sentence: Sentence, detail: str) -> Layout:
    """After a breakdown, an input by itself takes the place of the one that it was by."""
    last, named = sentence.state.group, sentence.of("input")
    is_alone = len(named) == len(sentence.of(*NAMING)) == 1 and not sentence.has("with_or_without")
    if detail == SAME and last and last.by and is_alone and named[0].name in sentence.scales:
        return Layout(sentence.without(named), by=settled(sentence, named[0]).name)
    return layout_of(sentence)


def as_group_question(sentence: Sentence, question: Question) -> Cohort | None:
    """A question that sounds as if it were about the case at hand, but names another row or a group."""
    if question.group_operation is None:
        return None
    if rows_in(with_rows_pointed_to(sentence)):
        is_of_truth = question.group_operation == "predict" and sentence.has("groups.truly")
        return fill_group(sentence, "label" if is_of_truth else question.group_operation)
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


def _operations(rest: Sentence, traits: list[Trait], detail: str, earlier: GroupQuestion | None) -> tuple[str, ...]:
    worded = worded_operations(rest, [trait.start for trait in traits])
    if detail == SAME:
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
