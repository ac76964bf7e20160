"""Chooses the output to tell of, and the reasons to give."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from ciu.errors import SaywhyError
from ciu.facts.records import Background, Prediction
from ciu.model import DecisionRule
from nlg.audiences.audience import built_in_audiences
from nlg.message import Message
from nlg.reasons import in_order, leading, pulling, reasons_for
from nlg.tables.figures import OutputFigures, figures_in
from nlg.tables.naming import GivenWords
from nlg.viewpoint import Viewpoint

# Probabilities may have been rounded for printing.
SLACK = 0.005
MOST_LISTED = 12


def describe(table: pd.DataFrame, vocabulary: Mapping[Any, Any] | None = None, audience: str = "layperson") -> str:
    """One case's CI and CU figures in words, for a layperson, an expert or an analyst.

    The table needs the columns `input`, `ci` and `cu`. It uses `value`, `output`, `prediction`, `neutral_cu`, `cmin`
    and `cmax` where it has them, and takes py-ciu's names for them too. With no `neutral_cu` or `influence`, a CU of
    0.5 is neutral. Of several outputs, it tells of the preferred one of two, or else the highest. A table doesn't hold
    the model's cut-off, so the text never says what was decided.

    `vocabulary` maps inputs and classes to labels, or to keys such as `label`, `unit` and `values`. A profile's
    `features`, `outcomes`, `output`, `subject` and `personal` work too.

    >>> import pandas as pd
    >>> from nlg import describe
    >>> table = pd.DataFrame({"input": ["inc", "debt"], "value": [52000, 9000], "ci": [0.5, 0.3], "cu": [0.9, 0.2]})
    >>> print(describe(table, {"inc": {"label": "income", "unit": "$"}, "debt": {"unit": "$"}}))
    The income ($52,000) raises the estimate, while the debt ($9,000) lowers it.
    """
    names = GivenWords(vocabulary)
    outputs = _outputs_to_tell(figures_in(table), names)
    view = _viewpoint(outputs, names, audience)
    figures, manner = outputs[view.about], view.audience.manner
    # Where the table has no Cmin or Cmax, the templates say nothing of them.
    effects = {
        name: [replace(each, cmin=_or_zero(each.cmin), cmax=_or_zero(each.cmax))] * len(outputs)
        for name, each in figures.effects.items()
    }
    reasons = in_order(reasons_for(view, effects))
    pulls = leading(pulling(reasons), len(reasons), manner.least_share / 2)
    sides = [[each for each in pulls if each.side == side] for side in dict.fromkeys(each.side for each in pulls)]
    facts = {
        "has_prediction": not math.isnan(figures.prediction),
        "has_spans": not any(math.isnan(each.cmin + each.cmax) for each in figures.effects.values()),
        "output_name": None if figures.output in (None, "output") else figures.output,
        "sides": [side[: manner.most_reasons] for side in sides],
        "weaker": sum(len(side[manner.most_reasons :]) for side in sides),
        "reasons": reasons[:MOST_LISTED],
        "untold": len(reasons[MOST_LISTED:]),
        "anything_matters": any(each.matters for each in reasons),
    }
    return Message("description", view, facts).text()


def _outputs_to_tell(outputs: list[OutputFigures], names: GivenWords) -> list[OutputFigures]:
    """All of them where they are the probabilities of every class; otherwise one."""
    if len(outputs) == 1 or _are_probabilities(outputs):
        return outputs
    if preferred := [each for each in outputs if names.of("outcomes", each.output).get("preferred")]:
        return preferred[:1]
    if any(math.isnan(each.prediction) for each in outputs):
        raise SaywhyError("The table has several outputs and no `prediction` to choose by. Keep the rows of one.")
    return [max(outputs, key=lambda each: each.prediction)]


def _are_probabilities(outputs: Sequence[OutputFigures]) -> bool:
    shares = [each.prediction for each in outputs]
    return len(shares) > 1 and min(shares) >= 0 and abs(sum(shares) - 1) <= SLACK


def _viewpoint(outputs: list[OutputFigures], names: GivenWords, audience: str) -> Viewpoint:
    """A lone output is taken for a class only where it is named as one."""
    highest = max(range(len(outputs)), key=lambda place: outputs[place].prediction)
    figures = outputs[highest]
    are_classes = len(outputs) > 1 or names.has_outcome(figures.output)
    vocabulary = names.vocabulary(figures, [each.output for each in outputs] if are_classes else ())
    is_probability = len(outputs) > 1 or (
        are_classes and 0 <= figures.prediction <= 1 and not abs(figures.span - 1) > SLACK
    )
    span = next((each for each in (figures.span, abs(figures.prediction)) if each > 0), 1.0)
    background = Background(DecisionRule(), is_probability, (0, span), None, {}, 0, None)
    space = vocabulary.space
    values = {
        name: space.value(space.position[name], space.code(space.position[name], value))
        for name, value in figures.values.items()
    }
    prediction = Prediction(values, tuple(each.prediction for each in outputs), highest if are_classes else None)
    return Viewpoint.of(built_in_audiences(vocabulary)[audience], background, prediction)


def _or_zero(figure: float) -> float:
    return 0.0 if math.isnan(figure) else figure
