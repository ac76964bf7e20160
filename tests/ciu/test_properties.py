import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from saywhy import Explainer

NAMES = ["a", "b", "c", "d"]
CUBE = pd.DataFrame(np.vstack([np.zeros(4), np.ones(4), np.random.default_rng(0).random((40, 4))]), columns=NAMES)
CONCEPTS = {"ab": ["a", "b"], "abc": ["ab", "c"], "all": ["abc", "d"]}

quick = settings(max_examples=20, derandomize=True, deadline=None, database=None)
cases = st.fixed_dictionaries(dict.fromkeys(NAMES, st.floats(0, 1)))


def wavy(seed):
    weights = np.random.default_rng(seed).normal(0, 2.5, (4, 6))
    return lambda rows: np.sin(rows[NAMES].to_numpy() @ weights).sum(axis=1)


@quick
@given(seed=st.integers(0, 999), case=cases)
def test_cu_is_within_0_to_1_and_a_concepts_span_includes_its_parts(seed, case):
    table = Explainer(wavy(seed), CUBE, {"concepts": CONCEPTS}).ciu(case, [*NAMES, *CONCEPTS]).set_index("input")
    assert table.cu.between(0, 1).all()
    for concept, parts in CONCEPTS.items():
        assert table.cmin[concept] <= table.cmin[parts].min()
        assert table.cmax[concept] >= table.cmax[parts].max()


@quick
@given(weights=st.lists(st.floats(0.05, 1), min_size=4, max_size=4), case=cases)
def test_a_weighted_sum_gives_back_its_weights(weights, case):
    shares = np.array(weights) / sum(weights)
    table = Explainer(lambda rows: rows[NAMES] @ shares, CUBE, {"concepts": CONCEPTS}).ciu(case, [*NAMES, "abc"])
    assert table.ci.tolist() == pytest.approx([*shares, shares[:3].sum()])
    assert table.cu[:4].tolist() == pytest.approx([case[name] for name in NAMES], abs=1e-9)


@quick
@given(seed=st.integers(0, 999), case=cases)
def test_a_smooth_models_ci_is_within_a_thousandth_of_a_fine_grid(seed, case):
    model = wavy(seed)
    found = Explainer(model, CUBE, {"output": {"range": [-3, 3]}}).ciu(case, ["a"])
    fine = model(pd.DataFrame(case | {"a": np.linspace(0, 1, 20_001)}))
    assert found.ci[0] == pytest.approx(np.ptp(fine) / 6, abs=0.001)


def test_figures_depend_neither_on_the_run_nor_on_the_other_cases():
    first, second = (Explainer(wavy(1), CUBE, {"concepts": CONCEPTS}) for _ in range(2))
    together = first.ciu(CUBE[:5], ["a", "abc"])
    alone = pd.concat([second.ciu(CUBE[at : at + 1], ["a", "abc"]) for at in range(5)], ignore_index=True)
    pd.testing.assert_frame_equal(together, alone)
