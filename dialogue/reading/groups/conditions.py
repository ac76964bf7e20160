"""The traits that words give: "who rent", "with no guarantor", "older people", "that were declined"."""

from collections.abc import Iterator
from functools import partial

from ciu.facts.groups.records import DECISION, ROW, TARGET, Alternatives, Condition
from dialogue.reading.english import cue
from dialogue.reading.groups import bounds
from dialogue.reading.groups.clauses import turn_at
from dialogue.reading.groups.operations import names_a_score
from dialogue.reading.groups.traits import Trait, members_at
from dialogue.reading.network.mentions import Mention
from dialogue.reading.sentence import Sentence, Unreadable
from dialogue.reading.slots.changes import MOVES
from dialogue.reading.slots.inputs import CLEARLY_MEANT, settled
from dialogue.reading.slots.outcomes import class_of, named_outcome
from nlg.plans.questions import QuestionProblem


def traits_in(sentence: Sentence, *, may_be_outcome: bool, asks_of_inputs: bool) -> list[Trait]:
    """In the order typed.

    `may_be_outcome` takes any named class as a trait, as in "how many were declined?". `asks_of_inputs` is for
    questions in which a name standing alone is what is asked about.
    """
    found: list[Trait] = []
    sentence = sentence.without([each for each in sentence.of("input", "value") if each.is_vague])
    bare = partial(_bare_inputs, asks_of_inputs=asks_of_inputs)
    for find in (
        bounds.rows,
        bounds.threshold_flags,
        bounds.decades,
        bounds.results,
        bounds.amounts,
        _at_risk,
        _categories,
        bare,
    ):
        found += find(sentence.spending({at for trait in found for at in trait.places}))
    if mistaken := _mistaken(sentence):
        found, sentence = [*found, mistaken], sentence.without(sentence.of("outcome"))
    _refuse_the_unknown(sentence.spending({at for trait in found for at in trait.places}))
    is_of_a_row = [each.alternatives[0] for each in found if each.column == ROW and len(each.alternatives[0]) == 1]
    return sorted(
        [*found, *(() if is_of_a_row else _outcomes(sentence, may_be_outcome))], key=lambda trait: trait.start
    )


def _refuse_the_unknown(sentence: Sentence) -> None:
    """Leaving out a condition would answer for other cases than were meant."""
    unknown = [each for each in sentence.of("none") if each.amount or each.weight * each.ties[0].share >= CLEARLY_MEANT]
    for mention in sorted(unknown, key=lambda each: bool(each.amount)):
        is_qualifier = {*sentence.before(mention, 3)} & cue("groups.qualifying") or mention.end in members_at(sentence)
        if mention.amount or is_qualifier or not sentence.of("input"):
            kind = "unused_amount" if mention.amount else "unknown_name"
            raise Unreadable(QuestionProblem(kind, words=sentence.text(mention)))  # type: ignore[arg-type]


def _is_supposed(sentence: Sentence, mention: Mention) -> bool:
    is_attribute = mention.end in members_at(sentence)
    return mention.plays(*MOVES, "keep") > 0.5 and sentence.has("groups.supposing") and not is_attribute


def _mistaken(sentence: Sentence) -> Trait | None:
    """The cases of one of two outcomes that the model missed, or wrongly gave it."""
    outcomes, missed = sentence.vocabulary.outcomes, sentence.places_of(cue("groups.missed"))
    places = missed or sentence.places_of(cue("groups.falsely_flagged"))
    if not places or len(outcomes) != 2 or names_a_score(sentence):
        return None
    named = named_outcome(sentence)
    sought = sentence.vocabulary.usual_output if named is None else named
    real = sought if missed else 1 - sought
    conditions = ((TARGET, "=", outcomes[real].value), (DECISION, "=", outcomes[1 - real].value))
    return Trait.of((conditions,), also=range(places[0], places[0] + 2))


def _at_risk(sentence: Sentence) -> Iterator[Trait]:
    """Those whom the model gives the unwelcome outcome of two. In "most at risk", the ranking has spent its word."""
    vocabulary = sentence.vocabulary
    for at in sentence.places_of(cue("groups.at_risk")) if len(vocabulary.outcomes) == 2 else ():
        if vocabulary.preferred is not None and at - 1 not in sentence.spent and not sentence.of("row", "outcome"):
            feared = vocabulary.outcomes[1 - vocabulary.preferred].value
            yield Trait.of((((DECISION, "=", feared),),), also=range(at, at + 2))


def _categories(sentence: Sentence) -> Iterator[Trait]:
    for mention in (each for each in sentence.of("value") if not _is_supposed(sentence, each)):
        tie = settled(sentence, mention)
        name, values = tie.name, [value for value, share in tie.values if share >= tie.values[0][1] / 2]
        if not values or (tie.values[0][1] < 0.5 and not any(each.kind == "value" for each in mention.senses)):
            continue
        alternatives: Alternatives = tuple(((name, "=", value),) for value in values)
        if sentence.is_negated(mention) and len(sentence.scales[name].input.categories) == 2:
            alternatives = (((name, "=", sentence.scales[name].opposite(values[0])),),)
        elif sentence.is_negated(mention):
            alternatives = (tuple((name, "!=", value) for value in values),)
        beside = (each for each in sentence.of("input") if each.name == name and abs(each.start - mention.start) <= 6)
        yield Trait.of(alternatives, mention, *beside)


def _bare_inputs(sentence: Sentence, *, asks_of_inputs: bool) -> Iterator[Trait]:
    """An input with no figure: "unemployed", "with no missed payments", "with a high income", "older people"."""
    members, given = members_at(sentence), {each.name for each in sentence.of("amount")}
    for mention in sentence.of("input"):
        is_led = {*sentence.before(mention, 4)} & cue("groups.qualifying") and any(at < mention.start for at in members)
        is_asked_about = asks_of_inputs and mention.plays("where") < 0.5 and not is_led and mention.end not in members
        if is_asked_about or _is_supposed(sentence, mention) or mention.name not in sentence.scales.keys() - given:
            continue
        if _bare_condition(sentence, mention, mention.name):
            name = settled(sentence, mention).name
            if name in sentence.scales and (condition := _bare_condition(sentence, mention, name)):
                yield Trait.of(((condition,),), mention)


def _bare_condition(sentence: Sentence, mention: Mention, name: str) -> Condition | None:
    scale, before, after = sentence.scales[name], sentence.before(mention, 2), sentence.after(mention, 2)
    own, senses = sentence.words[mention.start : mention.end], [e for e in mention.senses if e.name == name]
    around = {*before[-1:], own[0], *(after[1:] if set(after[:1]) & cue("being") else ())} - {*scale.name_words}
    if around & cue("groups.missing") and not scale.input.is_flag:
        return name, "=", None
    # "Without current loans" is a yes for NoCurrentLoan, and "employed" a no for Unemployed.
    is_reversed = scale.input.is_flag and scale.name_words[0] in cue("negations")
    is_reversed |= any(each.kind == "value" and each.value == scale.absent for each in senses)
    is_denied = sentence.is_negated(mention) or bool({*own} & cue("negations"))
    if is_denied != is_reversed and scale.absent is not None:
        return name, "=", scale.absent
    if scale.is_yes_or_no or scale.input.is_flag:
        return None if scale.present is None else (name, "=", scale.present)
    is_high = around & cue("groups.high") or any(each.direction == "higher" for each in senses)
    is_low = around & cue("groups.low") or any(each.direction == "lower" for each in senses)
    is_had, present = (
        {*sentence.before(mention, 3)} & cue("groups.having"),
        sentence.model.background.usual[name].present,
    )
    if (is_high or is_low) and (is_had or mention.end in members_at(sentence) or mention.plays("where") > 0.5):
        space = sentence.vocabulary.space
        middle = space.value(space.position[name], present[len(present) // 2]) if len(present) else None
        return None if middle is None or scale.input.is_category else (name, ">" if is_high else "<", middle)
    if (set(before[-1:]) & cue("groups.having") or mention.plays("where") > 0.8) and scale.absent is not None:
        if scale.input.is_category:
            return (name, "!=", scale.absent) if scale.present is None else (name, "=", scale.present)
        return (name, ">", 0) if scale.input.low == 0 and scale.input.is_whole else None
    return None


def _outcomes(sentence: Sentence, may_be_outcome: bool) -> Iterator[Trait]:
    outcomes, members, is_chain = sentence.vocabulary.outcomes, members_at(sentence), False
    for mention in sentence.of("outcome"):
        if {*sentence.words[mention.end :][:1]} & cue("groups.measured") or mention.start > turn_at(sentence):
            continue
        before, start = sentence.before(mention, 5), mention.start
        plain = before[len(before) - before[::-1].index("") :] if "" in before else before
        verb = next((word for word in reversed(plain) if word in cue("groups.truly", "groups.judged")), None)
        is_relative = {*plain} & cue("groups.relative") and _follows_members(sentence, mention, members)
        is_stated = verb and (is_chain or verb in cue("groups.truly") or {start - 2, start - 3} & members)
        is_said = (is_relative or is_stated) and not {*plain} & cue("groups.wondering")
        is_beside = start - 1 in members and not verb and not {*sentence.words[:start]} & cue("groups.wondering")
        if not (is_said or mention.end in members or is_beside or may_be_outcome):
            continue
        if (position := class_of(mention)) is None:
            if is_said:
                raise Unreadable(QuestionProblem("which_outcome"))
            continue
        is_chain, is_denied = True, sentence.is_negated(mention)
        position = 1 - position if is_denied and len(outcomes) == 2 else position
        # In "stayed but were predicted to leave", the one that isn't said to be predicted is what happened.
        is_set_against = not verb and len(sentence.of("outcome")) == 2 and sentence.has("groups.judged")
        column, sign = (
            TARGET if verb in cue("groups.truly") or is_set_against else DECISION,
            "!=" if is_denied and len(outcomes) > 2 else "=",
        )
        verbs = (at for at in range(max(0, start - 4), start) if sentence.words[at] == verb)
        yield Trait.of((((column, sign, outcomes[position].value),),), mention, also=verbs)


def _follows_members(sentence: Sentence, mention: Mention, members: set[int]) -> bool:
    """As in "people who were declined", and not in "the chance that they are declined"."""
    return any(
        sentence.words[at] in cue("groups.of_people")
        or (sentence.words[at] in cue("groups.relative") and at - 1 in members)
        for at in range(max(0, mention.start - 7), mention.start)
    )
