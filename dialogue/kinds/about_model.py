"""How the model and the explanations work."""

from dataclasses import dataclass
from typing import Literal

from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.cohort.query import Cohort, query_for
from dialogue.kinds.cohort.tallies import score
from dialogue.question import GroupQuestion, Role, WithInputs, WithOutcome
from nlg.message import Message
from nlg.plans.inputs import plan_fairness
from nlg.reasons import in_order, reasons_for

MOST_LABELS = 30


@dataclass(frozen=True, kw_only=True)
class AboutModel(WithInputs, WithOutcome):
    intent = "about_model"
    role = Role.OWN_SUBJECT

    detail: Literal["how", "accuracy", "data", "fairness", "identity", "inputs", "method"] = "how"
    topic: str | None = None
    """The term asked about: ci, cu, influence, cmin, neutral, threshold, probability or concept."""
    metrics: tuple[str, ...] = ()
    """The scores that are asked for by name."""


@handles(AboutModel)
def answer_about_model(turn: Turn, question: AboutModel) -> Reply:
    view, provenance = turn.view(), turn.model.provenance
    if question.detail == "fairness":
        return Reply([plan_fairness(view, turn.study.effects(), question.features, contact=turn.sender.contact)])
    if question.detail == "accuracy":
        return Reply(_scores(turn, question), operations=["score"])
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


def _scores(turn: Turn, question: AboutModel) -> list[Message]:
    """Any scope may hear how accurate the model is. Other scores are the owner's."""
    is_withheld = turn.state.scope != "all" and bool({*question.metrics} - {"accuracy", "mae"})
    metrics = () if is_withheld else question.metrics
    asked = GroupQuestion((), ("score",), next(iter(metrics), None), other_metrics=metrics[1:])
    query = query_for(turn, Cohort(group=asked, outcome=question.outcome))
    return [*score(query), *[query.notice("scores_withheld")] * is_withheld]
