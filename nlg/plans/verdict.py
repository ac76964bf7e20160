"""The decision, and how sure the model is of it."""

from nlg.message import Message
from nlg.viewpoint import Viewpoint

# Within this of the cut-off or of the next outcome, a decision is a close one.
CLOSE = 0.05
MOST_OUTCOMES = 4


def plan_verdict(view: Viewpoint) -> Message:
    return Message("verdict", view, {"chances": _chances(view)})


def plan_confidence(
    view: Viewpoint, typical_error: float | None, *, is_held_out: bool, was_trained_on_it: bool
) -> Message:
    outputs = sorted(view.prediction.outputs, reverse=True)
    low, high = view.background.output_range
    if view.is_value:
        lead = 0.0
    elif view.cutoffs:
        lead = min(abs(view.out - each) for each in view.cutoffs) / (high - low)
    else:
        lead = (outputs[0] - outputs[1]) / (high - low) / 2
    facts = {
        "chances": _chances(view),
        "is_close": lead < CLOSE,
        "is_clear": lead >= 4 * CLOSE,
        "typical_error": None if typical_error is None else view.show(typical_error),
        "is_held_out": is_held_out,
        "was_trained_on_it": was_trained_on_it,
    }
    return Message("confidence", view, facts)


def _chances(view: Viewpoint) -> list[dict[str, object]]:
    """The likeliest outcomes with their figures, the chosen one first."""
    outputs, chosen = view.prediction.outputs, view.prediction.chosen
    if chosen is None:
        return []
    order = sorted(range(len(outputs)), key=lambda index: (index != chosen, -outputs[index]))[:MOST_OUTCOMES]
    apart = {order[0]: [outputs[order[1]]], order[1]: [outputs[order[0]]]}
    return [
        {"outcome": view.outcomes[index], "figure": view.toward(index).show(outputs[index], *apart.get(index, []))}
        for index in order
    ]
