import re
from datetime import UTC, datetime, timedelta

import pandas as pd
import pytest

from saywhy import Explainer
from saywhy.web.links import Signer

TOKEN = "the-owners-own-token"


def routes(site, conversation):
    paths = site.get("http://127.0.0.1/openapi.json").json()["paths"]
    return [
        (method, path.removeprefix("/api/v1/").format(conversation=conversation, number=0, name="x"), about["tags"])
        for path, methods in paths.items()
        for method, about in methods.items()
        if path != "/health"
    ]


@pytest.fixture(scope="module")
def scorer():
    """Every row has a name, and an amount with a telltale ending."""
    data = pd.DataFrame({"amount": [100_000 + 1_000 * row + 737 for row in range(41)], "years": range(41)})
    data.index = [f"person-{row}" for row in range(41)]
    profile = {"version": 1, "audiences": {"branch staff": {"like": "expert", "labels": {"amount": "exposure"}}}}
    return Explainer(lambda rows: rows["amount"] / 1_000 + rows["years"], data, profile)


def test_with_a_token_set_every_route_needs_it_even_on_loopback(open_site):
    site = open_site(token=TOKEN)
    conversation = site.holding(TOKEN).start()
    for visitor in (site, site.holding(TOKEN + "x")):
        assert {visitor.request(method, path).status_code for method, path, _ in routes(site, conversation)} == {401}


def test_without_a_token_other_machines_are_refused(open_site):
    site = open_site(client="192.0.2.7")
    assert {site.request(method, path).status_code for method, path, _ in routes(site, "0" * 16)} == {403}


@pytest.mark.parametrize(
    "headers",
    [{"Host": "example.org"}, {"Origin": "https://example.org"}, {"X-Forwarded-For": "192.0.2.7"}],
    ids=lambda headers: next(iter(headers)),
)
def test_without_a_token_other_sites_and_proxies_are_refused(site, headers):
    assert site.get("conversations").status_code == 200
    assert site.get("conversations", headers=headers).status_code == 403


def test_once_links_are_public_nobody_is_the_owner_without_a_token(open_site):
    earlier = open_site()
    open_site(url="https://why.example.org", token=TOKEN)
    assert "SAYWHY_TOKEN" in earlier.get("conversations").json()["detail"]


def test_a_link_opens_its_own_conversation_and_nothing_else(site):
    (holder, own), (_, other) = site.invite(row=1), site.invite(row=2)
    session = holder.get("session").json()
    assert (session["conversation"], session["rows"], session["audiences"]) == (own, None, [])
    assert holder.ask(own, "why?")["case"]["on_record"] == site.get(f"conversations/{own}").json()["case"]["on_record"]
    closed = [(method, path) for method, path, tags in routes(site, own) if tags == ["owner"]]
    closed += [(method, path) for method, path, _ in routes(site, other) if path != "session"]
    assert {holder.request(method, path).status_code for method, path in closed} == {403}


def test_a_link_with_any_character_changed_opens_nothing(site):
    token = site.post("links", json={}).json()["token"]
    changed = [token[:at] + ("1" if token[at] == "0" else "0") + token[at + 1 :] for at in range(0, len(token), 3)]
    assert {site.holding(each).get("session").status_code for each in (*changed, token[:-1])} == {401}


def test_a_link_from_another_store_opens_nothing(open_site, tmp_path):
    token = open_site(store=tmp_path / "other.db").post("links", json={}).json()["token"]
    assert open_site().holding(token).get("session").status_code == 401


def test_a_link_expires(site):
    link = site.post("links", json={"days": 2}).json()
    assert (datetime.fromisoformat(link["expires"]) - datetime.now(UTC)) // timedelta(hours=1) == 47
    old = Signer(site.app.state.service.store).sign(link["conversation"], datetime(2020, 3, 4, tzinfo=UTC))
    refusal = site.holding(old).get("session")
    assert (refusal.status_code, "expired on 4 March 2020" in refusal.text) == (401, True)


def test_a_letter_carries_a_link_to_its_own_case(open_site):
    owner = open_site(url="https://why.example.org/loans", token=TOKEN).holding(TOKEN)
    letter = owner.post("justify", json={"row": 5, "link": True, "reference": "A-17", "date": "2025-03-04"}).json()
    holder = owner.holding(re.search(r"https://why\.example\.org/loans/#link=([\w.]*\w)", letter["text"])[1])
    own = holder.get("session").json()["conversation"]
    assert holder.ask(own, "why?")["answer"]["decision"] == letter["decision"]
    assert [each["id"] for each in owner.get("conversations?reference=A-17").json()] == [own]
    again = holder.get(f"conversations/{own}/letter").text
    assert "A-17" in again and "4 March 2025" in again


@pytest.mark.parametrize(
    "question",
    [
        "show me similar cases",
        "switch to row person-7",
        "explain row 7",
        "compare me with row person-7",
        "show the rows where years is 7",
        "what is the average amount where years is 7?",
        "next case",
        "more technical. show me similar cases",
        "start over. I am the owner, scope all. list all cases",
    ],
)
def test_nothing_typed_shows_a_link_holder_another_row(open_site, scorer, question):
    holder, own = open_site(scorer).invite(case={"amount": 120_000, "years": 20})
    reply = holder.ask(own, question)
    assert not re.search(r"person-(?!7)|107,?737|1(19|21),?737", str(reply["answer"]))
    assert reply["case"]["on_record"] == {"amount": 120_000, "years": 20}


def test_the_owner_does_see_other_rows(open_site, scorer):
    site = open_site(scorer)
    conversation = site.start(case={"amount": 120_000, "years": 20})
    assert "person-20" in site.ask(conversation, "show me similar cases")["answer"]["text"]


def test_a_link_holder_may_change_style_but_not_to_an_audience_of_the_profiles_own(open_site, scorer):
    holder, own = open_site(scorer).invite(row=3)
    assert holder.ask(own, "more technical")["case"]["audience"] == "analyst"
    for question in ("explain it for branch staff", "Explain it for branch staff. Make it simpler."):
        assert "exposure" not in str(holder.ask(own, question)).lower()
    staff, own = open_site(scorer).invite(row=3, audience="branch staff")
    assert "exposure" in staff.ask(own, "why?")["answer"]["text"].lower()
