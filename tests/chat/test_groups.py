import numpy as np
import pandas as pd
import pytest

from saywhy import Explainer


@pytest.mark.parametrize(
    ("question", "group", "operations"),
    [
        ("why are people under 25 declined?", [[["age", "<", 25]]], ["explain"]),
        ("how many people are under the age of 25", [[["age", "<", 25]]], ["count"]),
        ("show people aged 30 to 40", [[["age", ">=", 30], ["age", "<=", 40]]], ["show"]),
        ("predictions for those who don't rent", [[["housing", "!=", "rent"]]], ["predict"]),
        (
            "how accurate is it for people over 60 or with a guarantor",
            [[["age", ">", 60]], [["has_guarantor", "=", True]]],
            ["score"],
        ),
        (
            "count the rows labelled repaid that the model predicts declined",
            [[["target", "=", "repaid"], ["decision", "=", "defaulted"]]],
            ["count"],
        ),
        ("where is the model usually wrong?", [], ["mistakes"]),
        ("which inputs interact for renters", [[["housing", "=", "rent"]]], ["interact"]),
        (
            "how many people rent, and what is their average income?",
            [[["housing", "=", "rent"]]],
            ["count", "statistic"],
        ),
    ],
)
def test_conditions_and_operations(question, group, operations, talk, loan):
    answer = talk(loan, question, audience="expert")
    assert (answer.intent, answer.group, answer.operations) == ("cohort", group, operations)


def test_a_group_carries_over_and_narrows(talk, loan, lender):
    young = lender.inputs[lender.inputs["age"] < 25]
    answer = talk(loan, "why are people under 25 declined?", "how many of them rent?")
    assert answer.group == [[["age", "<", 25], ["housing", "=", "rent"]]]
    assert f"the {len(young)} applications" in answer.text
    assert f" {(young['housing'] == 'rent').sum()} " in answer.text


def test_a_what_if_for_a_group_counts_the_models_own_decisions(talk, loan, lender):
    young = lender.inputs[lender.inputs["age"] < 25]
    approved = (lender.chances(young.assign(loan_amount=(young["loan_amount"] - 1500))) >= 0.6).sum()
    answer = talk(loan, "show people under 25", "what if they all borrowed 1500 less?")
    assert answer.changes == {"loan_amount": "-1500"}
    assert f" {approved} " in answer.text


def test_accuracy_is_the_models_own_and_says_that_it_was_trained_on_the_data(talk, loan, lender):
    accuracy = ((lender.chances(lender.inputs) >= 0.6) == (lender.table["outcome"] == "repaid")).mean()
    text = talk(loan, "how accurate is the model?").text
    assert f"{accuracy:.0%}" in text and "was trained on this data" in text


def test_groups_that_are_compared_are_answered_for_one_by_one(talk, loan, lender):
    text = talk(loan, "are renters approved less often than people with a mortgage?").text
    assert all(f"the {(lender.inputs['housing'] == each).sum()} applications" in text for each in ("rent", "mortgage"))


def test_an_empty_group_and_a_tiny_one_are_called_so(talk, loan, lender):
    assert talk(loan, "why are people over 150 declined?").text.startswith(
        "The reference data has no applications where the applicant is over 150"
    )
    oldest = lender.inputs["loan_amount"].nlargest(6).iloc[-1]
    assert "With only five" in talk(loan, f"how likely are people with a loan amount over {oldest} to be approved").text


@pytest.mark.parametrize("question", ["explain row 12", "what about application 12?"])
def test_naming_a_row_moves_the_conversation_to_it(question, talk, loan, lender):
    assert (talk(loan, question).intent, talk(loan, question).group) == ("set_case", [[["row", "=", 12]]])
    assert f"${lender.inputs['loan_amount'][12]:,}" in talk(loan, question, "what is the loan amount?").text


@pytest.fixture(scope="module")
def encoded():
    dice = np.random.default_rng(0)
    uses = pd.get_dummies(dice.choice(["car", "holiday", "business"], 90), prefix="use", dtype=int)
    table = uses.assign(age=dice.integers(20, 70, 90), NoCurrentLoan=dice.integers(0, 2, 90))
    profile = {"features": {"use": {"one_hot": {name[4:]: name for name in uses}}}, "output": {"better": "higher"}}
    explainer = Explainer(lambda rows: 50.0 * rows["use_business"] + rows["age"] / 9, table, profile)
    return lambda question: explainer.chat(table[table["use_car"] == 1].iloc[0]).ask(question)


def test_one_hot_inputs_are_reported_by_the_datas_own_columns(encoded):
    assert encoded("how many people have the use holiday").group == [[["use_holiday", "=", 1]]]
    assert encoded("what if the use were holiday").changes == {"use_car": 0, "use_holiday": 1}
    assert encoded("how do I get above 40").suggestions[0]["changes"] == {"use_car": 0, "use_business": 1}


@pytest.mark.parametrize(("words", "value"), [("with no", 1), ("without", 1), ("who have", 0)])
def test_a_flag_that_is_named_by_a_negation(words, value, encoded):
    assert encoded(f"count the people {words} current loans").group == [[["NoCurrentLoan", "=", value]]]
