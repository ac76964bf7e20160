"""The case, audience and output that a picture is of."""

from dataclasses import dataclass

from dialogue.answer import Picture
from dialogue.case import CaseStudy
from dialogue.setting import Setting
from nlg.reasons import Reason, reasons_for
from nlg.viewpoint import Viewpoint


@dataclass(frozen=True)
class Scene:
    picture: Picture
    study: CaseStudy
    view: Viewpoint

    @classmethod
    def of(cls, setting: Setting, picture: Picture) -> "Scene":
        study = CaseStudy(setting, setting.probe.space.encode_case(picture.case))
        return cls(picture, study, study.view(setting.audience(picture.audience), picture.outputs[0]))

    def reasons(self, output: int | None = None) -> list[Reason]:
        """For the picture's inputs, or for every input if it names none."""
        view = self.view if output is None else self.study.view(self.view.audience, output)
        return reasons_for(view, self.study.effects(self.picture.inputs), self.picture.inputs or None)

    @property
    def this_case(self) -> str:
        audience = self.view.audience
        return f"{'your' if audience.is_addressed else 'this'} {audience.vocabulary.subject}"
