"""Fills in the question that a sentence would be if it had a given intent."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from dialogue.catalogue import question_for
from dialogue.kinds.about_model import AboutModel
from dialogue.kinds.clarify import Clarify
from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.compare_features import CompareFeatures
from dialogue.kinds.feature import Feature
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.restyle import Restyle
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.similar import Similar
from dialogue.kinds.tipping_point import TippingPoint
from dialogue.kinds.top_factors import TopFactors
from dialogue.kinds.value import Value
from dialogue.kinds.what_if import WhatIf
from dialogue.kinds.why import Why
from dialogue.kinds.why_not import WhyNot
from dialogue.question import Question, WithChanges, WithCount, WithGoal, WithInputs, WithOutcome, features_of, naming
from dialogue.reading.english import cue, listed, load
from dialogue.reading.groups.operations import scores_in
from dialogue.reading.groups.question import as_group_question, fill_group, refuse_another_cut_off
from dialogue.reading.network.mentions import Mention
from dialogue.reading.sentence import Doubt, Sentence, Unreadable, amount_of
from dialogue.reading.slots import numbers, outcomes
from dialogue.reading.slots.changes import MOVES, changes_in, unused_in
from dialogue.reading.slots.inputs import (
    MOST_OFFERED,
    discussed_amount,
    discussed_inputs,
    guesses,
    kept_inputs,
    named_inputs,
    pointers,
    unknown_words,
)
from dialogue.reading.words import is_grammar, is_mark
from nlg.plans.questions import Change, QuestionProblem

MOST_DOUBTS = 3
"""In one sentence, beyond which the chat asks for it in other words."""

Aiming = TypeVar("Aiming", bound=WithGoal)
Changing = TypeVar("Changing", bound=WithChanges)


def fill(sentence: Sentence, label: str, doubts: int = 0) -> Question:
    bare = question_for(label)
    try:
        question = as_group_question(sentence, bare) or _FILLERS.get(type(bare), _shared_slots)(sentence, bare)
    except Unreadable as error:
        return Clarify(problem=error.problem, options=(naming(bare, tuple(filter(None, [error.problem.input]))),))
    except Doubt as doubt:
        filled = [fill(each, label, doubts + 1) for each in doubt.readings[: MOST_OFFERED * (doubts < MOST_DOUBTS)]]
        return _asking(doubt, list(dict.fromkeys(filled)), bare, sentence)
    if isinstance(question, Feature | Value | CompareFeatures | TippingPoint):
        return replace(question, guessed=guesses(sentence, features_of(question)))
    return question


def _asking(doubt: Doubt, filled: list[Question], bare: Question, sentence: Sentence) -> Question:
    """The question that every reading comes to, or else the choice among them."""
    offered = [each.choices if isinstance(each, Clarify) else (each,) for each in filled]
    options = tuple(dict.fromkeys(each for some in offered for each in some if _is_complete(each)))
    options = tuple(each for each in options if not changes_nothing(sentence, each)) or options
    if len(filled) == 1 and not (doubt.problem and options):
        return filled[0]
    if not options:
        return next(iter(filled), Clarify(problem=QuestionProblem("which_input"), options=(bare,)))
    return Clarify(problem=doubt.problem or QuestionProblem("which_reading"), options=options[:MOST_OFFERED])


def changes_nothing(sentence: Sentence, question: Question) -> bool:
    values = sentence.own | (sentence.state.values.trial if isinstance(question, WhatIf) else {})
    changes = question.changes if isinstance(question, WhatIf | SetCase) else ()
    return bool(changes) and all(each.how == "to" and each.value == values.get(each.input) for each in changes)


def _is_complete(question: Question) -> bool:
    return not isinstance(question, WhatIf | SetCase) or bool(question.changes or question.features)


def _shared_slots(sentence: Sentence, question: Question) -> Question:
    """For a kind with no filler of its own: the inputs, the outcome and the count, as far as it has those slots."""
    if isinstance(question, WithInputs):
        question = replace(question, features=discussed_inputs(sentence, 1 + isinstance(question, CompareFeatures)))
    if isinstance(question, WithOutcome):
        question = replace(question, outcome=outcomes.named_outcome(sentence))
    return replace(question, count=numbers.count_in(sentence)) if isinstance(question, WithCount) else question


def _with_goal(sentence: Sentence, question: Aiming) -> tuple[Sentence, Aiming]:
    """The outcome or value that is wanted, and the sentence without it."""
    if sentence.vocabulary.outcomes:
        codes = [mention for mention, _ in outcomes.coded_outcomes(sentence)]
        return sentence.without(codes), replace(question, outcome=outcomes.other_outcome(sentence))
    amount, direction = outcomes.goal_of(sentence)
    rest = sentence.without([each for each in sentence.of("amount") if not each.name])
    return rest, replace(question, amount=amount, direction=direction)


def _why(sentence: Sentence, question: Why) -> Question:
    named = outcomes.outcomes_in(sentence)
    if any(is_denied and position != sentence.chosen for position, is_denied in named):
        return WhyNot(outcome=outcomes.other_outcome(sentence))
    return replace(question, outcome=named[0][0]) if len(named) == 1 and not named[0][1] else question


def _why_not(sentence: Sentence, question: WhyNot) -> Question:
    named = outcomes.outcomes_in(sentence)
    if named and {position for position, _ in named} == {sentence.chosen}:
        return replace(question, outcome=sentence.chosen) if all(is_denied for _, is_denied in named) else Why()
    return _with_goal(sentence, question)[1]


def _top_factors(sentence: Sentence, question: TopFactors) -> Question:
    rank = numbers.rank_in(sentence)
    if sentence.has("pointing") and sentence.state.listed and rank:
        return Feature(features=discussed_inputs(sentence))
    outcome = outcomes.named_outcome(sentence) if question.detail or len(sentence.vocabulary.outcomes) > 2 else None
    return replace(question, outcome=outcome, rank=rank, count=None if rank else numbers.count_in(sentence))


def _feature(sentence: Sentence, question: Feature) -> Question:
    outcome = outcomes.named_outcome(sentence) if len(sentence.vocabulary.outcomes) > 2 else None
    return replace(question, features=discussed_inputs(sentence), outcome=outcome)


def _value(sentence: Sentence, question: Value) -> Question:
    if question.detail == "all" and not pointers(sentence):
        return question
    if question.detail == "meaning" and (topic := _topic_in(sentence)) and not pointers(sentence):
        return AboutModel(detail="method", topic=topic)
    features = discussed_inputs(sentence)
    scales = [sentence.scales[name] for name in features[:1] if name in sentence.scales]
    values = (scale.value(amount_of(each)) for scale in scales for each in sentence.of("amount"))
    return replace(question, features=features, amount=next(values, None))


def _with_changes(sentence: Sentence, question: Changing) -> Changing:
    changes, unused = changes_in(sentence), unused_in(sentence)
    if changes:
        things = [each for each in unused if not each.amount] or unused
        return replace(question, changes=changes, unused=sentence.text(*things[:3]))
    features, words = named_inputs(sentence), unknown_words(sentence)
    if words and features and features[0] in sentence.scales:
        raise Unreadable(QuestionProblem("unknown_value", features[0], words))
    for mention in unused:
        if name := discussed_amount(sentence, mention):
            raise Doubt([sentence.tying(mention, name)], QuestionProblem("which_reading"))
    if words or (unused and not features):
        raise Unreadable(
            QuestionProblem("unknown_name" if words else "unused_amount", words=words or sentence.text(unused[0]))
        )
    return replace(question, features=features)


def _what_if(sentence: Sentence, question: WhatIf) -> Question:
    question = _with_changes(sentence, question)
    discussed = sentence.state.last.inputs if sentence.state.last else ()
    if not question.inputs and len(discussed) == 1 and (sentence.has("pronouns") or _is_all_grammar(sentence)):
        return _about_the_discussed(sentence, discussed[0])
    is_other_input = {change.input for change in question.changes}.isdisjoint(sentence.state.values.trial)
    is_added = sentence.has("as_well") or (
        sentence.words[0] in cue("adding_on") and not sentence.has("starting_afresh")
    )
    builds = sentence.follows(WhatIf) and is_added and not sentence.has("in_place") and is_other_input
    builds |= sentence.follows(WhatIf) and sentence.has("keeping_the_rest")
    outcome = (
        outcomes.other_outcome(sentence) if len(sentence.vocabulary.outcomes) > 2 and sentence.of("outcome") else None
    )
    return replace(question, builds_on_last=builds, outcome=outcome)


def _about_the_discussed(sentence: Sentence, name: str) -> Question:
    """For "and if we didn't?" and "say it never happened", the changes that could be meant are offered."""
    scale, own = sentence.scales.get(name), (sentence.own | sentence.state.values.trial).get(name)
    leanings = sentence.leanings(Mention(0, len(sentence.words), ()))
    if scale and scale.is_yes_or_no and own is not None:
        changes = [Change(name, "to", scale.opposite(own))]
    elif scale and not scale.input.is_category:
        changes = [Change(name, "higher")] * (leanings != {"down"}) + [Change(name, "lower")] * (leanings != {"up"})
        changes += [Change(name, "to", scale.absent)] * bool(scale.can_lack and own and leanings != {"up"})
    else:
        return WhatIf(features=(name,))
    options = tuple(WhatIf(changes=(each,)) for each in changes)
    is_plain = len(options) == 1 and _is_all_grammar(sentence)
    return options[0] if is_plain else Clarify(problem=QuestionProblem("which_reading"), options=options)


def _is_all_grammar(sentence: Sentence) -> bool:
    return all(is_grammar(word) or is_mark(word) or word in cue("trying") for word in sentence.words)


def _set_case(sentence: Sentence, question: SetCase) -> Question:
    rows = numbers.rows_in(sentence)
    if question.detail == "pick":
        rows = rows or [each for each in sentence.mentions if each.amount and not sentence.of("input", "value")]
        return replace(question, row=numbers.row_of(rows[0]) if rows else None)
    return _with_changes(sentence, question)


def _how_to_change(sentence: Sentence, question: HowToChange) -> Question:
    sentence, question = _with_goal(sentence, question)
    keep, last = kept_inputs(sentence), sentence.state.last
    only = [name for name in (named_inputs(sentence) if sentence.has("limiting") else ()) if name not in keep]
    if keep and isinstance(last, HowToChange):
        # Ruling out one more thing keeps the goal, and what was ruled out before.
        keep = tuple(dict.fromkeys((*last.keep, *keep))) if sentence.has("as_well") else keep
        if question.outcome is None and question.amount is None:
            question = replace(question, outcome=last.outcome, amount=last.amount, direction=last.direction)
    return replace(question, keep=keep, features=tuple(only))


def _tipping_point(sentence: Sentence, question: TippingPoint) -> Question:
    """In "how much can I borrow on 42k?", an input that is given a value is not the one asked about."""
    sentence, question = _with_goal(sentence, question)
    given = {each.name for each in sentence.of("amount")} | {
        e.name for e in pointers(sentence) if e.plays("keep") > 0.5
    }
    rest = sentence.without([each for each in pointers(sentence) if each.name in given])
    return replace(question, features=discussed_inputs(rest if pointers(rest) else sentence))


def _similar(sentence: Sentence, question: Similar) -> Question:
    rows = [numbers.row_of(each) for each in numbers.rows_in(sentence)]
    others = [row for row in rows if row != sentence.state.values.row] or rows or [None]
    count = numbers.count_in(sentence) if sentence.of("count") and not question.detail else None
    wanted = outcomes.other_outcome(sentence) if sentence.of("outcome") else None
    return replace(question, row=others[-1], count=count, outcome=wanted)


def _about_model(sentence: Sentence, question: AboutModel) -> Question:
    if question.detail == "fairness":
        return replace(question, features=tuple(dict.fromkeys(each.name for each in pointers(sentence) if each.name)))
    if question.detail == "accuracy":
        refuse_another_cut_off(sentence)
        return replace(question, metrics=tuple(scores_in(sentence)), outcome=outcomes.named_outcome(sentence))
    return replace(question, topic=_topic_in(sentence) if question.detail in ("method", "how") else None)


def _topic_in(sentence: Sentence) -> str | None:
    """The term of the method that is asked about."""
    terms = load("grammar")["terms"]
    return next((topic for topic, names in terms.items() if sentence.places_of(listed(names))), None)


def _restyle(sentence: Sentence, question: Restyle) -> Question:
    is_drawn = question.detail == "picture" and (pointers(sentence) or sentence.of("none"))
    return replace(question, features=discussed_inputs(sentence)) if is_drawn else question


def is_trying_out(sentence: Sentence) -> bool:
    """Whether values that are given with no "if" are supposed all the same. A correction lasts, so it must be meant."""
    is_relative = any(amount_of(each).is_relative for each in sentence.of("amount") if each.plays("to") < 0.5)
    pending = sentence.state.pending
    is_asked_back = isinstance(pending, Clarify) and any(isinstance(each, WhatIf) for each in pending.options)
    is_supposed = is_relative or is_asked_back or sentence.follows(WhatIf) or sentence.has("trying")
    return is_supposed and not sentence.has("correcting", "stating")


def supposes_a_change(sentence: Sentence) -> bool:
    return any(each.plays(*MOVES) > 0.5 for each in pointers(sentence))


_FILLERS: dict[type[Question], Callable[[Sentence, Any], Question]] = {
    Why: _why,
    WhyNot: _why_not,
    TopFactors: _top_factors,
    Feature: _feature,
    Value: _value,
    WhatIf: _what_if,
    SetCase: _set_case,
    HowToChange: _how_to_change,
    TippingPoint: _tipping_point,
    Similar: _similar,
    Cohort: lambda sentence, question: fill_group(sentence, question.detail),
    AboutModel: _about_model,
    Restyle: _restyle,
}
