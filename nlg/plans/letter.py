"""A written justification: the result, its principal reasons, what would change it, and the data used."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ciu.facts.records import Effects, Together, Variant
from ciu.remedies.goals import Goal
from nlg.lexicon.rounding import decimals_for
from nlg.message import Message
from nlg.plans.advice import aim_of, proposal_of
from nlg.plans.values import UsualWords, plan_outside
from nlg.plans.why import members_of
from nlg.realisers.names import NamedOutcome
from nlg.reasons import MINOR_SHARE, Reason, code_of, in_order, one_for_each_code, principal_count, pulling, reasons_for
from nlg.viewpoint import Viewpoint

MOST_PRINCIPAL = 4
# A second most likely class is named from this probability up.
RUNNER_UP = 0.05
# "Above the typical" reads as the reason, so it is said only where a typical value would undo this much of the pull.
TYPICAL_SHARE = 0.25

AtMedians = Callable[[], Mapping[str, float]]
"""Gives the measure with each number in turn at its median."""


@dataclass(frozen=True)
class Heading:
    """Templates get this as `letter`."""

    sender: str
    sender_address: Sequence[str]
    contact: str
    signature: Sequence[str]
    notice: Sequence[str]
    automated: bool | None
    date: str
    reference: str
    link: str | None
    name: str | None
    is_to_name: bool
    """Whether the name is the reader's, and not that of a car or a passenger whom the letter is about."""
    address: Sequence[str]
    model: str | None
    closing: str | None
    shows_score: bool


@dataclass(frozen=True, kw_only=True)
class Factor(Reason):
    code: str | None
    statement: str | None
    """The catalogue's words for the code."""
    usual: UsualWords | None
    """None for a concept."""
    _at_medians: AtMedians = field(repr=False, compare=False)

    @property
    def standing(self) -> Literal["above", "below"] | None:
        """Where a number lies against the median, if that is why it pulls."""
        is_off = self.usual and self.usual.middle != self.value
        is_why = is_off and _owes_pull_to_standing(self._view, self, self._at_medians())
        return _standing(self._view, self.input) if is_why else None

    @property
    def is_clause(self) -> bool:
        """Whether `held` is like "having no guarantor", and not a name and a value."""
        return self.is_fact or not self.held.startswith(self.name)

    @property
    def usual_range(self) -> str:
        """The middle half of the reference data's values, or their commonest category."""
        return self.usual.typical if self.usual else ""


@dataclass(frozen=True)
class Advice:
    options: Sequence[Variant]
    exhaustive: bool
    goal: Goal


@dataclass(frozen=True)
class Grounds:
    principal: list[Factor]
    opposed: list[Factor]
    every: list[Reason]
    """Every single input, in the model's order."""
    table: list[Factor]
    """The same by influence, for the audiences that get them all."""
    together: Together | None = None
    """Where the principal reasons count only as a set."""

    @property
    def anything_matters(self) -> bool:
        return any(reason.matters for reason in self.every)


def grounds_for(
    view: Viewpoint,
    effects: Effects,
    usual: Callable[[str], UsualWords],
    at_median: AtMedians,
    concepts: Sequence[str] = (),
    most: int = MOST_PRINCIPAL,
) -> Grounds:
    """With `concepts`, those are the reasons."""
    every = reasons_for(view, effects)
    candidates = reasons_for(view, effects, concepts) if concepts else one_for_each_code(view, effects, every)
    side, other = ("for", "against") if view.is_high else ("against", "for")
    ranked = in_order(reason for reason in candidates if reason.side == side)
    principal = ranked[: principal_count([each.pull for each in ranked], [bool(each.lean) for each in ranked], most)]
    sizes = [reason.pull for reason in principal] or [0]
    least = min(2 * MINOR_SHARE * sizes[0], sizes[-1])
    opposed = [reason for reason in pulling(candidates, other) if reason.pull >= least]
    opposed = opposed[: view.audience.manner.letter_opposed]
    table = _factors(view, in_order(every), usual, dict) if view.audience.manner.letter_table else []
    return Grounds(_factors(view, principal, usual, at_median), _factors(view, opposed, usual, at_median), every, table)


def with_deciding_set(
    view: Viewpoint, grounds: Grounds, usual: Callable[[str], UsualWords], together: Together, most: int
) -> Grounds:
    by_code = dict[str, Reason]()
    for member in members_of(view, grounds.every, together):
        by_code.setdefault(code_of(view, member) or f" {member.input}", member)
    members = list(by_code.values())[:most]
    return replace(grounds, principal=_factors(view, members, usual, dict), opposed=[], together=together)


def plan_letter(view: Viewpoint, grounds: Grounds, advice: Advice | None, **facts: Any) -> Message:
    """`advice` is None where none was sought."""
    principal, named = grounds.principal, {each.input for each in (*grounds.principal, *grounds.opposed)}
    side = "for" if view.is_high else "against"
    used = [each for each in grounds.every if not view.audience.vocabulary.space[each.input].is_unused]
    outside = plan_outside(view, [each.input for each in used]).facts["outside"]
    facts |= {
        "principal": principal,
        "opposed": grounds.opposed,
        "weaker": sum(each.input not in named for each in pulling(grounds.every, side)),
        "is_grouped": any(each.is_concept for each in principal),
        "is_joint": grounds.together is not None,
        "more_in_set": len(grounds.together.standings) - len(principal) if grounds.together else 0,
        "anything_matters": grounds.anything_matters,
        "inputs": used,
        "table": grounds.table,
        "outside": [each["input"] for each in outside if not each["is_missing"]],
        "missing": [each["input"] for each in outside if each["is_missing"]],
        "is_welcome": view.is_welcome,
        "scores": _scores(view),
        "runner_up": _runner_up(view),
        "sought": advice is not None,
        "routes": [proposal_of(view, advice.goal, option) for option in advice.options] if advice else [],
        "exhaustive": bool(advice and advice.exhaustive),
        "aim": aim_of(view, advice.goal).outcome if advice else None,
        "background": view.background,
        "output_range": tuple(view.language.number(float(f"{end:.6g}")) for end in view.background.output_range),
        "places": max(0, decimals_for(view.background.output_range[1] - view.background.output_range[0]) + 1),
    }
    return Message("letter", view, facts, tuple(principal))


def _factors(
    view: Viewpoint, reasons: Sequence[Reason], usual_of: Callable[[str], UsualWords], at_median: AtMedians
) -> list[Factor]:
    catalogue = view.audience.vocabulary.catalogue
    factors = []
    for reason in reasons:
        usual = None if reason.is_concept else usual_of(reason.input)
        code = code_of(view, reason)
        statement = catalogue[code].statement if code else None
        if statement and view.liking and reason.helps:
            # An approved statement, and so its code, says what is wrong.
            code = statement = None
        factors.append(Factor(**vars(reason), code=code, statement=statement, usual=usual, _at_medians=at_median))
    return factors


def _owes_pull_to_standing(view: Viewpoint, reason: Reason, at_median: Mapping[str, float]) -> bool:
    low, high = view.background.output_range
    gap = (view.out - at_median.get(reason.input, view.out)) / ((high - low) or 1)
    return gap * reason.effect.influence > TYPICAL_SHARE * reason.effect.influence**2


def _standing(view: Viewpoint, name: str) -> Literal["above", "below"] | None:
    space, usual, value = view.audience.vocabulary.space, view.background.usual[name], view.prediction.values[name]
    if space[name].is_category or not isinstance(value, int | float):
        return None
    return "above" if usual.share_below(value) > 0.5 else "below" if usual.share_above(value) > 0.5 else None


def _scores(view: Viewpoint) -> list[tuple[NamedOutcome, float]]:
    return sorted(zip(view.outcomes, view.prediction.outputs, strict=False), key=lambda score: -score[1])


def _runner_up(view: Viewpoint) -> Mapping[str, Any] | None:
    if len(view.outcomes) < 3 or view.is_banded or not view.background.gives_probabilities:
        return None
    outcome, share = next(score for score in _scores(view) if score[0] is not view.chosen)
    return {"outcome": outcome, "figure": view.show(share)} if share >= RUNNER_UP else None
