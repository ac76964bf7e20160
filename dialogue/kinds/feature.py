"""The role of named inputs or concepts, or an objection such as "but my income is high"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.clarify import ask_back
from dialogue.question import Role, WithInputs, WithOutcome
from nlg.message import Message
from nlg.plans.inputs import plan_concept, plan_input, plan_inputs, plan_objection, plan_outweighed
from nlg.plans.picture import PictureKind
from nlg.plans.questions import QuestionProblem
from nlg.plans.why import level_of_detail
from nlg.viewpoint import Viewpoint


@dataclass(frozen=True, kw_only=True)
class Feature(WithInputs, WithOutcome):
    intent = "feature"
    role = Role.ON_THE_CASE
    gives_reasons = True
    group_operation = "important"

    detail: Literal["", "objection"] = ""
    code: str | None = None
    """The reason code that the inputs were asked about by."""


@handles(Feature)
def answer_feature(turn: Turn, question: Feature) -> Reply:
    names, space = question.features, turn.space
    if not names:
        return ask_back(turn, question, QuestionProblem("which_input"))
    view = turn.view(question.outcome if len(turn.study.outputs) > 2 else None)
    is_objection = question.detail == "objection"
    messages = [_role_of(turn, view, names, is_objection=is_objection)]
    if entry := view.audience.vocabulary.catalogue.get(question.code or ""):
        facts = {"code": question.code, "statement": entry.statement, "inputs": list(map(view.mention, names))}
        messages.insert(0, turn.say("reason_code", **facts))
    if is_objection:
        messages.append(plan_outweighed(view, turn.study.effects(level_of_detail(turn.audience)), names))
    inputs = [space.names[index] for name in names for index in space.members(name)]
    is_pair = len(inputs) == 2 and not any(space[name].is_category for name in inputs)
    is_curve = len(inputs) == 1 and not space[inputs[0]].is_like_names
    kind: PictureKind = "curve" if is_curve else "surface" if is_pair else "importance"
    return Reply(messages, picture=turn.picture(kind, inputs, view.about))


def _role_of(turn: Turn, view: Viewpoint, names: Sequence[str], *, is_objection: bool) -> Message:
    study, concepts, name = turn.study, turn.space.concepts, names[0]
    if len(names) > 1:
        return turn.with_findings(plan_inputs(view, study.effects(names), names))
    if name in concepts:
        return plan_concept(view, study.effects([name, *concepts[name]]), name)
    plan = (plan_objection if is_objection else plan_input)(view, study.effects(), name, study.curve(name))
    return turn.with_findings(plan)
