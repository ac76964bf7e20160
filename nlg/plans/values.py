"""A case's values, and how they stand among the reference data's."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ciu.facts.records import MOST
from nlg.lexicon.rounding import decimals_for
from nlg.message import Message
from nlg.realisers.names import Mention
from nlg.viewpoint import Viewpoint

MOST_CATEGORIES = 12
MOST_VALUES = 40
RANGE_STEPS = 1001


@dataclass(frozen=True)
class UsualWords:
    is_category: bool
    is_empty: bool
    middle: str
    """The median, or the commonest category. Among names none is usual, so it is the case's own."""
    quartiles: tuple[str, str]
    middle_half: str
    seen: tuple[str, str]
    """The lowest and highest value in the data."""
    tried: tuple[str, str]
    """The ends of the range over which the input is varied."""
    categories: list[str]
    more_categories: int
    description: str | None

    @property
    def category_count(self) -> int:
        return len(self.categories) + self.more_categories

    @property
    def typical(self) -> str:
        """The middle half of the values, or the commonest category."""
        return "" if self.is_empty else self.middle if self.is_one_value else self.middle_half

    @property
    def is_one_value(self) -> bool:
        """Whether the middle half of the rows all have the same."""
        return self.quartiles[0] in (self.quartiles[1], self.quartiles[1].partition(" ")[0])


def usual_of(view: Viewpoint, name: str) -> UsualWords:
    vocabulary, usual = view.audience.vocabulary, view.background.usual[name]
    described, index = vocabulary.space[name], vocabulary.space.position[name]

    def span(low: float, high: float) -> tuple[str, str]:
        if described.is_category:
            return "", ""
        return view.language.share_unit(vocabulary.code_text(index, low), vocabulary.code_text(index, high))

    def quantile(share: float, places: int) -> float:
        return float(np.round(usual.quantile(share), places))

    spread = usual.quantile(0.75) - usual.quantile(0.25)
    is_rounded = spread > 0 and described.kind != "date"
    places = min(described.decimals, decimals_for(spread)) if is_rounded else described.decimals
    median = quantile(0.5, described.decimals)
    shown = () if described.is_like_names else described.categories[:MOST_CATEGORIES]
    categories = [view.realiser.quoted(vocabulary.value_text(name, each)) for each in shown]
    middle = vocabulary.code_text(index, usual.commonest if described.is_category else median)
    quartiles = span(quantile(0.25, places), quantile(0.75, places))
    return UsualWords(
        described.is_category,
        not len(usual.present),
        vocabulary.value_text(name, view.prediction.values[name]) if described.is_like_names else middle,
        quartiles,
        view.language.words["range"].format(*quartiles),
        span(*_rounded_inward(usual.quantile(0), usual.quantile(1), described.decimals + 1)),
        span(*_varied_between(view, name)),
        categories,
        len(described.categories) - len(categories),
        vocabulary.terms[name].description,
    )


def _rounded_inward(low: float, high: float, decimals: int) -> tuple[float, float]:
    """Inward, so that a value said to lie outside the range never seems to lie within it."""
    step = 10.0**-decimals
    ends = round(low, decimals), round(high, decimals)
    return ends[0] + step * (ends[0] < low - step / 1e3), ends[1] - step * (ends[1] > high + step / 1e3)


def usual_by_input(view: Viewpoint, inputs: Iterable[Mention]) -> dict[str, UsualWords]:
    """Concepts have no usual value, and are left out."""
    return {each.input: usual_of(view, each.input) for each in inputs if each.input in view.prediction.values}


def _varied_between(view: Viewpoint, name: str) -> tuple[float, float]:
    """The input's range, less what the profile's rules forbid for this case."""
    space = view.audience.vocabulary.space
    described = space[name]
    codes = np.array([described.low, described.high])
    if space.has_rules and not described.is_category and not described.formula:
        case = np.array([space.code(index, view.prediction.values[each]) for index, each in enumerate(space.names)])
        rows = np.tile(case, (RANGE_STEPS, 1))
        rows[:, space.position[name]] = steps = np.linspace(codes[0], codes[1], RANGE_STEPS).round(described.decimals)
        allowed = steps[space.possible(space.vary(rows, case), case)]
        codes = allowed if len(allowed) else codes
    return round(float(codes[0]), described.decimals), round(float(codes[-1]), described.decimals)


def plan_standing(view: Viewpoint, name: str, value: Any, *, is_own: bool) -> Message:
    """Whether a value is high, low or usual."""
    space, usual = view.audience.vocabulary.space, view.background.usual[name]
    code = space.code(space.position[name], value)
    below, above = usual.share_below(code), usual.share_above(code)
    band = "high" if below >= 0.75 else "low" if above >= 0.75 else "usual"
    facts = {
        "input": view.realiser.mention(name, value),
        "is_own": is_own,
        "is_missing": value is None,
        "usual": usual_of(view, name),
        "band": band,
        # A reason is called high or low from here on, so this answer must not seem to deny that.
        "leaning": "higher" if below >= MOST else "lower" if above >= MOST else None,
        "below": below,
        "above": above,
        "same": usual.share_equal(code),
        "is_commonest": code == usual.commonest,
    }
    return Message("standing", view, facts)


def plan_meaning(view: Viewpoint, name: str) -> Message:
    vocabulary = view.audience.vocabulary
    if name in vocabulary.space.concepts:
        parts = [vocabulary.label(part) for part in vocabulary.space.concepts[name]]
        return Message("meaning", view, {"input": view.mention(name), "parts": parts})
    sources = [view.mention(each) for each in vocabulary.space.sources(name) if each != name]
    facts = {"input": view.mention(name), "parts": [], "usual": usual_of(view, name), "sources": sources}
    return Message("meaning", view, facts)


def plan_values(view: Viewpoint, names: list[str], *, most: int = MOST_VALUES) -> Message:
    inputs: list[Mention] = [view.mention(name) for name in names[:most]]
    return Message("values", view, {"inputs": inputs, "untold": len(names) - len(inputs)})


def plan_outside(
    view: Viewpoint, names: list[str], *, is_isolated: bool = False, is_impossible: bool = False
) -> Message:
    """A warning for those of `names` whose values the reference data doesn't cover."""
    space = view.audience.vocabulary.space
    codes = {name: space.code(space.position[name], view.prediction.values[name]) for name in names}
    outside = [
        {"input": view.mention(name), "usual": usual_of(view, name), "is_missing": math.isnan(code)}
        for name, code in codes.items()
        if not view.background.usual[name].covers(code, is_category=space[name].is_category)
    ]
    return Message(
        "outside", view, {"outside": outside[:3], "is_isolated": is_isolated, "is_impossible": is_impossible}
    )
