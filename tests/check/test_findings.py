"""Each finding, on a model that deserves it and on its nearest neighbour that doesn't."""

import numpy as np
import pandas as pd
import pytest

from saywhy import Explainer
from saywhy.check import run
from saywhy.check.findings import Level
from saywhy.check.run import check

_RANDOM = np.random.default_rng(0)
TABLE = pd.DataFrame({name: _RANDOM.uniform(0, 1, 300).round(3) for name in ("income", "savings", "debt")})
TWINS = TABLE.assign(savings=(TABLE["income"] + _RANDOM.normal(0, 0.02, 300)).round(3))
OUTCOMES = {"outcomes": {0: {"label": "declined"}, 1: {"label": "approved"}}}


def approval(table):
    return (0.5 + 0.3 * (table["income"] - table["debt"])).clip(0, 1)


@pytest.fixture(autouse=True)
def without_rehearsal(monkeypatch):
    """Rendering every template takes seconds, and the command's tests cover it."""
    monkeypatch.setattr(run, "check_templates", lambda explainer: [])


def findings(model=approval, table=TABLE, **profile):
    explainer = Explainer(model, table, (OUTCOMES if model is approval else {}) | profile)
    found = check(explainer._project, cases=40).findings
    assert all(each.remedy for each in found)
    return {each.kind: each for each in found}


def test_a_sound_model_has_none():
    assert findings() == {}


def test_extrapolation():
    def gap(table):
        return 10 * (table["income"] - table["savings"]) + table["debt"]

    assert findings(gap, TWINS)["extrapolation"].level is Level.WARNING
    assert "extrapolation" not in findings(gap, TABLE)
    assert "extrapolation" not in findings(gap, TWINS, output={"range": [-11, 12]})


def test_extremes_far_from_any_real_case():
    def wild_off_the_data(table):
        return table["debt"] + 3 * ((table["income"] - table["savings"]).abs() > 0.5)

    assert set(findings(wild_off_the_data, TWINS)["remote_extremes"].inputs) == {"income", "savings"}
    assert "remote_extremes" not in findings(lambda table: table["debt"], TWINS)
    assert "remote_extremes" not in findings(wild_off_the_data, TABLE)


def test_cases_where_no_single_input_matters():
    def all_three(table):
        return (table > 0.5).all(axis=1).astype(float)

    finding = findings(all_three, **OUTCOMES)["no_single_input"]
    assert finding.level is Level.WARNING
    first = int(finding.found.partition("(rows ")[2].partition(",")[0])
    assert (TABLE.iloc[first] > 0.5).sum() < 2
    means = {"concepts": {"means": ["income", "savings"]}, **OUTCOMES}
    assert findings(all_three, **means)["no_single_input"].level is Level.NOTE
    assert findings(all_three, **means, subject="application")["no_single_input"].level is Level.WARNING


def test_correlated_inputs_until_a_concept_or_a_formula_ties_them():
    def total(table):
        return table.sum(axis=1)

    assert findings(total, TWINS)["correlated_inputs"].inputs == ("income", "savings")
    assert "correlated_inputs" not in findings(total, TABLE)
    assert "correlated_inputs" not in findings(total, TWINS, concepts={"means": ["income", "savings"]})
    doubled = TABLE.assign(savings=2 * TABLE["income"])
    assert "correlated_inputs" not in findings(total, doubled, features={"savings": {"formula": "2 * income"}})


def test_a_protected_input_only_if_the_model_uses_it():
    finding = findings(features={"income": {"protected": True}})["protected_input"]
    assert (finding.level, finding.inputs) == (Level.WARNING, ("income",))
    assert "could change the decision by itself" in finding.found
    assert findings(features={"savings": {"protected": True}}) == {}


def test_an_outlier_until_the_range_includes_it():
    table = TABLE.copy()
    table.loc[5, "savings"] = 9999
    assert "savings (1 row)" in findings(table=table)["outliers"].found
    assert "outliers" not in findings(table=table, features={"savings": {"range": [0, 9999]}})


@pytest.mark.parametrize("name", ["x7", "feature_12", "fnlwgt", "FewDp", "med_inc", "thal"])
def test_an_unreadable_name_until_it_has_a_label(name):
    table = TABLE.rename(columns={"savings": name})
    assert findings(table=table)["unreadable_label"].inputs == (name,)
    assert findings(table=table, features={name: {"label": "sum held"}}) == {}


@pytest.mark.parametrize("name", ["bmi", "pH", "CoapplicantIncome", "creatinine", "sepal_width", "acct_bal", "Größe"])
def test_a_readable_name_passes(name):
    assert findings(table=TABLE.rename(columns={"savings": name})) == {}


def test_coded_values_until_they_are_named():
    table = TABLE.assign(purpose=np.resize(["A40", "A41"], len(TABLE)))
    assert findings(table=table)["unreadable_values"].inputs == ("purpose",)
    named = findings(table=table, features={"purpose": {"values": {"A40": "new car", "A41": "used car"}}})
    assert list(named) == ["idle_categories"]


def test_outcomes_without_labels():
    assert "“class 0” or “class 1”" in findings(outcomes={0: {}, 1: {}})["unreadable_outcomes"].found


@pytest.mark.parametrize(
    ("profile", "meanings"),
    [
        ({"features": {"income": {"synonyms": ["my saving"]}}}, "the input income or the input savings"),
        ({"features": {"debt": {"label": "approved"}}}, "the input debt or the outcome 1"),
        ({"audiences": {"staff": {"labels": {"debt": "income"}}}}, "the input income or the input debt"),
    ],
)
def test_names_that_clash(profile, meanings):
    assert meanings in findings(**profile)["clashing_names"].found


def test_an_input_may_repeat_its_own_name():
    assert findings(features={"income": {"synonyms": ["incomes", "pay"]}}) == {}


@pytest.mark.parametrize("twin", ["Own home", "own_home", "own\N{NO-BREAK SPACE}home"])
def test_values_that_read_alike(twin):
    table = TABLE.assign(home=np.resize(["own home", twin, "rented"], len(TABLE)))
    assert findings(table=table)["clashing_values"].inputs == ("home",)


def test_too_few_rows():
    assert "few_rows" in findings(table=TABLE.head(29))
    assert "few_rows" not in findings(table=TABLE.head(30))


def test_a_constant_model():
    assert "constant_model" in findings(lambda table: 0 * table["income"] + 0.7, **OUTCOMES)


def test_a_model_that_does_not_fit_its_target():
    truth = (approval(TABLE) > 0.5).astype(int)
    assert findings(table=TABLE.assign(repaid=truth), target="repaid") == {}
    assert list(findings(table=TABLE.assign(repaid=1 - truth), target="repaid")) == ["poor_fit"]
    assert list(findings(target="repaid")) == ["unusable_target"]


def test_a_prediction_in_other_units_than_its_target():
    def spare(table):
        return table["income"] - table["debt"]

    assert "poor_fit" in findings(spare, TABLE.assign(spare=spare(TABLE) / 1000), target="spare")
    assert "poor_fit" not in findings(spare, TABLE.assign(spare=spare(TABLE)), target="spare")


def test_a_model_that_fails_inside_its_ranges():
    def fussy(table):
        if ((table["income"] - table["savings"]).abs() > 0.5).any():
            raise ValueError("out of bounds")
        return table["debt"]

    finding = findings(fussy, TWINS)["model_fails"]
    assert finding.level is Level.ERROR and "out of bounds" in finding.found


PREFERRED = {0: {"label": "declined"}, 1: {"label": "approved", "preferred": True}}


def test_a_model_that_goes_against_an_expected_direction():
    found = findings(outcomes=PREFERRED, features={"debt": {"expect": "up"}})["against_expectation"]
    assert (found.level, found.inputs) == (Level.WARNING, ("debt",))
    assert "in 40 of 40 cases" in found.found
    assert "against_expectation" not in findings(outcomes=PREFERRED, features={"debt": {"expect": "down"}})


def test_a_likely_direction_that_is_not_declared():
    found = findings(outcomes=PREFERRED, features={"income": {"expect": "up"}})["likely_direction"]
    assert "for debt (down)." in found.found


def test_an_undeclared_code_is_found_and_is_no_outlier():
    coded = TABLE.assign(savings=np.where(TABLE.index % 10, TABLE.index % 50, -9))
    assert set(findings(table=coded)) == {"undeclared_code"}
    assert findings(table=coded, features={"savings": {"special": {-9: "no record"}}}) == {}


def test_a_formula_that_the_data_contradicts():
    summed = TABLE.assign(total=TABLE.income + TABLE.savings)
    assert "contradicts_formula" in findings(table=summed, features={"total": {"formula": "income + debt"}})
    assert "contradicts_formula" not in findings(table=summed, features={"total": {"formula": "income + savings"}})


def test_a_reason_that_the_catalogue_lacks():
    found = findings(reasons={"R1": {"inputs": ["income"], "statement": "Income too low"}})
    assert found["no_statement"].inputs == ("debt",)
