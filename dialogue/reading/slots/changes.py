"""The changes that a sentence supposes or states: "20% less", "had no guarantor", "a bit longer"."""

from itertools import pairwise
from typing import Any

from dialogue.reading.candidates.scales import Scale
from dialogue.reading.english import cue
from dialogue.reading.network.mentions import Mention, Tie
from dialogue.reading.sentence import NAMING, Doubt, Sentence, Unreadable, amount_of
from dialogue.reading.slots.amounts import BY_THE_GRAMMAR, change_by_amount, role_of
from dialogue.reading.slots.inputs import CLEARLY_MEANT, settled
from nlg.plans.questions import Change, QuestionProblem

SURE_OF_A_CHANGE = 0.65
"""The share that a tie or a category needs before a value is changed on the strength of it."""
MOVES = ("to", "up", "down", "times", "with", "without", "not")
MOST_CHANGES = 40
_REACH, _FEW = 4, 15
_ROLE_OF = {"higher": "up", "lower": "down"}


def changes_in(sentence: Sentence) -> tuple[Change, ...]:
    """In the order typed. Raises Doubt or Unreadable."""
    if len(sentence.of(*NAMING)) > MOST_CHANGES + 2 * len(sentence.scales):
        raise Unreadable(QuestionProblem("too_long"))
    if row := _in_column_order(sentence):
        return row
    sentence = _with_bands_whole(sentence)
    found: dict[str, tuple[Mention, Change]] = {}
    stated = sentence.of("amount", "value")
    given = {each.name for each in stated if each.amount or not _is_left(sentence, each)}
    # Once a new value is given, the one that it replaces says nothing more.
    stated = [each for each in stated if each.amount or each.name not in given or not _is_left(sentence, each)]
    stated.sort(key=lambda each: -(1.0 if each.amount else each.ties[0].values[0][1]) * each.ties[0].share)
    for mention in [each for each in stated if not _is_quoted(sentence, each)] or stated:
        if not mention.amount and mention.name in found and mention.ties[0].values[0][1] < SURE_OF_A_CHANGE:
            continue
        tie = settled(sentence, mention, SURE_OF_A_CHANGE)
        change = change_by_amount(sentence, mention, tie.name) if mention.amount else _category(sentence, mention, tie)
        earlier, same = found.get(tie.name, (mention, change))
        if change and same != change:
            raise Doubt([sentence.without([mention]), sentence.without([earlier])])
        found |= {tie.name: (earlier, change)} if change else {}
    for mention in sorted(sentence.of("input", "it"), key=lambda each: -each.weight * each.plays(*MOVES)):
        likely = [tie.name for tie in mention.ties if tie.share >= min(0.2, mention.ties[0].share)]
        is_covered = any(_covers(sentence, each, name) for each in likely for name in found)
        is_clear = mention.weight >= CLEARLY_MEANT and mention.plays(*MOVES) > 0.5 and mention.kind == "input"
        if not is_covered and (is_clear or not found) and (worded := _worded(sentence, mention)):
            found.setdefault(worded.input, (mention, worded))
    _doubt_the_unused(sentence, found)
    return tuple(change for _, change in sorted(found.values(), key=lambda each: each[0].start))


def unused_in(sentence: Sentence) -> list[Mention]:
    """What is supposed or stated of something that the model doesn't have."""
    return [each for each in sentence.of("none") if each.amount or each.weight >= CLEARLY_MEANT]


def _covers(sentence: Sentence, name: str, changed: str) -> bool:
    return name == changed or changed in sentence.vocabulary.space.concepts.get(name, ())


def _doubt_the_unused(sentence: Sentence, found: dict[str, tuple[Mention, Change]]) -> None:
    for mention in unused_in(sentence):
        names = [tie.name for tie in mention.ties if tie.name and tie.name not in found]
        if names and mention.ties[0].share < SURE_OF_A_CHANGE:
            readings = [sentence.tying(mention, name) for name in names[:2]]
            rest = [sentence.changing(mention, ties=(Tie("none"),))] * bool(found)
            raise Doubt([*readings, *rest], QuestionProblem("which_reading"))


def _is_left(sentence: Sentence, mention: Mention) -> bool:
    """Whether a category is one that no longer holds."""
    is_replaced = " ".join(sentence.before(mention, 2)) in cue("replacing")
    return is_replaced or sentence.is_negated(mention) or mention.plays("not", "without", "from") > 0.8


def _is_quoted(sentence: Sentence, mention: Mention) -> bool:
    """As the 42k is in "I earn 42k, what if I borrowed less?"."""
    values = [value for value, _ in mention.ties[0].values[:1]]
    is_own = sentence.is_own(mention.name, mention.amount) if mention.amount else values == [sentence.own[mention.name]]
    return mention.plays("from", "aside") > 0.5 or (is_own and mention.plays(*MOVES) < 0.5)


def _in_column_order(sentence: Sentence) -> tuple[Change, ...]:
    """A pasted row, such as "6.1, 2.8, 4.7, 1.2"."""
    scales = [scale for scale in sentence.scales.values() if not scale.input.is_category]
    amounts = [each for each in sentence.mentions if each.amount]
    gaps = {word for first, second in pairwise(amounts) for word in sentence.words[first.end : second.start]}
    if not len(amounts) == len(scales) > 2 or not gaps <= cue("in_a_row"):
        return ()
    values = [scale.value(amount_of(each)) for scale, each in zip(scales, amounts, strict=True)]
    return () if None in values else tuple(Change(s.input.name, "to", v) for s, v in zip(scales, values, strict=True))


def _with_bands_whole(sentence: Sentence) -> Sentence:
    """For an input that is kept in bands, "1 to 4 years" is one value."""
    for first, second in pairwise(sentence.of("amount")):
        scale, between = sentence.scales.get(second.name), " ".join(sentence.words[first.end : second.start])
        if scale and scale.bands and between in cue("spanning") and not set(sentence.before(first, 1)) & cue("leaving"):
            low, high = amount_of(first), amount_of(second)
            middle = type(high)((low.number + high.number) / 2, high.unit)
            return sentence.changing(second, amount=middle, roles={"to": 1.0}).without([first])
    return sentence


def _category(sentence: Sentence, mention: Mention, tie: Tie) -> Change | None:
    scale = sentence.scales.get(tie.name)
    if scale is None or not tie.values:
        return _worded(sentence, mention)
    left = mention.plays("not", "without", "from")
    shares = {"to": mention.plays("to", "", "where", "with", "up", "down"), "not": left}
    # In "no phone", the "no" is part of the category's name.
    is_lack = tie.values[0][0] == scale.absent and not sentence.is_negated(mention)
    if sentence.is_negated(mention) or is_lack:
        shares["to" if is_lack else "not"] = (shares["to" if is_lack else "not"] + 0.01) * BY_THE_GRAMMAR
    elif tie.values[0][0] != sentence.own[tie.name]:
        shares["to"] *= BY_THE_GRAMMAR
    is_denied, is_sure = role_of(sentence, mention, shares) == "not", tie.values[0][1] >= SURE_OF_A_CHANGE
    if is_denied and scale.absent is not None and mention.plays("without") > 0.5 and not is_sure:
        return _set_to(tie.name, scale.absent)
    if tie.values[0][1] < 0.5 and not any(each.kind == "value" for each in mention.senses):
        raise Unreadable(QuestionProblem("unknown_value", tie.name))
    likely = [each for each in tie.values if is_denied or each[0] != sentence.own[tie.name]] or tie.values
    likely = tie.values if is_sure else likely
    if likely[0][1] < SURE_OF_A_CHANGE * (1 - sum(share for each, share in tie.values if (each, share) not in likely)):
        readings = [sentence.changing(mention, ties=(Tie("input", tie.name, 1, ((each, 1),)),)) for each, _ in likely]
        raise Doubt(readings, QuestionProblem("which_reading"))
    return _set_to(tie.name, scale.opposite(likely[0][0]) if is_denied else likely[0][0])


def _set_to(name: str, value: Any) -> Change:
    if value is None:
        raise Unreadable(QuestionProblem("which_value", name))
    return Change(name, "to", value)


def _worded(sentence: Sentence, mention: Mention) -> Change | None:
    """A change that is given with no figure and no category."""
    scale = sentence.scales.get(mention.name)
    is_switch = scale is not None and scale.is_yes_or_no
    if scale and _is_one_more(sentence, mention, scale):
        return Change(settled(sentence, mention, SURE_OF_A_CHANGE).name, "by", 1)
    least = 0.05 if is_switch or _leaning(sentence, mention, mention.name) else 0.3
    if mention.plays("up", "down", "with", "without", "not") < least:
        return None
    name = settled(sentence, mention, SURE_OF_A_CHANGE).name
    scale = sentence.scales.get(name)
    if scale and scale.is_yes_or_no:
        shares = {"with": mention.plays("with", "up", "to"), "without": mention.plays("without", "down", "not")}
        if sentence.is_negated(mention) and scale.name_words[0] not in cue("negations") and len(mention.roles) > 1:
            shares["without"] *= BY_THE_GRAMMAR
        return _set_to(name, scale.present if role_of(sentence, mention, shares) == "with" else scale.absent)
    shares = {"up": mention.plays("up", "with"), "down": mention.plays("down")}
    shares["without"] = mention.plays("without", "not")
    if leaning := _leaning(sentence, mention, name):
        shares[leaning] = (shares[leaning] + 0.01) * BY_THE_GRAMMAR
    elif mention.is_guessed(name) and len(mention.roles) > 1 and not sentence.leanings(mention):
        # The network is poor at opposites, so with no known word for the direction, both are offered.
        shares |= dict.fromkeys(("up", "down"), max(shares["up"], shares["down"]))
    role = role_of(sentence, mention, shares)
    if role == "without":
        return _set_to(name, scale.absent if scale and scale.can_lack else None)
    if scale and scale.input.is_category and role == "up" and mention.plays("with") > mention.plays("up"):
        return _set_to(name, scale.present)
    near = set(sentence.words[max(0, mention.start - _REACH) : mention.end + _REACH])
    size = next((each for each in ("slight", "large") if near & cue(each) and not near & cue("negations")), None)
    return Change(name, "higher" if role == "up" else "lower", size)


def _is_one_more(sentence: Sentence, mention: Mention, scale: Scale) -> bool:
    """As in "add a bathroom" and "miss a payment"."""
    described, words = scale.input, sentence.words[max(0, mention.start - 1) : mention.end]
    is_counted = described.kind == "integer" and described.low <= 1 and described.high <= _FEW and not scale.unit
    is_one = {*words} & cue("one_of") and not {*words} & cue("slight", "large", "higher", "lower") - cue("one_of")
    is_one = is_one and not {*sentence.before(mention, 1)} & cue("being")
    is_added = "down" not in sentence.leanings(mention) and mention.plays("without", "not", "aside", "keep") < 0.5
    return bool(
        is_counted and is_one and is_added and not sentence.is_negated(mention) and not mention.is_guessed(mention.name)
    )


def _leaning(sentence: Sentence, mention: Mention, name: str) -> str | None:
    """The direction that the dictionary gives its words, or else a plain comparative beside it."""
    near = sentence.words[max(0, mention.start - _REACH) : mention.end + _REACH]
    own = {_ROLE_OF[each.direction] for each in mention.senses if each.name == name and each.direction}
    if len(mention.roles) == 1:
        return None
    if {*near} & cue("negations"):
        # "Not so young" goes the other way, and "not any" goes to nothing.
        degree = next((at for at, word in enumerate(near) if word in cue("so")), len(near))
        told = {_ROLE_OF[d] for d in _ROLE_OF if {*near[degree:][:3]} & cue(f"is_{d}")} or own
        if degree < len(near) and len(told) == 1:
            return "down" if told == {"up"} else "up"
        return "without" if {*near} & cue("none_at_all") and degree == len(near) else None
    beside = {*sentence.before(mention, 1), *sentence.words[mention.start : mention.end], *sentence.after(mention, 2)}
    found = own or {role for role in ("up", "down") if beside & cue(f"plainly_{role}")}
    return found.pop() if len(found) == 1 and not (own and beside & cue("turning_round")) else None
