"""Made-up cars, scored by a weighted sum: the case in which CI is exactly each criterion's weight."""

from collections.abc import Callable

import numpy as np
import pandas as pd

# Each criterion's weight, worst value and best value.
CRITERIA = {
    "price": (0.3, 60_000, 15_000),
    "boot_space": (0.2, 200, 700),
    "fuel_use": (0.15, 11, 4),
    "power": (0.15, 60, 300),
    "top_speed": (0.05, 150, 250),
    "acceleration": (0.15, 15, 5),
}


def score(cars: pd.DataFrame) -> pd.Series:
    parts = [weight * (cars[name] - worst) / (best - worst) for name, (weight, worst, best) in CRITERIA.items()]
    return 100 * pd.concat(parts, axis=1).sum(axis=1, skipna=False)


def build() -> tuple[Callable[[pd.DataFrame], pd.Series], pd.DataFrame]:
    random = np.random.default_rng(0)
    sportiness = random.uniform(size=200)

    def criterion(low: float, high: float, tied: float, decimals: int) -> np.ndarray:
        share = tied * sportiness + (1 - tied) * random.uniform(size=len(sportiness))
        return (low + share * (high - low)).round(decimals)

    return score, pd.DataFrame(
        {
            "price": criterion(15_000, 60_000, 0.5, -2),
            "boot_space": criterion(200, 700, 0, -1),
            "fuel_use": criterion(4, 11, 0.5, 1),
            "power": criterion(60, 300, 0.8, 0),
            "top_speed": criterion(150, 250, 0.8, 0),
            "acceleration": criterion(15, 5, 0.8, 1),
        }
    )
