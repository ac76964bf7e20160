import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor, RandomForestClassifier

from ciu.measuring.joint import joint_span
from saywhy import Explainer


def explainer_of(model, classes, columns, levels):
    """A noisy target, so that the trees' surface has many false summits."""
    random = np.random.default_rng(0)
    inputs = pd.DataFrame(random.integers(0, levels, (600, columns)), columns=[f"x{n}" for n in range(columns)])
    score = inputs @ random.normal(size=columns) + random.normal(scale=levels, size=len(inputs))
    model.fit(inputs, pd.qcut(score, classes, labels=False) if classes else score)
    concept = list(inputs)[: columns * 2 // 3]
    return Explainer(model, inputs, {"version": 1, "concepts": {"most": concept}}), inputs, concept


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_the_search_finds_what_trying_every_combination_finds(classes):
    model = RandomForestClassifier(20, random_state=0) if classes else GradientBoostingRegressor(random_state=0)
    explainer, inputs, concept = explainer_of(model, classes, columns=6, levels=9)
    every = inputs.iloc[[0] * 9**4].copy()
    every[concept] = np.indices([9] * 4).reshape(4, -1).T
    outputs = model.predict_proba(every) if classes else model.predict(every)[:, None]

    found = explainer.ciu(inputs.iloc[[0]], ["most"])

    assert not found.exact.any()
    assert found.cmin.tolist() == pytest.approx(outputs.min(axis=0))
    assert found.cmax.tolist() == pytest.approx(outputs.max(axis=0))


def test_a_forests_concept_of_ten_inputs_is_near_what_a_far_larger_search_finds():
    explainer, _, _ = explainer_of(RandomForestClassifier(100, random_state=0), 2, columns=16, levels=30)
    runner = explainer._project.model.runner
    cases = runner.reference[:10]

    def importance(effort):
        low, high, _ = joint_span(runner, cases, runner.outputs(cases), runner.space.members("most"), effort=effort)
        return (high - low)[:, 1]

    assert importance(1) == pytest.approx(importance(6), abs=0.0101)
