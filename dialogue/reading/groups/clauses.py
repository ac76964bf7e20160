"""Whether a clause chooses cases, as "those who were unemployed" does, or changes them: "if they were unemployed"."""

from itertools import pairwise

from dialogue.reading.english import cue
from dialogue.reading.groups.traits import members_at
from dialogue.reading.network.mentions import Tie
from dialogue.reading.sentence import NAMING, Sentence
from dialogue.reading.slots.changes import MOVES

_REACH = 9


def counts_cases(sentence: Sentence) -> bool:
    """Not "how many payments could I miss?", nor "how many years would it take?"."""
    asked = {at + 2 for at in sentence.places_of(cue("groups.how_many", "groups.share_of"))}
    cases = {*members_at(sentence), *(each.start for each in sentence.of("outcome", "value", "cases"))}
    leading = cue("groups.judged", "groups.truly", "groups.turning", "question_words", "being") | {"of"}
    is_of_cases = any(at in cases or {*sentence.free_words[at:][:1]} & leading for at in asked)
    return is_of_cases and not sentence.has("groups.the_asker")


def turn_at(sentence: Sentence) -> int:
    """Where the "could" stands in "how many could we keep with a discount?". Past the end in any other question."""
    asked = sentence.places_of(cue("groups.how_many")) if counts_cases(sentence) else []
    supposed = sentence.places_of(cue("groups.opening"))
    for at in sorted({*sentence.places_of(cue("groups.turning")), *(each - 1 for each in supposed)}) if asked else ():
        if at > asked[0] and (_means_at(sentence, at) is not None or any(each < asked[0] for each in supposed)):
            return at
    return len(sentence.words)


def _means_at(sentence: Sentence, turn: int) -> int | None:
    leads = (at for at in sentence.places_of(cue("groups.means", "groups.opening")) if at > turn)
    return next((at for at in leads if any(each.start > at for each in sentence.of(*NAMING))), None)


def with_roles_by_clause(sentence: Sentence) -> Sentence:
    means = _means_at(sentence, turn_at(sentence))
    for named, amount in pairwise(sentence.of("input", "amount")):
        # "Cut premiums by 10%" is of the premium, though another input is a percentage.
        is_next = named.kind == "input" and sentence.words[named.end : amount.start] == ("by",)
        if is_next and amount.amount and named.name in sentence.scales and named.name != amount.name:
            sentence = sentence.changing(amount, ties=(Tie("input", named.name),))
    for mention in sentence.of(*NAMING):
        if means is not None and mention.start > means and mention.plays(*MOVES) <= 0.5:
            role = "to" if mention.kind != "input" else "without" if sentence.is_negated(mention) else "with"
            sentence = sentence.changing(mention, roles={role: 1.0})
            continue
        lead = [
            word for word in sentence.words[: mention.start][-_REACH:] if word not in cue("negations", "determiners")
        ]
        opening = max((at for at, w in enumerate(lead) if w in cue("groups.opening", "groups.choosing")), default=None)
        if opening is None or {*lead[opening + 1 :]} & cue("breaks"):
            continue
        is_state = mention.kind == "value" or ((scale := sentence.scales.get(mention.name)) and scale.is_yes_or_no)
        if lead[opening] in cue("groups.choosing"):
            if mention.plays("to") > 0.5 and len(lead) - opening <= 4 and not {*lead[opening:]} & cue("setting"):
                sentence = sentence.changing(mention, roles={"where": 1.0})
        elif is_state and lead[-1] in cue("groups.supposed") and mention.plays("where") > 0.5:
            role = "to" if mention.kind == "value" else "without" if sentence.is_negated(mention) else "with"
            sentence = sentence.changing(mention, roles={role: 1.0})
    return sentence
