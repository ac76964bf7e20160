import re

import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from nlg.lexicon.language import ENGLISH
from nlg.realisers.english import inflection
from saywhy import Explainer, SaywhyError

QUESTIONS = [
    "why?",
    "more",
    "what counted against it",
    "what mattered least",
    "what would change the result",
    "how sure are you",
    "show similar cases",
    "is it fair",
    "how accurate is the model",
    "what matters most across the data",
    "help",
]
BLEMISH = re.compile(r"  | [,.;:)]|\(\s|\.\.|\bnan\b|None(?! of)|\{\{|[a-z]_[a-z]|\b(\w+) \1\b(?<!had had)|\ba [aeio]")


@pytest.mark.parametrize("audience", ["layperson", "expert", "analyst"])
@pytest.mark.parametrize("example", ["loan", "iris", "cars", "tumour"])
def test_answers_are_free_of_blemishes(example, audience, request):
    explainer = request.getfixturevalue(example)
    name = explainer._project.model.space.names[2]
    for row in (3, 77):
        chat = explainer.chat(explainer._project.reference.iloc[row], audience)
        for question in [*QUESTIONS, f"what about {name}", f"what if {name} were higher", f"is the {name} usual"]:
            text = chat.ask(question).text
            assert not BLEMISH.search(text), (question, text)


def test_the_audiences_differ_in_what_is_said(iris):
    lay, expert, analyst = (
        iris.explain(iris._project.profile.case, each).text for each in ("layperson", "expert", "analyst")
    )
    assert "petal size" in lay and "median" not in lay and "CI" not in lay
    assert "| Petal length | 6 cm | 1.6 to 5.1 cm |" in expert and "CI" not in expert
    assert "(CI = " in analyst and "| Cmin | Cmax |" in analyst


def test_column_names_read_as_english_with_no_profile():
    table = pd.DataFrame({"months_loan_duration": range(6, 66), "LoanAmount": range(1000, 7000, 100)})
    explainer = Explainer(lambda rows: rows["months_loan_duration"] + rows["LoanAmount"] / 100, table)
    text = explainer.explain(table.iloc[50]).text
    assert "loan duration (56 months)" in text and "loan amount (6,000)" in text


def test_an_audience_brings_its_own_words_and_templates_and_falls_back_on_the_rest(tmp_path):
    (tmp_path / "verdict.j2").write_text("Desk figure: {{ view.figure }}.")
    desk = {
        "like": "expert",
        "labels": {"x": "exposure"},
        "scales": {"importance": ["minor", "major"]},
        "templates": str(tmp_path),
    }
    explainer = Explainer(lambda rows: rows["x"] * 1.0, pd.DataFrame({"x": range(101)}), {"audiences": {"desk": desk}})
    text = explainer.explain({"x": 90}, "desk").text
    assert text.startswith("Desk figure: 90.") and "the high exposure (90)" in text and "(major)" in text


def test_a_template_cannot_reach_into_python(tmp_path):
    (tmp_path / "en" / "layperson").mkdir(parents=True)
    (tmp_path / "en" / "layperson" / "verdict.j2").write_text("\n{{ view.__class__.__mro__ }}")
    explainer = Explainer(lambda rows: rows["x"] * 1.0, pd.DataFrame({"x": range(9)}), {"templates": str(tmp_path)})
    with pytest.raises(SaywhyError, match=r"verdict\.j2, line 2"):
        explainer.explain({"x": 3})


def test_a_value_from_the_data_stays_text():
    table = pd.DataFrame({"note": ["{{ 7 * 7 }}", "plain"] * 5})
    text = Explainer(lambda rows: (rows["note"] == "plain") * 1.0, table).explain(table.iloc[0]).text
    assert "{{ 7 * 7 }}" in text and "49" not in text


@pytest.mark.parametrize("phrase", ["an hour", "a unit", "an Adelie", "a European", "an 8% rate", "a one-off"])
def test_articles(phrase):
    assert inflection.with_article(phrase.split(" ", 1)[1]) == phrase


@pytest.mark.parametrize(
    ("label", "is_plural"),
    [("savings", True), ("marital status", False), ("number of loans", False), ("children", True)],
)
def test_agreement(label, is_plural):
    assert inflection.is_plural(label) == is_plural


@pytest.mark.parametrize(
    ("share", "text"), [(0.414, "41%"), (0.999, "over 99%"), (0.001, "under 1%"), (0.5996, "59.96%")]
)
def test_percentages(share, text):
    assert ENGLISH.percent(share, apart_from=[0.6]) == text


def test_templates_from_a_later_release_are_refused(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "version.txt").write_text("3")
    with pytest.raises(SaywhyError, match="Upgrade saywhy"):
        Explainer(lambda rows: rows["x"] * 1.0, pd.DataFrame({"x": range(9)}), {"templates": str(tmp_path)})


def test_a_claim_is_paid_and_a_customer_pays():
    table = pd.DataFrame({"time taken to submit": range(100)})
    outcomes = {1: {"label": "paid", "preferred": True}, 0: {"label": "refused"}}
    model = LogisticRegression().fit(table, (table.iloc[:, 0] < 50).astype(int))

    def why(subject):
        profile = {"version": 1, "subject": subject, "outcomes": outcomes}
        return Explainer(model, table, profile).explain(table.iloc[90]).text

    assert "the chance of being paid" in why("claim") and "your long time taken to submit" in why("claim")
    assert "the chance of paying" in why("customer")


def test_one_condition_takes_an_article():
    table = pd.DataFrame({"prior_condition": ["yes", "no"] * 50, "x": range(100)})
    explainer = Explainer(lambda rows: (rows["prior_condition"] == "yes") * 100.0 + rows["x"] / 10, table)
    assert "aving a prior condition" in explainer.explain(table.iloc[0]).text
