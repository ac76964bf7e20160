"""Turns the arguments of `Explainer.plot` into a picture that can be drawn, or says why there is none."""

from collections.abc import Sequence
from typing import Any, Literal, get_args

from ciu.errors import SaywhyError, nearest
from ciu.facts.case import CaseStudy
from ciu.inputs.values import match_key, storable
from nlg.audiences.audience import Audience
from nlg.plans.picture import Picture
from nlg.viewpoint import Viewpoint

PlotKind = Literal["balance", "importance", "curve", "surface", "contrast"]

_INPUTS_NEEDED = {"curve": (1, "one input"), "surface": (2, "two inputs")}


def picture_for(
    study: CaseStudy, audience: Audience, inputs: str | Sequence[str], kind: PlotKind | None, outcome: Any
) -> Picture:
    space = study.space
    names = tuple(dict.fromkeys([inputs] if isinstance(inputs, str) else inputs))
    known = (*space.names, *space.concepts)
    for name in names:
        if name not in known:
            raise SaywhyError(f"There is no input or concept called {name!r}. {nearest(name, known)}")
    members = tuple(dict.fromkeys(space.names[index] for name in names for index in space.members(name)))
    varied = [name for name in members if space[name].is_like_names]
    kind = kind or ("importance" if varied else _usual_kind(len(members), audience))
    if varied and kind in _INPUTS_NEEDED:
        raise SaywhyError(
            f"A {kind} of {varied[0]!r} would show other cases' names or text. Draw its importance instead."
        )
    if kind not in get_args(PlotKind):
        raise SaywhyError(f"There is no kind of picture called {kind!r}. {nearest(kind, get_args(PlotKind))}")
    if kind in _INPUTS_NEEDED:
        number, words = _INPUTS_NEEDED[kind]
        if len(members) != number:
            raise SaywhyError(f"A {kind} needs {words}, not {len(members)}.")
    # A concept alone would be a single bar, so its parts are drawn.
    drawn = members if kind in _INPUTS_NEEDED or len(names) == 1 else names
    outputs = _outputs(study, audience, kind, outcome)
    return Picture(kind, audience.name, storable(study.prediction.values), drawn, outputs)


def _usual_kind(inputs: int, audience: Audience) -> PlotKind:
    if inputs in (1, 2):
        return "curve" if inputs == 1 else "surface"
    return audience.manner.picture


def _outputs(study: CaseStudy, audience: Audience, kind: PlotKind, outcome: Any) -> tuple[int, ...]:
    classes, chosen = list(study.model.classes), study.prediction.chosen
    if chosen is None:
        if kind == "contrast" or outcome is not None:
            raise SaywhyError("This model predicts a value, so it has no outcomes to choose or contrast.")
        return (0,)
    named = None if outcome is None else classes.index(match_key(outcome, classes, "outcome"))
    if kind == "contrast" and study.runner.rule.cuts:
        raise SaywhyError("Bands are cut from one score, so there is nothing to contrast. Draw the balance instead.")
    if kind != "contrast":
        return (Viewpoint.of(audience, study.model.background, study.prediction, named).about,)
    if named == chosen:
        raise SaywhyError(f"{outcome!r} is the outcome that was chosen. Name another to set against it.")
    return (study.runner_up if named is None else named, chosen)
