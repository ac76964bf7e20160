import json

import numpy as np
import pandas as pd
import pytest
import skops.io
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsRegressor

from saywhy import Explainer, SaywhyError
from saywhy.correcting.correction import corrected

PROFILE = {"target": "good", "outcomes": {1: {"preferred": True}}}
INCOMES = np.linspace(10, 100, 31)


def applicants(count, seed, quirk=0):
    random = np.random.default_rng(seed)
    cases = pd.DataFrame({"income": random.uniform(10, 100, count), "debt": random.uniform(0, 50, count)}).round(1)
    strength = 0.06 * (cases.income - 55) - 0.1 * (cases.debt - 25) - quirk * cases.income.between(60, 70)
    return cases, (random.logistic(0, 0.6, count) < strength).astype(int)


def violations(model, cases):
    lines = np.array([model.predict_proba(cases.assign(income=each))[:, 1] for each in INCOMES]).T
    return ((np.maximum.accumulate(lines, axis=1) - lines).max(axis=1) > 0.05).sum()


def test_a_planted_quirk_goes_for_at_most_a_point_and_the_original_stays(run, save, tmp_path):
    (cases, good), (unseen, truth) = applicants(600, 0, quirk=4), applicants(1500, 1)
    forest = RandomForestClassifier(20, min_samples_leaf=5, random_state=0).fit(cases, good)
    folder = save(
        tmp_path / "old", forest, cases.assign(good=good), PROFILE | {"features": {"income": {"expect": "up"}}}
    )
    unseen.assign(good=truth).to_csv(tmp_path / "test.csv", index=False)
    files = {path: path.read_bytes() for path in folder.iterdir()}

    result = run("correct", folder, "--out", new := tmp_path / "new", "--test", tmp_path / "test.csv")
    mended = skops.io.load(new / "model.skops", trusted=skops.io.get_untrusted_types(file=new / "model.skops"))
    assert violations(mended, unseen[:200]) <= 0.2 * violations(forest, unseen[:200]) > 20
    scores = [each.score(unseen, truth) for each in (forest, mended)]
    assert scores[1] >= scores[0] - 0.01
    held_out = json.loads((new / "correction.json").read_text())["held_out"]
    assert [held_out[when]["accuracy"] for when in ("before", "after")] == pytest.approx(scores)
    assert "monotonic_cst" in result.output and "<img" in (new / "correction.html").read_text()
    assert list(pd.read_csv(new / "examples.csv").columns[:3]) == ["income", "debt", "good"]
    assert Explainer.load(new).summarize(unseen[:5]).decision.tolist() == mended.predict(unseen[:5]).tolist()
    assert {path: path.read_bytes() for path in folder.iterdir()} == files
    with pytest.raises(SaywhyError, match="aren't held out"):
        run("correct", folder, "--out", tmp_path / "other", "--test", folder / "data.csv")
    with pytest.raises(SaywhyError, match="new or an empty folder"):
        run("correct", folder, "--out", folder)


def correction_of(model, target, profile):
    cases, _ = applicants(300, 0)
    project = Explainer(model.fit(cases, target(cases)), cases.assign(good=target(cases)), profile)._project
    return corrected(project, None, None, None, print)


def test_a_limit_for_a_region_is_taught_to_a_model_that_takes_no_weights():
    profile = {"target": "good", "corrections": [{"at_most": 40, "where": {"debt": "> 40", "income": [50, None]}}]}
    correction = correction_of(KNeighborsRegressor(), lambda cases: cases.income, profile)
    inside, outside = correction.attempt.fitted.predict(pd.DataFrame({"income": [80, 80], "debt": [46, 10]}))
    assert inside <= 40 and outside == pytest.approx(80, abs=4)
    assert correction.scores[1]["mae"] > correction.scores[0]["mae"] and correction.scored == 300


def is_rich(cases):
    return (cases.income > 55) * 1


def test_a_model_that_keeps_the_rules_is_left_alone():
    assert correction_of(LogisticRegression(), is_rich, PROFILE | {"features": {"income": {"expect": "up"}}}) is None


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (None, "doesn't say what the model ought to do"),
        ({"input": "incme", "expect": "up"}, "number 1: .*'income'"),
        ({"input": "income"}, "needs either"),
        ({"outcome": 1}, "needs `where`"),
        ({"at_least": 60, "where": {"debt": "< 5"}}, "probabilities"),
        ({"outcome": 0, "where": {"debt": "> 500"}}, "no row of the data"),
        ({"outcome": 0, "where": {"debt": [1, 2, 3]}}, "two ends"),
        ({"outcome": 0, "where": {"debt": [9, 2]}}, "lower end"),
        ({"input": "debt", "expect": "rising"}, "number 1: expect can't be 'rising'"),
    ],
)
def test_a_mistaken_rule_is_named(rule, cause):
    with pytest.raises(SaywhyError, match=cause):
        correction_of(LogisticRegression(), is_rich, PROFILE | {"corrections": [rule] if rule else []})


def test_a_function_cannot_be_refitted():
    project = Explainer(
        lambda cases: -cases.income, applicants(60, 0)[0], {"features": {"income": {"expect": "up"}}}
    )._project
    with pytest.raises(SaywhyError, match="can't be refitted"):
        corrected(project, None, None, None, print)


@pytest.mark.parametrize(
    "rules",
    [
        [{"input": "debt", "expect": "up"}, {"input": "debt", "expect": "down", "where": {"income": "> 50"}}],
        [{"outcome": 1, "where": {"debt": "< 9"}}, {"outcome": 0, "where": {"income": "> 50"}}],
    ],
)
def test_rules_that_clash_are_refused(rules):
    with pytest.raises(SaywhyError, match="can't both hold"):
        correction_of(LogisticRegression(), is_rich, PROFILE | {"corrections": rules})
