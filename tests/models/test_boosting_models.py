import catboost
import needs
import numpy as np
import pandas as pd
import pytest
import skops.io
import xgboost
from scipy.special import softmax
from sklearn.compose import make_column_transformer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from saywhy import Explainer

lightgbm = needs.lightgbm()

XGBOOST = {"n_estimators": 6, "max_depth": 3, "enable_categorical": True, "n_jobs": 1}
LIGHTGBM = {"n_estimators": 6, "min_data_per_group": 5, "verbose": -1, "n_jobs": 1}
CATBOOST = {"iterations": 6, "depth": 3, "verbose": False, "allow_writing_files": False, "thread_count": 1}
BANDS = ["high", "low", "mid"]


@pytest.fixture
def table(synthetic):
    """The categories are not in alphabetical order, so a model that got them re-coded would go wrong."""
    return synthetic.gappy.astype({"home type": pd.CategoricalDtype(["rent", "own", "free"])})


def both(chances):
    return np.column_stack([1 - chances, chances])


@pytest.mark.parametrize("suffix", ["json", "ubj"])
def test_xgboost_classifier(suffix, table, synthetic, assert_faithful, from_files, tmp_path):
    model = xgboost.XGBClassifier(**XGBOOST).fit(table, synthetic.three.map(BANDS.index))
    assert_faithful(Explainer(model, table), table, model.predict_proba, [0, 1, 2])
    model.save_model(tmp_path / f"model.{suffix}")
    assert_faithful(from_files(f"model.{suffix}", table), table, model.predict_proba, [0, 1, 2])


def test_xgboost_regressor_stops_at_its_best_iteration(table, synthetic, assert_faithful, from_files, tmp_path):
    model = xgboost.XGBRegressor(**XGBOOST, early_stopping_rounds=2)
    model.fit(table, synthetic.number, eval_set=[(table, -synthetic.number)], verbose=False)
    model.save_model(tmp_path / "model.json")
    assert_faithful(from_files("model.json", table), table, model.predict)


@pytest.mark.parametrize("objective", ["binary:logistic", "binary:logitraw", "multi:softmax"])
def test_an_xgboost_booster_speaks_in_probabilities(objective, table, synthetic, assert_faithful, from_files, tmp_path):
    is_many = objective.startswith("multi")
    target = synthetic.three if is_many else synthetic.two
    data = xgboost.DMatrix(table, pd.factorize(target, sort=True)[0], enable_categorical=True)
    booster = xgboost.train({"objective": objective, "nthread": 1} | ({"num_class": 3} if is_many else {}), data, 4)
    booster.save_model(tmp_path / "model.json")

    def chances(cases):
        margins = booster.predict(xgboost.DMatrix(cases, enable_categorical=True), output_margin=True)
        return softmax(margins if is_many else np.column_stack([0 * margins, margins]), axis=1)

    explainer = from_files("model.json", table.assign(band=target), "target: band")
    assert_faithful(explainer, table, chances, sorted(set(target)))


def test_xgboost_with_accented_categories_in_their_own_order(synthetic, assert_faithful, from_files, tmp_path):
    homes = synthetic.inputs["home type"].map({"rent": "loué", "own": "à soi", "free": "gratuit"})
    table = synthetic.inputs.assign(**{"home type": pd.Categorical(homes, ["loué", "à soi", "gratuit"])})
    model = xgboost.XGBRegressor(**XGBOOST).fit(table, synthetic.number)
    assert_faithful(Explainer(model, table), table, model.predict)
    model.save_model(tmp_path / "model.json")
    assert_faithful(from_files("model.json", table), table, model.predict)


def test_lightgbm_classifier(table, synthetic, assert_faithful, from_files, tmp_path):
    model = lightgbm.LGBMClassifier(**LIGHTGBM).fit(table, synthetic.three)
    assert_faithful(Explainer(model, table), table, model.predict_proba, BANDS)
    model.booster_.save_model(tmp_path / "model.txt")
    explainer = from_files("model.txt", table.assign(band=synthetic.three), "target: band")
    assert_faithful(explainer, table, model.predict_proba, BANDS)


def test_lightgbm_with_numbers_as_categories(table, synthetic, assert_faithful, from_files, tmp_path):
    table = table.astype({"children": pd.CategoricalDtype([4, 2, 0, 1, 3])})
    model = lightgbm.LGBMRegressor(**LIGHTGBM).fit(table, synthetic.number)
    model.booster_.save_model(tmp_path / "model.txt")
    assert_faithful(from_files("model.txt", table), table, model.predict)


def test_a_binary_lightgbm_booster_gives_both_classes(synthetic, assert_faithful):
    data = lightgbm.Dataset(synthetic.numeric.to_numpy(), synthetic.two, categorical_feature=[1])
    booster = lightgbm.train({"objective": "binary", "verbose": -1, "num_threads": 1}, data, 4)
    explainer = Explainer(booster, synthetic.numeric)
    assert_faithful(explainer, synthetic.numeric, lambda cases: both(booster.predict(cases.to_numpy())), [0, 1])


@pytest.mark.parametrize("target", ["two", "three", "number"])
def test_catboost(target, synthetic, assert_faithful, from_files, tmp_path):
    kind = catboost.CatBoostRegressor if target == "number" else catboost.CatBoostClassifier
    table = synthetic.gappy.fillna({"home type": "nan"})
    model = kind(**CATBOOST, cat_features=["home type"]).fit(table, getattr(synthetic, target))
    predict, classes = (model.predict, None) if target == "number" else (model.predict_proba, model.classes_)
    assert_faithful(Explainer(model, table), table, predict, classes)
    model.save_model(str(tmp_path / "model.cbm"))
    explainer = from_files("model.cbm", table)
    assert_faithful(explainer, synthetic.gappy, lambda cases: predict(cases.fillna({"home type": "nan"})), classes)


def test_a_catboost_count_is_not_told_as_its_logarithm(synthetic, assert_faithful, from_files, tmp_path):
    model = catboost.CatBoostRegressor(**CATBOOST, loss_function="Poisson").fit(synthetic.numeric, synthetic.two * 3)
    model.save_model(str(tmp_path / "model.cbm"))
    assert_faithful(from_files("model.cbm", synthetic.numeric), synthetic.numeric, model.predict)


@pytest.mark.parametrize("model", [xgboost.XGBClassifier(**XGBOOST), lightgbm.LGBMClassifier(**LIGHTGBM)])
def test_a_boosted_model_in_a_search_or_a_pipeline(model, table, synthetic, assert_faithful, from_files, tmp_path):
    encoder = make_column_transformer((OneHotEncoder(), ["home type"]), remainder="passthrough")
    for wrapped in (GridSearchCV(model, {"max_depth": [2]}, cv=2), make_pipeline(encoder, model)):
        skops.io.dump(wrapped.fit(table, synthetic.two.astype(int)), tmp_path / "model.skops")
        assert_faithful(from_files("model.skops", table), table, wrapped.predict_proba, [0, 1])


@pytest.mark.parametrize("model", [xgboost.XGBRegressor(**XGBOOST), lightgbm.LGBMRegressor(**LIGHTGBM)])
def test_a_category_not_seen_before_goes_the_way_of_a_missing_one(model, table, synthetic):
    explainer = Explainer(model.fit(table, synthetic.number), table)
    answer = explainer.explain({"income": 50, "children": 1, "home type": "boat"})
    gap = pd.DataFrame({"income": [50.0], "children": [1], "home type": [None]}).astype(table.dtypes)
    assert answer.decision["value"] == pytest.approx(model.predict(gap)[0], abs=1e-5)
