from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from saywhy import Explainer


@pytest.fixture(scope="session")
def synthetic():
    """Inputs of each common type, and targets that depend on all of them."""
    random = np.random.default_rng(0)
    inputs = pd.DataFrame(
        {
            "income": random.uniform(10, 90, 240).round(1),
            "children": random.integers(0, 5, 240),
            "home type": random.choice(["rent", "own", "free"], 240),
        }
    )
    number = inputs["income"] / 20 - inputs["children"] / 2 + 2 * (inputs["home type"] == "own")
    gappy = inputs.copy()
    gappy.loc[::7, "income"] = np.nan
    gappy.loc[::11, "home type"] = np.nan
    return SimpleNamespace(
        inputs=inputs,
        gappy=gappy,
        numeric=inputs[["income", "children"]],
        number=number,
        two=number > number.median(),
        three=pd.qcut(number, 3, labels=["low", "mid", "high"]).astype(str),
    )


@pytest.fixture(scope="session")
def assert_faithful():
    """Compares decisions and ranges with what `predict`, the user's own way to call the model, gives."""

    def compare(explainer, table, predict, classes=None):
        for row in (0, 1, 7, 11):
            case = table.iloc[[row]]
            own = np.reshape(predict(case), -1)
            answer = explainer.explain(case)
            assert answer.decision["value"] == pytest.approx(own.max(), abs=1e-5)
            assert answer.decision["outcome"] == (None if classes is None else list(classes)[own.argmax()])
        for name in table.columns.intersection(["children", "home type"]):
            variants = table.iloc[[1] * table[name].nunique(dropna=False)].copy()
            variants[name] = table[name].drop_duplicates().array
            outputs = np.reshape(predict(variants), (len(variants), -1))
            found = explainer.ciu(table.iloc[[1]], [name])
            np.testing.assert_allclose(found["cmin"], outputs.min(axis=0), atol=1e-5)
            np.testing.assert_allclose(found["cmax"], outputs.max(axis=0), atol=1e-5)

    return compare


@pytest.fixture
def from_files(tmp_path):
    """Opens a model file in `tmp_path` with its table as CSV, which keeps no dtypes, and the columns reversed."""

    def load(model, table, keys="", *, reverse=True, **options):
        table.iloc[:, :: -1 if reverse else 1].to_csv(tmp_path / "data.csv", index=False)
        (tmp_path / "saywhy.yaml").write_text(f"version: 1\nmodel: {model}\ndata: data.csv\n{keys}")
        return Explainer.load(tmp_path, **options)

    return load
