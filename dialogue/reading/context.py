"""Messages that mean nothing by themselves: "and 40?", "the second one", a reply to the chat's own question."""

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
from dialogue.question import (
    Question,
    WithAmount,
    WithOutcome,
    changes_of,
    features_of,
    kept_by,
    outcome_of,
)
from dialogue.reading import slots
from dialogue.reading.amounts import ordinal
from dialogue.reading.english import cue
from dialogue.reading.filling import fill
from dialogue.reading.sentence import Sentence, amount_of
from dialogue.reading.words import is_mark
from nlg.plans.questions import Change


def reply_to(sentence: Sentence, pending: Clarify) -> Question | None:
    """The question that the chat asked back about, if this message settles it."""
    options = pending.options
    if not options:
        return None
    words = {word for word in sentence.words if not is_mark(word)}
    is_choice = bool(pending.choices)
    if is_choice and words & cue("agreeing") and words <= cue("agreeing") | cue("follow_up") | {"that", "one", "do"}:
        return options[0] if len(options) == 1 else pending
    if is_choice:
        return _picked(sentence, options) or _with_another_amount(sentence, pending)
    if not _is_fragment(sentence, cue("being") | cue("pronouns") | cue("agreeing") | {"i", "mean", "meant", "use"}):
        return None
    asked = options[0]
    about = pending.problem.input
    if about is not None and about in sentence.scales and isinstance(asked, WhatIf | SetCase):
        scale = sentence.scales[about]
        answer = {"yes": scale.present, "no": scale.absent, "none": scale.absent}.get(" ".join(words))
        if answer is not None:
            return replace(asked, features=(), changes=(Change(about, "to", answer),))
    completed = fill(sentence.meaning(*filter(None, [about])), asked.label).question
    if not sentence.spotted.spots or not (
        features_of(completed) or changes_of(completed) or isinstance(completed, Clarify)
    ):
        return None
    return replace(completed, outcome=outcome_of(asked)) if isinstance(completed, WithOutcome) else completed


def _picked(sentence: Sentence, options: tuple[Question, ...]) -> Question | None:
    if not _is_fragment(sentence, cue("picking") | cue("agreeing")):
        return None
    named = {name for spot in sentence.spotted.spots for name in spot.names}
    space = sentence.space
    named |= {space.names[at] for name in named for at in space.members(name)}
    fitting = [
        each for each in options if named & {*features_of(each), *kept_by(each), *(c.input for c in changes_of(each))}
    ]
    if len(fitting) == 1:
        return fitting[0]
    places = [amount_of(spot).number for spot in sentence.spotted.of("amount")]
    places += [{"one": 1, "former": 1, "last": len(options), "latter": len(options)}.get(w, 0) for w in sentence.words]
    place = next(filter(None, (*map(ordinal, sentence.words), *places)), 0)
    return options[int(place) - 1] if place in range(1, len(options) + 1) else None


def _with_another_amount(sentence: Sentence, pending: Clarify) -> Question | None:
    """After "which width?", "and 2.4?" changes the amount and leaves the choice open."""
    is_bare = [spot.kind for spot in sentence.spotted.spots] == ["amount"] and _is_fragment(sentence, frozenset())
    if not is_bare or any(len(changes_of(each)) != 1 for each in pending.options):
        return None
    again = (fill(sentence.meaning(changes_of(each)[0].input), each.intent).question for each in pending.options)
    return replace(pending, options=options) if (options := tuple(each for each in again if changes_of(each))) else None


def follow_up(sentence: Sentence) -> Question | None:
    """The last question again, about the name, amount or outcome that this message gives and nothing else."""
    last, spotted = sentence.state.last, sentence.spotted
    if (
        last is None
        or not _is_fragment(sentence, cue("as_well") - {"top"} | {"no", "without", "is"})
        or slots.row_spots(sentence)
    ):
        return None
    if "is" in sentence.words and sentence.words[0] != "no":
        return None
    label = last.label
    if isinstance(last, Cohort):
        return (
            fill(sentence, Cohort(detail="same").label).question
            if spotted.of("input", "value", "amount", "outcome")
            else None
        )
    if spotted.of("amount"):
        return _with_amount(sentence, last, label)
    if spotted.of("input", "value"):
        if isinstance(last, HowToChange) and sentence.has("keeping"):
            return fill(sentence, label).question
        tried = fill(sentence, WhatIf.intent)
        is_tried = spotted.of("value") or sentence.says("with", "without", "no") or isinstance(last, WhatIf)
        if is_tried and tried.fit == 1 and (isinstance(last, WhatIf) or sentence.says("with", "without")):
            return tried.question
        is_same_kind = isinstance(last, Feature | Value | TippingPoint) and last.detail != "objection"
        return fill(sentence, label if is_same_kind else Feature.intent).question
    if spotted.of("outcome"):
        is_same_kind = isinstance(last, HowToChange | Confidence | TopFactors | TippingPoint)
        return fill(sentence, label if is_same_kind else WhyNot.intent).question
    return None


def _with_amount(sentence: Sentence, last: Question, label: str) -> Question:
    is_bare = not sentence.spotted.of("input", "value")
    if is_bare and isinstance(last, WithAmount) and last.amount is not None:
        again = fill(sentence, label).question
        amount = again.amount if isinstance(again, WithAmount) else None
        return again if amount is None else replace(last, amount=amount)
    if is_bare and isinstance(last, TopFactors):
        return fill(sentence, label).question
    if isinstance(last, Value) and sentence.words[0] == "no":
        return fill(sentence, SetCase.intent).question
    question = fill(sentence, WhatIf.intent).question
    if is_bare and isinstance(question, WhatIf) and isinstance(last, WhatIf):
        return replace(question, builds_on_last=all(change.how == "to" for change in question.changes))
    return question


def _is_fragment(sentence: Sentence, also_allowed: frozenset[str]) -> bool:
    spotted = {at for spot in sentence.spotted.spots for at in range(spot.start, spot.end)}
    rest = (word for at, word in enumerate(sentence.words) if at not in spotted)
    return all(word in cue("follow_up") or word in also_allowed or is_mark(word) for word in rest)
