import datetime

import numpy as np
import pandas as pd
import pytest

from ciu.errors import CaseError, SaywhyError
from saywhy import Explainer


def span(explainer, case, name):
    found = explainer.ciu(case, [name]).iloc[-1]
    return pytest.approx((found["cmin"], found["cmax"]), abs=1e-6)


class Recorder:
    """A model that keeps the tables that it was given."""

    def __init__(self, function):
        self.function, self.tables = function, []

    def __call__(self, cases):
        self.tables.append(cases)
        return self.function(cases)

    @property
    def seen(self):
        return pd.concat(self.tables)


def test_the_model_gets_the_columns_and_dtypes_of_its_data():
    steps = np.arange(12)
    table = pd.DataFrame(
        {
            "single": (steps / 7).astype("float32"),
            "small": steps.astype("uint8"),
            "nullable": pd.array([*steps[:-1], None], dtype="Int64"),
            "flag": steps % 2 == 0,
            "maybe": pd.array([True, False, None] * 4, dtype="boolean"),
            "grade": pd.Categorical(list("bca") * 4, list("cba"), ordered=True),
            "word": pd.array(list("xyz") * 4, dtype="string"),
            "thing": pd.Series(list("xyz") * 4, dtype=object),
            "day": pd.date_range("2024-01-01", periods=12),
            "moment": pd.date_range("2024-03-25", periods=12, tz="Europe/London"),
        }
    )
    model = Recorder(lambda cases: cases["single"] + cases["small"])
    explainer = Explainer(model, table)
    explainer.explain(table.iloc[3])
    explainer.explain({name.upper(): str(value) for name, value in reversed(table.iloc[4].to_dict().items())})
    for given in model.tables:
        pd.testing.assert_series_equal(given.dtypes, table.dtypes)


@pytest.mark.parametrize("drop_first", [False, True])
@pytest.mark.parametrize("dtype", [bool, int, float])
def test_one_hot_columns_are_one_input_and_only_vary_validly(drop_first, dtype, synthetic):
    table = pd.get_dummies(synthetic.inputs, drop_first=drop_first, dtype=dtype)
    model = Recorder(lambda cases: 5.0 * cases["home type_own"] + 3.0 * cases["home type_rent"])
    explainer = Explainer(model, table)
    case = table[table["home type_own"] == 1].iloc[0]
    assert span(explainer, case, "home type") == (0, 5)
    assert [reason["input"] for reason in explainer.explain(case).reasons] == ["home type"]
    assert set(model.seen.filter(like="home type").sum(axis=1)) == ({0, 1} if drop_first else {1})
    assert explainer.explain({"income": 1, "children": 1, "home type": "rent"}).decision["value"] == 3
    with pytest.raises(CaseError, match="one of the columns for 'home type' must be 1"):
        explainer.explain({**case, "home type_rent": 1})


def test_coded_categories_take_only_their_codes_and_are_told_by_name():
    model = Recorder(lambda cases: cases["origin"] * 1.0)
    values = {10: "America", 20: "Europe", 90: "Japan"}
    explainer = Explainer(model, pd.DataFrame({"origin": [10, 20, 90]}), {"features": {"origin": {"values": values}}})
    assert "Japan" in explainer.explain({"origin": 90}).text
    assert set(model.seen["origin"]) == {10, 20, 90}


def test_constant_and_empty_columns_are_no_reasons(synthetic):
    table = synthetic.numeric.assign(same=1.5, word="a", empty=np.nan, nothing=None)
    explainer = Explainer(lambda cases: cases["income"] * cases["same"], table)
    found = explainer.ciu(table.iloc[0]).set_index("input").loc[["same", "word", "empty", "nothing"]]
    assert (found["ci"] == 0).all()
    assert found["cu"].isna().all()
    assert [reason["input"] for reason in explainer.explain(table.iloc[0]).reasons] == ["income"]


def test_a_missing_value_is_a_value_and_is_called_missing(synthetic):
    explainer = Explainer(lambda cases: cases["income"].fillna(-100), synthetic.gappy)
    assert span(explainer, synthetic.gappy.iloc[1], "income") == (-100, synthetic.gappy["income"].max())
    for gap in (None, np.nan, pd.NA):
        text = explainer.explain({"income": gap, "children": 1, "home type": "own"}).text
        assert "missing" in text
        assert "nan" not in text.lower()


def test_a_category_not_seen_before_reaches_the_model_as_it_is(synthetic):
    explainer = Explainer(lambda cases: cases["home type"].str.len() * 1.0, synthetic.inputs)
    case = {"income": 50, "children": 1, "home type": "houseboat"}
    assert span(explainer, case, "home type") == (3, 9)
    assert "houseboat" in explainer.explain(case).text
    assert span(explainer, synthetic.inputs.iloc[0], "home type") == (3, 4)


def test_each_of_hundreds_of_categories_is_tried():
    table = pd.DataFrame({"town": [f"town {number}" for number in range(700)]})
    explainer = Explainer(lambda cases: (cases["town"] == "town 613") * 1.0, table)
    assert span(explainer, {"town": "town 5"}, "town") == (0, 1)
    assert len(explainer.explain({"town": "town 613"}).text) < 400


@pytest.mark.parametrize("form", [lambda days: days, lambda days: days.date, lambda days: days.strftime("%Y-%m-%d")])
def test_dates_vary_as_dates_and_are_told_as_dates(form):
    table = pd.DataFrame({"opened": form(pd.date_range("2024-01-01", periods=11, freq="10D"))})
    model = Recorder(lambda cases: pd.to_datetime(cases["opened"]).dt.day_of_year * 1.0)
    explainer = Explainer(model, table)
    for day in ("2024-03-31", datetime.date(2024, 3, 31)):
        assert span(explainer, {"opened": day}, "opened") == (1, 101)
        assert "31 March 2024" in explainer.explain({"opened": day}).text
    assert {type(each) for each in model.seen["opened"]} == {type(table["opened"][0])}


def test_a_case_outside_the_range_keeps_cu_within_bounds():
    explainer = Explainer(lambda cases: cases["x"], pd.DataFrame({"x": np.linspace(0, 10, 50)}))
    found = explainer.ciu({"x": 25}).iloc[0]
    assert (found["cmin"], found["cmax"], found["cu"]) == (0, 25, 1)


def test_an_extreme_outlier_stretches_neither_the_input_nor_the_output():
    table = pd.DataFrame({"x": [*np.linspace(0, 10, 199), 999_999]})
    explainer = Explainer(lambda cases: cases["x"], table)
    assert span(explainer, {"x": 5}, "x") == (0, 10)
    assert explainer.ciu({"x": 5})["ci"][0] == pytest.approx(1)


def test_a_derived_column_follows_its_sources():
    table = pd.DataFrame({"debt": [10.0, 20, 45.5], "net income": [50.0, 100, 80.5]}).eval(
        "ratio = debt / `net income`"
    )
    model = Recorder(lambda cases: cases["ratio"])
    explainer = Explainer(model, table, {"features": {"ratio": {"formula": "debt / 'net income'"}}})
    assert span(explainer, {"debt": 20, "net income": 100}, "debt") == (0.1, 0.455)
    model.tables.clear()
    explainer.explain(table.iloc[0])
    # The ratio is also varied by itself, to measure its own part.
    moved = model.seen.query("debt != 10 or `net income` != 50")
    assert len(moved) > 10
    np.testing.assert_allclose(moved["ratio"], moved["debt"] / moved["net income"])


def test_a_range_may_depend_on_another_input():
    table = pd.DataFrame({"age": [20, 30, 60], "tenure": [1, 10, 40]})
    explainer = Explainer(
        lambda cases: cases["tenure"] * 1.0, table, {"features": {"tenure": {"range": [0, "age - 18"]}}}
    )
    assert span(explainer, {"age": 25, "tenure": 2}, "tenure") == (0, 7)
    assert span(explainer, {"age": 50, "tenure": 2}, "tenure") == (0, 32)


def test_500_columns():
    table = pd.DataFrame(np.random.default_rng(0).uniform(size=(100, 500))).add_prefix("sensor ")
    explainer = Explainer(lambda cases: 3 * cases["sensor 412"] + cases["sensor 7"], table)
    answer = explainer.explain(dict.fromkeys(table, 0.99))
    assert [reason["input"] for reason in answer.reasons] == ["sensor 412", "sensor 7"]
    assert len(answer.text) < 500


def test_columns_named_by_numbers_reach_a_function_as_numbers():
    explainer = Explainer(lambda cases: cases[1], pd.DataFrame([[0.5, 1.5], [2.5, 3.5]]))
    assert explainer.explain({0: 1, 1: 2}).decision["value"] == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"income": "lots"}, "'income' needs a number, not 'lots'"),
        ({"income": np.inf}, "'income' needs a finite number"),
        ({"income": [1, 2]}, "'income' needs a single value"),
        ({"children": 1.5}, "'children' needs a whole number"),
        ({"Income ": 3, "INCOME": 4, "income": ...}, "'income' is given more than once"),
        ({"incom": 3, "income": ...}, "lacks 'income'.*It has 'incom' instead"),
    ],
)
def test_a_faulty_case_is_refused_with_the_column_and_the_cause(change, cause, synthetic):
    case = {name: value for name, value in {**synthetic.inputs.iloc[0], **change}.items() if value is not ...}
    with pytest.raises(CaseError, match=cause):
        Explainer(lambda cases: cases["income"], synthetic.inputs).explain(case)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (pd.DataFrame({"x": []}), "at least one row"),
        (pd.DataFrame([[1, 2]], columns=["x", "x"]), "more than one column called 'x'"),
        (pd.DataFrame({"x": [1, np.inf]}), "'x' holds an infinite value"),
        (pd.DataFrame({"x": [[1], [2]]}), "'x' holds lists"),
    ],
)
def test_faulty_reference_data_is_refused_with_the_cause(table, cause):
    with pytest.raises(SaywhyError, match=cause):
        Explainer(lambda cases: np.zeros(len(cases)), table)
