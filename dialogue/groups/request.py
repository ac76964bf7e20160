"""What each operation is given."""

from dataclasses import dataclass, replace

from dialogue.groups.selection import Group
from dialogue.question import GroupQuestion, Question
from nlg.message import Message
from nlg.plans.group import GroupWords, plan_notice
from nlg.viewpoint import Viewpoint


@dataclass(frozen=True)
class Request:
    group: Group
    words: GroupWords
    view: Viewpoint
    question: Question

    @property
    def asked(self) -> GroupQuestion:
        return self.question.group or GroupQuestion()

    @property
    def defining(self) -> list[str]:
        """The inputs that the group is chosen by."""
        columns = dict.fromkeys(column for conditions in self.asked.alternatives for column, _, _ in conditions)
        return [column for column in columns if column in self.group.setting.probe.space.position]

    @property
    def named_inputs(self) -> list[str]:
        """The inputs asked about, with a concept standing for its members."""
        space = self.group.setting.probe.space
        return list(dict.fromkeys(space.names[i] for name in self.question.features for i in space.members(name)))

    def about(self, output: int) -> Viewpoint:
        return replace(self.view, about=output)

    def notice(self, kind: str, **facts: object) -> Message:
        return plan_notice(self.view, kind, group=self.words, **facts)
