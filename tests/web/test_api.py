import datetime
import io
import zipfile

import pandas as pd
import pytest

from saywhy import Explainer


@pytest.fixture
def case(loan):
    return dict(loan._project.profile.case)


def test_health_and_the_description_need_no_token(open_site):
    site = open_site(token="a-long-enough-token")
    assert site.get("http://127.0.0.1/health").json() == {"status": "ok"}
    paths = site.get("http://127.0.0.1/openapi.json").json()["paths"]
    assert {"/api/v1/explain", "/api/v1/justify", "/api/v1/conversations/{conversation}/messages"} <= set(paths)


def test_explain_gives_what_python_does(site, loan, case):
    assert site.post("explain", json={"case": case}).json() == loan.explain(case).to_dict()
    by_row = site.post("explain", json={"row": 3, "audience": "analyst"}).json()
    assert by_row == loan.explain(loan._project.reference.iloc[3], "analyst").to_dict()
    assert site.get("conversations").json() == []


def test_justify_gives_what_python_does(site, loan, case):
    letter = site.post("justify", json={"case": case, "date": "2025-03-04", "reference": "A-17"}).json()
    assert letter == loan.justify(case, date=datetime.date(2025, 3, 4), reference="A-17").to_dict()


def test_a_conversation_says_what_a_python_chat_does(site, loan, case):
    conversation, chat = site.start(case=case), loan.chat(case)
    chat.ask("why?")  # the page opens with this answer
    for question in ("what about my income?", "what if it were 60000?", "what can I do?"):
        assert site.ask(conversation, question)["answer"] == chat.ask(question).to_dict()


def test_changed_values_are_a_what_if_and_leave_the_case_alone(site, loan, case):
    changes = {"loan_amount": 8000, "has_guarantor": True}
    reply = site.post(f"conversations/{site.start()}/messages", json={"changes": changes}).json()
    assert reply["answer"]["decision"] == loan.explain(case | changes).decision
    assert reply["case"]["decision"] == "Declined"
    amount = next(value for value in reply["case"]["values"] if value["input"] == "loan_amount")
    assert (amount["present"]["text"], amount["trial"]["text"]) == ("$16,000", "$8,000")


def test_a_correction_shows_in_the_case_but_never_in_its_letter(site):
    conversation = site.start()
    shown = site.ask(conversation, "my loan amount is actually 4000")["case"]
    assert [value["input"] for value in shown["values"] if value["corrected"]] == ["loan_amount"]
    assert (shown["decision"], shown["supposed"]) == ("Declined", "Approved")
    letter = site.get(f"conversations/{conversation}/letter").text
    assert "$16,000" in letter and "$4,000" not in letter


def test_a_letter_downloads_as_a_word_file(site):
    download = site.get(f"conversations/{site.start()}/letter?format=docx")
    assert download.headers["content-disposition"] == 'attachment; filename="letter.docx"'
    assert b"Example Bank" in zipfile.ZipFile(io.BytesIO(download.content)).read("word/document.xml")


def test_a_picture_comes_with_its_text_alternative(site, loan, case):
    (path,) = site.ask(site.start(), "what about my credit score?")["pictures"]
    picture = site.get(f"http://127.0.0.1/{path}").json()
    assert picture["alt"] == loan.plot(case, "credit_score").alt
    assert "Credit score</text>" in picture["svg"]
    assert site.get(f"http://127.0.0.1/{path[:-4]}").status_code == 404


def test_dates_gaps_and_coded_categories_survive_the_store(open_site):
    data = pd.DataFrame(
        {
            "opened": pd.date_range("2020-01-01", periods=40, freq="MS"),
            "size": [None, *range(39)],
            "tier": pd.Categorical([1, 2] * 20),
        }
    )
    scorer = Explainer(lambda rows: rows["opened"].dt.year + rows["size"].fillna(0) + rows["tier"].astype(int), data)
    site = open_site(scorer)
    messages = f"conversations/{site.start(row=0)}/messages"
    for changes, score in (({"opened": "2022-05-01"}, 2023), ({"tier": 2}, 2022), ({"size": 7}, 2028)):
        assert site.post(messages, json={"changes": changes}).json()["answer"]["decision"]["value"] == score
    assert site.get("session").json()["letter_formats"] == []


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("explain", {"row": 10**9}, "no row 1000000000"),
        ("explain", {"row": -1}, "no row -1"),
        ("explain", {"row": 1, "case": {}}, "not both"),
        ("explain", {"case": {"age": 40}}, "annual_income"),
        ("explain", {"case": {"age": [40]}}, "case.age"),
        ("explain", {"audience": "expret"}, "expert"),
        ("explain", {"rows": 3}, "rows"),
        ("explain", [], "JSON object"),
        ("justify", {"date": "soon"}, "date"),
        ("links", {"days": 0}, "days"),
        ("conversations", {"scope": "some"}, "scope"),
        ("messages", {}, "Send a question"),
        ("messages", {"text": "  "}, "Send a question"),
        ("messages", {"text": "why?", "action": "undo"}, "Send a question"),
        ("messages", {"action": "redo"}, "undo"),
        ("messages", {"audience": "expret"}, "expert"),
        ("messages", {"changes": {"savngs": 1}}, "savings"),
        ("messages", {"changes": {"savings": "plenty"}}, "plenty"),
        ("messages", {"changes": {"savings": 10**400}}, "savings"),
        ("messages", {"changes": {"housing": "rnt"}}, "rent"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(site, route, body, cause):
    conversation = site.start()
    refusal = site.post(f"conversations/{conversation}/messages" if route == "messages" else route, json=body)
    assert refusal.status_code == 422
    assert cause in refusal.json()["detail"]
    assert site.questions(conversation) == []


@pytest.mark.parametrize(
    "content", [b"{", b"\xff\xfe", b'{"text": "\\ud800"}', b'{"changes": {"age": NaN}}', b"[" * 9999]
)
def test_a_broken_body_is_refused(site, content):
    headers = {"Content-Type": "application/json"}
    refusal = site.post(f"conversations/{site.start()}/messages", content=content, headers=headers)
    assert refusal.status_code in (400, 422)
    assert isinstance(refusal.json()["detail"], str)


def test_a_hidden_input_is_not_among_the_pages_values(open_site):
    site = open_site(Explainer.load("bureau"))
    shown = [each["input"] for each in site.get(f"conversations/{site.start()}").json()["case"]["values"]]
    assert ("debt_ratio" in shown, "log_income" in shown) == (True, False)
