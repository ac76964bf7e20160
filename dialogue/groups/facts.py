"""The operations that only look up or tally: rows, statistics, true outcomes and decisions."""

from dialogue.groups.request import Request
from dialogue.groups.selection import Group
from nlg.message import Message
from nlg.plans.group_data import plan_count, plan_describe, plan_label, plan_show, plan_statistic, rows_table
from nlg.plans.group_decisions import plan_likelihood, plan_predict

EXAMPLES = 5
MOST_EXAMPLES = 25
MOST_STATISTICS = 6


def count(request: Request) -> list[Message]:
    return [plan_count(request.view, request.words)]


def show(request: Request) -> list[Message]:
    shown = request.group.sample(min(request.question.count or EXAMPLES, MOST_EXAMPLES))
    first = [*request.named_inputs, *request.defining]
    table = rows_table(request.view, shown.ids, shown.rows, first, shown.predicted)
    return [plan_show(request.view, request.words, table)]


def statistic(request: Request) -> list[Message]:
    position = request.group.setting.probe.space.position
    names = request.named_inputs[:MOST_STATISTICS]
    return [
        plan_statistic(
            request.view,
            request.words.again() if number else request.words,
            name,
            request.group.rows[:, position[name]],
            request.asked.metric,
        )
        for number, name in enumerate(names)
    ] or describe(request)


def describe(request: Request) -> list[Message]:
    group = request.group
    overview = plan_describe(request.view, request.words, group.rows, request.defining)
    if "predict" in request.asked.operations:
        return [overview]
    return [overview, plan_predict(request.view, request.words.again(), group.outputs, None)]


def label(request: Request) -> list[Message]:
    truth = request.group.labelled.truth
    if not len(truth):
        return [request.notice("no_truth")]
    return [plan_label(request.view, request.words, truth, Group.of(request.group.setting).labelled.truth)]


def predict(request: Request) -> list[Message]:
    return [plan_predict(request.view, request.words, request.group.outputs, request.question.outcome)]


def likelihood(request: Request) -> list[Message]:
    view, everyone = request.view, request.group.setting.probe.reference_outputs
    return [plan_likelihood(view, request.words, request.group.outputs, everyone[:, view.about].mean())]
