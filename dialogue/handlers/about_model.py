"""How the model and the explanations work."""

from dialogue.handlers.turn import Reply, Turn
from dialogue.question import Question
from nlg.plans.inputs import plan_fairness
from nlg.reasons import by_influence, reasons_for

MOST_LABELS = 30


def answer_about_model(turn: Turn) -> Reply:
    question, view, facts = turn.question, turn.view(), turn.setting.model_facts
    if question.detail == "fairness":
        return Reply([plan_fairness(view, turn.study.effects(), question.features, contact=turn.setting.contact)])
    if question.detail == "accuracy":
        from dialogue.groups.scores import score_message  # that package imports this one

        return Reply([score_message(turn.setting, view)], operations=["score"])
    if question.detail == "method" or question.topic:
        example = by_influence(reasons_for(view, turn.study.effects()))[0]
        return Reply([turn.say("about_method", topic=question.topic, example=example)])
    labels = [turn.audience.vocabulary.label(name) for name in view.prediction.values]
    message = turn.say(
        f"about_{question.detail or 'how'}",
        kind=facts.kind,
        trained_on_reference=facts.trained_on_reference,
        sender=turn.setting.sender,
        labels=labels[:MOST_LABELS],
        inputs=len(labels),
        untold=len(labels[MOST_LABELS:]),
    )
    next_steps = [Question("about_model", "accuracy"), Question("about_model", "method")]
    return Reply([message], operations=["describe"] * (question.detail in ("data", "inputs")), follow_ups=next_steps)
