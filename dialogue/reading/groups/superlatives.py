"""Which end of which figure a word such as "riskiest" or "least likely" means."""

from ciu.facts.groups.records import End
from dialogue.reading.candidates.lexicon import Strength
from dialogue.reading.english import cue
from dialogue.reading.groups.traits import members_at
from dialogue.reading.network.mentions import Mention
from dialogue.reading.sentence import Sentence, Unreadable
from dialogue.reading.slots.outcomes import class_of
from nlg.plans.questions import QuestionProblem

_ENDS = ("groups.highest", "groups.lowest", "groups.worst", "groups.best")


def ends_at(sentence: Sentence) -> list[int]:
    """Where the superlatives stand. One such as "heaviest" names an input as well."""
    free = sentence.places_of(cue(*_ENDS))
    return sorted({*free, *(at for at in range(len(sentence.words)) if named_by(sentence, at))})


def named_by(sentence: Sentence, at: int) -> tuple[str, End] | None:
    word = sentence.words[at]
    if not word.endswith("est") or word in cue(*_ENDS):
        return None
    ways = ((name, scale.way_of(word.removesuffix("st") + "r")) for name, scale in sentence.scales.items())
    found = [(name, way) for name, way in ways if way and not sentence.scales[name].input.is_category]
    return (found[0][0], "highest" if found[0][1] > 0 else "lowest") if len(found) == 1 else None


def names_a_figure(sentence: Sentence) -> bool:
    cues = ("groups.scoring", "groups.risk", "groups.worst", "groups.best", "groups.unwelcome", "groups.of_many")
    return bool(sentence.of("outcome", "output")) or sentence.has(*cues)


def is_measured(sentence: Sentence, outcome: Mention, ends: list[int]) -> bool:
    """In "the ten declined applicants likeliest to be approved", only the second outcome is measured."""
    return outcome.end not in members_at(sentence) and (len(sentence.of("outcome")) == 1 or outcome.start > ends[-1])


def end_and_outcome(sentence: Sentence) -> tuple[End, int | None]:
    """Which end of which outcome's measure is meant. None stands for the usual measure."""
    vocabulary, ends = sentence.vocabulary, ends_at(sentence)
    is_low = sentence.has("groups.lowest")
    for mention in (each for each in sentence.of("outcome") if is_measured(sentence, each, ends)):
        is_own = any(each.kind == "outcome" and each.strength == Strength.OWN for each in mention.senses)
        if not is_own and sentence.text(mention) in cue("groups.unwelcome"):
            return _of_the_worst(sentence, is_low=is_low)
        if (position := class_of(mention)) is None:
            raise Unreadable(QuestionProblem("which_outcome"))
        is_low ^= sentence.is_negated(mention)
        if vocabulary.is_banded:
            if 0 < position < len(vocabulary.outcomes) - 1:
                raise Unreadable(QuestionProblem("which_end"))
            return "lowest" if is_low == bool(position) else "highest", None
        return "lowest" if is_low else "highest", position
    if sentence.has("groups.risk", "groups.worst", "groups.unwelcome", "groups.best") and not sentence.of("output"):
        return _of_the_worst(sentence, is_low=is_low or sentence.has("groups.best"))
    if sentence.has("groups.worst", "groups.best"):
        return _of_the_worst(sentence, is_low=sentence.has("groups.best"))
    if len(vocabulary.outcomes) > 2 and not vocabulary.is_banded and vocabulary.preferred is None:
        raise Unreadable(QuestionProblem("which_outcome"))
    return "lowest" if is_low else "highest", None


def _of_the_worst(sentence: Sentence, *, is_low: bool) -> tuple[End, int | None]:
    """For the cases that are most at risk, or with `is_low` least. It must be known which result is unwelcome."""
    vocabulary, outcomes = sentence.vocabulary, sentence.vocabulary.outcomes
    if not outcomes and vocabulary.output.better:
        is_good = vocabulary.output.better == "higher"
    elif vocabulary.preferred is not None:
        is_good = vocabulary.preferred > 0 if vocabulary.is_banded else vocabulary.risk is None
    elif len(outcomes) == 2 and sentence.has("groups.risk", "groups.unwelcome") | ("riskiest" in sentence.words):
        # A yes is the thing that the model looks out for, and the answer names it.
        if str(outcomes[1].value).lower() not in ("1", "1.0", "true", "yes") or outcomes[0].value == 1:
            raise Unreadable(QuestionProblem("which_end"))
        is_good = False
    else:
        raise Unreadable(QuestionProblem("which_end"))
    return "highest" if is_good == is_low else "lowest", None
