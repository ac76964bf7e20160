"""The ways in which text made from CI and CU can mislead, each on a model built to provoke it."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from saywhy import Explainer

DICE = np.random.default_rng(0)
TABLE = pd.DataFrame(DICE.integers(0, 101, (400, 4)), columns=["income", "savings", "deposit", "rating"])
LENDING = {
    "subject": "application",
    "outcomes": {1: {"label": "approved", "preferred": True}, 0: {"label": "declined"}},
}
MIDDLING = dict.fromkeys(TABLE, 50)


class Classifier:
    classes_ = (0, 1)

    def __init__(self, chance):
        self.chance = chance

    def predict_proba(self, rows):
        chance = np.clip(np.asarray(self.chance(rows), dtype=float), 0, 1)
        return np.column_stack([1 - chance, chance])


def lender(chance, table=TABLE, **profile):
    return Explainer(Classifier(chance), table, LENDING | profile)


def sides(answer):
    return {reason["input"]: reason["side"] for reason in answer.reasons}


def test_an_important_input_with_a_good_value_is_no_reason_for_refusal():
    answer = lender(lambda f: (0.4 * f.income + 0.3 * f.savings + 0.3 * f.rating) / 100).explain(
        MIDDLING | {"income": 90, "savings": 0, "rating": 10}
    )
    assert list(sides(answer).items()) == [("savings", "against"), ("rating", "against"), ("income", "for")]


def test_a_value_that_nearly_everyone_shares_is_not_blamed():
    table = TABLE.assign(guarantor=np.arange(400) < 8)
    explainer = lender(lambda f: 0.3 * f.guarantor + f.income / 150, table)
    assert list(sides(explainer.explain(MIDDLING | {"income": 20, "guarantor": False}))) == ["income"]


@pytest.mark.parametrize("row", range(12))
def test_the_word_for_a_value_never_contradicts_its_side(row, loan):
    answer = loan.explain(loan._project.reference.iloc[row], "expert")
    words = re.findall(r"\((?:very )?(unfavourable|favourable)\) \|", answer.text)
    ranked = sorted(answer.reasons, key=lambda each: -abs(each["influence"]))
    assert words[: len(ranked)] == [{"for": "favourable", "against": "unfavourable"}[each["side"]] for each in ranked]


def test_where_lower_is_better_the_words_swap_and_the_numbers_do_not():
    answers = [
        Explainer(lambda f: f.income * 1.0, TABLE, {"output": {"better": better}}).explain(
            MIDDLING | {"income": 95}, "expert"
        )
        for better in ("higher", "lower")
    ]
    assert answers[0].reasons == answers[1].reasons
    assert "very favourable" in answers[0].text and "very unfavourable" in answers[1].text


def test_a_wide_model_has_important_inputs_unless_the_scale_is_absolute():
    table = pd.DataFrame(DICE.random((200, 25))).add_prefix("signal ")
    case = dict.fromkeys(table, 0.5) | {"signal 3": 0.02}
    texts = [
        lender(lambda f: f.mean(axis=1), table, scales={"mode": mode}).explain(case, "analyst").text
        for mode in ("relative", "absolute")
    ]
    assert "signal 3 is important" in texts[0] and "signal 3 is not important" in texts[1]


def test_where_no_single_input_moves_anything_a_set_is_named():
    explainer = lender(lambda f: 0.01 + 0.98 * ((f.income > 60) & (f.savings > 60)))
    text = explainer.explain(MIDDLING | {"income": 10, "savings": 10}).text
    assert text.endswith(
        "No one detail stands out, but two decide it together: your low income (10) and your low savings (10). "
        "If both were typical of approved applications, your application would be approved."
    )


def test_a_tiny_span_gets_no_word_for_its_value():
    explainer = lender(lambda f: f.income / 110 + f.rating / 1e5)
    text = explainer.chat(MIDDLING | {"rating": 0}, "expert").ask("what about the rating").text
    assert "little difference" in text and "favourable" not in text


@pytest.mark.parametrize("audience", ["layperson", "expert", "analyst"])
def test_supporting_an_outcome_is_not_called_good_without_a_preference(audience):
    outcomes = {1: {"label": "diseased"}, 0: {"label": "healthy"}}
    explainer = Explainer(Classifier(lambda f: f.rating / 100), TABLE, {"outcomes": outcomes})
    text = explainer.explain(MIDDLING | {"rating": 95}, audience).text
    assert "diseased" in text and not re.search("good|bad|excellent|favour", text)


def test_a_direction_is_claimed_only_where_the_curve_has_one():
    def text(chance):
        return lender(chance).chat(MIDDLING | {"income": 10}).ask("what about my income").text

    assert "rises as your income goes up" in text(lambda f: f.income / 100)
    assert " goes " not in text(lambda f: 1 - abs(f.income - 50) / 50)


def test_a_figure_just_under_the_cut_off_is_not_rounded_onto_it():
    outcomes = {1: {"label": "approved", "preferred": True, "threshold": 0.6}, 0: {"label": "declined"}}
    text = lender(lambda f: 0.096 + f.income / 100, outcomes=outcomes).explain(MIDDLING).text
    assert "was declined" in text and "59.6%" in text and "needs 60%" in text


def test_advice_leaves_alone_what_looks_protected_even_with_no_profile():
    table = TABLE.assign(age=DICE.integers(20, 70, 400))
    explainer = Explainer(Classifier(lambda f: f.age / 100 + f.income / 400), table)
    answer = explainer.chat(MIDDLING | {"age": 30}).ask("what would change the result?")
    assert [list(each["changes"]) for each in answer.suggestions] == [["income"]]


def test_a_value_outside_the_data_is_pointed_out():
    chat = lender(lambda f: f.income / 300).chat(MIDDLING)
    assert "outside the range of the data" in chat.ask("what if my income were 250").text
    assert "outside" not in chat.ask("what if my income were 80").text


def test_a_search_that_found_nothing_claims_no_more():
    table = TABLE + DICE.random(TABLE.shape)
    text = lender(lambda f: f.sum(axis=1) / 2000, table).chat(MIDDLING).ask("what can I do?").text
    assert "I found no" in text and "No change" not in text


def test_a_far_out_value_gets_a_remedy_that_is_still_rare():
    table = pd.DataFrame({"vibration": [*np.linspace(1, 4, 194).round(2), 6, 7, 8, 10, 11, 12]})
    profile = {"outcomes": {0: {"label": "cleared", "preferred": True}, 1: {"label": "flagged for inspection"}}}
    model = DecisionTreeClassifier().fit(table, (table.vibration > 9).astype(int))
    text = Explainer(model, table, profile).explain({"vibration": 12}).text
    assert "was flagged for inspection" in text and re.search(r"If the vibration were 8\.\d+ or less", text)


def test_what_would_have_lost_an_approval_is_not_held_to_what_advice_may_change():
    table = pd.DataFrame({"sessions_done": list(range(10)) * 10})
    profile = {
        "outcomes": {1: {"label": "approved", "preferred": True}, 0: {"label": "denied"}},
        "features": {"sessions_done": {"change": "up"}},
    }
    explainer = Explainer(DecisionTreeClassifier().fit(table, (table.sessions_done > 5).astype(int)), table, profile)
    assert explainer.why_not({"sessions_done": 9}, 0).suggestions[0]["changes"] == {"sessions_done": 5}
    assert "would be denied" in explainer.advise({"sessions_done": 9}).text
