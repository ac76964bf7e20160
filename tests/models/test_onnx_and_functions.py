from functools import partial

import numpy as np
import onnxruntime
import pandas as pd
import pytest
import skl2onnx
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC

from ciu.errors import ModelError
from saywhy import Explainer

# The newest opset is more than the oldest onnxruntime can read.
to_onnx = partial(skl2onnx.to_onnx, target_opset=18)


@pytest.mark.parametrize("zipmap", [True, False])
@pytest.mark.parametrize("target", ["two", "three"])
def test_an_onnx_classifier_with_one_input(zipmap, target, synthetic, assert_faithful, from_files, tmp_path):
    table, labels = synthetic.numeric, synthetic.three if target == "three" else synthetic.two.map({True: 5, False: 2})
    model = LogisticRegression().fit(table, labels)
    graph = to_onnx(model, table.to_numpy(np.float32), options={"zipmap": zipmap})
    (tmp_path / "model.onnx").write_bytes(graph.SerializeToString())
    assert_faithful(from_files("model.onnx", table, reverse=False), table, model.predict_proba, model.classes_)


def test_an_onnx_pipeline_with_an_input_for_each_column(synthetic, assert_faithful, from_files, tmp_path):
    table = synthetic.inputs.astype({"income": "float32", "children": "float32", "home type": object})
    named = table.rename(columns={"home type": "home_type"})
    steps = make_column_transformer((OneHotEncoder(), ["home_type"]), (StandardScaler(), ["income", "children"]))
    model = make_pipeline(steps, Ridge()).fit(named, synthetic.number)
    graph = to_onnx(model, named[:1])
    (tmp_path / "model.onnx").write_bytes(graph.SerializeToString())

    def predict(cases):
        return model.predict(cases.set_axis(named.columns, axis=1))

    assert_faithful(from_files("model.onnx", synthetic.inputs), synthetic.inputs, predict)
    assert_faithful(Explainer(onnxruntime.InferenceSession(tmp_path / "model.onnx"), table), table, predict)


def test_an_onnx_score_is_not_called_a_probability(synthetic):
    model = LinearSVC().fit(synthetic.numeric, synthetic.two.map({True: "yes", False: "no"}))
    explainer = Explainer(to_onnx(model, synthetic.numeric.to_numpy(np.float32)), synthetic.numeric)
    answer = explainer.explain({"income": 90, "children": 0}, "expert")
    assert answer.decision["outcome"] == "yes"
    assert "%" not in answer.text


def share(cases):
    return cases["income"] / 100


@pytest.mark.parametrize(
    ("function", "profile", "decision"),
    [
        (share, {}, (None, 0.8)),
        (share, {"outcomes": {0: {}, 1: {}}}, (1, 0.8)),
        (share, {"outcomes": {"pass": {"threshold": 0.9}, "fail": {}}}, ("fail", 0.2)),
        (lambda cases: pd.DataFrame({"pass": share(cases), "fail": 1 - share(cases)}), {}, ("pass", 0.8)),
        (lambda cases: np.c_[share(cases), 1 - share(cases)], {"outcomes": {"pass": {}, "fail": {}}}, ("pass", 0.8)),
        (lambda cases: np.where(share(cases) > 0.5, "pass", "fail"), {}, ("pass", 1)),
        (lambda cases: share(cases) > 0.5, {}, (True, 1)),
        (
            lambda cases: list(cases["income"] * 10),
            {"outcomes": {"pass": {"threshold": 700}, "fail": {}}},
            ("pass", 800),
        ),
    ],
)
def test_what_a_function_may_return(function, profile, decision, synthetic):
    answer = Explainer(function, synthetic.inputs, profile).explain({"income": 80, "children": 0, "home type": "own"})
    assert (answer.decision["outcome"], answer.decision["value"]) == (decision[0], pytest.approx(decision[1]))


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda cases: 0.5, "one result for each row"),
        (lambda cases: None, "one result for each row"),
        (lambda cases: cases["wealth"], "KeyError: 'wealth'"),
        (lambda cases: cases["income"] * np.nan, "NaN or infinity"),
        (lambda cases: [[1] * (1 + row % 2) for row in range(len(cases))], "one result for each row"),
        (lambda cases: [{"a": 1}] * len(cases), "must be numbers or one label a row"),
    ],
)
def test_a_faulty_function_is_named_as_the_cause(function, cause, synthetic):
    with pytest.raises(ModelError, match=cause):
        Explainer(function, synthetic.inputs).explain(synthetic.inputs.iloc[0])


def test_a_function_that_changes_its_table_spoils_nothing(synthetic):
    def doubled(cases):
        cases["income"] *= 2
        cases.loc[:, "children"] = 0.0
        return cases["income"]

    table = synthetic.numeric.astype(float)
    explainer = Explainer(doubled, table)
    assert explainer.explain(table.iloc[1]).decision["value"] == 2 * synthetic.numeric["income"][1]
    pd.testing.assert_frame_equal(table, synthetic.numeric.astype(float))
    np.testing.assert_array_equal(explainer._project.model.runner.reference, table)
