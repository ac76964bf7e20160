"""A question about a group, and what each of its operations is given."""

from dataclasses import dataclass, field, replace
from typing import Literal

from ciu.facts.groups.records import DECISION, ROW, TARGET
from ciu.facts.groups.selection import Group
from dialogue.question import (
    GroupQuestion,
    Role,
    WithChanges,
    WithCount,
    WithKept,
    WithOutcome,
)
from nlg.message import Message
from nlg.plans.groups.naming import GroupWords, plan_notice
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
        return (*super().inputs, *(column for column in columns if column not in (ROW, TARGET, DECISION)))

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
