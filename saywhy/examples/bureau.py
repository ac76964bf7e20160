"""Synthetic card applications with a credit bureau's columns, and boosted trees that learn which were repaid."""

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier

NO_INQUIRIES, NO_RECORD = -7, -9


def applications(count: int = 3000, seed: int = 0) -> pd.DataFrame:
    random = np.random.default_rng(seed)
    income = random.lognormal(10.8, 0.4, count).round(-3).astype(int)
    debt = (income * random.beta(2.5, 6, count)).round(-2).astype(int)
    inquiries, is_unknown = random.poisson(1.3, count), random.random(count) < 0.04
    earlier = np.where(random.random(count) < 0.4, NO_INQUIRIES, random.integers(6, 25, count))
    latest = (6 * random.beta(1, inquiries.clip(min=1))).astype(int)
    cases = pd.DataFrame(
        {
            "income": income,
            "debt": debt,
            "card_use": (100 * random.beta(1.6, 2.2, count)).round().astype(int),
            "late_payments": random.poisson(0.5, count),
            "inquiries_6m": inquiries,
            "months_since_inquiry": np.where(inquiries > 0, latest, earlier),
            "history_months": np.where(is_unknown, NO_RECORD, random.gamma(3, 35, count).astype(int) + 3),
            "debt_ratio": (100 * debt / income).round(1),
            "log_income": np.log(income).round(4),
        }
    )
    strength = (
        1.3
        + 1.2 * (cases.log_income - 10.8)
        - 0.065 * (cases.debt_ratio - 29)
        - 0.035 * (cases.card_use - 42)
        - 0.9 * (cases.late_payments - 0.5)
        - 0.45 * (cases.inquiries_6m - 1.3)
        + 0.03 * np.where(cases.months_since_inquiry < 0, 24, cases.months_since_inquiry)
        + np.where(is_unknown, -1.5, 0.7 * np.log(cases.history_months.clip(lower=3) / 90))
    )
    return cases.assign(outcome=np.where(random.logistic(0, 0.8, count) < strength, "repaid", "defaulted"))


def build() -> tuple[HistGradientBoostingClassifier, pd.DataFrame]:
    cases = applications()
    better = dict.fromkeys(("income", "log_income", "history_months"), 1)
    worse = dict.fromkeys(("debt", "debt_ratio", "card_use", "late_payments", "inquiries_6m"), -1)
    model = HistGradientBoostingClassifier(max_iter=80, max_depth=3, monotonic_cst=better | worse, random_state=0)
    return model.fit(cases.drop(columns="outcome"), cases.outcome), cases
