"""When a letter needs a person's review before it is sent."""

from collections.abc import Sequence
from decimal import Decimal

from ciu.inputs.values import match_key
from nlg.lexicon import numbers
from nlg.lexicon.grammar import listed
from nlg.reasons import Reason
from nlg.viewpoint import Viewpoint
from saywhy.tables.cells import number_readings


def holds_for(view: Viewpoint, principal: Sequence[Reason], taken: str | None) -> list[dict[str, str]]:
    holds = {}
    if taken is not None and (problem := _other_value(view, taken) if view.is_value else _other_outcome(view, taken)):
        holds["other_decision"] = problem
    if protected := _protected(view, principal):
        holds["protected_reason"] = f"The main reasons include protected information: {listed(protected)}."
    if not principal:
        holds["no_reason"] = "No single input stands out as a reason for this result."
    return [{"cause": cause, "message": message} for cause, message in holds.items()]


def _protected(view: Viewpoint, principal: Sequence[Reason]) -> list[str]:
    """A concept does not hide a protected member."""
    space, terms = view.audience.vocabulary.space, view.audience.vocabulary.terms
    names = dict.fromkeys(space.names[index] for reason in principal for index in space.members(reason.input))
    return [terms[name].label for name in names if terms[name].protected]


def _other_outcome(view: Viewpoint, taken: str) -> str | None:
    outcomes = view.audience.vocabulary.outcomes
    names = {name: place for place, each in enumerate(outcomes) for name in (*each.synonyms, each.label)}
    names |= {each.value: place for place, each in enumerate(outcomes)}
    try:
        place = names[match_key(taken, list(names), "")]
    except ValueError:
        return f"The decision on file is “{taken}”, which is not one of the model's outcomes."
    if place == view.prediction.chosen:
        return None
    return f"The decision on file is {view.outcomes[place].name}, but the model chooses {view.chosen.name}."


def _other_value(view: Viewpoint, taken: str) -> str | None:
    """A figure agrees if it is the model's, rounded to the figure's own decimals or as the letter rounds it."""
    low, high = view.background.output_range
    shown = round(view.out, numbers.decimals_for(high - low))
    for figure in number_readings(taken).values():
        decimals = max(0, -int(Decimal(repr(figure)).normalize().as_tuple().exponent))
        slack = min(0.5 * 10**-decimals, 0.02 * (high - low)) + 1e-6 * abs(figure)
        if figure == shown or abs(figure - view.out) <= slack:
            return None
    return f"The result on file is “{taken}”, but the model gives {view.show_in_full(float(f'{view.out:.6g}'))}."
