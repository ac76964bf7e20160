"""The change that one amount gives: a new value, a step or a factor, in its input's own unit."""

import math
from dataclasses import replace

from dialogue.reading.candidates.amounts import FACTOR, PERCENT, Amount, months_in
from dialogue.reading.candidates.lexicon import Strength
from dialogue.reading.candidates.scales import Scale
from dialogue.reading.english import cue
from dialogue.reading.network.mentions import Mention
from dialogue.reading.sentence import Doubt, Sentence, Unreadable, amount_of
from dialogue.reading.slots.inputs import could_be
from dialogue.reading.words import is_grammar
from nlg.plans.questions import Change, QuestionProblem

SURE_OF_A_ROLE = 0.8
# How many times likelier the small words round an amount make the roles that they allow.
BY_THE_GRAMMAR = 20
WITH_NO_WORD_FOR_A_STEP = 2
# Pay by the hour or the day is offered at a working week of this many.
WORKING_WEEK = {"hour": 40, "day": 5}


def role_of(sentence: Sentence, mention: Mention, shares: dict[str, float]) -> str:
    """The likeliest of these roles. Raises Doubt where another is likely too."""
    total = sum(shares.values()) or 1
    ranked = sorted(shares, key=lambda role: -shares[role])
    if shares[ranked[0]] / total >= SURE_OF_A_ROLE or len(mention.roles) == 1:
        return ranked[0]
    raise Doubt([sentence.changing(mention, roles={role: 1.0}) for role in ranked[:2]])


def change_by_amount(sentence: Sentence, mention: Mention, name: str) -> Change | None:
    """None where the amount is the value that is being replaced."""
    amount, scale, quoted = amount_of(mention), sentence.scales.get(name), sentence.text(mention)
    if math.isnan(amount.number):
        raise Unreadable(QuestionProblem("unknown_value", name, quoted))
    role = role_of(sentence, mention, _roles(sentence, mention))
    sign = {"up": 1, "down": -1}.get(role)
    if role == "from":
        return None
    if factor := _factor(amount, role, sign, is_in_percent=scale is not None and scale.unit == PERCENT):
        return Change(name, "times", factor)
    if scale is None:
        members = sentence.vocabulary.space.concepts[name]
        raise Doubt([sentence.tying(mention, each) for each in members if could_be(sentence, mention, each)])
    _check_unit(sentence, mention, scale)
    if sign and scale.input.is_category:
        return Change(name, "higher" if sign > 0 else "lower")
    if sign:
        return Change(name, "by", sign * scale.number(amount, is_step=True))
    return Change(name, "to", _value(sentence, mention, scale))


def _roles(sentence: Sentence, mention: Mention) -> dict[str, float]:
    if _is_negative(sentence, mention):
        return {"to": 1.0}
    shares = {role: mention.plays(role) for role in ("up", "down", "times", "from")}
    shares["to"] = mention.plays("to", "", "where", "with", "keep")
    before = set(sentence.words[max(0, mention.start - 1) : mention.start])
    after = set(sentence.words[mention.start + 1 : mention.end + 1]) - cue("signs")
    allowed = [role for role in ("up", "down") if after & cue(f"{role}_after") or before & cue(f"{role}_before")]
    leanings = sentence.leanings(mention)
    following = [each for each in sentence.of("amount") if each.start == mention.end + 1 and each.name == mention.name]
    if following and sentence.words[mention.end] in cue("arriving") and not before & cue("stepping"):
        allowed = ["from"]
    elif before & cue("stepping"):
        allowed = allowed or [*(leanings if len(leanings) == 1 else ("up", "down")), "times"]
    elif not leanings:
        shares["to"] *= WITH_NO_WORD_FOR_A_STEP
    for role in allowed or ["to"] * bool(before & cue("setting")):
        shares[role] = (shares[role] + 0.01 * (len(mention.roles) > 1)) * BY_THE_GRAMMAR
    return shares


def _is_negative(sentence: Sentence, mention: Mention) -> bool:
    """Whether a minus belongs to the value, as in "were -5", rather than taking it away."""
    lead = sentence.words[max(0, mention.start - 2) : mention.start]
    return len(lead) == 2 and lead[1] in cue("minus") and lead[0] in cue("being", "setting")


def _factor(amount: Amount, role: str, sign: int | None, *, is_in_percent: bool) -> float | None:
    share = amount.number / 100 if amount.unit == PERCENT else amount.number
    if sign and ((amount.unit == PERCENT and not is_in_percent) or (amount.unit == FACTOR and share < 1)):
        return max(round(1 + sign * share, 12), 1e-12)
    return share if amount.unit == FACTOR or role == "times" else None


def _check_unit(sentence: Sentence, mention: Mention, scale: Scale) -> None:
    """An amount is read whole or not at all."""
    amount, name = amount_of(mention), scale.input.name
    # The network gives a word the amount's own role where it belongs to the amount, as an unknown unit does.
    tails = [each for each in sentence.of("input") if each.start == mention.end and each.name == name]
    tails = [each for each in tails if each.plays("to", "up", "down") > 0.8 and not _is_known(sentence, each, scale)]
    quoted = sentence.text(replace(mention, end=max(each.end for each in (mention, *tails))))
    if tails or not scale.accepts(amount):
        raise Unreadable(QuestionProblem("unknown_value" if scale.input.is_category else "wrong_unit", name, quoted))
    if amount.per_months is None or not (scale.is_money or scale.is_flow):
        return
    week, month, year = map(months_in, ("week", "month", "year"))
    for span, count in WORKING_WEEK.items():
        if amount.per_months == months_in(span) != scale.per_months and scale.is_flow:
            weekly = replace(amount, number=amount.number * count, per_months=week)
            raise Doubt([sentence.changing(mention, amount=weekly)], QuestionProblem("working_week", name, span))
    if scale.per_months is None:
        # Its name doesn't say whether it is so much a year, so much a month, or a sum.
        spans = (year, month) if scale.is_flow else dict.fromkeys((amount.per_months, year))
        if amount.lasting_months and not scale.is_flow:
            total = Amount(round(amount.number * amount.lasting_months / amount.per_months, 2), amount.unit)
            added = {"down" if mention.plays("down") > 0.5 else "up": 1.0}
            raise Doubt([sentence.changing(mention, amount=total, roles=added)])
        totals = [Amount(round(amount.number * each / amount.per_months, 2), amount.unit) for each in spans]
        is_value = mention.plays("up", "down") < 0.5
        own = sentence.own[name] if is_value and scale.is_flow else None
        near = [each for each in totals if isinstance(own, int | float) and own / 3 < scale.number(each) < own * 3]
        problem = None if len(near) == 1 else QuestionProblem("which_reading")
        raise Doubt([sentence.changing(mention, amount=each) for each in near or totals], problem)


def _is_known(sentence: Sentence, tail: Mention, scale: Scale) -> bool:
    own = {*scale.unit_words, *scale.name_words, *cue("after_an_amount", "up_after", "down_after")}
    has_no_unit = scale.unit is None and not scale.unit_words
    return has_no_unit or (word := sentence.words[tail.start]) in own or is_grammar(word) or len(word) > 6


def _value(sentence: Sentence, mention: Mention, scale: Scale) -> object:
    amount, name, lead = amount_of(mention), scale.input.name, set(sentence.before(mention, 2))
    value = scale.value(amount, bool(lead & cue("above")) - bool(lead & cue("below")))
    if value is None:
        raise Unreadable(QuestionProblem("unknown_value", name, sentence.text(mention)))
    if not isinstance(value, int | float) or scale.input.is_category:
        return value
    is_named = any(e.name == name and e.strength >= Strength.PART for each in sentence.of("input") for e in each.senses)
    is_meant = is_named or mention.is_confirmed or name in sentence.state.values.trial
    if not is_meant and scale.input.low / 50 < value < scale.input.low:
        # A "300 sq ft extension" is too small to be the whole.
        raise Doubt([sentence.changing(mention, roles={"up": 1.0}), sentence.changing(mention, is_confirmed=True)])
    if mention.is_confirmed or could_be(sentence, mention, name) or _is_negative(sentence, mention):
        return -value if _is_negative(sentence, mention) else value
    if amount.unit and not scale.unit and amount.unit.kind != "money":
        raise Unreadable(QuestionProblem("wrong_unit", name, sentence.text(mention)))
    thousands = replace(amount, number=amount.number * 1000)
    if value < scale.input.low / 50 and scale.holds(scale.number(thousands)):
        # After "what if it cost 32k?", "and 35?" goes without saying.
        problem = None if name in sentence.state.values.trial else QuestionProblem("which_reading")
        raise Doubt([sentence.changing(mention, amount=thousands)], problem)
    if not any(each.name == name for each in sentence.of("input")) and name not in sentence.state.focus:
        raise Doubt([sentence.changing(mention, is_confirmed=True)], QuestionProblem("which_reading"))
    return value
