"""Puts a group question together, and judges whether a sentence is one."""

from ciu.facts.groups.records import DECISION, ROW, TARGET, Alternatives
from dialogue.kinds.cohort.query import Cohort
from dialogue.question import GroupQuestion, Question, WithCount, features_of
from dialogue.reading.english import cue
from dialogue.reading.groups.clauses import with_roles_by_clause
from dialogue.reading.groups.conditions import breakdowns, traits_in
from dialogue.reading.groups.joining import all_of, joined
from dialogue.reading.groups.operations import metric_in, worded_operations
from dialogue.reading.groups.traits import Trait, members_at
from dialogue.reading.sentence import NAMING, Doubt, Sentence, Unreadable, amount_of
from dialogue.reading.slots.changes import MOVES, changes_in
from dialogue.reading.slots.inputs import kept_inputs, named_inputs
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
    sentence = with_roles_by_clause(sentence)
    counts = [amount_of(each).number for each in sentence.of("count") if each.amount]
    count, sentence = next((int(each) for each in counts if each >= 1), None), sentence.without(sentence.of("count"))
    guessed = _operations(sentence, [], detail, None)
    looks, asks_of_inputs = _ONLY_LOOKING.issuperset(guessed), not _ABOUT_INPUTS.isdisjoint(guessed)
    traits = traits_in(sentence, may_be_outcome=looks, asks_of_inputs=asks_of_inputs)
    rest = sentence.spending({at for trait in traits for at in trait.places})
    moved = [each for each in rest.of(*NAMING) if each.amount or each.plays(*MOVES) > 0.5]
    changes = changes_in(rest) if moved and (rest.of("amount") or rest.has("groups.supposing")) else ()
    earlier = _earlier_group(rest, traits, detail)
    operations = _operations(rest, traits, detail, earlier)
    if [trait.column for trait in traits] == [ROW] and not traits[0].alternatives[0][1:]:
        # One case has no score: it is a mistake or it isn't.
        operations = tuple(dict.fromkeys("mistakes" if each == "score" else each for each in operations))
    own, is_again = joined(sentence, traits), earlier is not None and operations == earlier.operations
    is_than = len(traits) == 2 and cue("groups.than") & {*rest.free_words[traits[0].end : traits[1].start]}
    group = GroupQuestion(
        all_of(_kept(earlier, own, rest, detail), own),
        operations,
        metric_in(rest, operations) or (earlier.metric if earlier and is_again else None),
        is_compared=len(own) > 1 and (rest.has("groups.comparing", "groups.split_by") or bool(is_than)),
    )
    keep = kept_inputs(rest) if "how_to_change" in operations else ()
    features, last = _features(rest, operations, changes, keep), sentence.state.last
    if last and is_again and detail == _SAME:
        features, count = features or features_of(last), count or (last.count if isinstance(last, WithCount) else None)
    return Cohort(group=group, features=features, changes=changes, count=count, outcome=named_outcome(rest), keep=keep)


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
    return filled if filled.group.alternatives or sentence.has("groups.everyone") else None


def speaks_of_many(sentence: Sentence) -> bool:
    is_chosen = (
        rows_in(sentence)
        or any(breakdowns(sentence))
        or any(each.plays("where") > 0.5 for each in sentence.of(*NAMING))
    )
    is_many = members_at(sentence) or sentence.has("groups.whole_data", "groups.of_many")
    return bool(is_chosen or is_many or goes_on_about_a_group(sentence))


def goes_on_about_a_group(sentence: Sentence) -> bool:
    """A group lasts only while the words point to it."""
    is_turned = sentence.has("groups.the_asker") or sentence.of("case")
    is_pointed_to = sentence.follows(Cohort) and sentence.has("groups.the_same_group")
    return is_pointed_to and _last_group(sentence) is not None and not is_turned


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
