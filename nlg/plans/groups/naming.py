"""How a group of cases is named, counted and tallied. The other plans in this folder build on this."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ciu.facts.groups.records import DECISION, ROW, TARGET, Alternatives, Condition, Top, estimate_of
from ciu.facts.records import Background, Prediction
from nlg.audiences.audience import Audience
from nlg.lexicon.labels import value_label
from nlg.lexicon.language import listed
from nlg.message import Message
from nlg.realisers.english.inflection import plural
from nlg.realisers.english.realiser import classed_as
from nlg.viewpoint import Viewpoint

# Figures for a group smaller than this come with a warning.
TINY = 10

_BOUNDS = {"<": "under", "<=": "at most", "=": "", "!=": "not", ">=": "at least", ">": "over"}
_RANK_BOUNDS = _BOUNDS | {"<": "lower than", ">": "higher than"}
_DATE_BOUNDS = _BOUNDS | {"<": "before", "<=": "no later than", ">=": "no earlier than", ">": "after"}


@dataclass(frozen=True)
class GroupWords:
    """Templates get this as `group`."""

    size: int
    total: int
    subject: str
    where: str
    """Such as "where the age is under 25 years"; empty for all the reference rows."""
    called: str = ""
    """Such as "declined", where one word before the cases says all that `where` does."""
    is_known: bool = False
    """Whether this answer has already named the group."""
    is_changed: bool = False
    """Whether its members have a what-if's values."""

    @property
    def cases(self) -> str:
        return plural(self.subject)

    @property
    def name(self) -> str:
        if self.is_known:
            return f"these {self.size:,} {self.cases}{' as changed' * self.is_changed}"
        if self.called:
            return f"the {self.size:,} {self.called} {self.cases}"
        return f"the {self.size:,} {self.cases} {self.where or 'in the reference data'}"

    @property
    def share(self) -> float:
        return self.size / self.total

    @property
    def is_all(self) -> bool:
        return self.size == self.total

    def again(self) -> "GroupWords":
        return replace(self, is_known=True)


@dataclass(frozen=True)
class Tally:
    name: str
    count: int
    share: float
    classed: str = ""
    """For an outcome, what follows "are": "approved", "classed as Virginica"."""


@dataclass(frozen=True)
class Table:
    head: Sequence[str]
    rows: Sequence[Sequence[Any]]


def impersonal(view: Viewpoint) -> Viewpoint:
    """A group's values are never "yours"."""
    return replace(view, audience=replace(view.audience, vocabulary=replace(view.audience.vocabulary, personal=False)))


def view_of_many(audience: Audience, background: Background) -> Viewpoint:
    """For words about no case in particular."""
    nobody = Prediction({}, (), 0 if audience.vocabulary.outcomes else None)
    about = None if audience.vocabulary.is_banded else audience.vocabulary.usual_output
    return impersonal(Viewpoint.of(audience, background, nobody, about))


def name_group(view: Viewpoint, alternatives: Alternatives, size: int) -> GroupWords:
    subject = view.audience.vocabulary.subject
    words = GroupWords(size, view.background.reference_rows, subject, where_clause(view, alternatives, size))
    if not view.is_value and [[each[:2] for each in part] for part in alternatives] == [[(DECISION, "=")]]:
        values = [outcome.value for outcome in view.audience.vocabulary.outcomes]
        named = view.outcomes[values.index(alternatives[0][0][2])]
        return replace(words, called=named.label if named.form == "decision" and " " not in named.label else "")
    return words


def name_top(view: Viewpoint, top: Top, alternatives: Alternatives, ranked: int, size: int) -> GroupWords:
    """`ranked` is how many the ranking took, and `size` how many of those meet the alternatives."""
    measure = view.realiser.bare(view.estimate) if top.input is None else view.audience.vocabulary.label(top.input)
    where = f"with the {top.end} {measure}" + f" among those {where_clause(view, top.among)}" * bool(top.among)
    shared = {each for conditions in top.among for each in conditions}
    added = tuple(dict.fromkeys(tuple(c for c in each if c not in shared) for each in alternatives))
    if added and all(added):
        where = f"{where_clause(view, added, size)}, of the {ranked:,} {where}"
    return GroupWords(size, view.background.reference_rows, view.audience.vocabulary.subject, where)


def where_clause(view: Viewpoint, alternatives: Alternatives, size: int = 2) -> str:
    """Cases that are themselves the holder get "who are under 15", and not "where the passenger is under 15"."""
    clause, realiser = _where(view, alternatives), view.realiser
    found = re.fullmatch(rf"where the {re.escape(realiser.holder)} (is|has) (?!.* (?:and|or) )(.*)", clause)
    if not found or realiser.holder != view.audience.vocabulary.subject:
        return clause
    verb = found[1] if size == 1 else {"is": "are", "has": "have"}[found[1]]
    return f"{'who' if realiser.is_about_people else 'that'} {verb} {found[2]}"


def _where(view: Viewpoint, alternatives: Alternatives) -> str:
    if not alternatives:
        return ""
    shared = [each for each in alternatives[0] if all(each in other for other in alternatives)]
    rests = [[each for each in conditions if each not in shared] for conditions in alternatives]
    clauses = _clauses(view, shared)
    if not all(rests):
        return f"where {listed(clauses)}"
    column = rests[0][0][0]
    if all(len(rest) == 1 and rest[0][:2] == (column, "=") for rest in rests) and not _is_fact(view, *rests[0][0]):
        values = listed((value_words(view, column, rest[0][2]) for rest in rests), "or")
        return f"where {listed([*clauses, f'{_subject_and_verb(view, column, rests[0][0][2])} {values}'])}"
    options = _without_repeated_subject(view, [listed(_clauses(view, rest)) for rest in rests])
    either = (", or " if max(map(len, rests)) > 1 else " or ").join(options)
    return f"where {listed([*clauses, f'either {either}'])}" if clauses else f"where {either}"


def _clauses(view: Viewpoint, conditions: Sequence[Condition]) -> list[str]:
    clauses = []
    for column in dict.fromkeys(condition[0] for condition in conditions):
        own = [condition for condition in conditions if condition[0] == column]
        limits = {sign: value for _, sign, value in own}
        if len(own) == 1 and _is_fact(view, *own[0]):
            clauses.append(view.realiser.mention(column, own[0][2]).stated)
            continue
        if len(own) == 2 and set(limits) == {">=", "<="}:
            low, high = view.language.share_unit(
                value_words(view, column, limits[">="]), value_words(view, column, limits["<="])
            )
            extent = f"between {low} and {high}"
        else:
            extent = listed(
                f"{_bounds(view, column)[sign]} {value_words(view, column, v)}".strip() for _, sign, v in own
            )
        clauses.append(f"{_subject_and_verb(view, column, own[0][2])} {extent}")
    return _without_repeated_subject(view, clauses)


def _without_repeated_subject(view: Viewpoint, clauses: list[str]) -> list[str]:
    """For "the applicant is under 25 years old and rents a home"."""
    holder = f"the {view.realiser.holder}"
    clauses = [
        re.sub(rf"^{re.escape(holder)}'s age (is .+ years?)$", lambda found: f"{holder} {found[1]} old", each)
        for each in clauses
    ]
    follows_holder = [False, *(each.startswith(f"{holder} ") for each in clauses)]
    return [
        each.removeprefix(f"{holder} ") if is_same else each
        for each, is_same in zip(clauses, follows_holder, strict=False)
    ]


def _is_fact(view: Viewpoint, column: str, sign: str, value: Any) -> bool:
    space = view.audience.vocabulary.space
    is_category = column in space.position and space[column].is_category
    return is_category and sign == "=" and view.realiser.mention(column, value).is_fact


def _subject_and_verb(view: Viewpoint, column: str, value: Any) -> str:
    vocabulary = view.audience.vocabulary
    if column in vocabulary.space.position:
        named = view.realiser.mention(column, value if vocabulary.space[column].is_category else None)
        return f"the {named.label} is" if named.is_fact else f"{named.name} {named.verb('is', 'are')}"
    if (estimated := _estimated(view, column)) is not None:
        return f"{estimated.measure} is"
    if view.is_value and column != ROW:
        return f"the {'true' if column == TARGET else 'predicted'} {vocabulary.output.label} is"
    return {ROW: "the row id is", TARGET: "the true outcome is", DECISION: "the model's decision is"}[column]


def _estimated(view: Viewpoint, column: str) -> Viewpoint | None:
    columns = [estimate_of(each.value) for each in view.audience.vocabulary.outcomes]
    return view.toward(columns.index(column)) if column in columns else None


def _bounds(view: Viewpoint, column: str) -> dict[str, str]:
    space = view.audience.vocabulary.space
    kind = space[column].kind if column in space.position else None
    return {"date": _DATE_BOUNDS, "category": _RANK_BOUNDS}.get(kind or "", _BOUNDS)


def value_words(view: Viewpoint, column: str, value: Any) -> str:
    vocabulary = view.audience.vocabulary
    space = vocabulary.space
    if value is None:
        return "missing"
    if column in space.position:
        if space[column].is_category:
            return view.realiser.quoted(vocabulary.value_text(column, value))
        if value in space[column].special:
            return f"“{vocabulary.value_text(column, value)}”"
        index = space.position[column]
        return vocabulary.code_text(index, space.code(index, value) if isinstance(value, str) else value)
    if column == ROW:
        return str(value)
    if _estimated(view, column) and view.background.gives_probabilities:
        return view.language.quantity(round(100 * value, 6), "%")
    if view.is_value or _estimated(view, column):
        return view.show_in_full(value)
    position = [outcome.value for outcome in vocabulary.outcomes].index(value)
    return true_name(view, position) if column == TARGET else view.outcomes[position].name


def true_name(view: Viewpoint, position: int) -> str:
    """What really happened is not a decision: a loan that the model would call approved was "repaid"."""
    named, outcome = view.outcomes[position], view.audience.vocabulary.outcomes[position]
    if named.form == "decision" and isinstance(outcome.value, str):
        return f"“{value_label(outcome.value)}”"
    return named.name


def classed(view: Viewpoint, position: int) -> str:
    named = view.outcomes[position]
    if named.clause or named.form == "code":
        return f"given the result {named.name}"
    return (
        named.label if named.form == "decision" else view.language.respelled("classed as {}").format(classed_as(named))
    )


def tally_outcomes(view: Viewpoint, positions: np.ndarray, *, first: int | None = None) -> list[Tally]:
    """The decisions that occur, commonest first, after the one asked about."""
    counts = np.bincount(positions.astype(int), minlength=len(view.outcomes))
    order = sorted(range(len(counts)), key=lambda place: (place != first, -counts[place]))
    return [
        Tally(view.outcomes[place].name, int(counts[place]), counts[place] / len(positions), classed(view, place))
        for place in order
        if counts[place] or place == first
    ]


def plan_notice(view: Viewpoint, kind: str, **facts: Any) -> Message:
    """Why there is no answer, or a warning that goes with one."""
    return Message("group_notice", view, {"kind": kind, **facts})
