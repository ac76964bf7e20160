"""Messages that once got a confident wrong answer. They are model-written."""

import pandas as pd
import pytest

from saywhy import Explainer


@pytest.mark.parametrize(
    ("question", "changes"),
    [
        ("what if i get a raise of 500 a month", {"annual_income": 48000}),
        ("what if I took the loan for 2 years", {"term_months": 24}),
        ("what if I borrowed 10k for 3 years", {"loan_amount": 10000, "term_months": 36}),
        ("What if I earned 5k more a year?", {"annual_income": 47000}),
        ("what if I save 200 a month for a year", {"savings": 4900}),
        ("what if i borrowed a quarter of a million", {"loan_amount": 250000}),
        ("what if the term was 2 years and 6 months", {"term_months": 30}),
        ("what if my income was 1,20,000", {"annual_income": 120000}),
        ("what if my income was 1e5", {"annual_income": 100000}),
        ("what if I earned 900 a week", {"annual_income": 46800}),
        ("what if I borrowed five point three three thousand", {"loan_amount": 5330}),
    ],
)
def test_an_amount_is_read_whole_and_tied_to_its_input(question, changes, talk, loan):
    assert talk(loan, question).changes == changes


@pytest.mark.parametrize(
    ("question", "changes"),
    [
        ("what if I add my partner's income of 25000", {"annual_income": 67000}),
        ("what if I wait a year", {"years_employed": 4}),
        ("what if I pay off my credit cards", {}),
        ("what if I paid $400 a month", {}),
        ("my application number is APP-0044", {}),
    ],
)
def test_no_input_is_changed_that_was_not_meant(question, changes, talk, loan):
    assert talk(loan, question).changes in ({}, changes)


def test_a_negated_direction_is_the_other_one(talk, loan):
    assert talk(loan, "what if my income wasn't so low").changes["annual_income"] > 42000


def test_pay_by_the_hour_says_what_it_assumes_and_takes_a_yes(talk, loan):
    asked = talk(loan, "what if I earned $25 an hour")
    assert asked.intent == "clarify" and "40 hours a week" in asked.text
    assert talk(loan, "what if I earned $25 an hour", "yes").changes == {"annual_income": 52000}


def test_what_the_model_lacks_is_left_out_and_said_to_be(talk, loan):
    answer = talk(loan, "what if I borrowed 10k and had 3 dogs")
    assert answer.changes == {"loan_amount": 10000} and "dogs" in answer.text


def test_a_number_picks_the_suggestion_that_had_it(talk, loan):
    assert talk(loan, "what can I do?", "2").changes == talk(loan, "what can I do?").suggestions[1]["changes"]


def test_each_offered_reading_is_one_tap_or_one_number_away(talk, iris):
    question = "what if the width were 2"
    offered = talk(iris, question).follow_ups
    tapped = [talk(iris, question, each).changes for each in offered]
    assert tapped == [talk(iris, question, number).changes for number in "12"]
    assert tapped == [{"sepal_width": 2}, {"petal_width": 2}]


@pytest.mark.parametrize(
    ("question", "label"),
    [
        ("don't tell me about my income, why was I declined", "why"),
        ("which inputs matter most overall?", "cohort"),
        ("should I sign this one off", "verdict"),
        ("I want to reset", "undo"),
    ],
)
def test_the_question_that_was_meant_is_answered(question, label, talk, loan):
    assert talk(loan, question).intent == label


@pytest.mark.parametrize(
    ("question", "condition"),
    [
        ("how many applicants over age 30 are declined?", ["age", ">", 30]),
        ("how many applicants have savings under a level of 900?", ["savings", "<", 900]),
    ],
)
def test_a_name_may_stand_inside_a_comparison(question, condition, talk, loan):
    assert condition in talk(loan, question).group[0]


def test_a_group_lasts_only_while_the_words_point_to_it(talk, loan):
    assert talk(loan, "how many applicants rent?", "what about savings?").intent == "feature"
    assert talk(loan, "how many applicants rent?", "what are their average savings?").group == [
        [["housing", "=", "rent"]]
    ]


def test_a_picture_is_of_the_inputs_named(talk, iris):
    assert list(talk(iris, "show me a chart", "plot petal length").picture.inputs) == ["petal_length"]
    assert talk(iris, "show a heatmap of petal length and petal width").picture.kind == "surface"


def test_an_unknown_name_is_not_taken_for_the_last_input(talk, iris):
    assert talk(iris, "what about petal width", "is the stem too thorny?").features != ["petal_width"]


def test_a_lapsed_what_if_leaves_nothing_to_undo(talk, loan):
    assert "dropped" in talk(loan, "what if I borrowed 4k", "undo").text
    assert "dropped" not in talk(loan, "what if I borrowed 4k", "why?", "undo").text


def test_five_questions_get_five_answers(talk, loan):
    answer = talk(loan, "Why? How sure are you? What about my savings? What can I do? How do I appeal?")
    assert [part.intent for part in answer.parts] == ["why", "confidence", "feature", "how_to_change", "contest"]


def test_a_date_has_an_average():
    table = pd.DataFrame({"opening date": pd.date_range("2020-01-01", periods=401), "size": range(401)})
    chat = Explainer(lambda rows: rows["size"] * 1.0, table).chat(table.iloc[0])
    assert "19 July 2020" in chat.ask("what is the average opening date in the data?").text


@pytest.mark.parametrize(
    ("turns", "changes"),
    [
        (["what about my savings", "20% bigger"], {"savings"}),
        (["what if I missed a payment"], {"missed_payments"}),
        (["what if I borrowed 10k", "and a missed payment too"], {"loan_amount", "missed_payments"}),
        (["what if I borrowed 10k", "and over 36 months"], {"loan_amount", "term_months"}),
        (["what about my age", "would earning more help"], {"annual_income"}),
        (["actually I am 40", "half the loan amount"], {"loan_amount"}),
        (["what if I borrowed 10k", "credit score 700"], {"credit_score"}),
        (["how would it go with 24 instead of 48"], {"term_months"}),
    ],
)
def test_a_fragment_is_tried_out_on_the_input_that_it_leans_on(turns, changes, talk, loan):
    answer = talk(loan, *turns)
    assert (answer.intent, set(answer.changes)) == ("what_if", changes)


def test_not_so_much_goes_the_other_way(talk, loan):
    assert talk(loan, "what if I wasn't so young").changes["age"] > 31
    assert talk(loan, "what if my loan amount wasn't so big").changes["loan_amount"] < 16_000


def test_a_word_of_one_reading_picks_it_and_a_no_drops_them_all(talk, iris):
    assert talk(iris, "what if the width were 2", "sepal").changes == {"sepal_width": 2}
    assert talk(iris, "what if the width were 2", "neither").text.startswith("All right")


def test_a_rate_by_a_category_has_a_group_for_each_value(talk, loan):
    groups = talk(loan, "approval rate by housing").group
    assert sorted(value for ((_, _, value),) in groups) == ["mortgage", "own", "rent"]
    assert talk(loan, "approval rate by housing", "just the renters").group == [[["housing", "=", "rent"]]]


def test_a_correction_is_dropped_only_when_that_is_asked_for(talk, loan):
    assert talk(loan, "actually I am 40", "new total").intent != "undo"
    assert talk(loan, "actually I am 40", "start again").intent == "undo"


@pytest.fixture(scope="module")
def graded():
    table = pd.DataFrame({"safety": range(40), "price": range(40, 0, -1)})
    grades = ["poor", "fair", "good", "very good"]
    return Explainer(lambda rows: [grades[int(each) // 10] for each in rows["safety"]], table), table.iloc[5]


@pytest.mark.parametrize("grade", ["good", "very good"])
def test_a_class_whose_name_is_part_of_another_s_is_still_named(grade, graded):
    assert graded[0].chat(graded[1]).ask(f"how do i get it to {grade}").outcome == grade


def test_a_direction_that_no_known_word_gives_is_not_taken_the_wrong_way(graded):
    answer = graded[0].chat(graded[1]).ask("what if it was safer")
    assert answer.changes.get("safety", 0) > 5 or "safety were higher" in answer.text


@pytest.mark.parametrize(
    ("turns", "changes"),
    [
        (["what if i earned 10% less", "20?"], {"annual_income": 33600}),
        (["what if i borrowed 2000 less", "3000?"], {"loan_amount": 13000}),
        (["what if i borrowed 2000 less", "8000"], {}),
        (["what about my savings", "and without?"], {"savings": 0}),
        (["what about my savings", "what if i had 9000"], {"savings": 9000}),
        (["what about my savings", "what if it was different"], {}),
    ],
)
def test_a_message_that_cannot_stand_alone_is_read_by_what_it_follows(turns, changes, talk, loan):
    answer = talk(loan, *turns)
    assert (answer.intent, answer.changes) == ("what_if" if changes else "clarify", changes)


def test_the_two_are_the_inputs_of_the_last_two_questions(talk, loan):
    answer = talk(loan, "what about my savings", "and my age", "which of the two matters more")
    assert (answer.intent, answer.features) == ("compare_features", ["savings", "age"])


def test_the_cut_off_is_told_unless_an_inputs_own_is_asked_for(loan):
    for question in ("what is the cut-off", "what's the threshold?"):
        assert "approval needs 60%. Here it is 42%" in loan.chat(loan._project.usual_case).ask(question).text
    assert "$11,850" in loan.chat(loan._project.usual_case).ask("what is the cut-off for the loan amount?").text


@pytest.mark.parametrize(
    ("text", "kind", "inputs"),
    [
        ("curve for savings", "curve", {"savings"}),
        ("could you plot my loan term", "curve", {"term_months"}),
        ("map income against loan amount", "surface", {"annual_income", "loan_amount"}),
        ("heat map of housing and credit score", "surface", {"housing", "credit_score"}),
    ],
)
def test_a_request_to_draw_named_inputs_draws_them(loan, text, kind, inputs):
    chat = loan.chat(loan._project.usual_case)
    chat.ask("why?")
    picture = chat.ask(text).picture
    assert (picture.kind, set(picture.inputs)) == (kind, inputs)
