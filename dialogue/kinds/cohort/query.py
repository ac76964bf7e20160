"""A question about a group, and what each of its operations is given."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from ciu.facts.groups.records import DECISION, ROW, TARGET
from ciu.facts.groups.selection import Group
from dialogue.answering.turn import Turn
from dialogue.question import (
    GroupQuestion,
    Role,
    WithChanges,
    WithCount,
    WithKept,
    WithOutcome,
)
from nlg.message import Message
from nlg.plans.groups.naming import GroupWords, impersonal, name_group, name_top, plan_notice
from nlg.viewpoint import Viewpoint


@dataclass(frozen=True, kw_only=True)
class Cohort(WithChanges, WithOutcome, WithKept, WithCount):
    intent = "cohort"
    role = Role.OWN_SUBJECT

    detail: Literal[
        "", "count", "describe", "explain", "how_to_change", "important", "interact", "label", "likelihood", "mistakes",
        "predict", "same", "score", "show", "statistic",
    ] = ""  # fmt: skip
    """The operation that the classifier found, or "same" for the last one again. Reading moves it into `group`."""
    group: GroupQuestion = field(default_factory=GroupQuestion)

    @classmethod
    def labels(cls) -> list[str]:
        return [label for label in super().labels() if label != cls.intent]

    @property
    def inputs(self) -> tuple[str, ...]:
        columns = (column for conditions in self.group.alternatives for column, _, _ in conditions)
        named = (*columns, *self.group.splits, self.group.top and self.group.top.input)
        return (
            *super().inputs,
            *(name for name in named if name and name not in (ROW, TARGET, DECISION) and not name.startswith("p(")),
        )

    @property
    def finer_kind(self) -> str:
        return "".join(self.group.operations[:1]) or self.detail


@dataclass(frozen=True)
class GroupQuery:
    group: Group
    words: GroupWords
    view: Viewpoint
    question: Cohort

    @property
    def asked(self) -> GroupQuestion:
        return self.question.group

    @property
    def defining(self) -> list[str]:
        """The inputs that the group is chosen by."""
        columns = dict.fromkeys(column for conditions in self.asked.alternatives for column, _, _ in conditions)
        return [column for column in columns if column in self.group.model.space.position]

    @property
    def named_inputs(self) -> list[str]:
        """The inputs asked about, with a concept standing for its members."""
        space = self.group.model.space
        return list(dict.fromkeys(each for name in self.question.features for each in space.told_as(name)))

    def about(self, output: int) -> Viewpoint:
        return self.view.toward(output) if self.view.is_banded else replace(self.view, about=output)

    def notice(self, kind: str, **facts: object) -> Message:
        return plan_notice(self.view, kind, group=self.words, **facts)


def query_for(turn: Turn, question: Cohort) -> GroupQuery:
    asked, top, vocabulary = question.group, question.group.top, turn.audience.vocabulary
    pool = Group.of(turn.model, top.among).ranked(top) if top else Group.of(turn.model)
    group, about = pool.where(asked.alternatives), question.outcome
    if about is None and len(vocabulary.outcomes) > 2 and not (top and top.input is None):
        about = (
            int(np.bincount(group.predicted).argmax())
            if vocabulary.preferred is None and len(group)
            else vocabulary.preferred
        )
    if about is None:
        about = top.output if top and top.input is None else vocabulary.usual_output
    view = impersonal(turn.view(about))
    if top is None:
        return GroupQuery(group, name_group(view, asked.alternatives, len(group)), view, question)
    words = name_top(view.toward(top.output), top, asked.alternatives, len(pool), len(group))
    return GroupQuery(group, words, view, question)
