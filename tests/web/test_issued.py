"""A link shows the decision that was issued, whatever has happened since."""

import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from saywhy import Explainer

CASE = {"income": 30, "debt": 28, "savings": 9}
OUTCOMES = {1: {"label": "approved", "preferred": True, "threshold": 0.6}, 0: {"label": "declined"}}
SENDER = {"sender": "Example Bank", "contact": "reviews@example.org"}


def lender(bias=0.0, threshold=0.6, income="income", rows=slice(None), **keys):
    data = pd.DataFrame(np.random.default_rng(0).integers(5, 60, (80, 3)), columns=[income, "debt", "savings"])

    def model(cases):
        chance = 1 / (1 + np.exp(-(0.08 * cases[income] - 0.1 * cases["debt"] + 0.03 * cases["savings"] + bias)))
        return pd.DataFrame({0: 1 - chance, 1: chance})

    outcomes = OUTCOMES | {1: OUTCOMES[1] | {"threshold": threshold}}
    profile = {"version": 1, "subject": "application", "outcomes": outcomes, "letter": SENDER} | keys
    return Explainer(model, data[rows], profile)


@pytest.fixture(scope="module")
def first():
    return lender(audiences={"branch": {"like": "layperson"}})


@pytest.fixture
def issue(open_site, first):
    """Gives the letter, and a function that opens its link on a server with another explainer."""

    def issue(case=CASE, explainer=first, **request):
        body = {"case": case, "link": True, "date": "2025-03-04", "reference": "A-17"} | request
        letter = open_site(explainer).post("justify", json=body).raise_for_status().json()
        token = letter["link"].partition("#link=")[2]
        return letter, token.split(".")[1], lambda later=explainer: open_site(later).holding(token)

    return issue


LATER = {
    "a lower cut-off": (lambda: lender(threshold=0.3), "result"),
    "a kinder model": (lambda: lender(bias=2), "result"),
    "a renamed input": (lambda: lender(income="pay"), "result"),
    "a slightly other cut-off": (lambda: lender(threshold=0.7), "figures"),
    "a slightly other model": (lambda: lender(bias=0.2), "figures"),
    "other words": (lambda: lender(subject="request", letter={"sender": "New Name", "contact": "x@example.org"}), None),
}


@pytest.mark.parametrize("change", LATER)
def test_the_heading_the_reasons_and_the_letter_stay_as_they_were_issued(issue, change):
    letter, own, visit = issue(audience="branch")
    before = visit().get(f"conversations/{own}").json()["case"]
    later, difference = LATER[change]
    holder = visit(later())
    shown = holder.get(f"conversations/{own}").json()

    assert (shown["case"]["title"], shown["case"]["decision"]) == ("Your application", "Declined")
    assert (shown["date"], shown["reference"]) == ("2025-03-04", "A-17")
    assert shown["case"]["grounds"] == before["grounds"]
    assert shown["case"]["summary"]["answer"]["reasons"] == letter["reasons"]
    assert holder.get(f"conversations/{own}/letter").text.strip() == letter["text"]
    assert holder.ask(own, "put that in writing")["answer"]["text"] == letter["text"]
    assert (shown["model_changed"], len(shown["notices"])) == (bool(difference), int(bool(difference)))
    assert shown["takes"] == ("text" if difference == "result" else "anything")
    for question in ("why?", "was I approved?", "how sure are you?") if difference else ():
        answer = holder.ask(own, question)["answer"]
        assert (answer["text"], answer["decision"]) == (before["summary"]["answer"]["text"], letter["decision"])


def test_the_page_names_every_reason_that_the_letter_does(loan, site):
    letter = site.post("justify", json={}).json()
    for conversation in (site.start(), site.invite()[1]):
        (reasons,) = (
            each["rows"]
            for each in site.get(f"conversations/{conversation}").json()["case"]["grounds"]
            if each["kind"] == "numbers"
        )
        assert len(reasons) == len(letter["reasons"]) > 1
        assert all(text in letter["text"] for (text,) in reasons)


@pytest.mark.parametrize("change", ["a kinder model", "a renamed input"])
def test_where_todays_model_would_decide_otherwise_it_says_nothing(issue, change):
    letter, own, visit = issue()
    holder = visit(LATER[change][0]())
    for question in (
        "what if my debt were 5?",
        "what can I do?",
        "hello",
        "my savings are actually 50",
        "what about debt",
    ):
        reply = holder.ask(own, question)
        assert "approved" not in reply["answer"]["text"] and "reviews@example.org" in reply["answer"]["text"]
        assert (reply["answer"]["decision"], reply["pictures"]) == (letter["decision"], [])
        assert {each["input"]: each["present"]["value"] for each in reply["case"]["values"]} == CASE
    assert holder.post(f"conversations/{own}/messages", json={"changes": {"debt": 5}}).status_code == 409
    assert holder.post(f"conversations/{own}/reviews", json={}).status_code == 201


def test_where_only_the_figures_differ_an_answer_says_which_model_gave_it(issue):
    _, own, visit = issue()
    assert visit().ask(own, "what about my debt?")["pictures"]
    holder = visit(lender(bias=0.2))
    assert "today's model" in holder.ask(own, "what if my debt were 5?")["answer"]["text"]
    assert holder.get(f"conversations/{own}").json()["turns"][0]["pictures"] == []
    verdict = holder.ask(own, "was I approved?")
    assert (verdict["supposed"], verdict["case"]["supposed"]) == (False, None)


def test_other_reference_data_that_changes_the_reasons_is_a_change(issue, first):
    _, own, visit = issue()
    later = lender(rows=(first._project.reference["savings"] < 15).to_numpy())
    assert visit(later).get(f"conversations/{own}").json()["model_changed"]


def test_the_letters_look_outlasts_its_templates_and_logo(issue, tmp_path):
    (sheet := tmp_path / "words/en/layperson/letter.css").parent.mkdir(parents=True)
    sheet.write_text("body { color: teal }")
    lender().plot(CASE).savefig(logo := tmp_path / "logo.png", dpi=10)
    _, own, visit = issue(explainer=lender(templates=str(tmp_path / "words"), letter=SENDER | {"logo": str(logo)}))
    holder = visit(lender())
    assert "color: teal" in holder.get(f"conversations/{own}/letter?format=html").text
    word = zipfile.ZipFile(io.BytesIO(holder.get(f"conversations/{own}/letter?format=docx").content))
    assert word.read("word/media/image1.png") == logo.read_bytes()


def test_a_correction_is_marked_as_supposed_and_leaves_the_heading(issue):
    _, own, visit = issue()
    holder = visit()
    before = holder.get(f"conversations/{own}").json()["case"]
    for question, is_supposed in (("my debt is actually 6", True), ("why?", True), ("thanks", False), ("undo", False)):
        reply = holder.ask(own, question)
        assert reply["supposed"] is is_supposed
        assert reply["case"]["supposed"] == (None if question == "undo" else "Approved")
        assert [reply["case"][key] for key in ("decision", "grounds", "summary")] == [
            before[key] for key in ("decision", "grounds", "summary")
        ]


def test_a_held_letters_link_shows_no_result_until_it_is_released(issue, open_site, first):
    letter, own, visit = issue(CASE | {"decision": "approved"})
    holder, owner, path = visit(), open_site(first), f"conversations/{own}"
    shown = holder.get(path)
    assert (shown.json()["status"], shown.json()["case"]["summary"]["answer"]["decision"]) == ("held", None)
    assert not any(word in shown.text.lower() for word in ("declined", "approved", "against"))
    for refusal in (holder.get(f"{path}/letter"), holder.post(f"{path}/messages", json={"text": "why?"})):
        assert (refusal.status_code, refusal.json()["contact"]) == (409, "reviews@example.org")
    (picture,) = owner.get(path).json()["case"]["summary"]["pictures"]
    assert holder.get(f"http://127.0.0.1/{picture}").status_code == 404
    assert owner.get(f"{path}/letter").text.strip() == letter["text"]

    assert owner.post(f"{path}/release", json={"by": " ", "note": "Fine"}).status_code == 422
    assert owner.post(f"{path}/release", json={"by": "A. Reviewer", "note": "Fine"}).status_code == 204
    assert holder.get(path).json()["case"]["decision"] == "Declined"
    assert letter["holds"][0]["message"] not in holder.get(f"{path}/letter").text
    assert (owner.get(path).json()["hold"]["released"]["by"], holder.get(path).json()["hold"]) == ("A. Reviewer", None)


def test_without_a_sender_a_link_keeps_its_decision_all_the_same(open_site):
    link = open_site(lender(letter={})).post("links", json={"case": CASE}).json()
    holder = open_site(lender(bias=2, letter={})).holding(link["token"])
    shown = holder.get(f"conversations/{link['conversation']}").json()
    assert (shown["case"]["decision"], shown["has_letter"]) == ("Declined", False)
    assert "declined" in holder.ask(link["conversation"], "why?")["answer"]["text"]


def test_a_letter_in_the_chat_has_headings_and_no_underlines(site):
    for client, conversation in ((site, site.start()), site.invite(audience="analyst")):
        blocks = client.ask(conversation, "put that in writing")["blocks"]
        assert "heading" in {each["kind"] for each in blocks} and "---" not in str(blocks)
    assert "table" in {each["kind"] for each in blocks}


def test_an_input_that_the_model_drops_is_never_said_to_be_used(open_site):
    data = pd.DataFrame({"income": range(40), "age": range(20, 60)})
    model = make_pipeline(make_column_transformer(("passthrough", ["income"])), LogisticRegression())
    profile = {"subject": "application", "features": {"age": {"protected": True}}}
    site = open_site(Explainer(model.fit(data, data["income"] > 19), data, profile))
    holder, own = site.invite(row=3)
    assert [each["input"] for each in holder.get(f"conversations/{own}").json()["case"]["values"]] == ["income"]
    assert holder.ask(own, "is the model fair?")["answer"]["text"].startswith("The model makes no use of your age.")
