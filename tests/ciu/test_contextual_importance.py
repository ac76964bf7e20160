import subprocess
import sys

import pandas as pd
import pytest

from ciu import SaywhyError, contextual_importance
from saywhy import Explainer
from saywhy.examples import build

POINTS = pd.DataFrame({"x": [0, 0.25, 1], "y": [0, 0.25, 1], "z": [0, 0.25, 1]})
CASE = {"x": 0.2, "y": 0.9, "z": 0.5}


def weighted(cases):
    return 0.2 * cases.x + 0.7 * cases.y + 0.1 * cases.z


def test_ciu_and_nlg_import_nothing_of_the_chat():
    program = "import sys, ciu; print(*sys.modules); import nlg; print(*sys.modules)"
    lines = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout.splitlines()
    with_ciu, with_nlg = (set(line.split()) for line in lines)
    assert with_ciu.isdisjoint({"nlg", "dialogue", "saywhy", "sklearn"})
    assert with_nlg.isdisjoint({"dialogue", "saywhy"})


def test_it_gives_the_table_of_an_explainer():
    model, table = build("loan")
    found = contextual_importance(model, table, table.head(3))
    pd.testing.assert_frame_equal(found, Explainer(model, table).ciu(table.head(3)))
    row = found.set_index(["case", "input", "output"]).loc[2, "housing", "repaid"]
    assert row.value == table.housing[2]
    assert row.prediction == model.predict_proba(table.drop(columns="outcome").iloc[[2]])[0, 1]
    assert row.influence == pytest.approx(row.ci * (row.cu - row.neutral_cu))


def test_one_hot_columns_vary_as_one_input():
    table = pd.get_dummies(pd.Series(["a", "b", "c"] * 10), prefix="kind", dtype=int)
    found = contextual_importance(lambda cases: cases.kind_a + 2.0 * cases.kind_b, table, table.iloc[0])
    assert found[["input", "value", "cmin", "cmax"]].to_numpy().tolist() == [["kind", "a", 0, 2]]


@pytest.mark.parametrize(
    ("inputs", "names"), [(["z", ["x", "y"]], ["z", "x + y"]), ({"z": "z", "both": ("x", "y")}, ["z", "both"])]
)
def test_a_set_of_inputs_varies_together(inputs, names):
    found = contextual_importance(weighted, POINTS, CASE, inputs=inputs)
    assert found.input.tolist() == names
    assert found.ci.tolist() == pytest.approx([0.1, 0.9])
    assert found.value.tolist() == [0.5, (0.2, 0.9)]


def test_the_neutral_cu_and_the_range_are_set_for_one_call():
    found = contextual_importance(weighted, POINTS, CASE, inputs="y", neutral_cu=0.5, output_range=(0, 2)).iloc[0]
    assert (found.ci, found.neutral_cu, found.influence) == pytest.approx((0.35, 0.5, 0.35 * 0.4))
    explainer = Explainer(weighted, POINTS)
    assert explainer.ciu(CASE, "y", neutral_cu=0).influence[0] == pytest.approx(0.7 * 0.9)
    assert explainer.ciu(CASE, "y").neutral_cu[0] == pytest.approx(POINTS.y.mean())


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"inputs": [["x", "yy"]]}, "no input or concept called 'yy'"),
        ({"inputs": [[]]}, "can't be empty"),
        ({"inputs": {"x": ["y", "z"]}}, "'x' is already an input"),
        ({"neutral_cu": 50}, "from 0 to 1"),
        ({"output_range": (1, 0)}, "the lowest and the highest"),
        ({"output_range": 100}, "the lowest and the highest"),
    ],
)
def test_a_wrong_option_is_named(options, complaint):
    with pytest.raises(SaywhyError, match=complaint):
        contextual_importance(weighted, POINTS, CASE, **options)
