"""How questions are read. They are model-written."""

import re
from pathlib import Path

import pandas as pd
import pytest

from dialogue.reading import english
from saywhy import Explainer


@pytest.mark.parametrize(
    ("question", "intent"),
    [
        ("so did i get it or not", "verdict"),
        ("WHY WAS I TURNED DOWN", "why"),
        ("why wasnt my aplication aproved", "why_not"),
        ("top 3", "top_factors"),
        ("what can i do to get a yes", "how_to_change"),
        ("how confident is the model in this", "confidence"),
        ("show me some cases like mine", "similar"),
        ("how many applicants rent", "cohort"),
        ("how accurate is this model", "about_model"),
        ("can you say that more simply", "restyle"),
        ("start again", "undo"),
        ("i want to talk to a human", "contest"),
        ("can i have that in writing", "letter"),
        ("what can i ask you", "help"),
        ("thanks, bye", "social"),
        ("who painted the sistine chapel", "out_of_scope"),
        ("zxqv blorp", "out_of_scope"),
        ("", "out_of_scope"),
    ],
)
def test_the_kind_of_question(question, intent, talk, loan):
    assert talk(loan, "what can I do?", question).intent == intent


@pytest.mark.parametrize(
    ("question", "features"),
    [
        ("what about term_months", ["term_months"]),
        ("did my salery matter", ["annual_income"]),
        ("does it matter that I rent", ["housing"]),
        ("is it because of how much i borrow", ["loan_amount"]),
        ("was the 665 a problem", ["credit_score"]),
        ("but my income is high", ["annual_income"]),
        ("what about my savings and my age", ["savings", "age"]),
        ("leaving my age aside, did my savings matter", ["savings"]),
        ("what about my finances", ["finances"]),
    ],
)
def test_the_inputs_asked_about(question, features, talk, loan):
    answer = talk(loan, question)
    assert (answer.intent, answer.features) == ("feature", features)


@pytest.mark.parametrize(
    ("question", "changes"),
    [
        ("what if I borrowed 4k", {"loan_amount": 4000}),
        ("what if my savings were $1,200", {"savings": 1200}),
        ("what if the term was two years", {"term_months": 24}),
        ("what if i borrowed 20% less", {"loan_amount": 12800}),
        ("suppose she earned twice as much", {"annual_income": 84000}),
        ("what if i got a 10% raise", {"annual_income": 46200}),
        ("what if i had a guarantor", {"has_guarantor": True}),
        ("what if I had no savings", {"savings": 0}),
        ("what if 12000 over 36 months", {"loan_amount": 12000, "term_months": 36}),
        ("how would it go with 24 instead of 48", {"term_months": 24}),
        ("if i owned my home and had a credit score of 720?", {"housing": "own", "credit_score": 720}),
    ],
)
def test_the_changes_supposed(question, changes, talk, loan):
    answer = talk(loan, question)
    assert (answer.intent, answer.changes) == ("what_if", changes)


def test_a_vague_change_says_which_value_was_taken(talk, loan):
    answer = talk(loan, "what if my income was a bit higher")
    assert answer.changes["annual_income"] > 42000
    assert f"I picked ${answer.changes['annual_income']:,}" in answer.text


@pytest.mark.parametrize(
    ("question", "keep"),
    [
        ("what can I do without a guarantor", ["has_guarantor"]),
        ("I need the full 16k and can't save more. What else would work?", ["loan_amount", "savings"]),
        ("what do I need to do to get approved", []),
    ],
)
def test_what_is_ruled_out(question, keep, talk, loan):
    answer = talk(loan, question)
    assert (answer.intent, answer.keep) == ("how_to_change", keep)


def test_a_pasted_row_is_taken_in_the_order_of_the_columns(talk, iris):
    assert list(talk(iris, "here is another: 5.1, 3.5, 1.4, 0.2").changes.values()) == [5.1, 3.5, 1.4, 0.2]


def test_two_questions_in_one_message_get_two_answers(talk, loan):
    answer = talk(loan, "why was I declined and what can I do?")
    assert [part.intent for part in answer.parts] == ["why", "how_to_change"]
    assert all(part.text in answer.text for part in answer.parts)


def test_where_two_inputs_fit_the_chat_asks_and_takes_the_reply(talk, iris):
    asked = talk(iris, "what if the width were 2")
    assert asked.intent == "clarify" and "sepal width" in asked.text and "petal width" in asked.text
    assert talk(iris, "what if the width were 2", "petal").changes == {"petal_width": 2}
    assert talk(iris, "what if the width were 2", "the first one").changes == {"sepal_width": 2}


def test_an_amount_for_a_concept_asks_for_the_part(talk, iris):
    asked = talk(iris, "what if the sepal size were 5")
    assert asked.intent == "clarify" and "sepal length" in asked.text and "sepal width" in asked.text


@pytest.mark.parametrize(
    ("question", "valid"),
    [
        ("what if my housing were a yurt", "paying a mortgage"),
        ("what if my loan amount were -5", "$1,600 to $50,000"),
        ("what about my shoe size", "credit score"),
    ],
)
def test_an_impossible_value_or_an_unknown_name_gets_the_valid_ones(question, valid, talk, loan):
    answer = talk(loan, question)
    assert answer.intent == "clarify" and valid in answer.text


def test_a_follow_up_goes_on_from_a_question_that_was_asked_back_about():
    table = pd.DataFrame({"door width": range(50, 99), "window width": range(50, 99), "price": range(500, 549)})
    chat = Explainer(lambda rows: rows["price"] * 1.0, table).chat(table.iloc[0])
    *_, asked = map(chat.ask, ("top 3", "what if the width were 70", "and 80?"))
    assert asked.intent == "clarify" and asked.text.count("width were 80") == 2


@pytest.fixture(scope="module")
def house():
    """One year is mistyped, as 2207."""
    table = pd.DataFrame({"year built": [*range(1900, 2010, 2), 2207], "garage type": ["BuiltIn", "Detached"] * 28})
    explainer = Explainer(lambda rows: rows["year built"] / 10 + (rows["garage type"] == "BuiltIn"), table)
    return lambda question: explainer.chat(table.iloc[1]).ask(question)


def test_a_category_that_ends_in_a_preposition_leaves_it_to_an_amount(house):
    assert house("what if it was built in 2005").changes == {"year built": 2005}
    assert house("what if the garage was built in").changes == {"garage type": "BuiltIn"}


def test_a_year_has_no_comma_though_the_data_holds_a_wild_one(house):
    assert "2005 instead of 1902" in house("what if the year built were 2005").text


@pytest.mark.parametrize("path", sorted(Path(english.__file__).parent.glob("*.yml")), ids=lambda path: path.name)
def test_no_word_list_replaces_another_of_its_name(path):
    names = re.findall(r"^\w+(?=:)", path.read_text(encoding="utf-8"), re.MULTILINE)
    assert len(names) == len(set(names))
