"""A model is trained from a file as a user would, and saved as the docs say. saywhy must then decide as it does."""

import json
import tempfile
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
import skops.io
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier, VotingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from typer.testing import CliRunner

from saywhy import Explainer
from saywhy.cli import app

ROWS, CASES = 200, 40
SPELLINGS = {
    "plain": ["clerk", "cook", "nurse", "smith"],
    "padded": ["01", "02", "03", "04"],
    "numbered": ["1", "2", "3", "4"],
    "spaced": [" clerk", " cook", " nurse", " smith"],
    "query": ["clerk", "?", "nurse", "smith"],
    "spaced query": [" clerk", " ?", " nurse", " smith"],
    "none": ["clerk", "None", "nurse", "smith"],
    "region": ["EU", "NA", "APAC", "LATAM"],
    "accented": ["EU", "NA", "Süd", "Île"],
    "gaps": ["clerk", "", "nurse", "smith"],
}


def encoder(**options):
    steps = (OneHotEncoder(sparse_output=False, **options), ["job"])
    return make_column_transformer(steps, remainder=StandardScaler())


def with_skops(model, folder):
    skops.io.dump(model, folder / "model.skops")
    return "model.skops"


def with_joblib(model, folder):
    joblib.dump(model, folder / "model.pkl")
    return "model.pkl"


def scikit_learn(make, save=with_skops, prepare=lambda inputs: inputs):
    def train(inputs, target, folder):
        model = make().fit(prepare(inputs), target)
        return save(model, folder), model.predict(prepare(inputs))

    return train


def as_category(inputs):
    return inputs.astype({"job": "category"})


def xgboost(inputs, target, folder):
    library = pytest.importorskip("xgboost")
    model = library.XGBClassifier(n_estimators=15, enable_categorical=True, n_jobs=1)
    model.fit(as_category(inputs), target == "good").save_model(folder / "model.json")
    return "model.json", np.where(model.predict(as_category(inputs)), "good", "bad")


def lightgbm(inputs, target, folder):
    library = pytest.importorskip("lightgbm")
    model = library.LGBMClassifier(n_estimators=15, verbose=-1, n_jobs=1, min_data_per_group=5)
    model.fit(as_category(inputs), target).booster_.save_model(folder / "model.txt")
    return "model.txt", model.predict(as_category(inputs))


def catboost(inputs, target, folder):
    library, inputs = pytest.importorskip("catboost"), inputs.assign(job=inputs["job"].map(str))
    model = library.CatBoostClassifier(30, cat_features=["job"], verbose=0, thread_count=1, allow_writing_files=False)
    model.fit(inputs, target).save_model(str(folder / "model.cbm"))
    return "model.cbm", model.predict(inputs)


def onnx(last):
    def train(inputs, target, folder):
        library = pytest.importorskip("skl2onnx")
        inputs = inputs.astype({"income": "float32"}).assign(job=inputs["job"].fillna(""))
        model = make_pipeline(encoder(handle_unknown="ignore"), last()).fit(inputs, target)
        exported = library.to_onnx(model, inputs.head(1), target_opset={"": 15, "ai.onnx.ml": 2})
        (folder / "model.onnx").write_bytes(exported.SerializeToString())
        return "model.onnx", model.predict(inputs)

    return train


def logistic(**options):
    return make_pipeline(encoder(**options), LogisticRegression())


def in_a_second_step():
    first = make_column_transformer(
        (SimpleImputer(), ["income"]), remainder="passthrough", verbose_feature_names_out=False
    )
    return make_pipeline(first.set_output(transform="pandas"), *dict(logistic(handle_unknown="ignore").steps).values())


def behind_a_function(**options):
    return make_pipeline(FunctionTransformer(pd.DataFrame.copy), logistic(**options))


def voting():
    forest = make_pipeline(encoder(handle_unknown="ignore"), RandomForestClassifier(5, random_state=0))
    return VotingClassifier([("line", logistic(handle_unknown="ignore")), ("forest", forest)], voting="soft")


LIBRARIES = {
    "pipeline": scikit_learn(logistic),
    "second step": scikit_learn(in_a_second_step),
    "hidden encoder": scikit_learn(lambda: behind_a_function(handle_unknown="ignore"), with_joblib),
    "hidden strict encoder": scikit_learn(behind_a_function, with_joblib),
    "voting": scikit_learn(voting, with_joblib),
    "histogram": scikit_learn(
        lambda: HistGradientBoostingClassifier(max_iter=15, categorical_features=["job"]), with_joblib
    ),
    "inner threshold": scikit_learn(
        lambda: VotingClassifier([("cut", FixedThresholdClassifier(logistic(), threshold=0.7))]), with_joblib
    ),
    "calibrated": scikit_learn(lambda: CalibratedClassifierCV(logistic(), cv=2), with_joblib),
    "xgboost": xgboost,
    "lightgbm": lightgbm,
    "catboost": catboost,
    "onnx": onnx(LogisticRegression),
    "onnx svc": onnx(SVC),
}


def saywhy(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--trust-code"], catch_exceptions=False)


def assert_same_decisions(library, spelling, seed):
    dice = np.random.default_rng(seed)
    job, income = dice.integers(0, 4, ROWS), dice.normal(50, 10, ROWS).round(1)
    is_good = (income - 50) / 8 + np.array([-2, 2.5, -1, 1])[job] + dice.logistic(size=ROWS) / 2 > 0
    lines = [
        f"{i},{SPELLINGS[spelling][j]},{'good' if g else 'bad'}" for i, j, g in zip(income, job, is_good, strict=True)
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "data.csv").write_text("\n".join(["income,job,risk", *lines]), encoding="utf-8")
        (folder / "cases.csv").write_text("\n".join(["income,job,risk", *lines[:CASES]]), encoding="utf-8")
        table = pd.read_csv(folder / "data.csv")
        model, own = LIBRARIES[library](table[["income", "job"]], table["risk"], folder)
        saywhy("init", folder / "data.csv", "--target", "risk", "--model", folder / model, "--out", folder / "out")
        with (folder / "out" / "saywhy.yaml").open("a") as profile:
            profile.write("letter: {sender: Example Ltd, contact: reviews@example.org}\n")
        explained = json.loads(saywhy("explain", folder / "out", "--row", 1, "--json").stdout)
        assert explained["decision"]["outcome"] == own[1]
        runner = Explainer.load(folder / "out", trust_code=True)._project.model.runner
        assert list(np.array(runner.model.classes)[runner.rule.choose(runner.reference_outputs)]) == list(own)
        options = "--format", "none", "--no-advice", "--workers", 1
        saywhy("justify", folder / "out", folder / "cases.csv", "--out", folder / "letters", *options)
        record = [json.loads(line) for line in (folder / "letters" / "record.jsonl").read_text().splitlines()]
        assert [each.get("error") or each["decision"]["outcome"] for each in record] == list(own[:CASES])
        assert not [each for entry in record for each in entry["holds"] if each["cause"] != "no_reason"]


@pytest.mark.parametrize("library", LIBRARIES)
@settings(max_examples=2, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(spelling=st.sampled_from(list(SPELLINGS)[::-1]), seed=st.integers(0, 1000))
def test_any_library_with_any_spelling(library, spelling, seed):
    assert_same_decisions(library, spelling, seed)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_spelling_is_found_by_trying(spelling):
    assert_same_decisions("hidden encoder", spelling, 0)


def test_xgboost_with_names_that_its_file_garbles():
    assert_same_decisions("xgboost", "accented", 0)
