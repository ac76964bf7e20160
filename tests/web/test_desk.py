from datetime import UTC, datetime, timedelta

import pandas as pd
import pytest

from dialogue.catalogue import labels
from saywhy import Explainer, SaywhyError


def scorer(**keys):
    data = pd.DataFrame({"amount": range(100, 140), "years": [row % 7 for row in range(40)]})
    data = data.assign(
        customer=[f"C-{row:04d}" for row in range(40)], name=["Ada Example", "Bo 100%", "Cy", "Di MÜLLER", *["Cy"] * 36]
    )
    profile = {
        "version": 1,
        "id": "customer",
        "ignore": ["name"],
        "letter": {"sender": "Example Bank", "contact": "r@example.org"},
    }
    return Explainer(lambda rows: rows.sum(axis=1), data, profile | keys)


def found(site, **query):
    return [each["id"] for each in site.get("conversations", params=query).raise_for_status().json()]


def test_a_case_is_found_by_its_id_its_row_or_a_name(open_site):
    site = open_site(scorer())
    for words, ids in (("c-0007", ["C-0007"]), ("7", ["C-0007"]), ("ada", ["C-0000"]), ("%", ["C-0001"]), ("zz", [])):
        assert [each["id"] for each in site.get("cases", params={"search": words}).json()] == ids
    link = site.post("links", json={"row": 7}).json()
    assert (link["case_id"], link["reference"], link["audience"]) == ("C-0007", "C-0007", "layperson")
    assert site.ask(site.start(), "show me customer C-0012")["case"]["id"] == "C-0012"


@pytest.mark.parametrize(("column", "cause"), [("custmer", "customer"), ("name", "more than one row")])
def test_an_id_column_must_exist_and_name_each_row_once(column, cause):
    with pytest.raises(SaywhyError, match=cause):
        scorer(id=column)


def test_conversations_are_found_by_reference_case_date_or_link(open_site, store):
    site = open_site(scorer(), store=store)
    link = site.post("links", json={"row": 3, "reference": "APP_17", "date": "2025-03-04"}).json()
    old, (_, other), unused = link["conversation"], site.invite(row=4, reference="APPX17"), site.start(row=9)
    for query in (
        {"search": "pp_1"},
        {"search": "c-0003"},
        {"case": "C-0003"},
        {"search": "müller"},
        {"date": "2025-03-04"},
        {"search": f"({link['url']})."},
    ):
        assert found(site, **query) == [old]
    assert (found(site), found(site, unused=False)) == ([unused, other, old], [other, old])
    today = datetime.now(UTC).date().isoformat()
    assert old not in found(site, date=today)
    site.holding(link["token"]).ask(old, "why?")
    assert old in found(site, date=today)


def test_reading_a_links_conversation_leaves_no_trace_and_asking_in_it_is_marked(site):
    holder, own = site.invite()
    listed = site.get("conversations").json()
    site.get(f"conversations/{own}")
    assert site.get("conversations").json() == listed
    site.ask(own, "why?")
    holder.ask(own, "why?")
    assert [turn["by_owner"] for turn in holder.get(f"conversations/{own}").json()["turns"]] == [True, False]


def test_a_revoked_link_names_the_sender_and_its_conversation_is_kept(open_site, store):
    site = open_site(store=store)
    holder, own = site.invite()
    holder.ask(own, "why?")
    assert site.post(f"conversations/{own}/revoke").status_code == 204
    refusal = holder.get(f"conversations/{own}")
    assert (refusal.status_code, refusal.json()) == (
        401,
        {"detail": "This link has been withdrawn.", "sender": "Example Bank", "contact": "reviews@example.org"},
    )
    assert (site.get(f"conversations/{own}").json()["status"], site.questions(own)) == ("revoked", ["why?"])


def test_a_request_for_review_reaches_the_desk_with_its_corrections_and_gets_a_reply(open_site, store):
    site = open_site(store=store)
    holder, own = site.invite(reference="A-17")
    holder.ask(own, "my credit score is actually 760")
    holder.ask(own, "what if my savings were 9000?")
    assert "Ask for a review" in holder.ask(own, "I want to appeal")["answer"]["text"]
    for _ in range(2):
        holder.post(f"conversations/{own}/reviews", json={"message": "It is \x00 out of date."}).raise_for_status()
    (review,) = site.get("reviews").json()
    assert (review["about"]["reference"], review["message"]) == ("A-17", "It is \x00 out of date.")
    assert review["corrections"] == [
        {"input": "credit_score", "label": "Credit score", "on_record": "665", "stated": "760", "value": 760}
    ]

    kept, later = site.app.state.service.store, datetime.now(UTC) + timedelta(365)
    kept.forget_idle(timedelta(7), later)
    assert (site.get("session").json()["open_reviews"], len(site.questions(own))) == (1, 3)
    close = f"reviews/{review['number']}/close"
    assert [site.post(close, json={"reply": "We will write."}).status_code for _ in range(2)] == [204, 404]
    assert holder.get(f"conversations/{own}").json()["reviews"][0]["reply"] == "We will write."
    kept.forget_idle(timedelta(7), later)
    assert site.get("reviews?closed=true").json() == []


@pytest.fixture(scope="module")
def pupils():
    """Two workers' own, since a lesson stays with the reader."""
    return Explainer.load("loan"), Explainer.load("loan")


@pytest.mark.parametrize(
    ("question", "lesson", "reading"),
    [
        ("did my zorbat count?", {"input": "savings", "synonym": "zorbat"}, ("feature", ["savings"])),
        ("kick it upstairs to the grandees", {"kind": "contest"}, ("contest", [])),
    ],
)
def test_a_lesson_reaches_every_worker_and_takes_its_question_off_the_list(
    open_site, pupils, question, lesson, reading
):
    desk, other = map(open_site, pupils)

    def read():
        holder, own = other.invite()
        answer = holder.ask(own, question)["answer"]
        holder.put(
            f"conversations/{own}/messages/1/feedback",
            json={"unhelpful": (answer["intent"], answer["features"]) != reading},
        )
        return answer["intent"], answer["features"]

    assert read() != reading
    assert [(each["question"], each["unhelpful"]) for each in desk.get("feedback").json()] == [(question, 1)]
    assert desk.post("lessons", json={"question": question, **lesson}).json()["intent"] == reading[0]
    assert read() == reading
    assert desk.get("feedback").json() == desk.get("misunderstood").json() == []
    (taught,) = desk.get("lessons").json()["lessons"]
    assert taught["words"] in desk.get("lessons.txt").text
    desk.delete(f"lessons/{taught['number']}").raise_for_status()
    assert read() != reading


@pytest.mark.parametrize(
    ("lesson", "cause"),
    [
        ({"kind": "contets"}, "contest"),
        ({"input": "savngs", "synonym": "stash"}, "savings"),
        ({"input": "savings", "synonym": "Income"}, "already a name for income"),
        ({"input": "savings", "synonym": "401"}, "no figures"),
        ({"input": "savings"}, "synonym"),
    ],
)
def test_a_lesson_that_makes_no_sense_is_refused(site, lesson, cause):
    refusal = site.post("lessons", json={"question": "what of it", **lesson})
    assert (refusal.status_code, cause in refusal.json()["detail"]) == (422, True)
    assert site.get("lessons").json()["lessons"] == []


def test_every_kind_on_offer_is_one_that_the_reader_has(site):
    assert set(site.get("lessons").json()["kinds"]) <= set(labels())


def test_a_dismissed_question_comes_back_when_it_is_asked_again(site):
    conversation = site.start()
    site.ask(conversation, "What is the capital of France?")
    site.post("feedback/dismiss", json={"question": "what is the capital of france?"}).raise_for_status()
    assert site.get("feedback").json() == []
    site.ask(conversation, "What is the capital of France?")
    assert [each["misread"] for each in site.get("feedback").json()] == [1]
