import pandas as pd
import pytest

from nlg import describe
from saywhy import SaywhyError

BARE = pd.DataFrame({"input": ["income", "debt", "age"], "ci": [0.5, 0.3, 0.01], "cu": [0.9, 0.2, 0.5]})


def test_bare_figures_get_sides_from_the_classic_neutral_cu():
    assert describe(BARE) == "The income raises the estimate, while the debt lowers it."
    assert describe(BARE, audience="analyst").splitlines() == [
        "The inputs, by influence:",
        "- Income is extremely important (CI = 0.50) and has a value that raises the estimate (CU = 0.90).",
        "- Debt is important (CI = 0.30) and has a value that lowers the estimate (CU = 0.20).",
        "- Age is not important (CI = 0.01).",
    ]


@pytest.mark.parametrize("column", [{"neutral_cu": 0.95}, {"influence": -0.025}])
def test_the_tables_own_neutral_cu_decides_the_side(column):
    assert describe(BARE.head(1).assign(**column)) == "The income lowers the estimate."


def test_py_cius_columns_are_understood():
    table = pd.DataFrame(
        {"CI": 0.5, "CU": 0.9, "Cinfl": 0.2, "outname": "mpg", "outval": 30, "ymin": 12, "ymax": 32}, index=["weight"]
    )
    assert describe(table, audience="expert") == (
        "The model's output for “mpg” is 30. Weight is extremely important and raises the estimate: "
        "it can put the estimate anywhere from 12 to 32."
    )


def test_a_profiles_words_are_used_and_no_decision_is_claimed(loan):
    vocabulary = {
        "subject": "application",
        "personal": True,
        "outcomes": {"repaid": {"label": "approved", "event": "repayment", "preferred": True}},
        "features": {"loan_amount": {"unit": "$"}, "term_months": "loan term"},
    }
    table = loan.ciu(loan._project.usual_case, ["loan_amount", "term_months", "missed_payments"])
    assert describe(table, vocabulary) == (
        "The model puts the chance of repayment at 42%. Your loan amount ($16,000) and your loan term (48 months) "
        "counted against you, while having no missed payments counted in your favour."
    )


def test_some_of_the_classes_are_not_taken_for_all_of_them(iris):
    table = iris.ciu(iris._project.usual_case | {"petal_length": 4.8}, "petal_length")
    text = describe(table[table.output != "versicolor"])
    assert text.startswith("The model's output for “virginica” is ")
    assert "setosa" not in text


def test_a_set_of_inputs_is_named_as_one(iris):
    table = iris.ciu(iris._project.usual_case, [["petal_length", "petal_width"]])
    assert "The combination of petal length and petal width points to “virginica”." in describe(table)


def test_flat_figures_give_no_reason():
    assert describe(BARE.assign(ci=0, cu=float("nan"))).startswith("No single input matters much")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([BARE.drop(columns="cu")], "lacks cu"),
        ([BARE.head(0)], "no rows"),
        (["figures.csv"], "takes a DataFrame"),
        ([BARE.assign(case=[1, 1, 2])], "has 2 cases"),
        ([pd.concat([BARE, BARE])], "'income' more than once"),
        ([BARE.assign(output=["a", "b", "c"])], "no `prediction` to choose by"),
        ([BARE.assign(cu=90)], "The cu of 'income' is 90.0, and must be from 0 to 1"),
        ([BARE.assign(ci="high")], "'ci' must hold numbers"),
        ([BARE, ["income"]], "A vocabulary is a mapping"),
        ([BARE, {"debt": 3}], "'debt' needs a label"),
        ([BARE, None, "child"], "no audience called 'child'"),
    ],
)
def test_a_table_that_cannot_be_told_is_refused(arguments, complaint):
    with pytest.raises(SaywhyError, match=complaint):
        describe(*arguments)


def test_a_coded_class_is_told_as_a_class_and_its_rival_by_its_label():
    one = BARE.assign(output=1, prediction=0.13)
    both = pd.concat([one, BARE.assign(output=0, prediction=0.87, cu=1 - BARE["cu"])])
    assert describe(one, {1: "repaid"}).startswith("The model puts the chance of repaying at 13%.")
    assert "class 0" not in describe(both, {1: {"label": "repaid", "preferred": True}})


def test_a_misspelt_key_of_the_vocabulary_is_refused():
    with pytest.raises(SaywhyError, match="Did you mean 'label'"):
        describe(BARE, {"income": {"lable": "pay"}})
