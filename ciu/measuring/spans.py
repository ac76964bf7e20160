"""CI, CU and influence, from the lowest, highest and mean output."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

# A span below this share of the output's range is rounding noise, and CU is undefined on it.
FLAT = 1e-12


@dataclass(frozen=True)
class Effect:
    """What one input or concept does to one output in one case."""

    input: str
    out: float
    cmin: float
    cmax: float
    ci: float
    cu: float
    neutral_cu: float
    influence: float
    exact: bool


@dataclass(frozen=True)
class Curve:
    """The outputs along one input."""

    codes: np.ndarray
    """As in its `Grid`. Combinations that the range rules forbid are left out."""
    outputs: np.ndarray
    weights: np.ndarray
    exact: bool


@dataclass(frozen=True)
class Spans:
    """Arrays are indexed by case, input and output; `out` lacks the input and `exact` the output."""

    names: tuple[str, ...]
    out: np.ndarray
    cmin: np.ndarray
    cmax: np.ndarray
    mean: np.ndarray
    exact: np.ndarray
    output_span: float
    fixed_neutral_cu: float | None = None

    @cached_property
    def ci(self) -> np.ndarray:
        return (self.cmax - self.cmin) / self.output_span

    @cached_property
    def cu(self) -> np.ndarray:
        return self._utility(self.out[:, None, :])

    @cached_property
    def neutral_cu(self) -> np.ndarray:
        if self.fixed_neutral_cu is None:
            return self._utility(self.mean)
        return np.full_like(self.mean, self.fixed_neutral_cu)

    @cached_property
    def influence(self) -> np.ndarray:
        return np.nan_to_num(self.ci * (self.cu - self.neutral_cu))

    def effects(self, case: int, output: int) -> list[Effect]:
        arrays = (self.cmin, self.cmax, self.ci, self.cu, self.neutral_cu, self.influence)
        columns = [array[case, :, output].tolist() for array in arrays]
        out = float(self.out[case, output])
        return [
            Effect(name, out, *figures)
            for name, *figures in zip(self.names, *columns, self.exact[case].tolist(), strict=True)
        ]

    def _utility(self, outputs: np.ndarray) -> np.ndarray:
        width = np.where(self.ci > FLAT, self.cmax - self.cmin, np.nan)
        return np.clip((outputs - self.cmin) / width, 0, 1)
