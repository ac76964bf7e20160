"""What can be asked."""

from dataclasses import dataclass

from dialogue.answering.phrasing import phrase
from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.confidence import Confidence
from dialogue.kinds.feature import Feature
from dialogue.kinds.how_to_change import HowToChange
from dialogue.kinds.letter import InWriting
from dialogue.kinds.similar import Similar
from dialogue.kinds.tipping_point import TippingPoint
from dialogue.kinds.top_factors import TopFactors
from dialogue.kinds.what_if import WhatIf
from dialogue.kinds.why import Why
from dialogue.kinds.why_not import WhyNot
from dialogue.question import Question, Role
from nlg.plans.questions import Change
from nlg.reasons import in_order, reasons_for


@dataclass(frozen=True, kw_only=True)
class Help(Question):
    intent = "help"
    role = Role.ASIDE
    stands_alone = False


@handles(Help)
def answer_help(turn: Turn, question: Help) -> Reply:
    view, space = turn.view(), turn.space
    names = [reason.input for reason in in_order(reasons_for(view, turn.study.effects()))]
    questions: list[Question] = [Why()]
    if not view.is_value:
        questions.append(WhyNot(outcome=turn.study.runner_up))
    questions += [Feature(features=(names[0],)), TopFactors()]
    for name in [name for name in names if not space[name].is_category and not space[name].formula][:1]:
        questions.append(WhatIf(changes=(Change(name, "lower"),)))
        questions += [] if view.is_value else [TippingPoint(features=(name,))]
    questions += [HowToChange(), Confidence()]
    questions += [Similar()] if turn.state.scope == "all" else []
    questions += [InWriting()] if turn.sender.name else []
    return Reply([turn.say("help", examples=[phrase(view, each) for each in questions])])
