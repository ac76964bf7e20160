"""Fisher and Anderson's irises, as scikit-learn ships them."""

import pandas as pd
from sklearn.datasets import load_iris
from sklearn.naive_bayes import GaussianNB


def build() -> tuple[GaussianNB, pd.DataFrame]:
    iris = load_iris()
    flowers = pd.DataFrame(iris.data, columns=["sepal_length", "sepal_width", "petal_length", "petal_width"])
    species = iris.target_names[iris.target].tolist()
    # With this much smoothing the model behaves as the network in the CIU paper does.
    model = GaussianNB(var_smoothing=0.03).fit(flowers, species)
    return model, flowers.assign(species=species)
