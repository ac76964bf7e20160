"""Questions put without English."""

import json

import pandas as pd
import pytest

from saywhy import Explainer, SaywhyError
from saywhy.examples import build
from saywhy.loading.project import Project

AS_IN_THE_CHAT = [
    ("loan", "why not approved?", "why_not", ["repaid"]),
    ("loan", "why not approved?", "why_not", ["Approved"]),
    ("loan", "what about my savings?", "about", ["savings"]),
    ("loan", "what about my income and my credit score?", "about", [["income", "credit_score"]]),
    ("loan", "what about my finances?", "about", [["finances"]]),
    ("loan", "what if I borrowed 10000 over 36 months", "what_if", [{"loan_amount": 10000, "term_months": 36}]),
    ("loan", "what if I borrowed 20% less", "what_if", [{"loan_amount": "-20%"}]),
    ("loan", "what if my savings were 500 higher", "what_if", [{"savings": "+500"}]),
    ("loan", "what if my savings doubled", "what_if", [{"savings": "x2"}]),
    ("loan", "what if my income were higher", "what_if", [{"annual_income": "higher"}]),
    ("loan", "what if I had a guarantor", "what_if", [{"has_guarantor": "yes"}]),
    ("loan", "what if I owned my home outright", "what_if", [{"housing": "owning outright"}]),
    ("loan", "what can I do?", "advise", []),
    ("loan", "what can I do without changing my loan amount?", "advise", [None, ["loan_amount"]]),
    ("loan", "at what loan amount would the result change?", "tipping_point", ["loan_amount"]),
    ("loan", "compare with row 5", "compare", [5]),
    ("iris", "why not versicolor?", "why_not", ["versicolor"]),
    ("iris", "why not virginica?", "why_not", ["virginica"]),
    ("iris", "what would it take to get setosa?", "advise", ["setosa"]),
    ("iris", "at what petal length would it be versicolor?", "tipping_point", ["petal_length", "versicolor"]),
    ("cars", "why not 70 points?", "why_not", [70]),
    ("cars", "how could the score be lower?", "advise", ["lower"]),
]


@pytest.mark.parametrize("audience", ["layperson", "analyst"])
@pytest.mark.parametrize(("example", "typed", "method", "arguments"), AS_IN_THE_CHAT)
def test_a_method_gives_the_chats_answer(example, typed, method, arguments, audience, request):
    explainer = request.getfixturevalue(example)
    case = explainer._project.usual_case
    answer = getattr(explainer, method)(case, *arguments, audience=audience)
    assert answer == explainer.chat(case, audience).ask(typed)


def test_a_reason_carries_its_label_value_and_code(loan, application):
    reason = loan.about(application, "term_months").reasons[0]
    assert (reason["label"], reason["value"], reason["reason_code"]) == ("loan term", 48, "R03")


def test_a_concepts_value_is_its_members_values(loan, application):
    reason = loan.about(application, "credit record").reasons[0]
    assert (reason["value"], reason["reason_code"]) == ({"credit_score": 665, "missed_payments": 0}, None)


def test_every_class_has_its_probability_after_the_changes(loan, application):
    model, table = build("loan")
    expected = model.predict_proba(pd.DataFrame([application | {"savings": 9000}])[table.columns.drop("outcome")])[0]
    decision = loan.what_if(application, {"savings": 9000}).decision
    assert decision["probabilities"] == pytest.approx(dict(zip(model.classes_, expected, strict=True)))
    assert decision["value"] == decision["probabilities"][decision["outcome"]]


def test_scores_and_predicted_numbers_are_not_called_probabilities(cars):
    points = pd.DataFrame({"x": range(20)})
    scores = Explainer(lambda cases: pd.DataFrame({"a": cases.x, "b": 10 - cases.x}), points)
    assert scores.explain({"x": 9}).decision == {"outcome": "a", "value": 9, "probabilities": None}
    assert cars.explain(Project.load("cars").usual_case).decision["probabilities"] is None


def test_advice_can_be_tried_as_it_is_given_also_in_one_hot_columns(shop):
    explainer, orders = shop
    (best, *_) = explainer.advise(orders.iloc[[0]], keep=["price", "items", "balance"]).suggestions
    assert best["changes"] == {"region_north": 0, "region_west": 1}
    tried = explainer.what_if(orders.iloc[[0]], best["changes"])
    assert (tried.decision, tried.changes) == (best["decision"], best["changes"])
    assert tried == explainer.what_if(orders.iloc[[0]], {"region": "west"})


def test_answers_and_letters_with_dates_and_numbered_classes_are_plain_json(shop):
    explainer, orders = shop
    answer, letter = (
        explainer.about(orders.iloc[[0]], "ordered").to_dict(),
        explainer.justify(orders.iloc[[0]]).to_dict(),
    )
    assert answer["reasons"][0]["value"] == orders.ordered[0].isoformat()
    assert list(letter["decision"]["probabilities"]) == ["10", "2"]
    assert json.loads(json.dumps([answer, letter])) == [answer, letter]


def test_every_input_that_is_asked_about_is_answered(loan, application):
    assert {reason["input"] for reason in loan.about(application, list(application)).reasons} == set(application)


def test_another_case_is_called_a_row_only_if_it_is_that_row(loan, application):
    row = build("loan")[1].iloc[[5]]
    assert loan.compare(application, row).text.startswith("Row 5 would be approved.")
    assert loan.compare(application, row.assign(savings=20_000)).text.startswith(
        "The other application would be approved."
    )


@pytest.mark.parametrize(
    ("method", "arguments", "complaint"),
    [
        ("why_not", ["maybe"], r"'maybe' is not one of the model's classes. Choose from: 10 \(on time\), 2 \(late\)"),
        ("why_not", [[2]], "not one of the model's classes"),
        ("about", [["prize"]], "no input called 'prize'. Did you mean 'price'"),
        ("about", [[]], "at least one"),
        ("advise", [None, "colour"], "keep: the model has no input called 'colour'. Choose from: price"),
        ("tipping_point", [["price", "items"]], "input: the model has no input"),
        ("what_if", [{}], "at least one input"),
        ("what_if", ["price=3"], "at least one input"),
        ("what_if", [{"region": "east"}], "'region' can't be 'east'. Choose from: 'north', 'south', 'west'"),
        ("what_if", [{"region_west": 1, "region_south": 1}], "one of the columns for 'region' must be 1"),
        ("what_if", [{"region_north": 0}], "one of the columns for 'region' must be 1"),
        ("what_if", [{"price": 50, "Price": 60}], "are the same input"),
        ("what_if", [{"price": "cheap"}], "'price' needs a number"),
        ("what_if", [{"price": True}], "'price' needs a number"),
        ("what_if", [{"items": 2.5}], "'items' needs a whole number"),
        (
            "what_if",
            [{"price": -5}],
            "'price' can't be -5, which is too far from the data. .* from 10 to 199",
        ),
        ("what_if", [{"balance": "-5"}], "could be its new value or a step down"),
        ("what_if", [{"rating": "+1"}], "no value for 'rating' to move from"),
        ("what_if", [{"ordered": "x2"}], "'ordered' needs a date"),
        ("what_if", [{"total": 50}], "'total' is worked out from 'price' and 'items'"),
        ("what_if", [{"price": None}], "returned no number"),
        ("compare", [300], "There is no row 300"),
        ("compare", [{"price": 3}], "other: The case lacks 'items'"),
    ],
)
def test_what_the_chat_would_ask_back_about_is_an_error_that_names_the_cause(shop, method, arguments, complaint):
    explainer, orders = shop
    with pytest.raises(SaywhyError, match=complaint):
        getattr(explainer, method)(orders.iloc[[0]], *arguments)


@pytest.mark.parametrize("outcome", ["best", True, float("nan"), [70]])
def test_the_goal_for_a_number_is_a_number_or_a_direction(cars, outcome):
    with pytest.raises(SaywhyError, match="predicts a number"):
        cars.advise(cars._project.usual_case, outcome)


def test_a_fraction_reaches_a_column_of_floats_that_happen_to_be_whole():
    table = pd.DataFrame({"x": [float(each) for each in range(30)], "y": [0.5, 0.25] * 15})
    answer = Explainer(lambda rows: 10 * rows.x + rows.y, table).what_if({"x": 1, "y": 0}, {"x": 2.5})
    assert (answer.changes, answer.decision["value"]) == ({"x": 2.5}, 25)


def test_a_one_hot_input_cannot_be_missing():
    table = pd.get_dummies(pd.DataFrame({"size": range(30), "site": ["north", "south", "east"] * 10}))
    explainer = Explainer(lambda rows: rows["size"] + 5.0 * rows["site_east"], table)
    with pytest.raises(SaywhyError, match="Choose from"):
        explainer.what_if(table.iloc[0], {"site": None})


def test_compare_numbers_rows_as_the_chat_does():
    table = pd.DataFrame({"size": range(30), "floor": [1, 2, 3] * 10}, index=range(0, 60, 2))
    explainer, case = Explainer(lambda rows: rows["size"] + 5.0 * rows["floor"], table), table.iloc[0]
    assert explainer.compare(case, 20).text == explainer.chat(case).ask("compare with row 20").text
    with pytest.raises(SaywhyError, match="no row 21"):
        explainer.compare(case, 21)


@pytest.mark.parametrize("audience", ["layperson", "expert", "analyst"])
def test_no_answer_names_another_person(audience):
    table = pd.DataFrame({"name": [f"Guest {at:02}" for at in range(40)], "nights": range(40)})
    explainer = Explainer(lambda rows: rows["name"].str[-2:].astype(float) + rows["nights"] / 9, table)
    case = table.iloc[7]
    answers = [
        explainer.explain(case, audience),
        explainer.about(case, "name", audience),
        explainer.advise(case, 30, audience=audience),
        explainer.tipping_point(case, "name", 30, audience),
    ]
    assert "Guest" not in json.dumps([each.to_dict() for each in answers]).replace("Guest 07", "")


def test_an_audience_that_is_no_name_is_refused(loan):
    with pytest.raises(SaywhyError, match="no audience"):
        loan.explain(loan._project.usual_case, ["expert"])
