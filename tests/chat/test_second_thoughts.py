import pandas as pd
import pytest

from saywhy import Explainer


def test_a_reply_to_a_question_about_a_what_if_stays_a_what_if(talk, loan):
    answer = talk(loan, "what if it was 5", "no, with a guarantor")
    assert (answer.intent, answer.changes) == ("what_if", {"has_guarantor": True})


@pytest.mark.parametrize("words", ["that was only hypothetical", "i was just asking", "ok forget the savings thing"])
def test_a_change_is_taken_back(words, talk, loan):
    assert talk(loan, "actually my savings are 9000", words).text.startswith("Undone: your savings are $2,500 again.")


def test_taking_back_that_brings_a_new_change_makes_it(talk, loan):
    assert talk(loan, "what if my savings were 9000", "forget that, what if I had a guarantor").changes == {
        "has_guarantor": True
    }


def test_one_input_is_put_in_place_of_another(talk, loan):
    answer = talk(loan, "which matters more, savings or income", "i meant the loan term not income")
    assert (answer.intent, set(answer.features)) == ("compare_features", {"savings", "term_months"})


def test_a_listed_case_is_picked_by_its_place(talk, loan):
    second = talk(loan, "show similar cases").text.splitlines()[2].partition(",")[0].removeprefix("- ")
    assert talk(loan, "show similar cases", "compare w the 2nd").text.startswith(f"{second} ")


def test_those_without_are_the_other_half_of_the_group(talk, loan):
    total = len(loan._project.reference)
    answer = talk(loan, "how many applicants have a guarantor", "and those without?")
    assert f"{total - loan._project.reference.has_guarantor.sum():,}" in answer.text


def test_a_question_after_an_ask_back_is_no_yes(talk, loan):
    assert talk(loan, "what if it was 5", "how sure").intent == "confidence"


@pytest.mark.parametrize("words", ["zxqv blorp", "lorem ipsum"])
def test_words_that_are_not_english_do_not_repeat_the_last_question(words, talk, loan):
    assert talk(loan, "why", words).intent == "out_of_scope"


def test_a_what_if_names_the_correction_that_it_rests_on(talk, loan):
    answer = talk(loan, "actually my savings are 9000", "what if I had a guarantor")
    assert answer.text.endswith("(This uses the correction that your savings are $9,000.)")


def test_staff_are_told_how_to_get_the_applicants_letter(talk, loan):
    assert talk(loan, "expert version", "put that in writing").text.startswith("This is a note for the file.")
    assert "Dear" in talk(loan, "expert version", "switch to layperson", "put that in writing").text


def test_taking_back_may_name_what_the_case_has_anyway(talk, loan):
    answer = talk(loan, "actually my savings are 9000", "no scrap that, i was thinking of the rent")
    assert answer.text.startswith("Undone")


def test_an_earlier_correction_is_taken_back_only_after_asking(talk, loan):
    steps = ("actually my savings are 9000", "what can i do", "scrap that")
    assert talk(loan, *steps).intent == "clarify"
    assert talk(loan, *steps, "yes").text.startswith("Undone")


def test_another_group_keeps_the_outcome_that_was_asked_about(talk, loan):
    first = talk(loan, "how many renters were declined")
    second = talk(loan, "how many renters were declined", "and owners?")
    assert {*map(tuple, second.group[0])} == {("housing", "=", "own"), tuple(first.group[0][-1])}
    owners = (loan._project.reference.housing == "own").sum()
    assert second.text.startswith(f"Of the {owners:,} ")


def test_an_amount_given_again_does_not_settle_which_input(talk, loan):
    assert talk(loan, "what if it was 5", "5").intent == "clarify"


def test_weeks_are_seven_days_each():
    table = pd.DataFrame({"delay_days": range(300)})
    chat = Explainer(lambda rows: rows["delay_days"] * 2.0, table).chat(table.iloc[100])
    assert [chat.ask(f"what if the delay was {n} weeks").changes["delay_days"] for n in (2, 26)] == [14, 182]


def test_one_part_of_a_what_if_is_changed_and_the_rest_kept_or_said_to_be_dropped(talk, loan):
    both = "what if my savings were 9000 and I had a guarantor"
    assert talk(loan, both, "same but savings of 5000").changes == {"savings": 5000, "has_guarantor": True}
    alone = talk(loan, both, "what if my savings were 5000")
    assert alone.changes == {"savings": 5000}
    assert alone.text.endswith("That is without the earlier change to whether you have a guarantor.")
