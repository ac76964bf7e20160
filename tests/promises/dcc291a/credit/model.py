"""Models of synthetic loans, in plain arithmetic so that no library's version moves their outputs."""

import numpy as np
import pandas as pd


def score(cases):
    years = (pd.Timestamp("2025-01-01") - pd.to_datetime(cases["opened"])).dt.days / 365
    return (
        0.03 * (cases["income"] - 50)
        - 0.00016 * (cases["amount"] - 12000)
        - 0.9 * cases["burden"]
        + 0.04 * (cases["age"] - 40).clip(upper=0)
        + 0.05 * years
        + 0.00008 * cases["savings"].astype(float).fillna(0)
        + cases["history"].astype(str).map({"poor": -1.0, "fair": 0.0, "good": 0.7}).fillna(0)
        + 0.6 * cases["home_own"]
        - 0.3 * cases["home_rent"]
    ).astype(float)


def decide(cases):
    chance = 1 / (1 + np.exp(-score(cases)))
    return pd.DataFrame({"bad": 1 - chance, "good": chance})


def limit(cases):
    return 20 + 3 * score(cases)
