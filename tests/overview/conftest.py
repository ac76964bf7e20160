import numpy as np
import pandas as pd
import pytest
import skops.io
import yaml
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from typer.testing import CliRunner

from saywhy import Explainer
from saywhy.cli import app

INPUTS = ["tenure", "charges", "contract", "age"]
PROFILE = {
    "version": 1,
    "model": "model.skops",
    "data": "data.csv",
    "target": "left",
    "id": "code",
    "ignore": ["sex"],
    "subject": "customer",
    "outcomes": {1: {"label": "churn", "risk": True}, 0: {"label": "stay", "preferred": True}},
    "features": {"age": {"protected": True}},
    "concepts": {"the deal": ["charges", "contract"]},
    "letter": {"sender": "Example Telecom", "contact": "help@example.org"},
}


@pytest.fixture(scope="session")
def run():
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="session")
def save():
    def saved(folder, model, data, profile):
        folder.mkdir(exist_ok=True)
        skops.io.dump(model, folder / "model.skops")
        data.to_csv(folder / "data.csv", index=False)
        (folder / "saywhy.yaml").write_text(
            yaml.safe_dump({"version": 1, "model": "model.skops", "data": "data.csv"} | profile)
        )
        return folder

    return saved


@pytest.fixture(scope="session")
def telecom(tmp_path_factory, save):
    """Synthetic customers, with the model's own figures beside them for checking answers without saywhy."""
    random, count = np.random.default_rng(0), 600

    class Telecom:
        data = pd.DataFrame(
            {
                "code": [f"{number:04d}-AB{'XYZ'[number % 3]}" for number in range(count)],
                "tenure": random.integers(1, 73, count),
                "charges": random.uniform(20, 120, count).round(2),
                "contract": random.choice(["monthly", "one year", "two year"], count, p=[0.5, 0.3, 0.2]),
                "age": random.integers(18, 80, count),
                "sex": random.choice(["female", "male", "other"], count, p=[0.5, 0.49, 0.01]),
            }
        )
        pull = 0.02 * data.charges - 0.05 * data.tenure + 2 * (data.contract == "monthly") - 1
        data["left"] = (random.logistic(0, 0.7, count) < pull).astype(int)
        model = make_pipeline(
            make_column_transformer((OneHotEncoder(), ["contract"]), remainder="passthrough"),
            RandomForestClassifier(15, min_samples_leaf=5, random_state=0),
        ).fit(data[INPUTS], data.left)
        scored = data.assign(risk=model.predict_proba(data[INPUTS])[:, 1], decision=model.predict(data[INPUTS]))
        folder = save(tmp_path_factory.mktemp("telecom"), model, data, PROFILE)
        explainer = Explainer.load(folder)

        def ask(self, *questions, scope="all"):
            chat = self.explainer.chat(self.data.iloc[0], "staff", scope=scope)
            return [chat.ask(question) for question in questions][-1]

    return Telecom()
