"""How the model and the explanations work."""

from dataclasses import dataclass
from typing import Literal

from ciu.facts.groups.scores import scores_of
from ciu.facts.groups.selection import Group
from dialogue.answering.turn import Reply, Turn, handles
from dialogue.question import Role, WithInputs
from nlg.message import Message
from nlg.plans.groups.naming import impersonal, name_group
from nlg.plans.groups.scores import plan_score
from nlg.plans.inputs import plan_fairness
from nlg.reasons import in_order, reasons_for

MOST_LABELS = 30


@dataclass(frozen=True, kw_only=True)
class AboutModel(WithInputs):
    intent = "about_model"
    role = Role.OWN_SUBJECT

    detail: Literal["how", "accuracy", "data", "fairness", "identity", "inputs", "method"] = "how"
    topic: str | None = None
    """The term asked about: ci, cu, influence, cmin, neutral, threshold, probability or concept."""


@handles(AboutModel)
def answer_about_model(turn: Turn, question: AboutModel) -> Reply:
    view, provenance = turn.view(), turn.model.provenance
    if question.detail == "fairness":
        return Reply([plan_fairness(view, turn.study.effects(), question.features, contact=turn.sender.contact)])
    if question.detail == "accuracy":
        return Reply([_scores(turn)], operations=["score"])
    if question.detail == "method" or question.topic:
        example = in_order(reasons_for(view, turn.study.effects()))[0]
        return Reply([turn.say("about_method", topic=question.topic, example=example)])
    labels = [turn.audience.vocabulary.label(name) for name in turn.space.used]
    message = turn.say(
        f"about_{question.detail}",
        kind=provenance.kind,
        trained_on_reference=provenance.trained_on_reference,
        sender=turn.sender.name,
        labels=labels[:MOST_LABELS],
        inputs=len(labels),
        untold=len(labels[MOST_LABELS:]),
    )
    next_steps = [AboutModel(detail="accuracy"), AboutModel(detail="method")]
    return Reply([message], operations=["describe"] * (question.detail in ("data", "inputs")), follow_ups=next_steps)


def _scores(turn: Turn) -> Message:
    """They are aggregates, so any scope may see them."""
    everyone, view = Group.of(turn.model), impersonal(turn.view())
    words, scores = name_group(view, (), len(everyone)), scores_of(everyone, view.about)
    return plan_score(view, words, len(everyone.labelled), scores, None, turn.model.provenance)
