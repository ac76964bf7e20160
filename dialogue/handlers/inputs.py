"""The role and the value of named inputs."""

from collections.abc import Sequence

from dialogue.handlers.clarify import ask_back
from dialogue.handlers.turn import Reply, Turn
from dialogue.question import Change, Problem, Question
from nlg.message import Message
from nlg.plans.inputs import plan_comparison, plan_concept, plan_input, plan_inputs, plan_objection, plan_outweighed
from nlg.plans.values import plan_meaning, plan_standing, plan_values
from nlg.plans.why import level_of_detail
from nlg.viewpoint import Viewpoint

MOST_INPUTS = 6


def answer_feature(turn: Turn) -> Reply:
    question, space = turn.question, turn.setting.probe.space
    names = question.features[:MOST_INPUTS]
    if not names:
        return ask_back(turn, Problem("which_input"))
    view = turn.view(question.outcome if len(turn.study.outputs) > 2 else None)
    is_objection = question.detail == "objection"
    messages = [_role_of(turn, view, names, is_objection=is_objection)]
    if is_objection:
        effects = turn.study.effects(level_of_detail(turn.audience))
        messages.append(plan_outweighed(view, effects, names))
    inputs = [space.names[index] for name in names for index in space.members(name)]
    is_pair = len(inputs) == 2 and not any(space[name].is_category for name in inputs)
    kind = "curve" if len(inputs) == 1 else "surface" if is_pair else "importance"
    return Reply(messages, picture=turn.picture(kind, inputs, view.about), follow_ups=_about(turn, inputs))


def _role_of(turn: Turn, view: Viewpoint, names: Sequence[str], *, is_objection: bool) -> Message:
    study, concepts, name = turn.study, turn.setting.probe.space.concepts, names[0]
    if len(names) > 1:
        return study.with_trends(plan_inputs(view, study.effects(names), names))
    if name in concepts:
        return plan_concept(view, study.effects([name, *concepts[name]]), name)
    return (plan_objection if is_objection else plan_input)(view, study.effects(), name, study.curve(name))


def answer_comparison(turn: Turn) -> Reply:
    names = turn.question.features[:MOST_INPUTS]
    if len(names) < 2:
        return answer_feature(turn)
    comparison = plan_comparison(turn.view(), turn.study.effects(names), names)
    return Reply([turn.study.with_trends(comparison)], picture=turn.picture("importance", names))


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
