"""Synthetic loan applications, and a forest that learns which were repaid."""

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder

PURPOSES = {"car": 0.2, "home improvement": 0.3, "education": 0.0, "debt consolidation": -0.4, "business": -0.5}
HOUSING = {"rent": -0.3, "mortgage": 0.1, "own": 0.4}


def applications(count: int = 1500, seed: int = 0) -> pd.DataFrame:
    random = np.random.default_rng(seed)
    age = random.integers(20, 71, count)
    cases = pd.DataFrame(
        {
            "annual_income": random.lognormal(10.8, 0.4, count).round(-3).astype(int),
            "loan_amount": (random.lognormal(9.2, 0.6, count).round(-2).clip(1000, 50_000)).astype(int),
            "term_months": random.choice([12, 24, 36, 48, 60], count, p=[0.15, 0.3, 0.3, 0.15, 0.1]),
            "credit_score": random.normal(680, 65, count).clip(450, 850).astype(int),
            "missed_payments": random.poisson(0.6, count),
            "savings": random.lognormal(8.3, 1.0, count).round(-2).astype(int),
            "years_employed": np.minimum(random.geometric(0.15, count) - 1, age - 18),
            "housing": random.choice(list(HOUSING), count, p=[0.45, 0.35, 0.2]),
            "purpose": random.choice(list(PURPOSES), count),
            "has_guarantor": random.random(count) < 0.15,
            "age": age,
        }
    )
    strength = (
        1.6
        - 1.5 * np.log(cases.loan_amount / cases.annual_income / 0.2)
        - 0.05 * (cases.term_months - 32)
        + 0.018 * (cases.credit_score - 680)
        - 0.9 * cases.missed_payments
        + 0.5 * np.log(cases.savings.clip(lower=200) / 4000)
        + 0.1 * (cases.years_employed.clip(upper=10) - 4)
        + cases.housing.map(HOUSING)
        + cases.purpose.map(PURPOSES)
        + 1.4 * cases.has_guarantor
    )
    repaid = random.logistic(0, 0.6, count) < strength
    return cases.assign(outcome=np.where(repaid, "repaid", "defaulted"))


def build() -> tuple[Pipeline, pd.DataFrame]:
    cases = applications()
    model = make_pipeline(
        make_column_transformer(
            (OneHotEncoder(handle_unknown="ignore"), ["housing", "purpose"]), remainder="passthrough"
        ),
        RandomForestClassifier(60, min_samples_leaf=8, max_features=0.4, random_state=0),
    )
    return model.fit(cases.drop(columns="outcome"), cases.outcome), cases
