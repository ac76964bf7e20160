"""The class or the value that a question speaks of, or wants."""

from typing import Literal

from dialogue.question import WithGoal
from dialogue.reading.candidates.lexicon import Strength
from dialogue.reading.english import cue
from dialogue.reading.network.mentions import Mention
from dialogue.reading.sentence import Sentence, amount_of

SURE_OF_A_CLASS = 0.7

Direction = Literal["higher", "lower"]


def class_of(mention: Mention) -> int | None:
    """None where the words don't say, as "rejected" doesn't of the classes 1 and 2."""
    sure = [int(position) for position, share in mention.ties[0].values if share >= SURE_OF_A_CLASS]
    # "Good" is the whole name of one class, though "very good" holds it too.
    called = {each.value for each in mention.senses if each.kind == "outcome" and each.strength == Strength.OWN}
    return sure[0] if sure else called.pop() if len(called) == 1 else None


def outcomes_in(sentence: Sentence) -> list[tuple[int, bool]]:
    """Each class named, and whether it is denied, as in "why not approved?" and "rather than Setosa"."""
    found = [(position, _is_denied(sentence, each)) for each, position in coded_outcomes(sentence)]
    is_either_or = len(sentence.vocabulary.outcomes) == 2
    for mention in [] if found else sentence.of("outcome"):
        if (position := class_of(mention)) is None:
            continue
        negations = [word for word in sentence.before(mention, 6) if word in cue("negations")]
        # In "why isn't it 'not survived'?", the last "not" is part of the class's name.
        if is_either_or and (len(negations) == 2 or set(negations[-1:]) & cue("in_a_name")):
            found.append((1 - position, len(negations) == 2))
        else:
            found.append((position, _is_denied(sentence, mention)))
    return found


def _is_denied(sentence: Sentence, mention: Mention) -> bool:
    before = sentence.before(mention, 6)
    return (
        sentence.is_negated(mention) or " ".join(before[-2:]) in cue("replacing") or bool({*before} & cue("avoiding"))
    )


def coded_outcomes(sentence: Sentence) -> list[tuple[Mention, int]]:
    """Classes that have no name but a number, as in "why not 1?" and "class 2"."""
    codes = {each.value: at for at, each in enumerate(sentence.vocabulary.outcomes)}
    return [
        (each, codes[each.amount.number])
        for each in sentence.mentions
        if each.amount and each.amount.unit is None and each.amount.number in codes and each.kind != "row"
        if set(sentence.words[max(0, each.start - 2) : each.start]) & cue("classing") or each.kind == "outcome"
        if not any(each.name == other.name for other in sentence.of("input"))
    ]


def other_outcome(sentence: Sentence) -> int | None:
    """The class that is wanted in place of the chosen one."""
    named = outcomes_in(sentence)
    if others := [position for position, _ in named if position != sentence.chosen]:
        return others[-1]
    if len(sentence.vocabulary.outcomes) == 2 and sentence.chosen is not None and any(denied for _, denied in named):
        return 1 - sentence.chosen
    return None if named else _outcome_pointed_to(sentence)


def _outcome_pointed_to(sentence: Sentence) -> int | None:
    """In "what would it take to get that?" and "why not the other one?", after an answer about an outcome."""
    last = sentence.state.last
    if not isinstance(last, WithGoal) or last.outcome is None or not sentence.has("that_outcome", "another_outcome"):
        return None
    rest = [at for at in range(len(sentence.vocabulary.outcomes)) if at not in (sentence.chosen, last.outcome)]
    return rest[0] if len(rest) == 1 and sentence.has("another_outcome") else last.outcome


def named_outcome(sentence: Sentence) -> int | None:
    """The class spoken of. With two classes, "not approved" is the other one."""
    for position, is_denied in outcomes_in(sentence):
        return 1 - position if is_denied and len(sentence.vocabulary.outcomes) == 2 else position
    return None


def goal_of(sentence: Sentence) -> tuple[float | None, Direction | None]:
    """The value wanted of the predicted quantity, in the model's own unit, and the side of it."""
    output = sentence.vocabulary.output
    amounts = [each for each in sentence.of("output", "none", "amount") if each.amount and not each.amount.is_relative]
    goals = [each for each in amounts if each.kind == "output"] or [each for each in amounts if not each.name]
    if not goals or not amount_of(goals[-1]).number >= 0:
        about_inputs = {at for each in sentence.of("input", "value") for at in range(each.start - 2, each.end + 1)}
        return None, _side([word for at, word in enumerate(sentence.words) if at not in about_inputs], output.better)
    number = amount_of(goals[-1]).number
    return (number / output.scale if number >= output.scale else number), _side(
        sentence.before(goals[-1], 3), output.better
    )


def _side(words: list[str], better: Direction | None) -> Direction | None:
    sides: dict[str, Direction] = {"better": better or "higher", "worse": "higher" if better == "lower" else "lower"}
    sides |= {"higher": "higher", "lower": "lower"}
    return next((side for word in words for name, side in sides.items() if word in cue(name)), None)
