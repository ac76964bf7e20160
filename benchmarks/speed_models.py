"""The models and data of benchmarks/speed.py."""

import warnings

import numpy as np
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from saywhy.examples.loan import applications

# Ten of the credit table's inputs: five quantities, a count and four categories.
CONCEPT = [
    *("annual_income", "loan_amount", "credit_score", "savings", "debt_share", "missed_payments"),
    *("housing", "purpose", "job", "account"),
]


def credit():
    """1,000 synthetic applications with 16 inputs, six of them categories. Noisy, as real credit data is."""
    cases, random = applications(1000), np.random.default_rng(1)
    cases = cases.assign(
        has_guarantor=np.where(cases.has_guarantor, "yes", "no"),
        debt_share=random.beta(2, 6, len(cases)).round(3),
        dependants=random.poisson(1, len(cases)),
        job=random.choice(["employed", "self-employed", "retired", "student"], len(cases), p=[0.6, 0.2, 0.1, 0.1]),
        account=random.choice(["none", "overdrawn", "low", "high"], len(cases)),
        region=random.choice(["north", "east", "south", "west", "centre"], len(cases)),
    )
    risk = 0.5 * cases.debt_share + 0.2 * (cases.account == "overdrawn") + 0.1 * (cases.job == "student")
    return cases.drop(columns="outcome"), (cases.outcome == "repaid") & (random.random(len(cases)) > risk)


def iris():
    return load_iris(return_X_y=True, as_frame=True)


def cancer():
    return load_breast_cancer(return_X_y=True, as_frame=True)


def forest():
    return RandomForestClassifier(100, random_state=0)


def network():
    return MLPClassifier((64,), max_iter=300, random_state=0)


def encoded(numbers, estimator):
    text = (OneHotEncoder(handle_unknown="ignore", sparse_output=False), make_column_selector(dtype_exclude="number"))
    return make_pipeline(make_column_transformer(text, remainder=numbers), estimator)


MODELS = {
    "iris-forest": (iris, forest),
    "iris-mlp": (iris, lambda: make_pipeline(StandardScaler(), network())),
    "cancer-forest": (cancer, forest),
    "cancer-boosting": (cancer, lambda: HistGradientBoostingClassifier(random_state=0)),
    "cancer-logistic": (cancer, lambda: make_pipeline(StandardScaler(), LogisticRegression())),
    "cancer-mlp": (cancer, lambda: make_pipeline(StandardScaler(), network())),
    "credit-forest": (credit, lambda: encoded("passthrough", forest())),
    "credit-mlp": (credit, lambda: encoded(StandardScaler(), network())),
}


def fitted(name) -> tuple[object, pd.DataFrame]:
    load, make = MODELS[name]
    inputs, target = load()
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return make().fit(inputs, target), inputs
