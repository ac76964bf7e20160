"""Which painter draws which kind of picture."""

from nlg.plans.picture import Picture
from saywhy.loading.project import Project
from saywhy.pictures import bars, curve, surface
from saywhy.pictures.canvas import Drawing, Frame
from saywhy.pictures.scene import Scene

_OF_ONE_CASE = {
    "balance": bars.balance,
    "contrast": bars.contrast,
    "importance": bars.importance,
    "curve": curve.curve_of,
    "surface": surface.surface_of,
}


def paint(project: Project, picture: Picture, frame: Frame) -> Drawing:
    if picture.kind == "group":
        return bars.group(project, picture, frame)
    return _OF_ONE_CASE[picture.kind](Scene.of(project, picture), frame)
