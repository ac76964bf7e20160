"""Fills in the question that a sentence would be if it had a given intent, and says how well that fits."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from dialogue.catalogue import question_for
from dialogue.kinds.about_model import AboutModel
from dialogue.kinds.clarify import Clarify
from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.compare_features import CompareFeatures
from dialogue.kinds.contest import Contest
from dialogue.kinds.feature import Feature
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.more import More
from dialogue.kinds.out_of_scope import OutOfScope
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.similar import Similar
from dialogue.kinds.tipping_point import TippingPoint
from dialogue.kinds.top_factors import TopFactors
from dialogue.kinds.undo import Undo
from dialogue.kinds.value import Value
from dialogue.kinds.what_if import WhatIf
from dialogue.kinds.why import Why
from dialogue.kinds.why_not import WhyNot
from dialogue.question import (
    Question,
    WithChanges,
    WithCount,
    WithGoal,
    WithInputs,
    WithOutcome,
    naming,
)
from dialogue.reading import slots
from dialogue.reading.changes import changes_in
from dialogue.reading.english import cue
from dialogue.reading.groups import fill_group, group_reading
from dialogue.reading.sentence import Ambiguous, Sentence, Unreadable, amount_of
from dialogue.reading.subjects import discussed_inputs, is_set_aside, kept_inputs, named_inputs, quotes_own_value
from nlg.plans.questions import Change, QuestionProblem

MOST_OPTIONS = 4
# Factors on the classifier's confidence, where the sentence lacks what the intent needs or holds what it can't use.
DOUBTFUL = 0.4
UNLIKELY = 0.12
TELLING = 3.0

Filled = tuple[Question, float]
Aiming = TypeVar("Aiming", bound=WithGoal)
Naming = TypeVar("Naming", bound=WithInputs)


@dataclass(frozen=True)
class Reading:
    label: str
    question: Question
    fit: float


def fill(sentence: Sentence, label: str) -> Reading:
    bare = question_for(label)
    try:
        return Reading(
            label, *(group_reading(sentence, bare) or _FILLERS.get(type(bare), _shared_slots)(sentence, bare))
        )
    except Unreadable as error:
        named = (error.problem.input,) if error.problem.input else ()
        return Reading(label, Clarify(problem=error.problem, options=(naming(bare, named),)), 0.8)
    except Ambiguous as error:
        names = [name for name in sentence.vocabulary.terms if name in error.names and name not in sentence.meant]
        options = []
        if 1 < len(names) <= MOST_OPTIONS and len(sentence.meant) < 2:
            options = [fill(sentence.meaning(name), label).question for name in names]
            options = [each.options[0] if isinstance(each, Clarify) else each for each in options]
        if not options or bare in options:
            problem = QuestionProblem("which_input", among=tuple(names))
            return Reading(label, Clarify(problem=problem, options=(bare,)), DOUBTFUL)
        return Reading(label, Clarify(problem=QuestionProblem("which_input"), options=tuple(options)), 0.8)


def _unless_named(sentence: Sentence, fit: float = DOUBTFUL) -> float:
    is_named = any(not is_set_aside(sentence, spot) for spot in sentence.spotted.of("input", "value"))
    return fit if is_named or quotes_own_value(sentence) else 1.0


def _shared_slots(sentence: Sentence, question: Question) -> Filled:
    """For a kind with no filler of its own: the inputs, the outcome and the count, as far as it has those slots."""
    fit = _unless_named(sentence, 0.7 if isinstance(question, Contest | Undo) else DOUBTFUL)
    if isinstance(question, WithInputs):
        question, fit = _about_inputs(sentence, question)
    if isinstance(question, WithOutcome):
        question = replace(question, outcome=slots.named_outcome(sentence))
    if isinstance(question, WithCount):
        question = replace(question, count=slots.count_in(sentence))
    return question, fit


def _with_goal(sentence: Sentence, question: Aiming) -> tuple[Sentence, Aiming]:
    """The outcome or value that is wanted, and the sentence without it."""
    if sentence.vocabulary.outcomes:
        return sentence.without(slots.code_spots(sentence)), replace(question, outcome=slots.other_outcome(sentence))
    spot = slots.goal_spot(sentence, is_expected=True)
    amount, direction = slots.goal_of(sentence, spot)
    return sentence.without([spot] if spot else []), replace(question, amount=amount, direction=direction)


def _why(sentence: Sentence, question: Why) -> Filled:
    named, fit = slots.outcomes_in(sentence), _unless_named(sentence)
    if any(is_denied and position != sentence.chosen for position, is_denied in named):
        return WhyNot(outcome=slots.other_outcome(sentence)), fit
    if len(named) == 1 and not named[0][1]:
        return replace(question, outcome=named[0][0]), fit
    return question, fit


def _why_not(sentence: Sentence, question: WhyNot) -> Filled:
    _, question = _with_goal(sentence, question)
    named = slots.outcomes_in(sentence)
    if named and question.outcome is None:
        is_denied = any(denied for _, denied in named)
        return (replace(question, outcome=sentence.chosen) if is_denied else Why()), _unless_named(sentence)
    if named and all(is_denied for _, is_denied in named) and {at for at, _ in named} == {sentence.chosen}:
        question = replace(question, outcome=sentence.chosen)
    return question, _unless_named(sentence)


def _top_factors(sentence: Sentence, question: TopFactors) -> Filled:
    outcome = slots.named_outcome(sentence)
    rank = slots.rank_in(sentence)
    count = None if rank else slots.count_in(sentence)
    if sentence.has("pointing") and sentence.state.listed and rank:
        return Feature(features=discussed_inputs(sentence)), 1.0
    is_aside = not question.detail and len(sentence.vocabulary.outcomes) == 2
    return replace(question, outcome=None if is_aside else outcome, rank=rank, count=count), _unless_named(sentence)


def _about_inputs(sentence: Sentence, question: Naming, wanted: int = 1) -> tuple[Naming, float]:
    features = discussed_inputs(sentence, wanted)
    if not features and sentence.strange_words and isinstance(question, Feature | Value):
        raise Unreadable(QuestionProblem("unknown_name", words=" ".join(sentence.strange_words[:3])))
    is_pointed = sentence.has("pronouns") or sentence.has("pointing") or isinstance(question, TippingPoint)
    named = sentence.spotted.of("input", "value")
    if named and all(is_set_aside(sentence, spot) for spot in named):
        return replace(question, features=features), UNLIKELY
    is_sure = bool(named) or quotes_own_value(sentence) or (is_pointed and bool(sentence.state.focus))
    fit = UNLIKELY if len(features) < wanted else 1.0 if is_sure else 0.7 if named_inputs(sentence) else DOUBTFUL
    return replace(question, features=features), fit


def _feature(sentence: Sentence, question: Feature) -> Filled:
    question, fit = _about_inputs(sentence, question)
    return replace(
        question, outcome=slots.named_outcome(sentence) if len(sentence.vocabulary.outcomes) > 2 else None
    ), fit


def _value(sentence: Sentence, question: Value) -> Filled:
    if question.detail == "all" and not sentence.spotted.of("input"):
        return question, 1.0
    if question.detail == "meaning" and (topic := slots.topic_in(sentence)) and not sentence.spotted.of("input"):
        return AboutModel(detail="method", topic=topic), 1.0
    question, fit = _about_inputs(sentence, question)
    scale = sentence.scales.get(question.features[0]) if question.features else None
    amounts = [amount for amount in map(amount_of, sentence.spotted.of("amount")) if scale and scale.accepts(amount)]
    return replace(question, amount=scale.value(amounts[0]) if scale and amounts else None), fit


def _what_if(sentence: Sentence, question: WhatIf) -> Filled:
    goal = slots.goal_spot(sentence, is_expected=False)
    sentence = sentence.without([*slots.row_spots(sentence), *([goal] if goal else [])])
    changes = changes_in(sentence)
    if not changes:
        return _without_changes(sentence, question)
    is_other_input = {change.input for change in changes}.isdisjoint(sentence.state.values.trial)
    is_added = sentence.has("as_well") and not sentence.says("instead")
    builds = sentence.follows(WhatIf) and is_added and is_other_input
    is_aimed = len(sentence.vocabulary.outcomes) > 2 and sentence.spotted.of("outcome")
    outcome = slots.other_outcome(sentence) if is_aimed else None
    is_new = _alters_the_case(sentence, changes)
    return replace(question, changes=changes, builds_on_last=builds, outcome=outcome), 1.0 if is_new else DOUBTFUL


def _alters_the_case(sentence: Sentence, changes: tuple[Change, ...]) -> bool:
    return any(change.how != "to" or change.value != sentence.own.get(change.input) for change in changes)


def _without_changes(sentence: Sentence, question: WithChanges) -> Filled:
    features = named_inputs(sentence) if sentence.spotted.of("input", "value") or not sentence.strange_words else ()
    if sentence.strange_words:
        words = " ".join(sentence.strange_words[:3])
        unknown = (
            QuestionProblem("unknown_name", words=words)
            if not features
            else QuestionProblem("unknown_value", features[0], words)
        )
        if not features or features[0] in sentence.scales:
            return Clarify(problem=unknown, options=(replace(question, features=features),)), DOUBTFUL
    return replace(question, features=features), DOUBTFUL if features or isinstance(question, SetCase) else UNLIKELY


def _set_case(sentence: Sentence, question: SetCase) -> Filled:
    rows = slots.row_spots(sentence)
    if question.detail == "pick":
        rows = rows or ([] if sentence.spotted.of("input", "value") else sentence.spotted.of("amount"))
        return replace(question, row=slots.row_of(rows[0]) if rows else None), _unless_named(sentence) if rows else 0.7
    changes = changes_in(sentence.without(rows))
    if not changes:
        return _without_changes(sentence, question)
    is_new = _alters_the_case(sentence, changes)
    is_vague = any(change.how in ("higher", "lower") for change in changes)
    is_tried = sentence.words[-1] == "?" and not sentence.says("actually", "can you", "could you")
    if is_tried and is_new and not any(word in cue("question_words") for word in sentence.words):
        return _what_if(sentence, WhatIf())
    return replace(question, changes=changes), 1.0 if (is_new or len(changes) > 2) and not is_vague else DOUBTFUL


def _how_to_change(sentence: Sentence, question: HowToChange) -> Filled:
    sentence, question = _with_goal(sentence, question)
    keep = kept_inputs(sentence)
    only = tuple(name for name in named_inputs(sentence) if name not in keep) if sentence.spotted.of("input") else ()
    last = sentence.state.last
    if keep and isinstance(last, HowToChange):
        # Ruling out one more thing keeps the goal, and what was ruled out before.
        keep = tuple(dict.fromkeys((*last.keep, *keep))) if sentence.has("as_well") else keep
        if question.outcome is None and question.amount is None:
            question = replace(question, outcome=last.outcome, amount=last.amount, direction=last.direction)
    is_limited = bool(set(sentence.words) & cue("limiting"))
    goes_on = keep and sentence.follows(HowToChange) and not sentence.says("if", "why")
    fit = 0.6 if only and not is_limited else TELLING if goes_on else 1.0
    return replace(question, keep=keep, features=only if is_limited else ()), fit


def _tipping_point(sentence: Sentence, question: TippingPoint) -> Filled:
    sentence, question = _with_goal(sentence, question)
    question, fit = _about_inputs(sentence, question)
    if len(question.features) > 1 and sentence.spotted.of("amount"):
        given = {change.input for change in changes_in(sentence, may_be_vague=False)}
        question = replace(
            question, features=tuple(n for n in question.features if n not in given) or question.features
        )
    return question, fit


def _more(sentence: Sentence, question: More) -> Filled:
    count = slots.count_in(sentence)
    return replace(question, count=count), _unless_named(sentence, UNLIKELY) * (1.0 if sentence.state.last else 0.7)


def _similar(sentence: Sentence, question: Similar) -> Filled:
    rows = slots.row_spots(sentence)
    others = [spot for spot in rows if slots.row_of(spot) != sentence.state.values.row] or rows
    count = None if rows or not sentence.spotted.of("amount") else slots.count_in(sentence)
    row = slots.row_of(others[-1]) if others else None
    wanted = slots.other_outcome(sentence) if sentence.spotted.of("outcome", "hint") else None
    return replace(question, row=row, count=count, outcome=wanted), 1.0


def _about_model(sentence: Sentence, question: AboutModel) -> Filled:
    if question.detail == "fairness":
        return replace(question, features=named_inputs(sentence) if sentence.spotted.of("input", "value") else ()), 1.0
    topic = slots.topic_in(sentence) if question.detail in ("method", "how") else None
    return replace(question, topic=topic), _unless_named(sentence)


def _out_of_scope(sentence: Sentence, question: OutOfScope) -> Filled:
    return question, _unless_named(sentence, 0.7) * (
        0.7 if sentence.spotted.of("outcome") and not question.detail else 1
    )


_FILLERS: dict[type[Question], Callable[[Sentence, Any], Filled]] = {
    Why: _why,
    WhyNot: _why_not,
    TopFactors: _top_factors,
    Feature: _feature,
    CompareFeatures: lambda sentence, question: _about_inputs(sentence, question, 2),
    Value: _value,
    WhatIf: _what_if,
    SetCase: _set_case,
    HowToChange: _how_to_change,
    TippingPoint: _tipping_point,
    More: _more,
    Similar: _similar,
    Cohort: lambda sentence, question: fill_group(sentence, question.detail),
    AboutModel: _about_model,
    OutOfScope: _out_of_scope,
}
