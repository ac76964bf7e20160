"""Messages that mean nothing by themselves: "and 40?", "the second one", a reply to the chat's own question."""

from collections.abc import Sequence
from dataclasses import replace

from dialogue.kinds.clarify import Clarify
from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.confidence import Confidence
from dialogue.kinds.feature import Feature
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.tipping_point import TippingPoint
from dialogue.kinds.top_factors import TopFactors
from dialogue.kinds.value import Value
from dialogue.kinds.what_if import WhatIf
from dialogue.kinds.why_not import WhyNot
from dialogue.question import Question, WithAmount, WithOutcome, changes_of, features_of, outcome_of
from dialogue.reading.candidates.amounts import ordinal
from dialogue.reading.english import cue, meanings
from dialogue.reading.filling import fill, is_trying_out, supposes_a_change
from dialogue.reading.sentence import NAMING, Sentence, amount_of
from dialogue.reading.slots.inputs import could_be
from dialogue.reading.slots.outcomes import goal_of
from dialogue.reading.words import is_mark
from nlg.plans.questions import Change, QuestionProblem


def in_context(sentence: Sentence) -> Question | None:
    pending = sentence.state.pending
    reply = _reply_to(sentence, pending) if isinstance(pending, Clarify) and pending.options else None
    return reply or _suggestion_picked(sentence) or _follow_up(sentence)


def _reply_to(sentence: Sentence, pending: Clarify) -> Question | None:
    """The question that the chat asked back about, if this message settles it."""
    words = {word for word in sentence.words if not is_mark(word)}
    if pending.choices and words & cue("agreeing") and words <= cue("agreeing", "follow_up", "picking"):
        return _by_place(sentence, pending.choices) or (pending.choices[0] if len(pending.choices) == 1 else pending)
    if pending.choices and words <= cue("refusing"):
        return Clarify(problem=QuestionProblem("none_of_these"))
    if pending.choices:
        return _picked(sentence, pending.choices) or _with_another_amount(sentence, pending)
    asked, about = pending.options[0], pending.problem.input or ""
    if not _is_fragment(sentence, "being", "pronouns", "agreeing", "picking", "refusing"):
        return None
    if about in sentence.scales and isinstance(asked, WhatIf | SetCase):
        scale = sentence.scales[about]
        answer = scale.present if words <= cue("agreeing") else scale.absent if words <= cue("refusing") else None
        if answer is not None and scale.input.is_category:
            return replace(asked, features=(), changes=(Change(about, "to", answer),))
        sentence = _all_about(sentence, about)
    completed = fill(sentence, asked.label)
    if not sentence.of(*NAMING) or not (
        features_of(completed) or changes_of(completed) or isinstance(completed, Clarify)
    ):
        return None
    return replace(completed, outcome=outcome_of(asked)) if isinstance(completed, WithOutcome) else completed


def _all_about(sentence: Sentence, name: str) -> Sentence:
    """With every amount that has no name tied to this input, and any word that could be one of its categories."""
    for mention in sentence.mentions if not sentence.of("input") else ():
        if mention.amount or any(tie.name == name for tie in mention.ties):
            sentence = sentence.tying(mention, name)
    return sentence


def _picked(sentence: Sentence, options: Sequence[Question]) -> Question | None:
    if picked := _by_place(sentence, options):
        return picked
    space, fits = sentence.vocabulary.space, []
    for option in options if _is_fragment(sentence, "picking", "agreeing") else ():
        names = set(option.inputs) - set.intersection(*(set(each.inputs) for each in options)) or set(option.inputs)
        values = {change.value for change in changes_of(option)}
        ties = [tie for each in sentence.of("input", "value") for tie in each.ties if tie.name]
        ties = [tie for tie in ties if names & {tie.name, *(space.names[at] for at in space.members(tie.name))}]
        fits.append(sum(t.share * (1 if not t.values else sum(p for v, p in t.values if v in values)) for t in ties))
    return options[fits.index(max(fits))] if fits and max(fits) > 0.7 * sum(fits) and max(fits) > 0.3 else None


def _by_place(sentence: Sentence, options: Sequence[Question]) -> Question | None:
    words = [word for word in sentence.words if not is_mark(word) and word not in cue("follow_up", "agreeing")]
    places = [
        ordinal(w) or meanings("grammar", "places").get(w) or (int(w) if w.isdecimal() and len(w) < 3 else 0)
        for w in words
    ]
    if not any(places) or not all(place or word in cue("picking") for word, place in zip(words, places, strict=True)):
        return None
    # In "the second one", the "one" is no number.
    place = next(filter(None, places))
    return options[place - (place > 0)] if place <= len(options) and len(options) else None


def _suggestion_picked(sentence: Sentence) -> Question | None:
    options = [WhatIf(changes=tuple(Change(n, "to", v) for n, v in each.items())) for each in sentence.state.suggested]
    return _by_place(sentence, options) if len(options) > 1 else None


def _with_another_amount(sentence: Sentence, pending: Clarify) -> Question | None:
    """After "which width?", "and 2.4?" changes the amount and leaves the choice open."""
    if not _is_bare_amount(sentence) or any(len(changes_of(each)) != 1 for each in pending.options):
        return None
    again = (fill(_all_about(sentence, changes_of(each)[0].input), each.intent) for each in pending.options)
    options = tuple(dict.fromkeys(each for each in again if changes_of(each)))
    return replace(pending, options=options) if len(options) > 1 else next(iter(options), None)


def _is_bare_amount(sentence: Sentence) -> bool:
    return [bool(each.amount) for each in sentence.mentions if each.amount or each.kind != "it"] == [
        True
    ] and _is_fragment(sentence, "as_well", "refusing", "up_after", "down_after")


def _follow_up(sentence: Sentence) -> Question | None:
    """The last question again, about the name, amount or outcome that this message gives and nothing else."""
    last = sentence.state.last
    if last is None:
        return None
    if _is_bare_amount(sentence) and isinstance(last, SetCase) and last.detail == "pick" and last.row is None:
        return fill(sentence, last.label)
    if _is_bare_amount(sentence) and not isinstance(last, Cohort) and not sentence.of("row"):
        return _with_amount(sentence, last)
    if not _is_fragment(sentence, "as_well", "with_or_without", "groups.split_by") or sentence.of(
        "row", "none", "count"
    ):
        return None
    if isinstance(last, Cohort):
        asks_of_inputs = last.features and sentence.of("input")
        is_again = (
            asks_of_inputs
            or sentence.of("value", "amount", "outcome")
            or sentence.has("groups.split_by")
            or any(e.plays("where") > 0.5 for e in sentence.mentions)
        )
        if is_again:
            return fill(sentence, Cohort(detail="same").label)
    if sentence.of(*NAMING):
        if isinstance(last, HowToChange) and sentence.has("negations"):
            return fill(sentence, last.label)
        if isinstance(last, SetCase | WhatIf) and (sentence.of("amount", "value") or supposes_a_change(sentence)):
            return fill(sentence, WhatIf.intent if is_trying_out(sentence) else last.intent)
        if isinstance(last, WhatIf) and sentence.has("as_well") and changes_of(more := fill(sentence, last.intent)):
            return more
        if sentence.of("amount") or sentence.has("with_or_without") or not sentence.has("going_on"):
            return None
        is_same_kind = isinstance(last, Feature | Value | TippingPoint) and last.detail not in ("objection", "all")
        return fill(sentence, last.label if is_same_kind else Feature.intent)
    if sentence.of("outcome") and sentence.has("going_on"):
        return fill(
            sentence,
            last.label if isinstance(last, HowToChange | Confidence | TopFactors | TippingPoint) else WhyNot.intent,
        )
    return None


def _with_amount(sentence: Sentence, last: Question) -> Question | None:
    mention, focus = next(each for each in sentence.mentions if each.amount), sentence.state.focus
    if isinstance(last, TopFactors):
        return fill(sentence.changing(mention, ties=(replace(mention.ties[0], kind="count", name=""),)), last.label)
    if isinstance(last, WithAmount) and last.amount is not None and not isinstance(last, Value):
        goal = goal_of(sentence.changing(mention, ties=(replace(mention.ties[0], kind="output", name=""),)))[0]
        return None if goal is None else replace(last, amount=goal)
    if not (features_of(last) or changes_of(last)):
        return None
    thousands = replace(mention, amount=replace(amount_of(mention), number=amount_of(mention).number * 1000))
    fitting = [name for name in focus if could_be(sentence, mention, name)]
    if len(fitting := fitting or [name for name in focus if could_be(sentence, thousands, name)]) == 1:
        sentence = sentence.tying(mention, fitting[0])
    if isinstance(last, Value) and (last.amount is not None or sentence.words[0] in cue("refusing")):
        return fill(sentence, last.label if last.amount is not None else SetCase.intent)
    question = fill(sentence, WhatIf.intent)
    if isinstance(question, WhatIf) and isinstance(last, WhatIf):
        return replace(question, builds_on_last=all(change.how == "to" for change in question.changes))
    return question


def _is_fragment(sentence: Sentence, *also_allowed: str) -> bool:
    allowed = cue("follow_up", *also_allowed)
    unknown = {at for each in sentence.of("none") for at in range(each.start, each.end)}
    return all(not w or w in allowed or is_mark(w) or at in unknown for at, w in enumerate(sentence.free_words))
