import numpy as np
import pandas as pd
import pytest
import skops.io
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor, make_column_selector, make_column_transformer
from sklearn.ensemble import (
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
    StackingClassifier,
    VotingClassifier,
)
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeClassifier
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV, TunedThresholdClassifierCV
from sklearn.multiclass import OutputCodeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler, TargetEncoder
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

from ciu.errors import ModelError, SaywhyError
from saywhy import Explainer

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def encoded(model, encoder=None):
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    words = make_pipeline(SimpleImputer(strategy="most_frequent"), encoder or OneHotEncoder())
    return make_pipeline(make_column_transformer((numbers, ["income", "children"]), (words, ["home type"])), model)


CLASSIFIERS = {
    "logistic": encoded(LogisticRegression()),
    "forest": encoded(RandomForestClassifier(5, random_state=0), OrdinalEncoder()),
    "boosting": encoded(GradientBoostingClassifier(n_estimators=4)),
    "target encoder": encoded(GaussianNB(), TargetEncoder()),
    "neighbours": encoded(KNeighborsClassifier()),
    "network": encoded(MLPClassifier((4,), max_iter=20, random_state=0)),
    "calibrated outside": CalibratedClassifierCV(encoded(LinearSVC()), cv=2),
    "calibrated inside": encoded(CalibratedClassifierCV(LinearSVC(), method="isotonic", cv=2)),
    "grid search": GridSearchCV(encoded(LogisticRegression()), {"logisticregression__C": [0.1, 1]}, cv=2),
    "voting": VotingClassifier([("a", encoded(LogisticRegression())), ("b", encoded(GaussianNB()))], voting="soft"),
    "stacking": encoded(StackingClassifier([("a", DecisionTreeClassifier(max_depth=2))], cv=2)),
    "selected by dtype": make_pipeline(
        make_column_transformer(
            (OneHotEncoder(), make_column_selector(dtype_exclude=np.number)), remainder=SimpleImputer()
        ),
        LogisticRegression(),
    ),
    "native categories": HistGradientBoostingClassifier(max_iter=4, categorical_features=["home type"]),
}


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_a_classifier_saved_with_skops_is_explained_as_it_predicts(
    name, synthetic, assert_faithful, from_files, tmp_path
):
    model = CLASSIFIERS[name].fit(synthetic.gappy, synthetic.three)
    skops.io.dump(model, tmp_path / "model.skops")
    assert_faithful(from_files("model.skops", synthetic.gappy), synthetic.gappy, model.predict_proba, model.classes_)


@pytest.mark.parametrize("classes", [("yes", "no"), (7, -2), (True, False), (2.0, 1.0)])
def test_classes_keep_their_values_and_types(classes, synthetic):
    model = LogisticRegression().fit(synthetic.numeric, np.where(synthetic.two, *classes))
    explainer = Explainer(model, synthetic.numeric, {"outcomes": {classes[0]: {"label": "approved"}}})
    answer = explainer.explain({"income": 90, "children": 0})
    assert answer.decision["outcome"] == classes[0]
    assert type(answer.to_dict()["decision"]["outcome"]) is type(classes[0])
    assert "approved" in answer.text


def test_a_transformed_target_is_told_in_its_own_units(synthetic, assert_faithful, from_files, tmp_path):
    model = TransformedTargetRegressor(encoded(Ridge()), func=np.log1p, inverse_func=np.expm1)
    model.fit(synthetic.gappy, np.exp(synthetic.number))
    skops.io.dump(model, tmp_path / "model.skops")
    assert_faithful(from_files("model.skops", synthetic.gappy), synthetic.gappy, model.predict)


@pytest.mark.filterwarnings("error")
def test_a_model_fitted_on_an_array_gets_an_array(synthetic, assert_faithful):
    model = LogisticRegression().fit(synthetic.numeric.to_numpy(), synthetic.three)
    explainer = Explainer(model, synthetic.numeric.assign(band=synthetic.three), {"target": "band"})
    assert_faithful(explainer, synthetic.numeric, lambda cases: model.predict_proba(cases.to_numpy()), model.classes_)


def test_a_pipeline_fitted_on_an_array_of_words_and_numbers(synthetic, assert_faithful):
    model = make_pipeline(make_column_transformer((OneHotEncoder(), [2]), remainder=StandardScaler()), Ridge())
    model.fit(synthetic.inputs.to_numpy(), synthetic.number)
    assert_faithful(Explainer(model, synthetic.inputs), synthetic.inputs, lambda cases: model.predict(cases.to_numpy()))


@pytest.mark.parametrize("last", [LinearSVC(), RidgeClassifier(), SVC()])
@pytest.mark.parametrize("target", ["two", "three"])
def test_a_classifier_without_probabilities_is_told_by_its_score(last, target, synthetic):
    model = encoded(last).fit(synthetic.inputs, getattr(synthetic, target))
    explainer, scores = Explainer(model, synthetic.inputs), model.decision_function(synthetic.inputs)
    for row in range(4):
        answer = explainer.explain(synthetic.inputs.iloc[row], "expert")
        assert answer.decision["outcome"] == model.predict(synthetic.inputs)[row]
        assert "score" in answer.text
        assert "probability" not in answer.text and "%" not in answer.text.partition(". ")[0]
    span = np.ptp(scores) if target == "three" else 2 * np.abs(scores).max()
    found = explainer.ciu(synthetic.inputs.iloc[0])
    np.testing.assert_allclose(found["ci"], (found["cmax"] - found["cmin"]) / span)


def test_a_classifier_with_only_labels(synthetic):
    model = OutputCodeClassifier(GaussianNB(), code_size=3, random_state=0).fit(synthetic.numeric, synthetic.three)
    explainer = Explainer(model, synthetic.numeric)
    chosen = [explainer.explain(synthetic.numeric.iloc[row]).decision["outcome"] for row in range(6)]
    assert chosen == list(model.predict(synthetic.numeric[:6]))


@pytest.mark.parametrize(
    "model",
    [
        FixedThresholdClassifier(LogisticRegression(), threshold=0.8),
        FixedThresholdClassifier(LogisticRegression(), threshold=0.8, pos_label=False),
        TunedThresholdClassifierCV(LogisticRegression(), scoring="f1", cv=2),
    ],
)
def test_a_models_own_threshold_decides(model, synthetic, from_files, tmp_path):
    skops.io.dump(model.fit(synthetic.numeric, synthetic.two), tmp_path / "model.skops")
    runner = from_files("model.skops", synthetic.numeric)._project.model.runner
    assert model.classes_[runner.rule.choose(runner.reference_outputs)].tolist() == list(
        model.predict(synthetic.numeric)
    )


def test_a_column_that_the_pipeline_drops_is_no_input(synthetic):
    table = synthetic.inputs.assign(name=[f"person {number}" for number in range(240)])
    explainer = Explainer(encoded(Ridge()).fit(table, synthetic.number), table)
    assert set(explainer.ciu(synthetic.inputs.iloc[0])["input"]) == set(synthetic.inputs)


def test_codes_that_were_text_in_training_reach_the_model_as_text(synthetic, from_files, tmp_path):
    table = pd.DataFrame({"children": synthetic.inputs["children"].astype(str)})
    model = make_pipeline(OneHotEncoder(handle_unknown="ignore"), Ridge()).fit(table, synthetic.number)
    skops.io.dump(model, tmp_path / "model.skops")
    answer = from_files("model.skops", table).explain({"children": 4})
    assert answer.decision["value"] == pytest.approx(model.predict(pd.DataFrame({"children": ["4"]}))[0])


def test_a_value_that_the_model_refuses_is_named(synthetic):
    strict = make_column_transformer((OneHotEncoder(), ["home type"]), remainder="passthrough")
    explainer = Explainer(make_pipeline(strict, Ridge()).fit(synthetic.inputs, synthetic.number), synthetic.inputs)
    with pytest.raises(ModelError, match=r"can't take 'rnet' for 'home type'.*Did you mean 'rent'"):
        explainer.explain({"income": 50, "children": 1, "home type": "rnet"})
    with pytest.raises(ModelError, match="can't take a missing value for 'income'"):
        explainer.explain({"income": None, "children": 1, "home type": "rent"})


def test_mistaken_models_are_refused_with_the_cause(synthetic):
    table = synthetic.numeric
    for model, reference, cause in [
        (LogisticRegression(), table, "has not been fitted"),
        (encoded(Ridge()), synthetic.inputs, "has not been fitted"),
        (GridSearchCV(Ridge(), {}), table, "has not been fitted"),
        (LogisticRegression, table, "is a class, not a model"),
        ("model.skops", table, "is not a model"),
        (LinearRegression().fit(table, table), table, "predicts 2 numbers at once"),
        (DecisionTreeClassifier().fit(table, table > 2), table, "predicts 2 targets at once"),
        (Ridge().fit(table, synthetic.number), table.rename(columns={"income": "incomes"}), "Did you mean 'incomes'"),
        (Ridge().fit(table.to_numpy(), synthetic.number), synthetic.inputs, "takes 2 columns .* offers 3"),
        (Ridge().fit(table, synthetic.number), table.to_numpy(), "must be a DataFrame"),
    ]:
        with pytest.raises(SaywhyError, match=cause):
            Explainer(model, reference)
