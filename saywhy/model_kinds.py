"""What kind of model something is, in words that can follow "a" or "an"."""

import re
from typing import Any

from ciu.adapters.scikit_learn import innermost

# The first pattern that matches a class's module and name wins.
_KINDS = {
    r"xgboost\..*XGBRF": "random forest",
    r"^(xgboost|lightgbm|catboost)\.|GradientBoosting": "gradient boosting model",
    r"RandomForest": "random forest",
    r"ExtraTrees": "forest of randomised trees",
    r"IsolationForest": "isolation forest",
    r"^sklearn\.tree\.": "decision tree",
    r"AdaBoost": "boosted ensemble",
    r"^sklearn\.ensemble\.": "ensemble of models",
    r"LogisticRegression": "logistic regression",
    r"^sklearn\.svm\.": "support vector machine",
    r"^sklearn\.linear_model\.|LinearDiscriminant": "linear model",
    r"^sklearn\.neighbors\..*Neighbors": "nearest-neighbours model",
    r"^sklearn\.neural_network\.": "neural network",
    r"^sklearn\.naive_bayes\.": "naive Bayes model",
    r"^sklearn\.gaussian_process\.": "Gaussian process",
}


def kind_of(model: Any) -> str | None:
    """None where the model doesn't show its kind, as with a function or an ONNX graph."""
    kind = type(innermost(model, step=-1))
    name = f"{kind.__module__}.{kind.__name__}"
    return next((words for pattern, words in _KINDS.items() if re.search(pattern, name)), None)
