"""A case in one sentence, for a cell of a table."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ciu.facts.records import Direction
from nlg.lexicon.language import capitalised
from nlg.lexicon.levels import CI_FLOOR, INFLUENCE_FLOOR
from nlg.message import Message
from nlg.realisers.names import Mention
from nlg.reasons import principal_count
from nlg.viewpoint import Viewpoint

LONGEST = 200


@dataclass(frozen=True)
class Gist:
    reasons: Sequence[Mention]
    codes: Sequence[str | None] = field(default=())
    is_joint: bool = False
    """Whether the reasons count only as a set."""
    directions: Mapping[str, Direction] = field(default_factory=dict)
    """For each reason whose value may be called high or low."""


def comparable(view: Viewpoint) -> Viewpoint:
    """Of two outcomes that nobody has ranked, the measure is the second's, so that a column of scores can be sorted."""
    return view.toward(1) if view.rival and not view.liking and not view.is_risk else view


def principal_inputs(view: Viewpoint, ci: Sequence[float], influence: Sequence[float], most: int) -> list[int]:
    """The positions of a letter's principal reasons, from the bare figures, as wording every input takes far longer."""
    sign, yardstick = 1 if view.is_high else -1, float(view.yardstick)
    pulls = {at: sign * each for at, each in enumerate(influence) if sign * each / yardstick >= INFLUENCE_FLOOR}
    ranked = sorted(pulls, key=lambda at: (-round(pulls[at] / yardstick, 9), -round(ci[at], 9)))
    count = principal_count([pulls[at] for at in ranked], [ci[at] >= CI_FLOOR * yardstick for at in ranked], most)
    return ranked[:count]


def reason_cells(gist: Gist) -> list[str]:
    """Such as "Loan term: 48 months (R03)". A concept has no one value."""
    return [
        capitalised(each.label) + f": {each.value}" * bool(each.value) + f" ({code})" * bool(code)
        for each, code in zip(gist.reasons, gist.codes, strict=True)
    ]


def sentence(view: Viewpoint, gist: Gist, doubted: Sequence[Mention] | None = None) -> str:
    """The weakest reasons are dropped until it fits, and then the last one's value.

    `doubted` has the values that look mistaken, which are told in place of reasons. It is empty where most are missing.
    """
    named = gist.reasons if doubted is None else doubted

    def held(each: Mention) -> str:
        direction = gist.directions.get(each.input) if doubted is None else None
        return view.realiser.described(each, direction) if direction else each.held

    for count, with_values in (*((each, True) for each in range(len(named), 0, -1)), (1, False)):
        # "Having no savings and the income" would read as one thing, so of two reasons the clause comes last.
        told = named[:count]
        told = sorted(told, key=lambda each: not each.held.startswith(each.name)) if count == 2 else told
        facts = {
            "reasons": [held(each) if with_values else each.name for each in told],
            "is_joint": gist.is_joint,
            "is_cut": count < len(named),
            "is_doubted": doubted is not None,
        }
        if len(text := Message("summary", view, facts).text()) <= LONGEST:
            return text
    return shortened(text)


def shortened(text: str) -> str:
    return textwrap.shorten(text, LONGEST, placeholder="…")
