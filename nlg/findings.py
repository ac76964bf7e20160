"""What there is to say of a reason beyond its name and value, and which sentence says it."""

from dataclasses import dataclass
from typing import Literal

from ciu.facts.records import Direction, Enough, Standing, Variant
from nlg.realisers.names import Cases, Mention
from nlg.viewpoint import Viewpoint


@dataclass(frozen=True)
class Finding:
    kind: Literal["spike", "surprise", "extreme", "most", "rare", "none", ""]
    """A spike or a surprise in the curve; a value beyond all the peers' or most; a category that few or none have."""
    input: Mention
    """For a concept, the member that the rest is about."""
    peers: Cases
    direction: Direction | None
    comparative: str
    """Such as "longer"."""
    other: Mention | None
    """The value that most peers keep to, or one that undoes the pull. With no `kind`, that is all there is."""
    onward: Direction | None
    """Which way the peers' values lie from `other`; None where the data has none further."""
    figure: str
    """The measure with that value, or the share of the peers that have the category."""


@dataclass(frozen=True)
class Remedy:
    input: Mention
    """With the value that would be enough."""
    onward: Direction | None
    after: Viewpoint


def finding_of(view: Viewpoint, standing: Standing) -> Finding:
    realiser, mention, direction = view.realiser, view.mention(standing.input), standing.direction
    peers = realiser.cases(None if standing.peers is None else view.outcomes[standing.peers])
    comparative = realiser.comparative(mention, direction) if direction else ""
    kind, other, onward, figure = "", None, None, ""
    if variant := standing.spike or standing.surprise:
        kind, figure = "spike" if standing.spike else "surprise", _apart(view, variant)
        other = realiser.mention(standing.input, variant.changes[standing.input])
    elif variant := standing.contrast:
        other, figure = realiser.mention(standing.input, variant.changes[standing.input]), _apart(view, variant)
    elif standing.bound is not None:
        kind, other = "extreme" if standing.is_extreme else "most", realiser.mention(standing.input, standing.bound)
        onward = _onward(view, standing)
    elif standing.share is not None:
        kind, figure = "rare" if standing.share else "none", view.language.percent(standing.share, apart_from=[0])
    return Finding(kind, mention, peers, direction, comparative, other, onward, figure)  # type: ignore[arg-type]


def _apart(view: Viewpoint, variant: Variant) -> str:
    return view.show(variant.prediction.outputs[view.about], view.out)


def _onward(view: Viewpoint, standing: Standing) -> Direction | None:
    space, usual = view.audience.vocabulary.space, view.background.usual[standing.input]
    code = space.code(space.position[standing.input], standing.bound)
    if standing.direction == "high":
        return "low" if usual.share_below(code) else None
    return "high" if usual.share_above(code) else None


def remedy_of(view: Viewpoint, enough: Enough) -> Remedy:
    ((name, value),) = enough.variant.changes.items()
    return Remedy(view.realiser.mention(name, value), enough.onward, view.after(enough.variant.prediction))
