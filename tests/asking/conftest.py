import numpy as np
import pandas as pd
import pytest

from saywhy import Explainer
from saywhy.loading.project import Project


@pytest.fixture(scope="session")
def application():
    return Project.load("loan").usual_case


@pytest.fixture(scope="session")
def shop():
    """Synthetic orders: one-hot columns, a date, a gap, a negative quantity, a derived input and numbered classes."""
    random = np.random.default_rng(0)
    region = pd.Series(random.choice(["north", "south", "west"], 300))
    orders = pd.DataFrame(
        {
            "price": random.integers(10, 200, 300),
            "items": random.integers(1, 9, 300),
            "balance": random.normal(0, 50, 300).round(),
            "rating": np.where(random.random(300) < 0.1, np.nan, random.uniform(1, 5, 300).round(1)),
            "ordered": pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 300, 300), unit="D"),
        }
    ).join(pd.get_dummies(region, prefix="region", dtype=int))
    orders["total"] = orders.price * orders["items"]
    orders.loc[0, ["price", "items", "total", "balance", "rating"]] = 100, 2, 200, 0, np.nan
    orders.loc[0, ["region_north", "region_south", "region_west"]] = 1, 0, 0

    def chances(cases):
        late = 1 / (1 + np.exp(2 * cases.region_west - cases.total / 400 - cases.balance / 200))
        return pd.DataFrame({10: 1 - late, 2: late})

    profile = {
        "subject": "order",
        "outcomes": {10: {"label": "on time", "preferred": True}, 2: {"label": "late"}},
        "features": {"total": {"formula": "price * items"}},
        "letter": {"sender": "Example Shop", "contact": "shop@example.org"},
    }
    return Explainer(chances, orders, profile), orders
