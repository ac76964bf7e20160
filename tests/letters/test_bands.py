"""One score, cut into decisions."""

import numpy as np
import pandas as pd
import pytest

from saywhy import Explainer, SaywhyError

TABLE = pd.DataFrame({"income": np.arange(101) * 1000, "debt": np.arange(101) * 37 % 101 * 100})
BANDS = {"cuts": [580, 660], "labels": ["declined", "referred", "approved"], "preferred": "approved"}


def points(cases):
    return 500 + cases.income / 400 - cases.debt / 200


def scorecard(model=points, label="credit score", **bands):
    letter = {"sender": "Example Bank", "contact": "reviews@example.org"}
    keys = {"subject": "application", "bands": BANDS | bands, "output": {"label": label}, "letter": letter}
    return Explainer(model, TABLE, keys)


@pytest.mark.parametrize(
    ("income", "outcome", "opening"),
    [
        (31_600, "declined", "We are sorry to tell you that your application was declined."),
        (32_000, "referred", "Your application has been referred, so there is no final decision on it yet."),
        (63_600, "referred", "An update on your application"),
        (64_000, "approved", "We are pleased to tell you that your application was approved."),
    ],
)
def test_a_band_starts_at_its_cut_and_has_its_own_tone(income, outcome, opening):
    letter = scorecard().justify({"income": income, "debt": 0})
    assert letter.decision == {"outcome": outcome, "value": 500 + income / 400, "probabilities": None}
    assert opening in letter.text
    assert bool(letter.suggestions) == (outcome != "approved")


def test_the_margin_and_the_advice_are_for_the_preferred_band():
    explainer, case = scorecard(), {"income": 45_000, "debt": 4000}
    assert (
        "the credit score at 592, and approval needs 660 or more (referral needs 580 or more)"
        in explainer.explain(case).text
    )
    suggestions = explainer.advise(case).suggestions
    assert suggestions
    assert all(points(pd.DataFrame([case | each["changes"]]))[0] > 660 for each in suggestions)


def test_the_lowest_band_may_be_the_preferred_one():
    labels = ["approved", "referred", "declined"]
    explainer = scorecard(lambda cases: 1240 - points(cases), "risk score", labels=labels)
    letter = explainer.justify({"income": 20_000, "debt": 5000})
    assert "approval needs less than 580" in letter.text
    assert "counted most against your application" in letter.text
    assert letter.reasons[0]["input"] == "income"
    assert letter.suggestions[0]["decision"]["outcome"] == "approved"


def test_the_chat_tells_of_a_move_between_bands():
    chat = scorecard().chat({"income": 20_000, "debt": 0})
    answer = chat.ask("what if my income were 40000?")
    assert answer.decision["outcome"] == "referred"
    assert "would be referred" in answer.text
    assert "wasn't approved mainly because of your low income" in chat.ask("why not approved?").text


@pytest.mark.parametrize("bands", [{"cuts": [660, 580]}, {"cuts": [600]}, {"preferred": "granted"}])
def test_bands_that_make_no_sense_are_refused(bands):
    with pytest.raises(SaywhyError, match="bands"):
        scorecard(**bands)


@pytest.mark.parametrize(
    "question", ["what score do I need?", "what is my score", "what are the bands?", "what does referred mean?"]
)
def test_a_question_about_the_score_gets_the_cuts(question):
    text = scorecard().chat({"income": 40_000, "debt": 0}).ask(question).text
    assert "approval needs 660 or more (referral needs 580 or more)." in text
    assert "600" in text
