"""Messages that mean nothing by themselves. Here, replies to the chat's own question: "yes", "the second one"."""

from collections.abc import Sequence
from dataclasses import replace

from dialogue.kinds.clarify import Clarify
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.what_if import WhatIf
from dialogue.question import Question, WithOutcome, changes_of, features_of, outcome_of
from dialogue.reading.candidates.amounts import ordinal
from dialogue.reading.english import cue, meanings
from dialogue.reading.filling import fill
from dialogue.reading.follow_ups import follow_up, is_bare_amount
from dialogue.reading.second_thoughts import second_thought
from dialogue.reading.sentence import NAMING, Sentence
from dialogue.reading.words import is_mark
from nlg.plans.questions import Change, QuestionProblem


def in_context(sentence: Sentence) -> Question | None:
    pending = sentence.state.pending
    reply = _reply_to(sentence, pending) if isinstance(pending, Clarify) and pending.options else None
    return reply or _suggestion_picked(sentence) or second_thought(sentence) or _follow_up(sentence)


def _follow_up(sentence: Sentence) -> Question | None:
    """After a question that was asked back about, a fragment goes on from that, and not from the one before it."""
    pending, state = sentence.state.pending, sentence.state
    if not isinstance(pending, Clarify) or not pending.choices or not sentence.has("going_on"):
        return follow_up(sentence)
    states = (replace(state, last=each, group=getattr(each, "group", state.group)) for each in pending.choices)
    found = tuple(dict.fromkeys(filter(None, (follow_up(replace(sentence, state=each)) for each in states))))
    options = tuple(each for each in found if each.is_offered)
    if len(options) > 1:
        return Clarify(problem=QuestionProblem("which_reading"), options=options)
    return found[0] if found else follow_up(sentence)


def _reply_to(sentence: Sentence, pending: Clarify) -> Question | None:
    """The question that the chat asked back about, if this message settles it."""
    words = {word for word in sentence.words if not is_mark(word)}
    is_a_yes = words & cue("agreeing") and words <= cue("agreeing", "follow_up", "picking") - cue("question_words")
    if pending.choices and is_a_yes:
        return _by_place(sentence, pending.choices) or (pending.choices[0] if len(pending.choices) == 1 else pending)
    if pending.choices and words <= cue("refusing"):
        return Clarify(problem=QuestionProblem("none_of_these"))
    if pending.choices:
        return _picked(sentence, pending.choices) or _with_another_amount(sentence, pending)
    asked, about = pending.options[0], pending.problem.input or ""
    if not sentence.is_fragment("being", "pronouns", "agreeing", "picking", "refusing"):
        return None
    if about in sentence.scales and isinstance(asked, WhatIf | SetCase):
        scale = sentence.scales[about]
        answer = scale.present if words <= cue("agreeing") else scale.absent if words <= cue("refusing") else None
        if answer is not None and scale.input.is_category:
            return replace(asked, features=(), changes=(Change(about, "to", answer),))
        sentence = _all_about(sentence, about)
    elif pending.problem.among and is_bare_amount(sentence):
        return pending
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
    for option in options if sentence.is_fragment("picking", "agreeing") else ():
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
    if not is_bare_amount(sentence) or any(len(changes_of(each)) != 1 for each in pending.options):
        return None
    again = (fill(_all_about(sentence, changes_of(each)[0].input), each.intent) for each in pending.options)
    options = tuple(dict.fromkeys(each for each in again if changes_of(each)))
    return replace(pending, options=options) if len(options) > 1 else next(iter(options), None)
