"""From CI and CU to reasons: each input with its side and its levels, ranked."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypedDict, TypeVar

from ciu.facts.records import Effects, Standing
from ciu.measuring.spans import Effect
from nlg.findings import Finding, finding_of
from nlg.lexicon.levels import CI_FLOOR, INFLUENCE_FLOOR, centred_utility, step_at, word_at
from nlg.realisers.names import Mention
from nlg.viewpoint import Viewpoint

# A reason with less than this share of the strongest one's influence isn't worth a reader's attention.
MINOR_SHARE = 0.1
CHIEF_SHARE = 0.4
STRONG_INFLUENCE = 0.15
SLIGHT_INFLUENCE = 0.02
# Below this level of importance an input plays a small part.
SLIGHT_IMPORTANCE = 0.4


@dataclass(frozen=True, kw_only=True)
class Reason(Mention):
    _view: Viewpoint = field(repr=False, compare=False)
    """Figures are put into words only when a template asks for them."""
    effect: Effect
    reported: Effect
    """On the output that programs get the reasons for."""
    weight: float
    """The size of its influence, or 0 where that is too small to count."""
    side: Literal["for", "against"]
    """Whether it raises the measure, which is not always the same as being welcome."""
    matters: bool
    """Whether changing it could move the measure noticeably."""
    lean: int
    """From -2 to 2: how far its value pulls the measure from where a usual value would leave it."""
    degree: Literal["strongly", "", "slightly"]
    helps: bool
    """Whether it pulls toward the better result; where none is declared, whether it raises the measure."""
    importance: str
    is_slight: bool
    """Whether its importance is low on the scale."""
    utility: str | None
    """None on a tiny span, and where nobody has said what is better."""
    is_concept: bool
    protected: bool
    described: str
    """`held`, with the way that the value is off where that is known: "your long loan term (48 months)"."""
    finding: Finding | None = None
    chief: Mention | None = None
    """For a concept whose values are untold or pull both ways, the member that pulls its way most."""
    whole: "Reason | None" = None
    """Where it speaks for several inputs that share a reason code: the same words, with their joint figures."""

    @property
    def pull(self) -> float:
        return abs((self.whole or self).effect.influence)

    @property
    def gap(self) -> str:
        """Its influence in the output's own terms: "+9 points"."""
        low, high = self._view.background.output_range
        return self._view.show_gap(self.effect.influence * ((high - low) or 1), signed=True)

    @property
    def lowest(self) -> str:
        """Cmin in words, to be read before `highest`, which may carry the unit for both."""
        return self._view.show_pair(self.effect.cmin, self.effect.cmax)[0]

    @property
    def highest(self) -> str:
        return self._view.show(self.effect.cmax)

    @property
    def is_flat(self) -> bool:
        """Whether Cmin and Cmax read the same once rounded."""
        return self._view.show(self.effect.cmin) == self.highest


R = TypeVar("R", bound=Reason)


class ToldReason(TypedDict):
    """A reason as programs get it. Its side and figures are for the class in the answer's `about`."""

    input: str
    """The column or concept."""
    side: Literal["for", "against"]
    """`for` where it raises the class that the reasons are about, or the predicted number."""
    ci: float
    """How far the input can move the output, as a share of the output's range."""
    cu: float | None
    """Where the output lies in that span, from 0 to 1; None where the input moves nothing."""
    influence: float
    """What this value does that a usual one would not. Above 0, it raises the output."""
    label: str
    """What the audience calls it."""
    value: Any
    """As the data has it; for a concept, each member's value by name."""
    reason_code: str | None
    """The profile's code for it."""


def told(view: Viewpoint, reason: Reason) -> ToldReason:
    name, effect, values, vocabulary = (
        reason.effect.input,
        reason.reported,
        view.prediction.values,
        view.audience.vocabulary,
    )
    members = [vocabulary.space.names[index] for index in vocabulary.space.members(name)]
    return {
        "input": name,
        "side": "for" if (reason.side == "for") == (view.reported == view.about) else "against",
        "ci": effect.ci,
        "cu": None if math.isnan(effect.cu) else effect.cu,
        "influence": effect.influence,
        "label": reason.label if name == reason.input else view.language.listed(map(vocabulary.label, members)),
        "value": values[name] if name in values else {member: values[member] for member in members},
        "reason_code": code_of(view, reason),
    }


def code_of(view: Viewpoint, reason: Mention) -> str | None:
    return view.audience.vocabulary.reason_code(reason.input, view.prediction.values.get(reason.input))


def reasons_for(view: Viewpoint, effects: Effects, names: Iterable[str] | None = None) -> list[Reason]:
    """A reason for each name, in the order given; by default for every single input."""
    singles = view.audience.vocabulary.space.shown
    strongest = max(effects[name][view.about].ci for name in singles)
    chosen = singles if names is None else names
    reasons = (_reason(view, effects[name][view.about], effects[name][view.reported], strongest) for name in chosen)
    return [_with_chief(view, effects, each) if each.is_concept else each for each in reasons]


def _with_chief(view: Viewpoint, effects: Effects, concept: Reason) -> Reason:
    sign, members = 1 if concept.side == "for" else -1, view.audience.vocabulary.space.told_as(concept.input)
    pulls = sorted((sign * effects[name][view.about].influence, name) for name in members)
    least, (most, name) = pulls[0][0], pulls[-1]
    is_unclear = concept.held == concept.name or least <= -INFLUENCE_FLOOR * view.yardstick
    return (
        replace(concept, chief=view.mention(name)) if is_unclear and most >= CHIEF_SHARE * concept.pull > 0 else concept
    )


def one_for_each_code(view: Viewpoint, effects: Effects, reasons: Sequence[Reason]) -> list[Reason]:
    """Of inputs that share a reason code, the one that does most speaks for all, and has their joint weight."""
    vocabulary, kept = view.audience.vocabulary, list(reasons)
    strongest = max(effects[name][view.about].ci for name in vocabulary.space.shown)
    for entry in (each for each in vocabulary.catalogue.values() if each.name in vocabulary.space.sets):
        if not (members := in_order(each for each in reasons if each.input in entry.inputs)):
            continue
        joint = effects[entry.name]
        lead = max(members, key=lambda each: each.effect.influence * joint[view.about].influence)
        if lead.effect.influence * joint[view.about].influence > 0:
            whole = _reason(view, joint[view.about], joint[view.reported], strongest, lead.input)
            lead = replace(lead, weight=whole.weight, lean=whole.lean, matters=whole.matters, whole=whole)
        else:
            lead = members[0]
        kept = [
            lead if each.input == lead.input else each
            for each in kept
            if each.input == lead.input or each not in members
        ]
    if any(entry.values for entry in vocabulary.catalogue.values()):
        # One special code, such as that for no record, can be in many inputs.
        firsts = {(code_of(view, each) or each.input, each.side): each for each in in_order(kept)[::-1]}
        kept = [each for each in kept if firsts[code_of(view, each) or each.input, each.side] is each]
    return kept


def with_findings(view: Viewpoint, reasons: Iterable[R], standings: Mapping[str, Standing]) -> list[R]:
    def found(reason: R, standing: Standing) -> R:
        direction = standing.direction if standing.is_plain else None
        described = view.realiser.described(reason, direction) if direction else reason.held
        return replace(reason, described=described, finding=finding_of(view, standing))

    return [found(each, standings[each.input]) if each.input in standings else each for each in reasons]


def in_order(reasons: Iterable[R]) -> list[R]:
    """The one order of reasons: by influence, and then those that pull neither way by how far they could."""
    # Rounding keeps float noise from ordering two equal influences.
    return sorted(reasons, key=lambda each: (-round(each.weight, 9), -round(each.effect.ci, 9)))


def pulling(reasons: Iterable[Reason], side: str | None = None) -> list[Reason]:
    """The reasons that really pull, to one side if one is given, strongest first."""
    return in_order(reason for reason in reasons if reason.lean and side in (None, reason.side))


def leading(reasons: list[Reason], most: int, share: float = MINOR_SHARE) -> list[Reason]:
    """The first few of a ranked list, without those far weaker than its first."""
    return [reason for reason in reasons[:most] if reason.pull >= share * reasons[0].pull]


def principal_count(pulls: Sequence[float], are_reasons: Sequence[bool], most: int) -> int:
    """How many of the inputs on a result's side, strongest first, are its principal reasons.

    An input with too small a CI to be a reason alone can still outweigh one that is, and none stronger is left out.
    """
    places = [place for place, is_reason in enumerate(are_reasons) if is_reason][:most]
    kept = [place for place in places if pulls[place] >= MINOR_SHARE * pulls[places[0]]]
    return min(most, kept[-1] + 1) if kept else 0


def by_stance(reasons: Iterable[Reason]) -> list[list[Reason]]:
    """Reasons that did the same thing, so that one clause can tell them. Those that pull come first."""
    groups: dict[str | bool, list[Reason]] = {}
    for reason in sorted(in_order(reasons), key=lambda each: not each.lean):
        groups.setdefault(reason.side if reason.lean else reason.matters, []).append(reason)
    return list(groups.values())


def in_order_told(groups: Iterable[Iterable[Reason]]) -> tuple[Reason, ...]:
    return tuple(reason for group in groups for reason in group)


def _reason(view: Viewpoint, effect: Effect, reported: Effect, strongest: float, told_by: str = "") -> Reason:
    scales, vocabulary = view.audience.scales, view.audience.vocabulary
    yardstick = 1 if scales.mode == "absolute" else view.yardstick
    importance = scales.importance_level(effect.ci / yardstick, strongest / yardstick)
    matters = effect.ci >= CI_FLOOR * view.yardstick
    level = _utility_level(view, effect, importance) if matters else 0.5
    is_judged = bool(view.liking) or scales.mode == "absolute"
    size = abs(effect.influence) / view.yardstick
    pulls = matters and size >= INFLUENCE_FLOOR
    is_slight = importance < SLIGHT_IMPORTANCE
    strength = 1 if is_slight else max(1, abs(step_at(level, 5) - 2))
    mention = view.mention(told_by or effect.input)
    return Reason(
        **vars(mention),
        described=mention.held,
        effect=effect,
        reported=reported,
        weight=size if size >= INFLUENCE_FLOOR else 0,
        _view=view,
        side="for" if effect.influence > 0 else "against",
        matters=matters,
        lean=(strength if effect.influence > 0 else -strength) if pulls else 0,
        degree="strongly" if size >= STRONG_INFLUENCE else "slightly" if size < SLIGHT_INFLUENCE else "",
        helps=(effect.influence > 0) != (view.liking < 0),
        importance=word_at(scales.importance, importance),
        is_slight=is_slight,
        utility=word_at(scales.utility, 1 - level if view.liking < 0 else level) if matters and is_judged else None,
        is_concept=effect.input in vocabulary.space.concepts,
        protected=vocabulary.terms[mention.input].protected,
    )


def _utility_level(view: Viewpoint, effect: Effect, importance: float) -> float:
    level = centred_utility(effect.cu, effect.neutral_cu)
    if view.audience.scales.mode == "absolute":
        return level
    if abs(effect.influence) < INFLUENCE_FLOOR * view.yardstick:
        return 0.5
    # A value that is given as a reason can't also be called average, nor a slight input a clear weakness.
    furthest = 0.5 if importance >= SLIGHT_IMPORTANCE or view.audience.manner.tells_ciu else 0.29
    distance = min(furthest, max(abs(level - 0.5), 0.11))
    return 0.5 + distance if effect.influence > 0 else 0.5 - distance
