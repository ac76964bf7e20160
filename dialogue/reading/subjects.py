"""The inputs and concepts that a question is about, and those that the asker rules out."""

from dialogue.reading.amounts import ordinal
from dialogue.reading.english import cue
from dialogue.reading.lexicon import Strength
from dialogue.reading.sentence import Ambiguous, Sentence, amount_of
from dialogue.reading.spots import Spot


def named_inputs(sentence: Sentence, wanted: int = 1) -> tuple[str, ...]:
    """Hints are taken only until there are as many as are wanted. Raises Ambiguous."""
    mentions = _mentions(sentence, wanted)
    mentions = [each for each in mentions if not is_set_aside(sentence, each[0])] or mentions
    return tuple(dict.fromkeys(name for _, name in (_without_passing(sentence, mentions) if wanted == 1 else mentions)))


def is_set_aside(sentence: Sentence, spot: Spot) -> bool:
    """As the savings are in "apart from my savings, what mattered?"."""
    before = sentence.spotted.before(spot, 2)
    return bool({" ".join(before), *before[-1:]} & cue("setting_aside")) or sentence.spotted.after(spot, 1) == ["aside"]


def _without_passing(sentence: Sentence, mentions: list[tuple[Spot, str]]) -> list[tuple[Spot, str]]:
    """Names count as several only in a list. In "the plan at the furniture store", the furniture is in passing."""
    kept: list[tuple[Spot, str]] = []
    for spot, name in mentions:
        between = set(sentence.words[kept[-1][0].end : spot.start]) if kept else {","}
        if between & {",", ".", *cue("listing")} or (spot.kind == "input" and kept[-1][0].kind == "input"):
            kept.append((spot, name))
        elif spot.kind == "input" or name in [other for each, other in mentions if each.kind == "input"]:
            kept[-1] = spot, name
    return kept


def discussed_inputs(sentence: Sentence, wanted: int = 1) -> tuple[str, ...]:
    """Those named, or else those pointed to by "it", "the second one" or "the other one"."""
    state = sentence.state
    pointed = _pointed_to(sentence)
    if pointed and not sentence.spotted.of("input", "value"):
        return pointed
    named = named_inputs(sentence, wanted)
    is_faint = not any(spot.strength >= Strength.HINT or spot.amount for spot in sentence.spotted.spots)
    if named and not (is_faint and state.focus and sentence.has("pronouns")):
        return named if len(named) >= wanted else tuple(dict.fromkeys((*state.focus[:1], *named)))
    if sentence.strange_words and not sentence.has("pronouns"):
        return ()
    return state.focus if len(state.focus) >= wanted else state.listed[:wanted] if wanted > 1 else ()


def kept_inputs(sentence: Sentence) -> tuple[str, ...]:
    """In "what can I do, without a guarantor or a shorter term?"."""
    spotted, kept, is_ruling_out = sentence.spotted, [], False
    mentions = (
        _mentions(sentence, 1, in_each_clause=True)
        if sentence.has("keeping") or sentence.spotted.of("input", "value")
        else []
    )
    for position, (spot, name) in enumerate(mentions):
        clause = spotted.clause_of(spot)
        around = set(spotted.free_words[clause.start : clause.stop]) - {"but"}
        between = spotted.words[mentions[position - 1][0].end : spot.start] if position else ()
        is_listed = is_ruling_out and len([word for word in between if word not in cue("determiners")]) <= 3
        is_ruling_out = (
            bool(around & cue("keeping") - {"need"})
            or _is_insisted_on(sentence, spot)
            or is_listed
            or sentence.says("instead of", "anything but")
        )
        is_value_only = spot.kind == "value" and bool(around & cue("being")) and not around & {"only", "just"}
        if is_ruling_out or is_value_only:
            kept.append(name)
    if not mentions and sentence.has("negations") and sentence.has("pronouns") and sentence.state.last:
        kept = list(sentence.state.focus) if sentence.has("refusing") else []
    return tuple(dict.fromkeys(kept))


def _is_insisted_on(sentence: Sentence, spot: Spot) -> bool:
    """As in "I need the full amount", and not in "what do I need to do about the amount?"."""
    before = sentence.spotted.before(spot, 3)
    return not {"need", "needs"}.isdisjoint([*before, sentence.words[spot.start]]) and "to" not in before


def _mentions(sentence: Sentence, wanted: int, *, in_each_clause: bool = False) -> list[tuple[Spot, str]]:
    spotted = sentence.spotted
    sure = spotted.of("input", "value")
    settled = {spot.names[0] for spot in sure if len(spot.names) == 1}
    found = [(spot, _name(sentence, spot)) for spot in sure if len(spot.names) == 1 or not settled & {*spot.names}]
    found = [(spot, _part_meant(sentence, spot, name)) for spot, name in found]
    clauses = {spotted.clauses[spot.start] for spot in sure}
    by_amount = [(spot, names) for spot in spotted.of("amount") if (names := _having(sentence, spot))]
    hints = sorted(
        (spot for spot in spotted.of("hint") if spot.names),
        key=lambda each: (-each.strength, len(each.names), -each.start),
    )
    for spot, names in [*by_amount, *((spot, list(spot.names)) for spot in hints)]:
        taken = {name for _, name in found}
        is_short = len(taken) < wanted or (in_each_clause and (spot.strength >= Strength.HINT or bool(spot.amount)))
        is_short = is_short or (spot.strength >= Strength.HINT and len(names) == 1 and _is_listed(sentence, spot, sure))
        is_apart = spotted.clauses[spot.start] not in clauses or (wanted > 1 and not spot.amount)
        if is_short and is_apart and taken.isdisjoint(names):
            hinted = [name for name in names if any(name in hint.possible for hint in hints if hint is not spot)]
            found.append((spot, sentence.settle(hinted or names)))
            clauses.add(spotted.clauses[spot.start])
    return sorted(found, key=lambda each: each[0].start)


def _is_listed(sentence: Sentence, hint: Spot, sure: list[Spot]) -> bool:
    """As the loan is in "my age and the loan"."""
    gaps = (sentence.words[spot.end : hint.start] for spot in sure)
    return any([word for word in gap if word not in cue("determiners")] in (["and"], ["or"]) for gap in gaps)


def _name(sentence: Sentence, spot: Spot) -> str:
    own = [name for name in spot.names if name in sentence.own and sentence.own[name] in spot.values(name)]
    by_amount = [
        name for each in sentence.spotted.of("amount") for name in _having(sentence, each) if name in spot.names
    ]
    try:
        return sentence.settle(own or by_amount or spot.names)
    except Ambiguous:
        amounts = [amount_of(each) for each in sentence.spotted.of("amount")]
        scales = [sentence.scales[name] for name in spot.names if name in sentence.scales]
        fitting = [s.input.name for s in scales for a in amounts if s.accepts(a) and s.holds(s.number(a))]
        return sentence.settle(list(dict.fromkeys(fitting)) or own or spot.names)


def _part_meant(sentence: Sentence, spot: Spot, name: str) -> str:
    """In "how long must the petal be?", the one member of the concept that a hint points to."""
    members = sentence.space.concepts.get(name, ())
    clause = sentence.spotted.clause_of(spot)
    hints = [hint for hint in sentence.spotted.of("hint") if hint.start in clause and hint.strength >= Strength.HINT]
    parts = {part for hint in hints for part in hint.names if part in members}
    parts = parts or {
        part for each in sentence.spotted.of("amount") for part in _having(sentence, each) if part in members
    }
    return parts.pop() if len(parts) == 1 and spot.end - spot.start == 1 else name


def quotes_own_value(sentence: Sentence) -> bool:
    """As "did the 16k count against me?" does."""
    amounts = [amount_of(spot) for spot in sentence.spotted.of("amount")]
    telling = [each for each in amounts if each.unit or each.number not in range(11)]
    return any(sentence.is_own(name, amount) for amount in telling for name in sentence.scales)


def _having(sentence: Sentence, spot: Spot) -> list[str]:
    """The inputs that an amount points to: those that have this value, else those of its unit and size."""
    amount = amount_of(spot)
    own = [name for name, scale in sentence.scales.items() if not scale.input.is_flag and sentence.is_own(name, amount)]
    if own or amount.unit is None:
        return own
    alike = [scale for scale in sentence.scales.values() if scale.unit and scale.unit.kind == amount.unit.kind]
    fitting = [scale.input.name for scale in alike if scale.holds(scale.number(amount))]
    return fitting if len(fitting) == 1 else []


def _pointed_to(sentence: Sentence) -> tuple[str, ...]:
    state = sentence.state
    places = [place for word in sentence.spotted.free_words if (place := ordinal(word))]
    if sentence.says("last one", "the latter", "last point", "last reason", "last thing"):
        return state.listed[-1:]
    if sentence.says("other one", "the other"):
        families = (*sentence.space.concepts.values(), tuple(sentence.space.concepts))
        siblings = (each for each in families if len(each) == 2 and set(state.focus) < set(each))
        is_listed_pair = len(state.listed) == 2 and set(state.focus) < set(state.listed)
        among = state.listed if is_listed_pair else next(siblings, state.listed)
        return tuple(name for name in among if name not in state.focus)[:1]
    return tuple(state.listed[place - 1] for place in places if 0 < place <= len(state.listed))
