"""Answers a question about a group: selects it, then runs each operation that was asked for."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from dialogue.amounts import UnworkableChange
from dialogue.answer import Picture
from dialogue.groups import facts, influence
from dialogue.groups.levers import how_to_change
from dialogue.groups.member import answer_member
from dialogue.groups.mistakes import mistakes
from dialogue.groups.request import Request
from dialogue.groups.scores import score
from dialogue.groups.selection import Group
from dialogue.groups.what_if import as_given, shifts_of, what_if
from dialogue.handlers.clarify import ask_back
from dialogue.handlers.turn import Reply, Turn
from dialogue.question import GroupQuestion
from nlg.message import Message, joined
from nlg.plans.group import TARGET, TINY, impersonal, name_group, plan_notice, where_clause
from nlg.plans.group_data import plan_count
from nlg.plans.group_decisions import Shift
from nlg.plans.values import usual_of
from nlg.render import render

OPERATIONS: dict[str, Callable[[Request], list[Message]]] = {
    "count": facts.count,
    "describe": facts.describe,
    "explain": influence.explain,
    "how_to_change": how_to_change,
    "important": influence.important,
    "interact": influence.interact,
    "label": facts.label,
    "likelihood": facts.likelihood,
    "mistakes": mistakes,
    "predict": facts.predict,
    "score": score,
    "show": facts.show,
    "statistic": facts.statistic,
}
# A what-if's own message gives the decisions and probabilities.
_TOLD_BY_WHAT_IF = ("predict", "likelihood")
MOST_COMPARED = 6
_NEXT = ("explain", "important", "mistakes", "show", "count")


def answer_group(turn: Turn) -> Reply:
    asked = turn.question.group or GroupQuestion()
    asked = replace(asked, operations=asked.operations or ("predict",))
    turn = turn.asking(replace(turn.question, group=asked))
    if turn.state.scope != "all":
        return Reply([turn.say("group_notice", kind="scope")])
    try:
        shifts = shifts_of(turn.setting, turn.question.changes)
    except UnworkableChange as error:
        return ask_back(turn, error.problem)
    reply = _answer(turn, _request(turn, asked), shifts)
    return replace(
        reply,
        state=replace(reply.state or turn.state, group=asked),
        changes=as_given(shifts),
        group=[[list(condition) for condition in conditions] for conditions in asked.alternatives],
        operations=list(asked.operations),
    )


def _request(turn: Turn, asked: GroupQuestion) -> Request:
    group, vocabulary = Group.of(turn.setting, asked.alternatives), turn.audience.vocabulary
    about = vocabulary.preferred if turn.question.outcome is None else turn.question.outcome
    if about is None and len(vocabulary.outcomes) > 2 and len(group):
        about = int(np.bincount(group.predicted).argmax())
    view = impersonal(turn.view(int(len(vocabulary.outcomes) == 2) if about is None else about))
    return Request(group, name_group(view, asked.alternatives, len(group)), view, turn.question)


def _answer(turn: Turn, request: Request, shifts: list[Shift]) -> Reply:
    operations = request.asked.operations
    if request.asked.is_one_row or (len(request.group) == 1 and operations != ("count",)):
        return answer_member(turn, request)
    if not len(request.group):
        return Reply([_why_empty(request)])
    if request.asked.is_compared and not shifts:
        return _side_by_side(turn, request)
    messages: list[Message] = []
    if shifts:
        changed, messages = what_if(request, shifts)
        operations = tuple(each for each in operations if each not in _TOLD_BY_WHAT_IF)
        request = replace(request, group=changed, words=replace(request.words, is_known=True, is_changed=True))
    elif operations[0] == "count" and (narrowed := _count_within(turn, request)):
        messages, operations, request = [narrowed], operations[1:], replace(request, words=request.words.again())
    elif "explain" in operations and "predict" not in operations:
        operations = ("predict", *operations)
    for operation in operations:
        messages += OPERATIONS[operation](request)
        request = replace(request, words=request.words.again())
    if len(request.group) < TINY and not {"count", "show"}.issuperset(request.asked.operations):
        messages.append(request.notice("tiny"))
    return Reply(messages, picture=_picture(turn, messages), follow_ups=_follow_ups(request))


def _side_by_side(turn: Turn, request: Request) -> Reply:
    """For "renters versus owners": the same answer about each."""
    each = (replace(request.asked, alternatives=(one,), is_compared=False) for one in request.asked.alternatives)
    turns = [(turn.asking(replace(turn.question, group=asked)), asked) for asked in each][:MOST_COMPARED]
    replies = [_answer(own, _request(own, asked), []) for own, asked in turns]
    return Reply([joined(reply.messages) for reply in replies], follow_ups=_follow_ups(request))


def _why_empty(request: Request) -> Message:
    space, view = request.group.setting.probe.space, request.view
    columns = [column for conditions in request.asked.alternatives for column, _, _ in conditions]
    if TARGET in columns and TARGET not in space.position and request.group.setting.truth is None:
        return plan_notice(view, "no_truth", group=name_group(view, (), request.words.total))
    is_one_quantity = set(columns) == set(request.defining[:1]) and not space[columns[0]].is_category
    if not is_one_quantity or usual_of(view, columns[0]).is_empty:
        return request.notice("empty", extent=None)
    return request.notice("empty", input=view.mention(columns[0]), extent=usual_of(view, columns[0]).seen)


def _count_within(turn: Turn, request: Request) -> Message | None:
    """For "how many of them rent?", the share that matters is of the group before."""
    before, now = turn.state.group.alternatives if turn.state.group else (), request.asked.alternatives
    if len(before) != 1 or len(now) != 1 or not set(before[0]) < set(now[0]):
        return None
    added = tuple(condition for condition in now[0] if condition not in before[0])
    within = name_group(request.view, before, len(Group.of(turn.setting, before)))
    return plan_count(request.view, replace(request.words, where=where_clause(request.view, (added,))), within)


def _picture(turn: Turn, messages: list[Message]) -> Picture | None:
    ranking = next((message for message in messages if "sizes" in message.facts), None)
    if ranking is None:
        return None
    sizes = ranking.facts["sizes"]
    return Picture("group", turn.state.audience, {}, tuple(sizes), (ranking.view.about,), tuple(sizes.values()))


def _follow_ups(request: Request) -> list[str]:
    has_truth = len(request.group.labelled) > 0
    wanted = [each for each in _NEXT if each not in request.asked.operations and (has_truth or each != "mistakes")]
    return [render(request.view.audience, "group_question", operation=each, group=request.words) for each in wanted[:3]]
