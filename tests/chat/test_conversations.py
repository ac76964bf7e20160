"""What the chat remembers, and that what it says is true of the model."""

import json

import pandas as pd
import pytest

from saywhy import Explainer


def test_a_what_if_gives_the_models_own_figure(talk, loan, lender):
    answer = talk(loan, "what if I borrowed 10000 over 36 months")
    (chance,) = lender.chances([loan._project.profile.case | answer.changes])
    assert (answer.decision["outcome"], answer.decision["value"]) == ("repaid", pytest.approx(chance))
    assert f"from 42% to {chance:.0%}" in answer.text


def test_a_bare_amount_goes_on_from_the_last_what_if(talk, loan):
    assert talk(loan, "what if I were 50", "and 40?").changes == {"age": 40}


def test_a_what_if_does_not_stay_in_force_and_the_next_answer_says_so(talk, loan):
    answer = talk(loan, "what if I borrowed 4000", "was I approved?")
    assert answer.decision["outcome"] == "defaulted"
    assert "That is the what-if. The rest is for your actual values. Your application was declined:" in answer.text
    assert talk(loan, "what if I borrowed 4000", "why was I declined?").text.startswith("Back to your actual values")


def test_a_verdict_that_may_be_about_the_what_if_tells_that_too(talk, loan):
    supposed = talk(loan, "what if I borrowed 4000").text
    assert talk(loan, "what if I borrowed 4000", "does it pass now").text.startswith(supposed)


def test_a_correction_stays_in_force_until_it_is_undone(talk, loan):
    corrected = ("my loan amount is actually 4000", "was I approved?")
    assert talk(loan, *corrected).decision["outcome"] == "repaid"
    assert "$4,000" in talk(loan, *corrected).text
    assert talk(loan, *corrected, "undo").decision["outcome"] == "defaulted"


def test_pointing_words_follow_the_last_answer(talk, loan, iris):
    reasons = [reason["input"] for reason in talk(loan, "why?").reasons]
    assert talk(loan, "why?", "what about the second one").features == [reasons[1]]
    assert talk(loan, "what about my savings", "why does that matter").features == ["savings"]
    assert talk(iris, "what about petal size", "and the other one?").features == ["sepal size"]
    assert talk(iris, "does petal length matter", "and the width?").features == ["petal_width"]


def test_a_goal_is_carried_over_only_where_it_is_pointed_to(talk, iris):
    assert talk(iris, "why not setosa", "what would it take to get there").outcome == "setosa"
    assert talk(iris, "why not setosa", "at what petal length does it change").outcome != "setosa"


def test_more_repeats_nothing(talk, loan):
    first, second = (
        {reason["input"] for reason in talk(loan, *asked).reasons} for asked in (["why?"], ["why?", "anything else"])
    )
    assert second and first.isdisjoint(second)


def test_a_restyled_answer_has_the_same_facts(talk, loan):
    plain, technical = talk(loan, "what about my savings"), talk(loan, "what about my savings", "more technical")
    assert technical.reasons == plain.reasons
    assert "CI = " in technical.text and "CI" not in plain.text


@pytest.mark.parametrize("row", range(0, 60, 4))
def test_advice_holds_as_printed_and_obeys_the_profile(row, loan, lender):
    case = lender.inputs[lender.chances(lender.inputs) < 0.6].iloc[row].to_dict()
    answer = loan.chat(case).ask("what can I do without a guarantor?")
    assert answer.suggestions or "no way" in answer.text or "No change" in answer.text
    for suggestion in answer.suggestions:
        changes = suggestion["changes"]
        assert lender.chances([case | changes])[0] >= 0.6
        assert set(changes).isdisjoint({"has_guarantor", "age", "housing", "purpose", "missed_payments"})
        assert changes.get("credit_score", 999) > case["credit_score"]
        assert all(f"{value:,}" in answer.text for value in changes.values())


def test_a_tipping_point_is_the_last_value_that_works(talk, loan, lender):
    answer = talk(loan, "how much could I borrow and be approved?")
    most = answer.suggestions[0]["changes"]["loan_amount"]
    at, beyond = lender.chances([loan._project.profile.case | {"loan_amount": amount} for amount in (most, most + 50)])
    assert at >= 0.6 > beyond
    assert f"${most:,} or less" in answer.text


def test_an_input_that_cannot_tip_the_result_says_so(talk, loan):
    assert "wouldn't lead to approval" in talk(loan, "how much would I need to earn?").text


def test_advice_for_a_regression_reaches_the_value_asked_for(talk, cars):
    answer = talk(cars, "how do I get above 75?")
    assert answer.suggestions and all(each["decision"]["value"] > 75 for each in answer.suggestions)


def test_why_not_names_what_would_make_it_so(talk, iris):
    answer = talk(iris, "why not Versicolor?")
    assert (answer.outcome, answer.about, answer.reasons[0]["side"]) == ("versicolor", "versicolor", "against")
    assert answer.suggestions[0]["decision"]["outcome"] == "versicolor"


def test_whether_a_value_is_high_comes_from_the_data(talk, loan, lender):
    share = (lender.inputs["loan_amount"] < 16000).mean()
    assert f"higher than for {share:.0%}" in talk(loan, "is 16,000 high?").text


def test_fairness_names_the_protected_inputs_and_claims_no_more(talk, loan):
    text = talk(loan, "is this discrimination?").text
    assert "protected: age" in text and "can't show whether a model is fair" in text


@pytest.mark.parametrize(
    "question", ["show similar cases", "explain row 5", "compare me with row 5", "show people under 25", "row 5"]
)
@pytest.mark.parametrize("audience", ["layperson", "analyst"])
def test_a_conversation_scoped_to_its_case_sees_no_other_row(question, audience, talk, loan):
    answer = talk(loan, question, audience=audience, scope="case")
    assert not any(letter.isdigit() for letter in answer.text)
    assert answer.decision["outcome"] == "defaulted" and not answer.group


@pytest.mark.parametrize("audience", ["layperson", "expert", "analyst"])
@pytest.mark.parametrize("example", ["loan", "iris", "cars", "tumour"])
def test_every_follow_up_that_is_offered_is_understood(example, audience, request, talk):
    explainer = request.getfixturevalue(example)
    openings = ["why?", "what matters most", "what can I do", "how does the model work", "how many rows are there"]
    offered = {each: opening for opening in openings for each in talk(explainer, opening, audience=audience).follow_ups}
    for question, opening in offered.items():
        answer = talk(explainer, opening, question, audience=audience)
        assert answer.intent not in ("clarify", "out_of_scope"), question
        assert json.loads(json.dumps(answer.to_dict(), allow_nan=False))["text"] == answer.text


def test_a_held_letter_is_shown_to_the_owner_only():
    table = pd.DataFrame({"age": range(20, 70), "income": [1, 2, 3, 4, 5] * 10})
    profile = {"letter": {"sender": "Example Bank", "contact": "reviews@example.org"}}
    explainer = Explainer(lambda rows: rows["age"] * 1.0, table, profile)
    owner, visitor = (explainer.chat(table.iloc[0], scope=s).ask("put that in writing").text for s in ("all", "case"))
    assert "Example Bank" in owner
    assert visitor.startswith("A person needs to check this letter") and "Example Bank" not in visitor


def test_simpler_advice_is_the_best_option_alone(talk, loan):
    assert talk(loan, "what can I do?", "simpler").suggestions == talk(loan, "what can I do?").suggestions[:1]


def test_advice_says_where_it_had_to_assume_the_goal(talk, iris, cars):
    assert "the result would no longer be Virginica" in talk(iris, "what can I do?").text
    assert "now. As an example, I aimed for" in talk(cars, "what can I do?").text
    assert "I aimed" not in talk(cars, "what would get it above 80 points?").text


def test_a_missing_value_is_not_set_against_the_new_one(iris):
    flower = iris._project.profile.case | {"petal_width": None}
    explainer = Explainer(
        lambda cases: cases.petal_width.fillna(0), pd.DataFrame([flower, iris._project.profile.case] * 5)
    )
    text = explainer.chat(flower).ask("what if the petal width were 1.8").text
    assert text.startswith("If the petal width were 1.8, ")


def test_a_word_that_mostly_belongs_to_other_talk_is_off_topic(talk, loan):
    assert talk(loan, "what's the weather?").intent == "out_of_scope"
