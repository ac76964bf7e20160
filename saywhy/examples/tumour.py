"""The Wisconsin breast cancer data of Wolberg, Street and Mangasarian, as scikit-learn ships it."""

import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler


def build() -> tuple[Pipeline, pd.DataFrame]:
    data = load_breast_cancer(as_frame=True)
    diagnosis = data.target_names[data.target].tolist()
    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.1)).fit(data.data, diagnosis)
    return model, data.data.assign(diagnosis=diagnosis)
