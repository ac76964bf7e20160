"""The last question again, with the one thing that a message gives in place of its own: "and 40?", "savings?"."""

import math
from dataclasses import replace

from dialogue.kinds.clarify import Clarify
from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.confidence import Confidence
from dialogue.kinds.feature import Feature
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.set_case import SetCase
from dialogue.kinds.tipping_point import TippingPoint
from dialogue.kinds.top_factors import TopFactors
from dialogue.kinds.undo import Undo
from dialogue.kinds.value import Value
from dialogue.kinds.what_if import WhatIf
from dialogue.kinds.why_not import WhyNot
from dialogue.question import Question, WithAmount, changes_of, features_of
from dialogue.reading.candidates.amounts import PERCENT
from dialogue.reading.english import cue
from dialogue.reading.filling import fill, is_trying_out, supposes_a_change
from dialogue.reading.network.mentions import Mention
from dialogue.reading.sentence import NAMING, Sentence, amount_of
from dialogue.reading.slots.inputs import could_be
from dialogue.reading.slots.outcomes import goal_of
from nlg.plans.questions import Change, QuestionProblem

_CLEARLY_NEARER = math.log(2.5)
_SAME_GROUP_QUESTION = Cohort(detail="same").label


def follow_up(sentence: Sentence) -> Question | None:
    last = sentence.state.last
    if last is None:
        return None
    if is_bare_amount(sentence) and isinstance(last, SetCase) and last.detail == "pick" and last.row is None:
        return fill(sentence, last.label)
    if sentence.of("row"):
        return None
    if isinstance(last, Cohort) and (again := _for_another_group(sentence, last)):
        return again
    if is_bare_amount(sentence) and not isinstance(last, Cohort):
        return _with_amount(sentence, last)
    if not sentence.is_fragment("as_well", "with_or_without", "groups.split_by") or sentence.of("none", "count"):
        return _without_it(sentence, last)
    if sentence.of(*NAMING):
        return _with_name(sentence, last)
    if len(sentence.of("outcome")) == 1 and sentence.has("going_on"):
        has_a_goal = isinstance(last, HowToChange | Confidence | TopFactors | TippingPoint)
        return fill(sentence, last.label if has_a_goal else WhyNot.intent)
    return _without_it(sentence, last)


def is_bare_amount(sentence: Sentence, *also_allowed: str) -> bool:
    is_alone = [bool(each.amount) for each in sentence.mentions if each.amount or each.kind != "it"] == [True]
    small_words = ("as_well", "refusing", "up_after", "down_after", "repairing", "one_of", *also_allowed)
    return is_alone and sentence.is_fragment(*small_words)


def _for_another_group(sentence: Sentence, last: Cohort) -> Question | None:
    if not sentence.mentions and sentence.has("groups.figures") and sentence.is_fragment("groups.figures"):
        return (
            fill(sentence, _SAME_GROUP_QUESTION) if {*sentence.words} - cue("follow_up", "negations") - {","} else None
        )
    bounding = ("above", "below", "groups.round_a_bound")
    amounts = [each for each in sentence.mentions if each.amount]
    if not sentence.is_fragment("as_well", "with_or_without", "groups.split_by", *bounding):
        return None
    if amounts and not sentence.of("input", "value", "outcome"):
        fitting = [name for name in sentence.discussed if all(could_be(sentence, each, name) for each in amounts)]
        for mention in amounts if len(fitting) == 1 else ():
            sentence = sentence.tying(mention, fitting[0])
    if sentence.of("none", "count"):
        return None
    flags = [each for each in sentence.of("input") if (scale := sentence.scales.get(each.name)) and scale.is_yes_or_no]
    chooses = sentence.of("value", "amount", "outcome") or any(each.plays("where") > 0.5 for each in sentence.mentions)
    takes_an_input = last.features or last.group.by
    is_again = chooses or flags or sentence.has("groups.split_by") or (takes_an_input and sentence.of("input"))
    return fill(sentence, _SAME_GROUP_QUESTION) if is_again else None


def _with_name(sentence: Sentence, last: Question) -> Question | None:
    if isinstance(last, HowToChange) and sentence.has("negations"):
        return fill(sentence, last.label)
    if isinstance(last, SetCase | WhatIf) and (sentence.of("amount", "value") or supposes_a_change(sentence)):
        return fill(sentence, WhatIf.intent if is_trying_out(sentence) else last.intent)
    if isinstance(last, WhatIf) and sentence.has("as_well") and changes_of(more := fill(sentence, last.intent)):
        return more
    if sentence.of("amount") or sentence.has("with_or_without") or not sentence.has("going_on"):
        return None
    is_same_kind = isinstance(last, Feature | Value | TippingPoint) and last.detail not in ("objection", "all")
    return fill(sentence, last.label if is_same_kind else Feature.intent)


def _without_it(sentence: Sentence, last: Question) -> Question | None:
    """As in "and without?" and "clear it", which after a what-if may as well mean to undo that."""
    scale = sentence.scales.get(last.inputs[0]) if len(last.inputs) == 1 else None
    is_removed = sentence.has("removing") and sentence.is_fragment("removing", "pronouns", "round_a_removal")
    if not is_removed or sentence.of("amount", "value") or not scale or not scale.can_lack or isinstance(last, Cohort):
        return None
    if any(each.senses for each in sentence.of("input")):
        return None
    change = Change(scale.input.name, "to", scale.absent)
    question = WhatIf(changes=(change,), builds_on_last=isinstance(last, WhatIf) or sentence.has("as_well"))
    if isinstance(last, WhatIf | SetCase) and sentence.has("undoing"):
        is_gone = sentence.own[change.input] == change.value or change in changes_of(last)
        return None if is_gone else Clarify(problem=QuestionProblem("which_reading"), options=(question, Undo()))
    return question


def _with_amount(sentence: Sentence, last: Question) -> Question | None:
    mention, focus = next(each for each in sentence.mentions if each.amount), sentence.state.focus
    if isinstance(last, TopFactors):
        return fill(sentence.changing(mention, ties=(replace(mention.ties[0], kind="count", name=""),)), last.label)
    if isinstance(last, WithAmount) and last.amount is not None and not isinstance(last, Value):
        goal = goal_of(sentence.changing(mention, ties=(replace(mention.ties[0], kind="output", name=""),)))[0]
        return None if goal is None else replace(last, amount=goal)
    if not (features_of(last) or changes_of(last)):
        return None
    if isinstance(last, WhatIf) and (step := _another_step(sentence, mention, last)):
        return step
    thousands = replace(mention, amount=replace(amount_of(mention), number=amount_of(mention).number * 1000))
    fitting = [name for name in focus if could_be(sentence, mention, name)]
    if len(fitting := fitting or [name for name in focus if could_be(sentence, thousands, name)]) == 1:
        sentence = sentence.tying(mention, fitting[0])
    if isinstance(last, Value) and last.amount is not None:
        return fill(sentence, last.label)
    is_put_right = sentence.words[0] in cue("refusing") or sentence.has("correcting", "putting_right")
    is_asked_for = last == Feature(detail="objection", features=features_of(last)) and not sentence.has("going_on")
    if is_asked_for or (isinstance(last, Value | SetCase) and is_put_right):
        return fill(sentence, SetCase.intent)
    question = fill(sentence, WhatIf.intent)
    if isinstance(question, WhatIf) and isinstance(last, WhatIf):
        return replace(question, builds_on_last=all(change.how == "to" for change in question.changes))
    return question


def _another_step(sentence: Sentence, mention: Mention, last: WhatIf) -> Question | None:
    """After "10% less" or "500 more", an amount is such a step too, unless it is nearer in size to the whole."""
    amount, change = amount_of(mention), last.changes[-1] if last.changes else None
    scale, own = sentence.scales.get(change.input) if change else None, sentence.own
    if not (change and scale and change.how in ("by", "times") and isinstance(own[change.input], int | float)):
        return None
    is_further = sentence.words[max(0, mention.start - 1)] in cue("further")
    is_said = not is_further and (sentence.leanings(mention) or sentence.before(mention, 1) == [*cue("arriving")])
    if is_said or not amount.number > 0 or not (scale.accepts(amount) or amount.unit == PERCENT):
        return None
    step = change.value - 1 if change.how == "times" else change.value
    sizes: dict[Change, float] = {}
    if change.how == "times" and amount.unit in (None, PERCENT) and (step > 0 or amount.number < 100):
        factor = round(1 + math.copysign(amount.number / 100, step), 12)
        sizes[replace(change, value=factor)] = abs(step) * 100 / amount.number if change.value % 0.5 else math.inf
    elif change.how == "by" and not amount.is_relative:
        # The step was perhaps given by the month, for a yearly sum.
        for months in (1, 12)[: 1 + (scale.is_flow and scale.per_months == 12 and amount.per_months is None)]:
            size = scale.number(amount, is_step=True) * months
            sizes[replace(change, value=math.copysign(size, step))] = abs(step) / size
    if not amount.is_relative and not is_further and could_be(sentence, mention, change.input):
        sizes[Change(change.input, "to", scale.value(amount))] = own[change.input] / (scale.number(amount) or math.inf)
    gaps = {each: abs(math.log(ratio)) for each, ratio in sizes.items() if 0 < ratio < math.inf}
    near = [each for each in gaps if gaps[each] < min(gaps.values()) + _CLEARLY_NEARER]
    if not near:
        return None
    # A new step takes the place of the last one, and what else was supposed stays.
    kept = [Change(name, "to", value) for name, value in sentence.state.values.trial.items() if name != change.input]
    options = tuple(WhatIf(changes=(*kept * (not is_further), each), builds_on_last=is_further) for each in near)
    return options[0] if len(near) == 1 else Clarify(problem=QuestionProblem("which_reading"), options=options)
