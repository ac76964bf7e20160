"""From a change as it was asked for, such as "a bit higher" or "20% less", to the value that the model gets."""

import math
from collections.abc import Iterable

import numpy as np

from ciu.errors import CaseError
from ciu.inputs.description import Input, Kind
from ciu.inputs.usual import Usual
from dialogue.answering.turn import Turn
from nlg.plans.questions import Change, QuestionProblem

# How far a vague change moves, as a share of the spread between the reference data's quartiles.
VAGUE_STEPS = {"slight": 0.25, None: 0.6, "large": 1.5}


class Unanswerable(Exception):
    def __init__(self, problem: QuestionProblem) -> None:
        self.problem = problem


def resolve(turn: Turn, row: np.ndarray, changes: Iterable[Change]) -> dict[int, float]:
    """The new code of each changed input, by position. A change to a concept applies to its quantities."""
    space, codes = turn.space, dict[int, float]()
    for change in changes:
        members = space.members(change.input)
        if len(members) > 1:
            members = tuple(i for i in members if not space.inputs[i].is_category and i not in space.derived)
            if change.how in ("to", "by") or not members:
                raise Unanswerable(QuestionProblem("which_input", change.input))
        for index in members:
            codes[index] = _new_code(turn, index, codes.get(index, float(row[index])), change)
    return codes


def _new_code(turn: Turn, index: int, own: float, change: Change) -> float:
    space = turn.space
    described = space.inputs[index]
    usual = turn.model.background.usual[described.name]
    if described.formula:
        raise Unanswerable(QuestionProblem("derived", described.name))
    if change.how == "to":
        is_fraction = space.needs_whole_number(index) and isinstance(change.value, float)
        try:
            code = space.code(index, _nearest_whole(change.value) if is_fraction else change.value)
        except CaseError:
            raise Unanswerable(QuestionProblem("unknown_value", described.name, str(change.value))) from None
    elif not described.is_amount(own):
        raise Unanswerable(QuestionProblem("which_value", described.name))
    elif described.is_category:
        code = _next_category(described, own, change)
    elif change.how in ("by", "times"):
        code = own + change.value if change.how == "by" else own * change.value
        code = _nearest_whole(code) if described.is_whole else float(f"{code:.12g}")
    else:
        code = _vaguely_moved(described, usual, own, change)
    if code != own and not _is_conceivable(turn, described, usual, code):
        words = turn.audiences.default.vocabulary.code_text(index, code) if math.isfinite(code) else ""
        raise Unanswerable(QuestionProblem("impossible_value", described.name, words))
    return float(code)


def _nearest_whole(number: float) -> float:
    return float(math.floor(number + 0.5)) if math.isfinite(number) else number


def _is_conceivable(turn: Turn, described: Input, usual: Usual, code: float) -> bool:
    """A value far past the data, or a negative one where the data has none, is a slip rather than a question."""
    if described.is_category or not described.is_amount(code) or not len(usual.present):
        return True
    low, high = min(described.low, usual.present[0]), max(described.high, usual.present[-1])
    if code < 0 <= low and described.kind is not Kind.DATE:
        return False
    if "age" in turn.audiences.default.vocabulary.label(described.name).split() and high <= 120 < code:
        return False
    reach = 10 * (high - low) if described.kind is Kind.DATE else 1000 * max(high - low, abs(high), 1)
    return bool(low - reach <= code <= high + reach)


def _next_category(described: Input, own: float, change: Change) -> float:
    is_numbered = all(isinstance(value, int | float) for value in described.categories)
    ordered = described.ordered or (len(described.categories) if is_numbered else 0)
    if own >= ordered or change.how not in ("higher", "lower"):
        raise Unanswerable(QuestionProblem("which_value", described.name))
    steps = ordered if change.value == "large" else 1
    return float(np.clip(own + (steps if change.how == "higher" else -steps), 0, ordered - 1))


def _vaguely_moved(described: Input, usual: Usual, own: float, change: Change) -> float:
    sign, finest = (1 if change.how == "higher" else -1), 10.0**-described.decimals
    spread = usual.quantile(0.75) - usual.quantile(0.25) or (described.high - described.low) / 4
    step = max(finest, VAGUE_STEPS.get(change.value, VAGUE_STEPS[None]) * np.nan_to_num(spread))
    seen = np.unique(usual.present)
    beyond = seen[(seen - own) * sign > 0]
    if len(beyond) and usual.few_values is not None:
        common = [value for value in beyond if usual.share_equal(value) >= 0.02] or list(beyond)
        return float(min(common, key=lambda value: abs(value - own - sign * step)))
    if sign < 0 <= described.low:
        step = min(step, own * {"slight": 0.2, "large": 0.75}.get(change.value, 0.5))
    if not step:
        return own
    target = own + sign * step
    if len(beyond):
        target = float(np.clip(target, beyond.min(), beyond.max()))
    for places in range(min(described.decimals, -math.floor(math.log10(step / 2))), described.decimals + 1):
        if (round(target, places) - own) * sign > 0:
            return round(target, places)
    return own + sign * finest if own + sign * finest >= min(0, described.low) else own
