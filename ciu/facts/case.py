"""One case, and the numbers about it, each worked out once and only when needed."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from ciu.facts.model import ExplainedModel
from ciu.facts.records import Decision, Effects, Prediction, Suggestion, Variant
from ciu.measuring.curves import curve
from ciu.measuring.measure import measure, measure_sets
from ciu.measuring.smallest_set import smallest_moving_set
from ciu.measuring.spans import Curve, Effect, Spans
from ciu.measuring.variants import Option, score_variants

# Where no single input moves the model, a set of inputs must move it this far to be worth naming.
JOINT_CI = 0.25

Scored = tuple[np.ndarray, np.ndarray]
"""A row and its outputs."""


class CaseStudy:
    def __init__(
        self,
        model: ExplainedModel,
        row: np.ndarray,
        outputs: np.ndarray | None = None,
        *,
        is_supposed: bool = False,
        effects: Effects | None = None,
    ) -> None:
        self.model, self.runner, self.space = model, model.runner, model.space
        self.row = row
        self.is_supposed = is_supposed
        self.outputs = self.runner.outputs(row[None])[0] if outputs is None else outputs
        self._effects = dict(effects or {})
        self.unconfirmed: list[Scored] | None = None
        """Given a list, advice goes into it, for the caller to `confirm` with that of other cases."""
        if effects is None and model.classes:
            self.runner.confirm(row[None], self.outputs[None], only_close_calls=is_supposed and outputs is not None)

    @classmethod
    def of_many(cls, model: ExplainedModel, rows: np.ndarray) -> list["CaseStudy"]:
        """Studies whose single inputs and sets are measured in one batch."""
        spans = measure(model.runner, rows, (*model.space.names, *model.space.sets))
        if model.classes:
            model.runner.confirm(rows, spans.out)
        return [cls.measured(model, row, spans, number) for number, row in enumerate(rows)]

    @classmethod
    def measured(cls, model: ExplainedModel, row: np.ndarray, spans: Spans, number: int) -> "CaseStudy":
        """For a case of a batch that the model has confirmed."""
        return cls(model, row, spans.out[number], effects=_by_name(spans, number))

    @cached_property
    def prediction(self) -> Prediction:
        chosen = int(self.runner.rule.choose(self.outputs)) if self.model.classes else None
        return Prediction(self.space.values(self.row), tuple(self.outputs.tolist()), chosen, self.is_supposed)

    @property
    def decision(self) -> Decision:
        return self.decision_of(self.prediction)

    @property
    def runner_up(self) -> int:
        """The likeliest class that wasn't chosen, or the nearest band."""
        rule, nearness = self.runner.rule, self.outputs
        if rule.cuts:
            nearness = np.array([rule.margin(self.outputs, band) for band in range(len(self.outputs))])
        return next(int(index) for index in np.argsort(-nearness, kind="stable") if index != self.prediction.chosen)

    def effects(self, concepts: Iterable[str] = ()) -> Effects:
        """For every single input and set, and for these concepts."""
        wanted = dict.fromkeys((*self.space.names, *self.space.sets, *concepts))
        if missing := [name for name in wanted if name not in self._effects]:
            self._effects |= _by_name(measure(self.runner, self.row[None], missing), 0)
        return {name: self._effects[name] for name in wanted}

    def curve(self, name: str) -> Curve:
        return curve(self.runner, self.row, self.space.position[name])

    def moving_set(self, output: int) -> tuple[tuple[int, ...], Effect] | None:
        """A few inputs that together move an output which no single input moves, and what they do."""
        members = smallest_moving_set(self.runner, self.row, output, JOINT_CI)
        if not members:
            return None
        return members, measure_sets(self.runner, self.row[None], {"": members}).effects(0, output)[0]

    def at_medians(self, output: int) -> dict[str, float]:
        """The output with each quantity in turn at its median."""
        usual = self.model.background.usual
        names = [each.name for each in self.space.inputs if not each.is_category and len(usual[each.name].present)]
        rows = np.tile(self.row, (len(names), 1))
        for row, name in zip(rows, names, strict=True):
            row[self.space.position[name]] = usual[name].middle
        return dict(zip(names, score_variants(self.runner, self.row, rows)[:, output].tolist(), strict=True))

    def variant(
        self, codes: Mapping[int, float], outputs: np.ndarray | None = None, *, is_told: bool = True
    ) -> Variant:
        """`is_told` says that readers hear of its decision, which the model must then confirm if it is a close call."""
        changes = {self.space.names[index]: self.space.value(index, code) for index, code in codes.items()}
        study = CaseStudy(self.model, self.row_with(codes), outputs, is_supposed=True, effects=None if is_told else {})
        return Variant(changes, study.prediction)

    def advised(self, options: Sequence[Option]) -> tuple[Variant, ...]:
        """People act on advice, so the model confirms all of it."""
        scored = [(self.row_with(each.changes), each.outputs) for each in options]
        if self.unconfirmed is None:
            confirm(self.model, scored)
        else:
            self.unconfirmed += scored
        return tuple(self.variant(each.changes, each.outputs, is_told=False) for each in options)

    def row_with(self, codes: Mapping[int, float]) -> np.ndarray:
        """The row with some inputs changed, and derived inputs following."""
        rows = self.row[None].copy()
        rows[0, list(codes)] = list(codes.values())
        return self.space.vary(rows, self.row)[0]

    def decision_of(self, prediction: Prediction) -> Decision:
        classes, outputs = self.model.classes, prediction.outputs
        return {
            "outcome": None if prediction.chosen is None else classes[prediction.chosen],
            "value": outputs[prediction.chosen or 0],
            "probabilities": dict(zip(classes, outputs, strict=True)) if self.runner.gives_shares else None,
        }

    def suggestion(self, variant: Variant) -> Suggestion:
        return {"changes": dict(variant.changes), "decision": self.decision_of(variant.prediction)}


def confirm(model: ExplainedModel, scored: Sequence[Scored]) -> None:
    """Raises unless the model decides them all as their outputs say. It is called once."""
    if scored and model.classes:
        model.runner.confirm(*map(np.array, zip(*scored, strict=True)))


def _by_name(spans: Spans, case: int) -> dict[str, list[Effect]]:
    by_output = [spans.effects(case, output) for output in range(spans.out.shape[1])]
    return {name: list(effects) for name, *effects in zip(spans.names, *by_output, strict=True)}
