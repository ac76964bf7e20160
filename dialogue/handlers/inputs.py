"""The role and the value of named inputs."""

from ciu.curves import curve
from dialogue.handlers.clarify import ask_back
from dialogue.handlers.turn import Reply, Turn
from dialogue.question import Change, Problem, Question
from nlg.message import Message
from nlg.plans.inputs import plan_comparison, plan_concept, plan_input, plan_outweighed
from nlg.plans.values import plan_meaning, plan_standing, plan_values

MOST_INPUTS = 6


def answer_feature(turn: Turn) -> Reply:
    question, space = turn.question, turn.setting.probe.space
    names = question.features[:MOST_INPUTS]
    if not names:
        return ask_back(turn, Problem("which_input"))
    view = turn.view(question.outcome if len(turn.study.outputs) > 2 else None)
    messages: list[Message] = []
    for name in names:
        if name in space.concepts:
            messages.append(plan_concept(view, turn.study.effects([name, *space.concepts[name]]), name))
            continue
        is_objection = question.detail == "objection"
        if is_objection and not space[name].is_category:
            messages.append(plan_standing(view, name, view.prediction.values[name], is_own=True))
        along = curve(turn.setting.probe, turn.study.row, space.position[name])
        brief = len(names) > 1 or is_objection
        messages.append(plan_input(view, turn.study.effects(), name, along, is_brief=brief))
    if question.detail == "objection":
        messages.append(plan_outweighed(view, turn.study.effects(names), names))
    inputs = [space.names[index] for name in names for index in space.members(name)]
    is_pair = len(inputs) == 2 and not any(space[name].is_category for name in inputs)
    kind = "curve" if len(inputs) == 1 else "surface" if is_pair else "importance"
    return Reply(messages, picture=turn.picture(kind, inputs, view.about), follow_ups=_about(turn, inputs))


def answer_comparison(turn: Turn) -> Reply:
    names = turn.question.features[:MOST_INPUTS]
    if len(names) < 2:
        return answer_feature(turn)
    comparison = plan_comparison(turn.view(), turn.study.effects(names), names)
    return Reply([comparison], picture=turn.picture("importance", names))


def answer_value(turn: Turn) -> Reply:
    question, view, space = turn.question, turn.view(), turn.setting.probe.space
    inputs = list(dict.fromkeys(space.names[i] for name in question.features for i in space.members(name)))
    if not inputs:
        return Reply([plan_values(view, list(space.names))])
    if question.detail == "meaning":
        messages = [plan_meaning(view, name) for name in question.features[:MOST_INPUTS]]
    elif question.detail == "usual" and len(inputs) <= MOST_INPUTS:
        messages = [_standing(turn, name, question.amount if len(inputs) == 1 else None) for name in inputs]
    else:
        messages = [plan_values(view, inputs)]
    return Reply(messages, follow_ups=[Question("feature", features=question.features[:1])])


def _standing(turn: Turn, name: str, asked: object) -> Message:
    own = turn.study.prediction.values[name]
    return plan_standing(turn.view(), name, own if asked is None else asked, is_own=asked is None or asked == own)


def _about(turn: Turn, inputs: list[str]) -> list[Question]:
    effects, view = turn.study.effects(), turn.view()
    name = max(inputs, key=lambda each: effects[each][view.about].ci)
    described = turn.setting.probe.space[name]
    if len(inputs) > 1:
        return [Question("feature", features=(name,))]
    if described.is_category or described.formula or view.prediction.values[name] is None:
        return []
    if view.is_value:
        return [Question("what_if", changes=(Change(name, "higher"),))]
    return [Question("tipping_point", features=(name,))]
