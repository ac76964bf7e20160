"""Fisher and Anderson's irises, as scikit-learn ships them."""

import pandas as pd
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression


def build() -> tuple[LogisticRegression, pd.DataFrame]:
    iris = load_iris()
    flowers = pd.DataFrame(iris.data, columns=["sepal_length", "sepal_width", "petal_length", "petal_width"])
    species = iris.target_names[iris.target].tolist()
    model = LogisticRegression(solver="newton-cg").fit(flowers, species)
    return model, flowers.assign(species=species)
