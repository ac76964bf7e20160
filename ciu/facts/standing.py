"""Which way each reason's value is off, and whether the model's curve bears that out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ciu.facts.case import CaseStudy
from ciu.facts.records import MOST, TREND_SHARE, Direction, Standing, Variant
from ciu.inputs.description import Kind
from ciu.inputs.usual import BODY_POINTS, Usual, roundest
from ciu.measuring.variants import score_variants

# The figure that is quoted for "most" covers no more than this share of the rows.
NEARLY_ALL = 0.8
# A category is remarked on where this few of the peers have it, or where it is this rare among all.
FEW, RARE = 0.3, 0.1
FEWEST_PEERS = 10
# A direction is a reason's cause only where a usual value undoes this much of its pull.
UNDONE, MOSTLY_UNDONE = 0.25, 0.75
# A spike is gone within these shares of the data's spread, on both sides, and is at least this high.
NEAR, SPIKE_HEIGHT = (0.03, 0.1), 0.1
# From this correlation with the output, the data leads one to expect a direction.
EVIDENT = 0.2


@dataclass(frozen=True)
class Query:
    study: CaseStudy
    output: int
    wanted: int | None
    """The class that people hope for."""
    expected: Mapping[str, int]
    """1 for an input that should raise the output, and -1 for one that should lower it."""

    def peers(self, is_for: bool) -> int | None:
        """The result that a reason pulls away from."""
        chosen = self.study.prediction.chosen
        if self.study.runner.rule.cuts:
            return 0 if is_for else len(self.study.outputs) - 1
        if chosen is None or not is_for:
            return None if chosen is None else self.output
        return next((each for each in (chosen, self.wanted) if each not in (None, self.output)), self.study.runner_up)


def standings(query: Query, influences: Mapping[str, float]) -> dict[str, Standing]:
    """For inputs and concepts that pull on the output. The model is called once for them all."""
    study, space = query.study, query.study.space
    probes = {
        (name, index): _probes(study, index, query.peers(influence > 0))
        for name, influence in influences.items()
        for index in space.members(name)
        if _is_quantity(study, index)
    }
    blocks = [_rows(study, index, codes) for (_, index), codes in probes.items()]
    concepts = [name for name in influences if name in space.concepts]
    blocks += [typical_row(study, space.members(name), query.peers(influences[name] > 0))[None] for name in concepts]
    scored = score_variants(study.runner, study.row, np.concatenate(blocks)) if blocks else np.empty((0, 0))
    outputs = np.split(scored, np.cumsum([len(block) for block in blocks]))
    curves = {
        key: _Curve(query, key[1], codes, each) for (key, codes), each in zip(probes.items(), outputs, strict=False)
    }
    found = {}
    for name, influence in influences.items():
        if name in concepts:
            moved = study.outputs[query.output] - outputs[len(probes) + concepts.index(name)][0, query.output]
            is_borne_out = moved / study.runner.output_span / influence >= UNDONE
            members = [curve for (whole, _), curve in curves.items() if whole == name and is_borne_out]
            found[name] = _of_concept(name, members, query.peers(influence > 0), influence)
        elif curve := curves.get((name, space.position[name])):
            found[name] = curve.standing(influence)
        else:
            found[name] = beside_peers(study, name, query.peers(influence > 0))
    return found


def typical_row(study: CaseStudy, indices: tuple[int, ...], peers: int | None) -> np.ndarray:
    """The case, with these inputs at the peers' median or commonest category."""
    row = study.row.copy()
    for index in indices:
        described = study.space.inputs[index]
        usual = study.model.usual_among(peers, described.name)
        if len(usual.present) and not described.is_like_names:
            row[index] = usual.commonest if described.is_category else usual.middle
    return row


def beside_peers(study: CaseStudy, name: str, peers: int | None, direction: Direction | None = None) -> Standing:
    """What the data says of a value. The caller has found the direction in the model."""
    index, among, everyone = study.space.position[name], study.model.usual_among(peers, name), study.model.background
    own, described = study.row[index], study.space[name]
    if direction is None:
        is_told = (described.is_category or not described.is_amount(own)) and not described.is_like_names
        share = among.share_equal(own) if is_told and among.total >= FEWEST_PEERS else 1
        is_rare = share <= RARE if peers is None else FEW >= share < everyone.usual[name].share_equal(own)
        return Standing(name, peers, share=share if is_rare else None)
    is_plain, passed = _passed(everyone.usual[name], own, direction) >= MOST, _passed(among, own, direction)
    if among.total < FEWEST_PEERS or passed < MOST:
        return Standing(name, peers, direction if is_plain else None, is_plain)
    inward = among.present if direction == "high" else among.present[::-1]
    start, end = (
        inward[min(math.ceil(share * among.total), round(passed * among.total)) - 1] for share in (MOST, NEARLY_ALL)
    )
    is_roundable = described.kind is not Kind.DATE and everyone.usual[name].few_values is None
    bound = roundest(start, end, described.decimals) if is_roundable else start
    return Standing(name, peers, direction, is_plain, study.space.value(index, bound), passed == 1)


def _passed(usual: Usual, code: float, direction: Direction) -> float:
    """The share of all the rows that the value lies beyond. One with no value isn't among them."""
    share = usual.share_below(code) if direction == "high" else usual.share_above(code)
    return share * len(usual.present) / max(1, usual.total)


def _is_quantity(study: CaseStudy, index: int) -> bool:
    described = study.space.inputs[index]
    is_known = len(study.model.background.usual[described.name].present) and described.is_amount(study.row[index])
    return bool(is_known and not described.is_category)


def _probes(study: CaseStudy, index: int, peers: int | None) -> np.ndarray:
    """The peers' median, everyone's, the ends of the range, the values close by, and then the body of the data."""
    described, own = study.space.inputs[index], study.row[index]
    usual = study.model.background.usual[described.name]
    near = np.full(2 * len(NEAR), own)
    if usual.few_values is None and described.kind is not Kind.DATE:
        steps = [sign * share * usual.spread for sign in (-1, 1) for share in NEAR]
        near = np.array([roundest(own + step / 2, own + step, described.decimals) for step in steps])
        near = np.where(described.in_range(near) & described.is_amount(near), near.round(described.decimals), own)
    middles = [study.model.usual_among(peers, described.name).middle, usual.middle]
    body = usual.body(None if described.kind is Kind.DATE else described.decimals)
    return np.concatenate([np.nan_to_num(middles, nan=usual.middle), [described.low, described.high], near, body])


def _rows(study: CaseStudy, index: int, codes: np.ndarray) -> np.ndarray:
    rows = np.tile(study.row, (len(codes), 1))
    rows[:, index] = codes
    return rows


@dataclass(frozen=True)
class _Curve:
    """The outputs at one quantity's `_probes`; NaN where the value is impossible for this case."""

    query: Query
    index: int
    codes: np.ndarray
    outputs: np.ndarray

    @property
    def name(self) -> str:
        return self.query.study.space.names[self.index]

    def losses(self, influence: float) -> np.ndarray:
        """How much of the pull each value loses, as a share of the output's range."""
        study, output = self.query.study, self.query.output
        return (
            math.copysign(1, influence) * (study.outputs[output] - self.outputs[:, output]) / study.runner.output_span
        )

    def standing(self, influence: float) -> Standing:
        study, losses, peers = self.query.study, self.losses(influence), self.query.peers(influence > 0)
        if spike := self._spike(losses, abs(influence)):
            return Standing(self.name, peers, spike=spike)
        if not (direction := self._direction(influence)):
            return Standing(self.name, peers, contrast=self._contrast(losses, abs(influence)))
        standing, inward = beside_peers(study, self.name, peers, direction), self._side_of(direction, inward=True)
        is_undone = (losses[:2] >= UNDONE * abs(influence)) & inward[:2]
        if not is_undone[0]:
            standing = replace(standing, bound=None, is_extreme=False)
        if not is_undone[1]:
            standing = replace(standing, is_plain=False)
        if standing.bound is None and not standing.is_plain:
            return Standing(self.name, peers, contrast=self._contrast(losses, abs(influence)))
        slope = (1 if direction == "high" else -1) * (1 if influence > 0 else -1)
        is_odd = standing.is_plain and slope * self._expected_slope() < 0
        return replace(standing, surprise=self._variant(1) if is_odd else None)

    def opposes(self, direction: Direction, influence: float) -> bool:
        """Whether the curve, from end to end, runs the other way."""
        losses = self.losses(influence)
        rise = (losses[2] - losses[3]) * (1 if direction == "high" else -1)
        return bool(rise < 0 and -rise >= TREND_SHARE * (np.nanmax([*losses, 0]) - np.nanmin([*losses, 0])))

    def _side_of(self, direction: Direction, *, inward: bool) -> np.ndarray:
        gaps = (self.codes - self.query.study.row[self.index]) * (1 if direction == "high" else -1)
        return gaps < 0 if inward else gaps > 0

    def _direction(self, influence: float) -> Direction | None:
        """The pull must fade on one side of the value, and mostly hold on the other."""
        losses, least = self.losses(influence), UNDONE * abs(influence)
        is_body = (np.arange(len(losses)) >= len(losses) - BODY_POINTS) & ~np.isnan(losses)
        directions: tuple[Direction, ...] = ("high", "low")
        for direction in directions:
            inward, outward = (losses[is_body & self._side_of(direction, inward=way)] for way in (True, False))
            fades = len(inward) and inward.mean() >= least
            if fades and (not len(outward) or outward.mean() <= inward.mean() / 2):
                return None if self.opposes(direction, influence) else direction
        return None

    def _spike(self, losses: np.ndarray, pull: float) -> Variant | None:
        study = self.query.study
        least = max(pull / 2, SPIKE_HEIGHT * study.model.background.yardstick())
        below, above = np.nan_to_num(losses[4 : 4 + 2 * len(NEAR)]).reshape(2, -1)
        if min(below.max(), above.max()) < least:
            return None
        return self._variant(4 + int(np.concatenate([below, above]).argmax()))

    def _contrast(self, losses: np.ndarray, pull: float) -> Variant | None:
        body = np.arange(len(losses) - BODY_POINTS, len(losses))
        undoing = body[losses[body] >= MOSTLY_UNDONE * pull]
        distances = np.abs(self.codes[undoing] - self.query.study.row[self.index])
        return self._variant(int(undoing[distances.argmin()])) if len(undoing) else None

    def _expected_slope(self) -> float:
        query, model = self.query, self.query.study.model
        if self.name in query.expected or (len(model.classes) > 2 and not model.runner.rule.cuts):
            return query.expected.get(self.name, 0)
        correlation = model.correlation(self.name, query.output)
        return correlation if abs(correlation) >= EVIDENT else 0

    def _variant(self, place: int) -> Variant:
        """Only its output is told, so the model isn't asked to confirm its decision."""
        return self.query.study.variant({self.index: float(self.codes[place])}, self.outputs[place], is_told=False)


def _of_concept(name: str, members: list[_Curve], peers: int | None, influence: float) -> Standing:
    """The peers' values for all the members undo its pull. It is told by the member that does most on its own."""
    found = []
    for curve in sorted(members, key=lambda each: -np.nan_to_num(each.losses(influence)[0]).round(6)):
        study = curve.query.study
        direction: Direction = "high" if study.row[curve.index] > curve.codes[0] else "low"
        is_against = curve.opposes(direction, influence) or curve.losses(influence)[0] < -UNDONE * abs(influence)
        found.append(Standing(curve.name, peers) if is_against else beside_peers(study, curve.name, peers, direction))
    shown = next((each for each in found if each.bound is not None), None)
    if shown is None:
        return Standing(name, peers)
    return replace(shown, is_plain=all(each.is_plain and each.direction == shown.direction for each in found))
