"""Answers a question about a group: selects it, then runs each operation that was asked for."""

from collections.abc import Callable
from dataclasses import replace

from ciu.facts.groups.parts import parts_by
from ciu.facts.groups.records import ROW, TARGET, Alternatives, GroupChange
from ciu.facts.groups.selection import Group
from dialogue.answering.changes import Unanswerable
from dialogue.answering.turn import Reply, Turn, handles
from dialogue.kinds.clarify import ask_back
from dialogue.kinds.cohort import measured, tables, tallies
from dialogue.kinds.cohort.member import answer_member
from dialogue.kinds.cohort.query import Cohort, GroupQuery, query_for
from dialogue.kinds.cohort.what_if import as_given, definite_changes, what_if
from nlg.message import Message, joined
from nlg.plans.groups.data import (
    plan_count,
)
from nlg.plans.groups.naming import TINY, name_group, plan_notice, where_clause
from nlg.plans.picture import Picture
from nlg.plans.values import usual_of
from nlg.render import render

OPERATIONS: dict[str, Callable[[GroupQuery], list[Message]]] = {
    "count": tallies.count,
    "describe": tallies.describe,
    "explain": measured.explain,
    "how_to_change": measured.how_to_change,
    "important": measured.important,
    "interact": measured.interact,
    "label": tallies.label,
    "likelihood": tallies.likelihood,
    "mistakes": tallies.mistakes,
    "predict": tallies.predict,
    "score": tallies.score,
    "show": tallies.show,
    "statistic": tallies.statistic,
}
# A what-if's own message gives the counts, decisions and probabilities.
_TOLD_BY_WHAT_IF = ("count", "predict", "likelihood")
MOST_COMPARED = 6
_NEXT = ("explain", "important", "mistakes", "show", "count")


@handles(Cohort)
def answer_cohort(turn: Turn, question: Cohort) -> Reply:
    asked = replace(question.group, operations=question.group.operations or ("predict",))
    question = replace(question, group=asked)
    if turn.state.scope != "all":
        return Reply([turn.say("group_notice", kind="scope")])
    try:
        changes = definite_changes(turn, question.changes, is_capped=asked.is_capped)
    except Unanswerable as error:
        return ask_back(turn, question, error.problem)
    query, last = query_for(turn, question), turn.state.group
    reply = _answer(turn, query, changes)
    reported = _as_reported(query, is_new_ranking=not last or last.top != asked.top or asked.operations == ("show",))
    return replace(
        reply,
        state=replace(reply.state or turn.state, group=asked),
        changes=as_given(changes),
        group=[[list(condition) for condition in conditions] for conditions in reported],
        operations=list(asked.operations),
    )


def _as_reported(query: GroupQuery, *, is_new_ranking: bool) -> Alternatives:
    """For `Answer.group`. A ranking that is gone on about is no set of conditions, so its rows are named."""
    asked = query.asked
    if asked.top and not is_new_ranking:
        return tuple(((ROW, "=", each),) for each in query.group.ids)
    if asked.by and not _too_varied(query):
        parts = parts_by(query.group, *asked.splits)
        return tuple(each + part.conditions for each in asked.alternatives or ((),) for part in parts)
    return asked.alternatives


def _answer(turn: Turn, query: GroupQuery, changes: list[GroupChange]) -> Reply:
    operations = query.asked.operations
    asked, is_listed = query.asked, query.asked.top and operations == ("show",)
    if asked.is_one_row or (len(query.group) == 1 and operations != ("count",) and not is_listed):
        return answer_member(turn, query)
    if not len(query.group):
        return Reply([_why_empty(query)])
    if asked.by:
        return _broken_down(turn, query, changes)
    if asked.end and not changes:
        return Reply(tables.extreme_segments(query), follow_ups=_follow_ups(query))
    if asked.is_compared and not changes:
        return _side_by_side(turn, query, asked.alternatives)
    messages: list[Message] = []
    if changes:
        after, messages = what_if(query, changes)
        messages += [query.notice("not_a_cause")] * (operations == ("count",))
        operations = tuple(each for each in operations if each not in _TOLD_BY_WHAT_IF)
        query = replace(query, group=after, words=replace(query.words, is_known=True, is_changed=True))
    elif {"label", "predict"} <= {*operations}:
        messages, query = tallies.against_truth(query), replace(query, words=query.words.again())
        operations = tuple(each for each in operations if each not in ("label", "predict"))
    elif asked.metric == "rate" and len(query.group.labelled):
        operations = (*operations, "label")
    elif operations[0] == "count" and not asked.top and (narrowed := _count_within(turn, query)):
        messages, operations, query = [narrowed], operations[1:], replace(query, words=query.words.again())
    elif "explain" in operations and "predict" not in operations and not query.words.called:
        operations = ("predict", *operations)
    for operation in operations:
        messages += OPERATIONS[operation](query)
        query = replace(query, words=query.words.again())
    if len(query.group) < TINY and not {"count", "show"}.issuperset(query.asked.operations):
        messages.append(query.notice("tiny"))
    return Reply(messages, picture=_picture(turn, messages), follow_ups=_follow_ups(query))


def _too_varied(query: GroupQuery) -> list[str]:
    space = query.group.model.space
    return [name for name in query.asked.splits if name in space.position and space[name].is_like_names]


def _broken_down(turn: Turn, query: GroupQuery, changes: list[GroupChange]) -> Reply:
    if varied := _too_varied(query):
        return Reply([query.notice("too_varied", label=turn.audience.vocabulary.label(varied[0]))])
    if not changes and not tables.TABULATED.issuperset(query.asked.operations):
        return _side_by_side(turn, query, _as_reported(query, is_new_ranking=True))
    lead = what_if(query, changes)[1] if changes else []
    query = replace(query, words=query.words.again()) if changes else query
    return Reply([*lead, *tables.breakdown(query, changes)], follow_ups=_follow_ups(query))


def _side_by_side(turn: Turn, query: GroupQuery, alternatives: Alternatives) -> Reply:
    """For "renters versus owners": the same answer about each."""
    each = (
        replace(query.asked, alternatives=(one,), is_compared=False, by=None, also_by=None, end=None)
        for one in alternatives
    )
    questions = [replace(query.question, group=asked) for asked in each][:MOST_COMPARED]
    replies = [_answer(turn, query_for(turn, question), []) for question in questions]
    return Reply([joined(reply.messages) for reply in replies], follow_ups=_follow_ups(query))


def _why_empty(query: GroupQuery) -> Message:
    space, view = query.group.model.space, query.view
    columns = [column for conditions in query.asked.alternatives for column, _, _ in conditions]
    if TARGET in columns and TARGET not in space.position and query.group.model.truth is None:
        return plan_notice(view, "no_truth", group=name_group(view, (), query.words.total))
    is_one_quantity = set(columns) == set(query.defining[:1]) and not space[columns[0]].is_category
    if not is_one_quantity or usual_of(view, columns[0]).is_empty:
        return query.notice("empty", extent=None)
    return query.notice("empty", input=view.mention(columns[0]), extent=usual_of(view, columns[0]).seen)


def _count_within(turn: Turn, query: GroupQuery) -> Message | None:
    """For "how many of them rent?" the share that matters is of the group before, and for "how many renters were
    declined?" of the renters: whichever of the inputs and the result is named first.
    """
    before, now = turn.state.group.alternatives if turn.state.group else (), query.asked.alternatives
    if len(now) != 1:
        return None
    if len(before) != 1 or not set(before[0]) < set(now[0]):
        is_result = [each[0] not in turn.space.position for each in now[0]]
        before = (tuple(each for each, kind in zip(now[0], is_result, strict=True) if kind == is_result[0]),)
    if not set() < set(before[0]) < set(now[0]):
        return None
    added = tuple(condition for condition in now[0] if condition not in before[0])
    within = name_group(query.view, before, len(Group.of(turn.model, before)))
    return plan_count(query.view, replace(query.words, where=where_clause(query.view, (added,))), within)


def _picture(turn: Turn, messages: list[Message]) -> Picture | None:
    ranking = next((message for message in messages if "sizes" in message.facts), None)
    if ranking is None:
        return None
    sizes = ranking.facts["sizes"]
    return Picture("group", turn.state.audience, {}, tuple(sizes), (ranking.view.about,), tuple(sizes.values()))


def _follow_ups(query: GroupQuery) -> list[str]:
    has_truth = len(query.group.labelled) > 0
    wanted = [each for each in _NEXT if each not in query.asked.operations and (has_truth or each != "mistakes")]
    return [render(query.view.audience, "group_question", operation=each, group=query.words) for each in wanted[:3]]
