"""One case, and the numbers about it, each worked out once and only when needed."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from ciu.curves import Curve, curve
from ciu.measure import measure, measure_sets
from ciu.spans import Effect, Spans
from dialogue.answer import Decision, ToldReason
from dialogue.setting import Setting
from nlg.audience import Audience
from nlg.findings import Effects, Prediction, Variant
from nlg.message import Message
from nlg.plans.inputs import with_trends
from nlg.reasons import Reason
from nlg.viewpoint import Viewpoint


class CaseStudy:
    def __init__(
        self, setting: Setting, row: np.ndarray, outputs: np.ndarray | None = None, *, is_supposed: bool = False
    ) -> None:
        self.is_supposed = is_supposed
        self.setting = setting
        self.row = row
        self.outputs = setting.probe.outputs(row[None])[0] if outputs is None else outputs
        self._effects: dict[str, list[Effect]] = {}

    @classmethod
    def of_many(cls, setting: Setting, rows: np.ndarray) -> list["CaseStudy"]:
        """Studies whose single inputs are measured in one batch."""
        spans = measure(setting.probe, rows)
        studies = [cls(setting, row, outputs) for row, outputs in zip(rows, spans.out, strict=True)]
        for number, study in enumerate(studies):
            study._effects |= _by_name(spans, number)
        return studies

    @cached_property
    def prediction(self) -> Prediction:
        probe = self.setting.probe
        chosen = int(probe.rule.choose(self.outputs)) if probe.model.classes else None
        return Prediction(probe.space.values(self.row), tuple(self.outputs.tolist()), chosen, self.is_supposed)

    @property
    def decision(self) -> Decision:
        return decision_of(self.setting, self.prediction)

    def view(self, audience: Audience, about: int | None = None) -> Viewpoint:
        return Viewpoint.of(audience, self.setting.background, self.prediction, about)

    def effects(self, concepts: Iterable[str] = ()) -> Effects:
        """For every single input, and for these concepts."""
        wanted = dict.fromkeys((*self.setting.probe.space.names, *concepts))
        if missing := [name for name in wanted if name not in self._effects]:
            self._effects |= _by_name(measure(self.setting.probe, self.row[None], missing), 0)
        return {name: self._effects[name] for name in wanted}

    def curve(self, name: str) -> Curve:
        return curve(self.setting.probe, self.row, self.setting.probe.space.position[name])

    def with_trends(self, plan: Message) -> Message:
        """An expert is told which way the estimate runs along each quantity, which takes the curves."""
        if plan.view.audience.style != "expert":
            return plan
        space = self.setting.probe.space
        names = [each.input for each in plan.reasons if each.matters and not each.is_concept]
        return with_trends(plan, {name: self.curve(name) for name in names if not space[name].is_category})

    def joint_effect(self, members: tuple[int, ...], output: int) -> Effect:
        return measure_sets(self.setting.probe, self.row[None], {"": members}).effects(0, output)[0]

    def changed(self, codes: Mapping[int, float], outputs: np.ndarray | None = None) -> "CaseStudy":
        return CaseStudy(self.setting, self.row_with(codes), outputs, is_supposed=True)

    def variant(self, codes: Mapping[int, float], outputs: np.ndarray | None = None) -> Variant:
        return Variant(self.values_of(codes), self.changed(codes, outputs).prediction)

    def row_with(self, codes: Mapping[int, float]) -> np.ndarray:
        """The row with some inputs changed, and derived inputs following."""
        rows = self.row[None].copy()
        rows[0, list(codes)] = list(codes.values())
        return self.setting.probe.space.vary(rows, self.row)[0]

    def values_of(self, codes: Mapping[int, float]) -> dict[str, Any]:
        space = self.setting.probe.space
        return {space.names[index]: space.value(index, code) for index, code in codes.items()}


def decision_of(setting: Setting, prediction: Prediction) -> Decision:
    outcome = None if prediction.chosen is None else setting.probe.model.classes[prediction.chosen]
    return {"outcome": outcome, "value": prediction.outputs[prediction.chosen or 0]}


def told(reason: Reason) -> ToldReason:
    effect = reason.effect
    cu = None if np.isnan(effect.cu) else effect.cu
    return {"input": reason.input, "side": reason.side, "ci": effect.ci, "cu": cu, "influence": effect.influence}


def _by_name(spans: Spans, case: int) -> dict[str, list[Effect]]:
    by_output = [spans.effects(case, output) for output in range(spans.out.shape[1])]
    return {name: list(effects) for name, *effects in zip(spans.names, *by_output, strict=True)}
