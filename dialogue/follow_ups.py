"""Questions worth asking next. Which kind leads on to which is decided here, above them all."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from dialogue.answering.phrasing import phrase
from dialogue.answering.turn import Reply, Turn
from dialogue.kinds.about_model import AboutModel
from dialogue.kinds.clarify import Clarify
from dialogue.kinds.confidence import Confidence
from dialogue.kinds.feature import Feature
from dialogue.kinds.help import Help
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.letter import InWriting
from dialogue.kinds.similar import Similar
from dialogue.kinds.tipping_point import TippingPoint
from dialogue.kinds.top_factors import TopFactors
from dialogue.kinds.value import Value
from dialogue.kinds.what_if import WhatIf
from dialogue.kinds.why import Why
from dialogue.kinds.why_not import WhyNot
from dialogue.memory import gist
from dialogue.question import Question
from nlg.lexicon.language import ENGLISH
from nlg.plans.questions import Change

MOST = 3
MOST_CHOICES = 4


def follow_ups(turn: Turn, question: Question, reply: Reply) -> list[str]:
    """`turn` has the state after the answer. In another language there are none, since the chat couldn't read them."""
    if turn.audience.language.folder != ENGLISH.folder:
        return []
    specific = [*_leading_on(turn, reply), *reply.follow_ups]
    if isinstance(question, Clarify) and specific:
        candidates, most = iter(specific), len(specific)
    else:
        every = (*specific, *_general(turn))
        candidates = (each for each in every if isinstance(each, str) or gist(each) not in turn.state.asked)
        most = MOST
    view, phrased = turn.view(), dict[str, None]()
    for candidate in candidates:
        if len(phrased) == most:
            break
        phrased[candidate if isinstance(candidate, str) else phrase(view, candidate)] = None
    return list(phrased) or [phrase(view, Help())]


def _leading_on(turn: Turn, reply: Reply) -> Sequence[Question]:
    match reply.source:
        case Feature(features=names):
            return _after_inputs(turn, names)
        case Value(features=names) if names:
            return [Feature(features=names[:1])]
        case WhatIf() if reply.decision and reply.decision["outcome"] == turn.study.decision["outcome"]:
            quantities = [name for name in reply.changes if not turn.space[name].is_category]
            return [
                TippingPoint(features=(name,))
                for name in quantities
                if len(reply.changes) == 1 and not turn.view().is_value
            ]
        case HowToChange(keep=keep) if reply.suggestions:
            return _after_advice(turn, reply.suggestions[0]["changes"], keep)
        case Clarify(options=(WhatIf(),), choices=(), problem=problem) if problem.input in turn.space.position:
            return _other_categories(turn, problem.input)
    return []


def _after_inputs(turn: Turn, names: Sequence[str]) -> list[Question]:
    space, effects, view = turn.space, turn.study.effects(), turn.view()
    inputs = [space.names[index] for name in names for index in space.members(name)]
    name = max(inputs, key=lambda each: effects[each][view.about].ci)
    if len(inputs) > 1:
        return [Feature(features=(name,))]
    if not effects[name][view.about].ci:
        return []
    if space[name].is_category or space[name].formula or view.prediction.values[name] is None:
        return []
    return [WhatIf(changes=(Change(name, "higher"),)) if view.is_value else TippingPoint(features=(name,))]


def _after_advice(turn: Turn, best: Mapping[str, Any], keep: Sequence[str]) -> list[Question]:
    name = next(iter(best))
    steps: list[Question] = [] if keep else [HowToChange(keep=(name,))]
    if len(best) == 1 and not turn.space[name].is_category and not turn.view().is_value:
        steps.insert(0, TippingPoint(features=(name,)))
    return steps or [WhatIf(changes=(Change(name, "to", best[name]),))]


def _other_categories(turn: Turn, name: str) -> list[Question]:
    others = [value for value in turn.space[name].categories if value != turn.study.prediction.values[name]]
    return [
        WhatIf(changes=(Change(name, "to", value),))
        for value in others[:MOST_CHOICES]
        if not turn.space[name].is_like_names
    ]


def _general(turn: Turn) -> Iterator[Question]:
    view, vocabulary = turn.view(), turn.audience.vocabulary
    yield Why()
    is_unwelcome = view.liking and view.is_high != (view.liking > 0)
    if is_unwelcome:
        yield HowToChange()
    elif not view.is_value and not view.liking:
        yield WhyNot(outcome=turn.study.runner_up)
    for name in (*turn.state.listed[:1], *vocabulary.concepts[:1]):
        yield Feature(features=(name,))
    yield TopFactors()
    if not view.is_value:
        yield Confidence()
    if turn.state.scope == "all":
        yield Similar()
    if turn.sender.sends_letters:
        yield InWriting()
    yield AboutModel()
