"""The case, audience and output that a picture is of."""

from dataclasses import dataclass
from functools import cached_property

from ciu.facts.case import CaseStudy
from nlg.audiences.audience import Audience
from nlg.plans.picture import Picture
from nlg.plans.why import top_concepts
from nlg.reasons import Reason, reasons_for
from nlg.viewpoint import Viewpoint
from saywhy.loading.project import Project


def audience_of(project: Project, picture: Picture) -> Audience:
    return (project.audiences_in(picture.language) if picture.language else project.audiences)[picture.audience]


@dataclass(frozen=True)
class Scene:
    picture: Picture
    study: CaseStudy
    view: Viewpoint

    @classmethod
    def of(cls, project: Project, picture: Picture) -> "Scene":
        study = CaseStudy(project.model, project.model.space.encode_case(picture.case))
        return cls(
            picture,
            study,
            Viewpoint.of(audience_of(project, picture), project.model.background, study.prediction, picture.outputs[0]),
        )

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The picture's inputs; if it names none, every input, or the concepts where no single input matters."""
        if self.picture.inputs:
            return self.picture.inputs
        is_flat = not any(reason.matters for reason in reasons_for(self.view, self.study.effects()))
        return tuple((is_flat and top_concepts(self.view.audience)) or self.study.space.shown)

    def reasons(self, output: int | None = None) -> list[Reason]:
        view = self.view if output is None else self.view.toward(output)
        return reasons_for(view, self.study.effects(self.names), self.names)

    @property
    def this_case(self) -> str:
        return self.view.realiser.the_case
