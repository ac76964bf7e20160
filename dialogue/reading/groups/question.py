"""Puts a group question together, and judges whether a sentence is one."""

from dataclasses import replace

from ciu.facts.groups.records import ROW, Alternatives
from dialogue.kinds.cohort.query import Cohort
from dialogue.question import (
    GroupQuestion,
    Question,
    WithCount,
    features_of,
)
from dialogue.reading import slots
from dialogue.reading.changes import changes_in
from dialogue.reading.english import cue
from dialogue.reading.groups.conditions import Trait, members_at, traits_in
from dialogue.reading.groups.joining import all_of, choosing, joined, supposed_places
from dialogue.reading.groups.operations import metric_in, worded_operations
from dialogue.reading.pairing import is_step
from dialogue.reading.sentence import Ambiguous, Sentence, Unreadable, amount_of
from dialogue.reading.spots import Spot
from dialogue.reading.subjects import kept_inputs, named_inputs
from nlg.plans.questions import Change

_ABOUT_INPUTS = {"statistic", "important", "interact"}
# For these, a class that is named can only say who is meant.
_ONLY_LOOKING = {"count", "show", "describe", "statistic"}
_SAME = "same"
AGAINST_THE_WORDS = 0.5
NO_GROUP_NAMED = 0.4
ABOUT_THE_ASKER = 0.12


def fill_group(sentence: Sentence, detail: str) -> tuple[Cohort, float]:
    """`detail` is the classifier's operation, or "same" for the last one again."""
    counts = _count_spots(sentence)
    count = int(amount_of(counts[0]).number) if counts else None
    whole, sentence = sentence, sentence.without(counts)
    supposed = supposed_places(sentence)
    guessed = worded_operations(sentence, ())
    if not guessed or (detail != _SAME and cue("groups.often_incidental").issuperset(guessed)):
        guessed = [*guessed, detail]
    found = traits_in(sentence, may_be_outcome=_ONLY_LOOKING.issuperset(guessed))
    traits = choosing(sentence, found, supposed, asks_of_inputs=not _ABOUT_INPUTS.isdisjoint(guessed))
    rest = sentence.blanking({at for trait in traits for at in trait.places})
    changes = _changes(rest, supposed)
    earlier = _earlier_group(rest, traits, detail)
    operations, fit = _operations(rest, traits, detail, earlier, is_changed=bool(changes))
    if [trait.column for trait in traits] == [ROW] and not traits[0].alternatives[0][1:]:
        # One case has no score: it is a mistake or it isn't.
        operations = tuple(dict.fromkeys("mistakes" if each == "score" else each for each in operations))
    asked = rest.blanking(supposed if changes else ())
    own = joined(sentence, traits)
    group = GroupQuestion(
        all_of(_kept(earlier, own, rest, detail), own),
        operations,
        metric_in(asked, operations) or (earlier.metric if earlier and operations == earlier.operations else None),
        is_compared=len(own) > 1 and (rest.has("groups.comparing") or _is_than_between(rest, traits)),
    )
    features = _features(asked, operations, changes)
    last = sentence.state.last
    if last and earlier and operations == earlier.operations and detail == _SAME:
        features, count = features or features_of(last), count or (last.count if isinstance(last, WithCount) else None)
    filled = Cohort(group=group, features=features, changes=changes, count=count)
    keep = kept_inputs(asked) if "how_to_change" in operations else ()
    return replace(filled, outcome=slots.named_outcome(asked), keep=keep), fit * _groupness(whole, traits)


def group_reading(sentence: Sentence, question: Question) -> tuple[Question, float] | None:
    """A question that sounds as if it were about the case at hand, but names another row or a group."""
    if question.group_operation is None:
        return None
    rows = slots.row_spots(sentence)
    if not rows and (sentence.has("groups.the_asker") or sentence.state.scope != "all"):
        return None
    if not rows and sentence.spotted.of("input", "value") and sentence.says("me") and not sentence.says(*_TELLING_ME):
        return None
    if not rows and not members_at(sentence) and not sentence.has("groups.whole_data") and not _goes_on(sentence):
        return None
    try:
        filled, fit = fill_group(sentence, question.group_operation)
    except (Ambiguous, Unreadable):
        if rows:
            raise
        return None
    is_many = filled.group.alternatives or sentence.says(*_EVERYONE) or _goes_on(sentence)
    return (filled, fit) if is_many else None


_TELLING_ME = ("show me", "tell me", "give me", "let me", "to me", "get me", "for me", "walk me", "help me")
_EVERYONE = ("in the data", "the dataset", "the data set", "everyone", "everybody", "all the data", "these people")


def _goes_on(sentence: Sentence) -> bool:
    """Whether the talk is of a group, and nothing turns it back to the case."""
    group = _last_group(sentence)
    is_turned = sentence.has("groups.the_asker") or sentence.spotted.of("case") or "i" in sentence.words
    return sentence.follows(Cohort) and group is not None and not is_turned


def _last_group(sentence: Sentence) -> GroupQuestion | None:
    group = sentence.state.group
    return None if group and group.is_one_row else group


def _is_than_between(sentence: Sentence, traits: list[Trait]) -> bool:
    return len(traits) == 2 and "than" in sentence.spotted.free_words[traits[0].end : traits[1].start]


def _count_spots(sentence: Sentence) -> list[Spot]:
    """The 3 of "top 3", "three features" and "show 3 mistakes"."""
    counted = {"most", "least", "top", "best", "main", "key", "biggest", "examples", "example", "mistakes", "errors"}
    members, rows, found = members_at(sentence), slots.row_spots(sentence), []
    for spot in sentence.spotted.of("amount"):
        amount, before = amount_of(spot), sentence.spotted.before(spot, 1)
        after = [word for word in sentence.spotted.after(spot, 2) if word != "of"][:1]
        is_counting = set(after) & (counted | cue("several")) or spot.end in members
        is_led = set(before) & {"top", "first", "best", "bottom"}
        is_compared = set(before) & (cue("groups.above") | cue("groups.below") | {"than", "to", "by", "of", "="})
        if amount.unit is None and amount.number in range(1, 101) and spot not in rows:
            found += [spot] if is_led or (is_counting and not is_compared) else []
    return found


def _changes(rest: Sentence, supposed: range) -> tuple[Change, ...]:
    steps = [spot for spot in rest.spotted.of("amount") if is_step(rest, spot) and spot.start not in supposed]
    if supposed and not steps:
        return changes_in(rest.blanking([at for at in range(len(rest.words)) if at not in supposed]))
    is_multiplied = rest.says("doubled", "halved", "tripled", "double", "halve")
    if not steps and not is_multiplied:
        return ()
    stated = [change for change in changes_in(rest) if change.how in ("by", "times")]
    others = _changes(rest.without(steps), supposed) if supposed and steps else ()
    return (*stated, *(each for each in others if each.how == "to"))


def _earlier_group(rest: Sentence, traits: list[Trait], detail: str) -> GroupQuestion | None:
    """The last group, if this sentence goes on from it."""
    group, words = _last_group(rest), rest.spotted.free_words
    first = traits[0].start if traits else len(words)
    pointing = [
        at
        for at in rest.places_of(cue("groups.the_same_group"))
        if at < first
        if not (traits and words[at] in ("those", "these") and words[at - 1] not in ("of", "among"))
        if not (words[at] in ("they", "them", "their") and any(each < at for each in members_at(rest)))
    ]
    is_fresh = traits or members_at(rest) or rest.has("groups.whole_data") or rest.says("overall", "the model usually")
    return group if pointing or detail == _SAME or (rest.follows(Cohort) and not is_fresh) else None


def _kept(earlier: GroupQuestion | None, own: Alternatives, rest: Sentence, detail: str) -> Alternatives:
    """The earlier conditions that still hold. "And those over 50?" starts afresh, and "only the women" narrows."""
    if earlier is None:
        return ()
    is_narrowed = rest.has("groups.narrowing") or rest.says("them", "they", "their")
    if detail == _SAME and not is_narrowed and (own or rest.has("groups.whole_data")):
        return ()
    return earlier.alternatives


def _operations(
    rest: Sentence, traits: list[Trait], detail: str, earlier: GroupQuestion | None, *, is_changed: bool
) -> tuple[tuple[str, ...], float]:
    worded = worded_operations(rest, [trait.start for trait in traits])
    if detail == _SAME and not worded:
        fit = 1.0 if earlier or is_changed else NO_GROUP_NAMED
        return (earlier.operations if earlier else ("predict",)), fit
    if len(worded) > 1 or not worded or detail in worded:
        return tuple(worded or [detail]), 1.0
    if worded[0] in cue("groups.often_incidental") and detail != _SAME:
        return (detail,), AGAINST_THE_WORDS
    return tuple(worded), 1.0


def _features(asked: Sentence, operations: tuple[str, ...], changes: tuple[Change, ...]) -> tuple[str, ...]:
    is_wanted = not _ABOUT_INPUTS.isdisjoint(operations) or "how_to_change" in operations
    if not is_wanted or not (asked.spotted.of("input", "value") or "statistic" in operations):
        return ()
    named, kept = named_inputs(asked), kept_inputs(asked) if "how_to_change" in operations else ()
    return tuple(name for name in named if name not in kept) or (
        tuple(change.input for change in changes) if "statistic" in operations else ()
    )


def _groupness(sentence: Sentence, traits: list[Trait]) -> float:
    is_many = members_at(sentence) or sentence.has("groups.whole_data") or _goes_on(sentence)
    if any(trait.column == ROW for trait in traits) or (is_many and traits):
        return 1.0
    if sentence.has("groups.the_asker"):
        return NO_GROUP_NAMED if is_many else ABOUT_THE_ASKER
    is_compared = any(trait.only_chooses for trait in traits) or (traits and sentence.has("groups.any_member"))
    is_compared = is_compared or (traits and sentence.has("groups.of_many"))
    return 1.0 if is_many or is_compared else NO_GROUP_NAMED
