import datetime
import json
import re
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from saywhy import Explainer, SaywhyError

grade_of = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "reading_grade.py"))["grade_of"]

SENDER = {"letter": {"sender": "Example Ltd", "contact": "help@example.org"}}


def samples(explainer, count):
    reference = explainer._project.reference
    return [reference.iloc[[row]] for row in np.linspace(0, len(reference) - 1, count).astype(int)]


def test_a_decline_holds_all_that_a_letter_must(bank):
    bank.configure(letter={"automated": True, "notice": "You may complain.", "signature": ["A. Clerk"]})
    letter = bank.letter(bank.declined | {"name": "Ann Lee", "address": "1 High St\nYork", "reference": "A-7"})
    assert letter.status == "written"
    assert [line for line in letter.text.splitlines() if line.strip("-=")] == [
        "Example Bank",
        "Ann Lee",
        "1 High St",
        "York",
        "31 March 2025",
        "Reference: A-7",
        "Dear Ann Lee,",
        "Our decision on your application",
        "We are sorry to tell you that your application was declined. A computer model reached this decision, with no "
        "person involved. The model put the chance of repayment at 9%, and approval needs 60%.",
        "The main reasons",
        "These details counted most against your application, starting with the strongest:",
        "1. Your income is $30,000 (reason code A1). It is lower than for any approved application in the data.",
        "2. Your debt is $15,000 (reason code B2). For most approved applications it is $10,000 or less.",
        "3. You rent your home.",
        "What would change the decision",
        "With everything else the same, your application would be approved if your income were $80,000 instead of "
        "$30,000.",
        "This shows how the model works. It is not an offer or a promise.",
        "If you disagree",
        "You can ask for a person to review this decision, and you can tell us why you think it is wrong. Please check "
        "the details below. If any of them is wrong, ask us to correct it. Quote the reference above when you get in "
        "touch.",
        "Contact: reviews@example.org",
        "Yours sincerely,",
        "A. Clerk",
        "The details that the model used",
        "Income: $30,000",
        "Debt: $15,000",
        "Housing: renting",
        "Age: 40 years",
        "You may complain.",
    ]
    assert letter.to_dict()["reason_codes"] == ["A1", "B2", None]


def test_an_approval_gives_what_counted_in_favour_and_no_advice(bank):
    letter = bank.letter(bank.approved)
    assert "We are pleased to tell you that your application was approved." in letter.text
    assert {reason["side"] for reason in letter.reasons} == {"for"}
    assert letter.suggestions == []
    assert "What would change" not in letter.text
    assert "wrong" not in letter.text.partition("Please check")[0]


def test_the_reasons_are_the_strongest_on_the_side_of_the_result_and_the_chat_s(loan):
    for case in samples(loan, 12):
        letter, table = loan.justify(case, advice=False), loan.ciu(case).query("output == 'repaid'")
        pulls = table.set_index("input").influence * (1 if letter.decision["outcome"] == "repaid" else -1)
        given = [reason["input"] for reason in letter.reasons]
        assert 1 <= len(given) <= 4
        assert given == list(pulls[pulls > 0].nlargest(len(given)).index)
        assert given[0] == loan.explain(case).to_dict()["reasons"][0]["input"]


def test_advice_works_as_printed_and_leaves_fixed_inputs_alone(loan):
    letters = [(case.iloc[0].to_dict(), loan.justify(case)) for case in samples(loan, 12)]
    routes = [(case, each["changes"]) for case, letter in letters for each in letter.suggestions]
    assert routes
    for case, changes in routes:
        assert loan.explain(case | changes).decision["outcome"] == "repaid"
        assert not {"age", "housing", "purpose", "missed_payments"} & set(changes)


def test_a_value_is_set_against_others_only_where_that_is_why_it_counts():
    reference = pd.DataFrame({"amount": np.arange(101), "savings": np.arange(101) * 37 % 101})
    explainer = Explainer(lambda cases: 40.0 * (cases.amount < 70) + cases.savings / 4, reference, SENDER)
    text = explainer.justify({"amount": 60, "savings": 90}).text
    assert "1. The amount is 60.\n2. The savings are 90. For most cases they are 60 or less." in text


def test_one_of_many_classes_is_told_with_its_runner_up(iris):
    text = iris.justify({"sepal_length": 7, "sepal_width": 3.2, "petal_length": 4.7, "petal_width": 1.4}).text
    assert "We have classed this flower as a Versicolor." in text
    assert "and that of Virginica at" in text
    assert "the model would class this flower as a Virginica" in text


def test_an_estimate_gets_advice_only_where_it_is_clearly_worse_than_average():
    profile = SENDER | {"subject": "car", "output": {"label": "range", "unit": "km", "better": "higher"}}
    explainer = Explainer(lambda cases: 5.0 * cases.battery, pd.DataFrame({"battery": np.arange(20, 101)}), profile)
    low, middling, high = (explainer.justify({"battery": size}).text for size in (30, 59, 90))
    assert "We estimate the range of this car at 150 km. That is below the average of 300 km" in low
    assert "the estimate would be average or higher if the battery were" in low
    assert "did most to raise the estimate" in high
    assert "What would change" not in middling + high


def test_where_no_single_input_moves_the_model_concepts_are_the_reasons(tumour):
    for audience in ("layperson", "expert", "analyst"):
        letter = tumour.justify(tumour._project.reference.iloc[[0]], audience, advice=False)
        assert letter.status == "written"
        assert letter.reasons[0]["input"] == "nucleus size"
        assert "No single" in letter.text


@pytest.mark.parametrize(("keys", "cause"), [({}, "protected_reason"), ({"personal": True}, "no_reason")])
def test_a_concept_hides_no_protected_input_and_is_no_reason_for_a_person(keys, cause):
    reference = pd.DataFrame({"age": np.arange(20, 80), "size": np.arange(60) * 7 % 60})
    profile = SENDER | keys | {"concepts": {"build": ["age", "size"]}}
    explainer = Explainer(lambda cases: 9.5 * ((cases["age"] > 50) | (cases["size"] > 30)), reference, profile)
    assert [hold["cause"] for hold in explainer.justify({"age": 70, "size": 50}).holds] == [cause]


def test_a_case_outside_the_data_is_said_to_be(bank):
    text = bank.letter(bank.declined | {"debt": 90_000}).text
    assert "has nothing like your debt ($90,000). This may make the decision less reliable." in text


def test_a_missing_value_is_told_as_the_sender_s_gap():
    profile = SENDER | {"subject": "claim", "output": {"better": "higher"}}
    table = pd.DataFrame({"savings": range(99), "age": range(99)})
    explainer = Explainer(lambda cases: cases.savings.fillna(0) / 2, table, profile)
    text = explainer.justify({"savings": None, "age": 30}).text
    assert "1. We had no value for your savings." in text
    assert "missing" not in text.partition("The details that")[0]


def test_the_case_note_gives_usual_values_and_spans(bank):
    text = bank.letter(bank.declined, "expert").text
    assert "This application was declined. The model puts the probability of repayment at 9%, and the cut-off" in text
    assert re.search(
        r"The low income \(\$30,000\), worth −\d+ points \(reason code A1\): it is lower than for any", text
    )
    assert re.search(r"Income +\$30,000 +\$[\d,]+ to \$[\d,]+ +−\d+ points +5% to 73%", text)
    assert "CI" not in text


def test_the_technical_record_has_a_whole_row_of_figures_for_every_input(bank):
    markdown = bank.letter(bank.declined, "analyst").render("md").decode()
    header, _, *rows = (
        [cell.strip() for cell in line[1:-1].split("|")] for line in markdown.split("\n") if "|" in line
    )
    shown = pd.DataFrame(rows, columns=header)
    table = bank.explainer().ciu(bank.declined).query("output == 'good'").set_index("input")
    table = table.loc[shown.Input.str.split().str[0].str.lower()]
    assert len(shown) == 4
    for column in ("Cmin", "Cmax", "CI", "CU", "Influence"):
        assert list(shown[column].astype(float)) == pytest.approx(list(table[column.lower()]), abs=0.005)
    assert "How the figures were found" in markdown


def test_the_grade_is_flesch_and_kincaid_s():
    assert grade_of("Heading\n\nThe cat sat on the mat.") == pytest.approx(0.39 * 6 + 11.8 - 15.59)
    assert grade_of("Institutional creditworthiness determinations necessitate documentation.") > 20


@pytest.mark.parametrize("example", ["loan", "iris", "cars", "tumour"])
def test_a_layperson_s_letter_reads_at_grade_9_or_below(example, request):
    explainer = request.getfixturevalue(example)
    assert max(grade_of(explainer.justify(case).text) for case in samples(explainer, 8)) <= 9


def test_the_chat_writes_the_same_letter(bank):
    explainer, case = bank.explainer(), bank.declined | {"name": "Ann Lee"}
    answer = explainer.chat(case).ask("put that in writing")
    assert answer.text == explainer.justify(case, date=datetime.date.today()).text


def test_a_letter_is_plain_json_and_the_same_every_time(bank):
    first, second = (bank.letter(bank.declined, link="https://example.org/a").to_dict() for _ in range(2))
    assert json.loads(json.dumps(first, allow_nan=False)) == second


@pytest.mark.parametrize(
    ("letter", "options", "message"),
    [
        ({"contact": None}, {}, "no letter.contact"),
        ({"sender": " "}, {}, "no letter.sender"),
        ({"columns": {"name": "customer"}}, {}, "needs the name"),
        ({}, {"date": "31/03/2025"}, "year-month-day"),
        ({}, {"link": "javascript:alert(1)"}, "must be a web address"),
    ],
)
def test_a_letter_with_a_required_part_missing_or_wrong_is_refused(bank, letter, options, message):
    bank.configure(letter=letter)
    with pytest.raises(SaywhyError, match=message):
        bank.letter(bank.declined, **options)


@pytest.mark.parametrize(("name", "greeted"), [("NULL", "Sir or Madam"), ("N/A", "Sir or Madam"), ("Nan", "Nan")])
def test_a_gap_is_not_taken_for_a_name(bank, name, greeted):
    assert f"Dear {greeted}," in bank.letter(bank.approved | {"name": name}).text


def test_a_protected_reason_is_shown_and_holds_the_letter(bank):
    letter = bank.letter(bank.young)
    assert (letter.status, letter.holds[0]["cause"]) == ("held", "protected_reason")
    assert "Held for review: do not send" in letter.text
    assert "1. Your age is 19 years" in letter.text


def test_a_letter_with_no_reason_is_held():
    profile = SENDER | {"output": {"range": [0, 10]}}
    explainer = Explainer(lambda cases: 0 * cases["size"] + 4.5, pd.DataFrame({"size": range(30)}), profile)
    assert [hold["cause"] for hold in explainer.justify({"size": 3}).holds] == ["no_reason"]


@pytest.mark.parametrize(
    ("taken", "status"),
    [("declined", "written"), ("Bad", "written"), ("", "written"), ("accepted", "held"), ("pending", "held")],
)
def test_a_letter_is_held_unless_the_decision_on_file_is_the_model_s(bank, taken, status):
    assert bank.letter(bank.declined | {"decision": taken}).status == status


@pytest.mark.parametrize(("taken", "status"), [(33.333, "written"), ("33.3", "written"), (35, "held"), ("x", "held")])
def test_a_figure_on_file_may_be_rounded_but_not_different(taken, status):
    explainer = Explainer(lambda cases: cases["size"] / 3, pd.DataFrame({"size": range(120)}), SENDER)
    assert explainer.justify({"size": 100, "decision": taken}).status == status
