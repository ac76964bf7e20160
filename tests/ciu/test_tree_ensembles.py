from concurrent.futures import ThreadPoolExecutor
from functools import cache

import needs
import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble, preprocessing, tree
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from ciu.adapters.base import adapter_for
from ciu.adapters.calling import model_of
from ciu.inputs.space import Space
from ciu.measuring.measure import measure
from ciu.model import Model
from ciu.remedies.goals import OutcomeGoal
from ciu.remedies.tipping import tipping_points
from ciu.runner import ModelRunner
from ciu.trees import sweep

NUMBERS, TEXT = ["rate", "amount", "balance", "ratio", "grade"], ["purpose", "region"]


@cache
def table():
    random, count = np.random.default_rng(0), 300
    cases = pd.DataFrame(
        {
            "rate": np.where(random.random(count) < 0.15, np.nan, random.uniform(0, 9, count).round(1)),
            "amount": random.integers(100, 3000, count),
            "balance": np.where(random.random(count) < 0.3, 0, random.normal(0, 50, count)),
            "ratio": random.lognormal(0, 0.5, count).astype(np.float32),
            "grade": random.integers(1, 6, count),
            "purpose": random.choice(list("abcdefgh"), count),
            "region": pd.Series(random.choice(["north", "south", "east"], count)).where(random.random(count) > 0.1),
            "insured": random.random(count) < 0.4,
        }
    )
    score = (
        np.sin(cases.rate.fillna(1.5))
        + cases.amount / 1500 * cases.purpose.isin(list("bdg"))
        + (cases.balance == 0)
        + cases.balance / 80
        + np.log(cases.ratio.astype(float))
        + cases.grade.isin([2, 4])
        + cases.region.isna() * 1.5
        - cases.insured
    )
    return cases, score


def columns(numbers, text, **options):
    return make_column_transformer((numbers, NUMBERS), (text, TEXT), remainder="passthrough", **options)


def imputed(*steps, **options):
    return make_pipeline(SimpleImputer(**options), *steps)


def one_hot(**options):
    return preprocessing.OneHotEncoder(handle_unknown="ignore", **options)


STEPS = {
    "one-hot": lambda: columns("passthrough", one_hot(sparse_output=False)),
    "scaled": lambda: columns(imputed(preprocessing.StandardScaler(), add_indicator=True), one_hot(max_categories=5)),
    "ordinal": lambda: columns(preprocessing.RobustScaler(), preprocessing.OrdinalEncoder()),
    "sparse": lambda: columns(imputed(), one_hot(), sparse_threshold=1),
    "curved": lambda: columns(imputed(preprocessing.PowerTransformer()), preprocessing.TargetEncoder()),
    "ranked": lambda: columns(preprocessing.QuantileTransformer(n_quantiles=20), one_hot(sparse_output=False)),
    "coded number": lambda: make_column_transformer(
        (one_hot(sparse_output=False), ["grade", *TEXT]),
        (preprocessing.FunctionTransformer(np.log), ["amount"]),
        (preprocessing.MinMaxScaler(), ["ratio"]),
    ).set_output(transform="pandas"),
}


def library(name, kind, **options):
    def make():
        quiet = {"verbose": -1, "min_child_samples": 5, "min_data_per_group": 5} if name == "lightgbm" else {}
        module = needs.lightgbm() if name == "lightgbm" else pytest.importorskip(name)
        return getattr(module, kind)(n_estimators=12, n_jobs=1, random_state=0, **quiet, **options)

    return make


def sklearn(kind, **options):
    return lambda: kind(random_state=0, **options)


FOREST = sklearn(ensemble.RandomForestClassifier, n_estimators=10)
# By name: the steps (None for native categories), the estimator, and the number of classes (0 for regression).
MODELS = {
    "tree": ("ordinal", sklearn(tree.DecisionTreeClassifier), 3),
    "forest": ("one-hot", FOREST, 2),
    "forest, scaled": ("scaled", sklearn(ensemble.RandomForestClassifier, n_estimators=9, min_samples_leaf=4), 3),
    "forest, coded number": ("coded number", FOREST, 2),
    "forest regressor": ("ranked", sklearn(ensemble.RandomForestRegressor, n_estimators=12, max_depth=5), 0),
    "extra trees": ("curved", sklearn(ensemble.ExtraTreesRegressor, n_estimators=5, max_depth=6), 0),
    "boosting": ("sparse", sklearn(ensemble.GradientBoostingClassifier, n_estimators=10), 3),
    "boosting, exponential": ("scaled", sklearn(ensemble.GradientBoostingClassifier, loss="exponential"), 2),
    "boosting regressor": ("scaled", sklearn(ensemble.GradientBoostingRegressor, n_estimators=20), 0),
    "histogram": (
        None,
        sklearn(ensemble.HistGradientBoostingClassifier, max_iter=12, categorical_features="from_dtype"),
        2,
    ),
    "histogram, scaled": ("scaled", sklearn(ensemble.HistGradientBoostingClassifier, max_iter=6), 3),
    "histogram, poisson": ("ordinal", sklearn(ensemble.HistGradientBoostingRegressor, loss="poisson", max_iter=9), 0),
    "xgboost": (None, library("xgboost", "XGBClassifier", enable_categorical=True), 2),
    "xgboost, sparse": ("sparse", library("xgboost", "XGBClassifier"), 3),
    "xgboost regressor": ("ordinal", library("xgboost", "XGBRegressor"), 0),
    "xgboost, gamma": ("one-hot", library("xgboost", "XGBRegressor", objective="reg:gamma", missing=0), 0),
    "xgboost forest": ("scaled", library("xgboost", "XGBRFClassifier"), 2),
    "lightgbm": (None, library("lightgbm", "LGBMClassifier", cat_smooth=1), 2),
    "lightgbm, scaled": ("scaled", library("lightgbm", "LGBMClassifier"), 3),
    "lightgbm, zero missing": ("one-hot", library("lightgbm", "LGBMRegressor", zero_as_missing=True), 0),
    "lightgbm forest": (None, library("lightgbm", "LGBMRegressor", boosting_type="rf", colsample_bytree=0.5), 0),
}
pytestmark = pytest.mark.filterwarnings("ignore:X does not have valid feature names")


class Predictions:
    def __init__(self, model):
        self.model, self.calls = model, 0

    def __call__(self, frame):
        self.calls += 1
        has_classes = hasattr(self.model, "classes_")
        return self.model.predict_proba(frame) if has_classes else self.model.predict(frame)[:, None]


def runner_of(model, cases, declared=None, **options):
    space, classes = Space(cases, declared), tuple(getattr(model, "classes_", ()))
    read_trees = model_of(adapter_for(model), cases).read_trees
    return ModelRunner(
        space, Model(Predictions(model), classes, bool(classes), read_trees), space.encode(cases), **options
    )


@cache
def fitted(name):
    steps, make, classes = MODELS[name]
    cases, score = table()
    cases = cases if steps else cases.astype(dict.fromkeys(TEXT, "category"))
    model = make_pipeline(STEPS[steps](), make()) if steps else make()
    target = pd.qcut(score, classes, labels=False) if classes else score - score.min() + 1
    return runner_of(model.fit(cases, target), cases)


def predictions(runner, rows):
    return np.asarray(runner.model.predict(runner.space.decode(rows)), dtype=float)


def telling_codes(runner, index):
    """The data's values, a fine grid, and the codes on both sides of every edge."""
    described, starts = runner.space.inputs[index], runner.trees.cells.starts[index]
    fine = np.linspace(described.low, described.high, 300)
    before = [starts - 1] if described.is_whole else [np.nextafter(starts.astype(t), -np.inf) for t in "fd"]
    codes = np.concatenate([runner.reference[:, index], fine.round() if described.is_whole else fine, starts, *before])
    return np.unique(codes[described.in_range(codes)])


def line(case, index, codes):
    rows = np.tile(case, (len(codes), 1))
    rows[:, index] = codes
    return rows


@pytest.fixture(params=MODELS)
def runner(request):
    runner = fitted(request.param)
    assert runner.trees is not None
    return runner


def test_outputs_are_the_models_own_on_both_sides_of_every_threshold(runner):
    random = np.random.default_rng(1)
    codes = [telling_codes(runner, index) for index in range(len(runner.space.inputs))]
    rows = np.column_stack([np.resize(random.permutation(each), 3000) for each in codes])
    calls = runner.model.predict.calls
    ours = runner.trees.outputs(rows)
    assert runner.model.predict.calls == calls
    tolerance = 0 if runner.trees.is_bitwise else 1e-6 * runner.output_span
    np.testing.assert_allclose(ours, predictions(runner, rows), rtol=0, atol=tolerance)
    np.testing.assert_allclose(runner.trees.outputs(rows[:1]), ours[:1], rtol=0, atol=0)


def test_cmin_and_cmax_are_the_extremes_of_the_models_own_predictions(runner):
    cases = runner.reference[:3]
    spans = measure(runner, cases, runner.space.names)
    assert spans.exact.all()
    for index in range(len(runner.space.inputs)):
        for place, case in enumerate(cases):
            is_category = runner.space.inputs[index].is_category
            codes = np.unique(runner.reference[:, index]) if is_category else telling_codes(runner, index)
            outputs = predictions(runner, line(case, index, codes))
            tolerance = 1e-6 * runner.output_span
            np.testing.assert_allclose(spans.cmin[place, index], outputs.min(axis=0), rtol=0, atol=tolerance)
            np.testing.assert_allclose(spans.cmax[place, index], outputs.max(axis=0), rtol=0, atol=tolerance)


def test_the_compiled_sweep_gives_the_same_bits_without_calling_the_model(runner, monkeypatch):
    pytest.importorskip("numba")
    calls = (runner.output_span, runner.model.predict.calls)[1]
    compiled = measure(runner, runner.reference, runner.space.names)
    assert sweep.compiled_kernel() is not None
    monkeypatch.setattr(sweep, "compiled_kernel", lambda: None)
    plain = measure(runner, runner.reference[:40], runner.space.names)
    np.testing.assert_array_equal(plain.cmin, compiled.cmin[:40])
    np.testing.assert_array_equal(plain.cmax, compiled.cmax[:40])
    assert runner.model.predict.calls == calls


def test_a_tipping_point_is_where_the_models_own_decision_turns():
    runner, turned = fitted("forest"), 0
    amount = runner.space.position["amount"]
    every_amount = np.arange(runner.space.inputs[amount].low, runner.space.inputs[amount].high + 1)
    for case in runner.reference[:25]:
        other = 1 - int(runner.rule.choose(predictions(runner, case[None]))[0])
        tipping = tipping_points(runner, case, amount, OutcomeGoal(runner.rule, other))
        is_met = runner.rule.choose(predictions(runner, line(case, amount, every_amount))) == other
        edges = np.diff(is_met.astype(int), prepend=0, append=0)
        assert tipping.exact
        assert [each.first.changes[amount] for each in tipping.stretches] == every_amount[edges[:-1] == 1].tolist()
        turned += is_met.any()
    assert turned


def test_a_grid_search_is_read_through_to_its_trees():
    cases, score = table()
    model = make_pipeline(STEPS["one-hot"](), GridSearchCV(FOREST(), {"max_depth": [2, 4]}, cv=2))
    assert runner_of(model.fit(cases, score > score.median()), cases).trees is not None


@pytest.mark.parametrize("last_steps", [(PCA(3), ensemble.RandomForestRegressor(5)), (LinearRegression(),)])
def test_anything_unrecognised_takes_the_general_path(last_steps):
    cases, score = table()
    runner = runner_of(make_pipeline(STEPS["scaled"](), *last_steps).fit(cases, score), cases)
    assert runner.trees is None
    assert not measure(runner, runner.reference[:1], ["balance"]).exact.any()


def test_threads_may_share_a_runner():
    runner = fitted("histogram")
    with ThreadPoolExecutor(4) as pool:
        apart = list(pool.map(lambda case: measure(runner, case[None], runner.space.names).cmax, runner.reference[:16]))
    np.testing.assert_array_equal(
        np.concatenate(apart), measure(runner, runner.reference[:16], runner.space.names).cmax
    )
