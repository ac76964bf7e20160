"""Everything that conversations and letters about one model have in common."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ciu.errors import SaywhyError, nearest
from ciu.neighbours import Neighbours
from ciu.probe import Probe
from ciu.usual import Usual
from nlg.audience import Audience
from nlg.findings import Background


@dataclass(frozen=True)
class ModelFacts:
    """What the owner or the model itself says about how it was made."""

    kind: str | None = None
    """In words, such as "random forest"."""
    trained_on_reference: bool | None = None
    held_out: Mapping[str, float] = field(default_factory=dict)
    """Scores on cases left out of training, by name: accuracy, auc, r2, mae."""


@dataclass(frozen=True, eq=False)
class Setting:
    probe: Probe
    audiences: Mapping[str, Audience]
    row_ids: tuple[Any, ...]
    """The reference data's index labels, which is what "row 12" means in a question."""
    truth: np.ndarray | None = None
    """For each reference row, the true class's position among the outputs or the true value; NaN if unknown."""
    model_facts: ModelFacts = field(default_factory=ModelFacts)
    sender: str | None = None
    contact: str | None = None

    def audience(self, name: str) -> Audience:
        if name not in self.audiences:
            raise SaywhyError(f"There is no audience called {name!r}. {nearest(name, self.audiences)}")
        return self.audiences[name]

    @cached_property
    def background(self) -> Background:
        probe = self.probe
        return Background(
            probe.rule,
            probe.model.gives_probabilities,
            probe.output_range,
            None if probe.model.classes else float(probe.reference_outputs.mean()),
            {name: Usual.of(codes) for name, codes in zip(probe.space.names, probe.reference.T, strict=True)},
            len(probe.reference),
            probe.neutral_cu,
        )

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours(self.probe.space, self.probe.reference)
