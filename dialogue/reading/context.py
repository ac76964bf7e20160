"""Messages that mean nothing by themselves: "and 40?", "the second one", a reply to the chat's own question."""

from dataclasses import replace

from dialogue.question import Change, Question
from dialogue.reading import slots
from dialogue.reading.amounts import ordinal
from dialogue.reading.english import cue
from dialogue.reading.filling import fill
from dialogue.reading.sentence import Sentence, amount_of
from dialogue.reading.words import is_mark

_ABOUT_ONE_INPUT = ("feature", "value", "tipping_point")


def reply_to(sentence: Sentence, pending: Question) -> Question | None:
    """The question that the chat asked back about, if this message settles it."""
    options = pending.options
    if not options:
        return None
    words = {word for word in sentence.words if not is_mark(word)}
    is_choice = len(options) > 1 or (pending.problem is not None and pending.problem.kind == "which_reading")
    if is_choice and words & cue("agreeing") and words <= cue("agreeing") | cue("follow_up") | {"that", "one", "do"}:
        return options[0] if len(options) == 1 else pending
    if is_choice:
        return _picked(sentence, options) or _with_another_amount(sentence, pending)
    if not _is_fragment(sentence, cue("being") | cue("pronouns") | cue("agreeing") | {"i", "mean", "meant", "use"}):
        return None
    asked = options[0]
    about = pending.problem.input if pending.problem else None
    label = f"{asked.intent}__{asked.detail}"
    if about is not None and about in sentence.scales and asked.intent in ("what_if", "set_case"):
        scale = sentence.scales[about]
        answer = {"yes": scale.present, "no": scale.absent, "none": scale.absent}.get(" ".join(words))
        if answer is not None:
            return replace(asked, features=(), changes=(Change(about, "to", answer),))
    completed = fill(sentence.meaning(*filter(None, [about])), label).question
    is_complete = completed.features or completed.changes or completed.problem
    return replace(completed, outcome=asked.outcome) if is_complete and sentence.spotted.spots else None


def _picked(sentence: Sentence, options: tuple[Question, ...]) -> Question | None:
    if not _is_fragment(sentence, cue("picking") | cue("agreeing")):
        return None
    named = {name for spot in sentence.spotted.spots for name in spot.names}
    space = sentence.space
    named |= {space.names[at] for name in named for at in space.members(name)}
    fitting = [each for each in options if named & {*each.features, *each.keep, *(c.input for c in each.changes)}]
    if len(fitting) == 1:
        return fitting[0]
    places = [amount_of(spot).number for spot in sentence.spotted.of("amount")]
    places += [{"one": 1, "former": 1, "last": len(options), "latter": len(options)}.get(w, 0) for w in sentence.words]
    place = next(filter(None, (*map(ordinal, sentence.words), *places)), 0)
    return options[int(place) - 1] if place in range(1, len(options) + 1) else None


def _with_another_amount(sentence: Sentence, pending: Question) -> Question | None:
    """After "which width?", "and 2.4?" changes the amount and leaves the choice open."""
    is_bare = [spot.kind for spot in sentence.spotted.spots] == ["amount"] and _is_fragment(sentence, frozenset())
    if not is_bare or any(len(each.changes) != 1 for each in pending.options):
        return None
    again = (fill(sentence.meaning(each.changes[0].input), each.intent).question for each in pending.options)
    return replace(pending, options=options) if (options := tuple(each for each in again if each.changes)) else None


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
    label = f"{last.intent}__{last.detail}"
    if last.intent == "cohort":
        return fill(sentence, "cohort__same").question if spotted.of("input", "value", "amount", "outcome") else None
    if spotted.of("amount"):
        return _with_amount(sentence, last, label)
    if spotted.of("input", "value"):
        if last.intent == "how_to_change" and sentence.has("keeping"):
            return fill(sentence, label).question
        tried = fill(sentence, "what_if")
        is_tried = spotted.of("value") or sentence.says("with", "without", "no") or last.intent == "what_if"
        if is_tried and tried.fit == 1 and (last.intent == "what_if" or sentence.says("with", "without")):
            return tried.question
        is_same_kind = last.intent in _ABOUT_ONE_INPUT and last.detail != "objection"
        return fill(sentence, label if is_same_kind else "feature").question
    if spotted.of("outcome"):
        is_same_kind = last.intent in ("how_to_change", "confidence", "top_factors", "tipping_point")
        return fill(sentence, label if is_same_kind else "why_not").question
    return None


def _with_amount(sentence: Sentence, last: Question, label: str) -> Question:
    is_bare = not sentence.spotted.of("input", "value")
    if is_bare and last.amount is not None:
        again = fill(sentence, label).question
        return replace(last, amount=again.amount) if again.amount is not None else again
    if is_bare and last.intent == "top_factors":
        return fill(sentence, label).question
    if last.intent == "value" and sentence.words[0] == "no":
        return fill(sentence, "set_case").question
    question = fill(sentence, "what_if").question
    if is_bare and question.intent == "what_if" and last.intent == "what_if":
        return replace(question, builds_on_last=all(change.how == "to" for change in question.changes))
    return question


def _is_fragment(sentence: Sentence, also_allowed: frozenset[str]) -> bool:
    spotted = {at for spot in sentence.spotted.spots for at in range(spot.start, spot.end)}
    rest = (word for at, word in enumerate(sentence.words) if at not in spotted)
    return all(word in cue("follow_up") or word in also_allowed or is_mark(word) for word in rest)
