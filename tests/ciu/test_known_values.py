"""Models whose CIU is known: those of Främling's paper, and a set of rules."""

import itertools

import numpy as np
import pandas as pd
import pytest

from saywhy import Explainer

SQUARE = pd.DataFrame(itertools.product(np.linspace(0, 1, 11), repeat=2), columns=["x", "y"])
UNIT_RANGE = {"version": 1, "output": {"range": [0, 1]}}
FLOWER = {"sepal_length": 7, "sepal_width": 3.2, "petal_length": 6, "petal_width": 1.8}


class AndNetwork:
    """A normalised RBF network, with its weights solved exactly on the four corners."""

    classes_ = ("not AND", "AND")
    centres = np.array(list(itertools.product([0.25, 0.75], repeat=2)))

    def __init__(self):
        corners = np.array(list(itertools.product([0, 1], repeat=2)))
        self.weights = np.linalg.solve(self.activations(corners), np.eye(2)[corners.prod(axis=1)])

    def activations(self, points):
        kernels = np.exp(-((points[:, None] - self.centres) ** 2).sum(axis=2) / 0.3)
        return kernels / kernels.sum(axis=1, keepdims=True)

    def predict_proba(self, cases):
        return self.activations(cases.to_numpy()) @ self.weights


@pytest.mark.parametrize(("x", "y"), [(0, 1), (0.1, 0.2), (0.77, 0.5)])
def test_a_weighted_sum(x, y):
    table = Explainer(lambda f: 0.3 * f.x + 0.7 * f.y, SQUARE).ciu({"x": x, "y": y})
    assert table.ci.tolist() == pytest.approx([0.3, 0.7])
    assert table.cu.tolist() == pytest.approx([x, y])
    assert table.influence.tolist() == pytest.approx([0.3 * (x - 0.5), 0.7 * (y - 0.5)])


def test_a_curved_function():
    table = Explainer(lambda f: (f.x**0.5 + f.y**2) / 2, SQUARE).ciu({"x": 0.1, "y": 0.2})
    assert table.ci.tolist() == pytest.approx([0.5, 0.5])
    assert table.cu.tolist() == pytest.approx([0.3162, 0.04], abs=5e-5)
    assert (table.cmin + table.ci * table.cu).tolist() == pytest.approx([0.1781] * 2, abs=5e-5)


@pytest.mark.parametrize(("output", "cu"), [("AND", [0.5, 0.0729]), ("not AND", [0.5, 0.9271])])
def test_the_and_network(output, cu):
    table = Explainer(AndNetwork(), SQUARE, {"version": 1, "neutral_cu": 0.5}).ciu({"x": 0.5, "y": 0.1})
    table = table[table.output == output]
    assert table.ci.tolist() == pytest.approx([0.0729, 0.5], abs=5e-5)
    assert table.cu.tolist() == pytest.approx(cu, abs=5e-5)
    assert table.influence.tolist() == pytest.approx([0, 0.5 * (cu[1] - 0.5)], abs=5e-5)


def test_all_inputs_together_span_the_whole_output():
    profile = {"version": 1, "concepts": {"both": ["x", "y"]}}
    table = Explainer(AndNetwork(), SQUARE, profile).ciu({"x": 0.5, "y": 0.1}, ["both"])
    assert table.ci.tolist() == pytest.approx([1, 1])


def test_the_findings_about_the_iris_flower(iris):
    singles = iris.ciu(FLOWER).pivot(index="input", columns="output")
    assert singles.ci.virginica.idxmax() == singles.ci.versicolor.idxmax() == "petal_length"
    assert (singles.cmax.setosa < 0.5).all()
    concepts = iris.ciu(FLOWER, ["petal size", "sepal size"]).set_index(["input", "output"])
    petal, sepal = concepts.loc["petal size"], concepts.loc["sepal size"]
    for species in ("versicolor", "virginica"):
        assert petal.ci[species] > 0.85 > 0.3 > sepal.ci[species]
    assert petal.cu["virginica"] > 0.9 > 0.1 > petal.cu["versicolor"]


def rules(cases):
    return np.select(
        [cases.debt > 0.8, (cases.income >= 40) & (cases.home == "own"), cases.income >= 40, cases.income >= 20],
        [0.0, 1.0, 0.7, 0.4],
        0.1,
    )


@pytest.fixture(scope="module")
def ruled():
    rows = itertools.product([0, 10, 20, 30, 40, 50, 60, 99], np.linspace(0, 1, 11), ["own", "rent"], [True, False])
    reference = pd.DataFrame(rows, columns=["income", "debt", "home", "pets"])
    return Explainer(rules, reference, UNIT_RANGE | {"concepts": {"means": ["income", "home"]}})


def test_a_stepwise_rule_model(ruled):
    case = {"income": 45, "debt": 0.3, "home": "rent", "pets": True}
    table = ruled.ciu(case, ["income", "debt", "home", "pets", "means"])
    assert table.cmin.tolist() == [0.1, 0, 0.7, 0.7, 0.1]
    assert table.cmax.tolist() == [0.7, 0.7, 1, 0.7, 1]
    assert table.cu.tolist() == pytest.approx([1, 1, 0, np.nan, 2 / 3], nan_ok=True)
    assert table.influence.tolist() == pytest.approx([0.225, 0.7 * 2 / 11, -0.15, 0, 0.15])
    assert table.exact.tolist() == [True, False, True, True, True]


def test_importance_depends_on_the_context(ruled):
    table = ruled.ciu({"income": 45, "debt": 0.9, "home": "own", "pets": True})
    assert table.ci.tolist() == [0, 1, 0, 0]


@pytest.mark.parametrize(("asked", "value"), [("why not-AND?", "an excellent"), ("why not AND?", "a very bad")])
def test_the_analyst_says_of_the_and_network_what_the_paper_does(asked, value):
    outcomes = {"not AND": {"label": "not-AND"}, "AND": {"label": "AND"}}
    profile = {"neutral_cu": 0.5, "scales": {"mode": "absolute"}, "outcomes": outcomes}
    text = Explainer(AndNetwork(), SQUARE, profile).chat({"x": 0.5, "y": 0.1}, "analyst").ask(asked).text
    assert f"mainly because y is important (CI = 0.50) and has {value} value" in text
    assert "x is not important (CI = 0.07) and has an average value (CU = 0.50)" in text
