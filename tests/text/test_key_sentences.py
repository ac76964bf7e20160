"""What an adviser adds, word for word, each on a model built to call for it."""

import re

import numpy as np
import pandas as pd
import pytest

from nlg.lexicon.language import TEMPLATES
from saywhy import Explainer

STEPS = np.arange(400) % 101
TABLE = pd.DataFrame({"income": STEPS, "amount": STEPS * 37 % 101, "home": np.where(STEPS * 7 % 3, "own", "rent")})
CASE = {"income": 50, "amount": 50, "home": "own"}
LENDING = {1: {"label": "approved", "preferred": True}, 0: {"label": "declined"}}


class Classifier:
    classes_ = (0, 1)

    def __init__(self, chance):
        self.chance = chance

    def predict_proba(self, rows):
        chance = np.clip(np.asarray(self.chance(rows), dtype=float), 0, 1)
        return np.column_stack([1 - chance, chance])


def explainer(chance, subject="application", outcomes=LENDING, **profile):
    keys = {"subject": subject, "outcomes": outcomes, "letter": {"sender": "Bank", "contact": "us"}}
    return Explainer(Classifier(chance), TABLE, keys | profile)


def test_a_decline(loan):
    assert loan.explain(loan._project.usual_case).text == (
        "Your application was declined: the model puts the chance of repayment at 42%, and approval needs 60%. "
        "The main reason is your large loan amount ($16,000): for most approved applications it is $10,000 or less. "
        "Your long loan term (48 months) and renting your home also counted against you, while having no missed "
        "payments helped. If your loan amount were $11,000 or less, and nothing else changed, your application would "
        "be approved."
    )


def test_staff_get_the_same_in_the_third_person(loan):
    case = loan._project.usual_case
    note = loan.justify(case, "staff").text
    assert "1. The loan amount is $16,000 (reason code R02). For most approved applications it is $10,000" in note
    assert not re.search(r"\b([Yy]our?|Dear)\b", note + loan.explain(case, "staff").text)


def test_a_spike_is_told_as_one():
    text = explainer(lambda f: 0.1 + 0.6 * (f.amount == 50)).explain(CASE).text
    assert re.search(r"\(50\), but that looks like a quirk of the model: if the amount were \d+, the .* be 10%\.", text)


def test_a_direction_against_what_is_expected_is_told_as_a_surprise():
    def text(expect):
        lender = explainer(lambda f: f.amount / 100, features={"amount": {"expect": expect}})
        return lender.explain(CASE | {"amount": 10}).text

    assert "small amount (10), odd as that may seem: if the amount were 50, the approval score would be 50%." in text(
        "down"
    )
    assert "odd" not in text("up")


def test_a_category_is_set_beside_the_other_result_in_the_profiles_words():
    features = {"home": {"phrases": {"rent": "living in a rented flat"}}}
    text = explainer(lambda f: 0.8 - 0.5 * (f.home == "rent"), features=features).explain(CASE | {"home": "rent"}).text
    assert "The main reason is living in a rented flat. That applies to no approved application in the data." in text


def test_a_cut_off_at_one_percent_still_has_reasons_and_is_told_as_a_risk():
    outcomes = {1: {"label": "flagged", "threshold": 0.01}, 0: {"label": "cleared", "preferred": True}}
    text = explainer(lambda f: f.amount / 8000, "claim", outcomes).explain(CASE | {"amount": 96}).text
    assert text.startswith(
        "Your claim was flagged: the model puts the risk at 1.2%, and the cut-off is 1%. "
        "The main reason is the large amount (96). It is larger than for any cleared claim in the data."
    )


def test_a_risk_is_raised_and_lowered_while_programs_get_the_preferred_class():
    outcomes = {1: {"label": "will leave", "event": "leaving"}, 0: {"label": "will stay", "preferred": True}}
    churn = explainer(lambda f: 0.5 + (f.amount - f.income / 2) / 200, "customer", outcomes)
    answer = churn.explain(CASE | {"amount": 90, "income": 90})
    assert answer.text.startswith("The model predicts that this customer will leave: it puts the risk of leaving at 7")
    assert "The income (90) lowers the risk" in answer.text
    assert (answer.about, answer.reasons[0]["side"]) == (0, "against")


def test_any_participle_is_a_decision_on_an_application():
    outcomes = {1: {"label": "underwritten", "form": "decision", "preferred": True}, 0: {"label": "deferred"}}
    text = explainer(lambda f: f.income / 100, outcomes=outcomes).explain(CASE | {"income": 10}).text
    assert text.startswith("Your application was deferred") and text.endswith("application would be underwritten.")


def test_a_letter_gives_the_set_that_decides_where_no_input_does():
    letter = explainer(lambda f: 0.01 + 0.98 * ((f.income > 60) & (f.amount < 40))).justify(
        CASE | {"income": 10, "amount": 90}
    )
    assert letter.status == "written" and {each["input"] for each in letter.reasons} == {"income", "amount"}
    assert "No one detail stands out, but these settle it between them:" in letter.text


def test_every_tumour_gets_a_reason(tumour):
    assert all(tumour.explain(tumour._project.row(row), "expert").reasons for row in range(0, 400, 13))


def test_an_expert_hears_of_the_input_that_could_do_most_though_it_is_no_reason():
    text = (
        explainer(lambda f: (f.income - 50) / 150 + 0.3 + f.amount / 500).explain(CASE | {"amount": 5}, "expert").text
    )
    assert "The income (50) has little effect as it stands, but could move the estimate most" in text
    assert "\n| Income | 50 |" in text


def test_no_template_calculates_or_looks_inside_a_text():
    def code_of(path):
        return " ".join(re.findall(r"\{[{%].*?[%}]\}", re.sub(r'"[^"\n]*"', '""', path.read_text("utf-8")), re.DOTALL))

    fault = re.compile(r"\.(?:(?:starts|ends)with|remove(?:pre|suf)fix|split|strip|lower)\(|[\w)] [*/-] [\w(]")
    assert [path.name for path in TEMPLATES.rglob("*.j2") if fault.search(code_of(path))] == []


def test_an_unwelcome_result_that_was_avoided_is_no_double_negative():
    chat = explainer(lambda rows: rows.income / 100).chat(CASE | {"income": 90})
    assert chat.ask("why not declined?").text.startswith("Your application was approved rather than declined mainly")


def test_a_class_of_risk_is_not_the_risk_of_a_risk():
    risks = {0: {"label": "low risk", "preferred": True}, 1: {"label": "high risk"}}
    text = explainer(lambda rows: rows.amount / 100, "machine", risks).explain(CASE | {"amount": 90}).text
    assert text.startswith("The model classes this machine as “high risk”: it puts the risk at 90%.")


def test_a_concept_that_is_told_without_its_values_names_its_chief_member():
    table = TABLE.assign(size=STEPS * 13 % 101, floors=STEPS * 17 % 101)
    keys = {"subject": "home", "concepts": {"building": ["amount", "size", "floors"]}}
    estimator = Explainer(lambda rows: 3 * rows["income"] + 2 * rows["size"] + 0.1 * rows["floors"], table, keys)
    text = estimator.explain(CASE | {"income": 95, "size": 90, "floors": 50}).text
    assert "The building (above all the size, 90) also raises the estimate." in text


def test_an_estimate_with_no_goal_is_moved_as_far_as_it_can_be():
    keys = {"output": {"label": "bill", "better": "lower"}, "features": {"income": {"change": "never"}}}
    estimator = Explainer(lambda rows: 10 * rows["income"] + 0.2 * rows["amount"], TABLE, keys)
    assert estimator.advise(CASE).text.startswith("The furthest I could move the estimate was from 510 to 500, if")


def test_common_kinds_of_column_read_as_english_with_no_labels():
    table = pd.DataFrame(
        {
            "DaysUnoccupied": STEPS,
            "ReceiptsProvided": np.where(STEPS % 2, "Yes", "No"),
            "Residency": np.where(STEPS % 3, "IN_STATE", "OVERSEAS"),
        }
    )

    def chance(rows):
        return 0.9 - rows.DaysUnoccupied / 200 - 0.2 * (rows.ReceiptsProvided == "No") - 0.1 * (rows.Residency > "J")

    claim = {"DaysUnoccupied": 90, "ReceiptsProvided": "No", "Residency": "OVERSEAS"}
    text = Explainer(Classifier(chance), table, {"subject": "claim", "outcomes": LENDING}).explain(claim).text
    assert "the high number of days unoccupied (90)" in text
    assert "Not providing receipts and your residency (overseas) also counted against you." in text


@pytest.mark.parametrize(
    ("subject", "words", "result", "peers"),
    [
        ("employee", {"label": "leave"}, "predicts that this employee will leave", "employee predicted to leave"),
        ("trip", {"label": "be cancelled", "form": "verb"}, "this trip will be cancelled", "predicted to be cancelled"),
        ("booking", {"label": "cancelled"}, "classes this booking as cancelled", "booking classed as cancelled"),
    ],
)
def test_an_outcome_that_is_a_verb_is_given_a_tense(subject, words, result, peers):
    model = explainer(lambda rows: rows.amount / 100, subject, {0: {"label": "kept", "preferred": True}, 1: words})
    assert result in model.explain(CASE | {"amount": 90}).text
    assert peers in model.explain(CASE | {"amount": 10}).text


def test_a_value_that_a_reason_calls_high_is_not_just_called_usual():
    chat = explainer(lambda rows: 0.9 - rows.amount / 100).chat(CASE | {"amount": 68})
    assert "the large amount (68)" in chat.ask("why?").text
    assert "is not unusual, though higher than for most applications." in chat.ask("is the amount high?").text
