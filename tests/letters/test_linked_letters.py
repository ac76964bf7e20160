"""A run's letters, as their links show them."""

import json
from contextlib import ExitStack, closing

import pytest
from fastapi.testclient import TestClient

from saywhy.web.app import create_app
from saywhy.web.service import Options, Service
from saywhy.web.storage.store import Store

TOKEN = "the-owners-own-token"


@pytest.fixture
def links(tmp_path):
    return ["--links", "--url", "https://why.example.org", "--store", tmp_path / "store.db"]


@pytest.fixture
def visit(bank, links):
    """Gets a route of a letter's conversation, with its link or as the owner."""
    with ExitStack() as opened:
        store, answerer = (
            opened.enter_context(closing(Store(links[-1]))),
            bank.explainer()._answerer,
        )
        client = TestClient(create_app(Service(answerer, store, answerer.embedded, None, Options(token=TOKEN))))

        def visit(entry, route="", *, owner=False, body=None):
            token = entry["link"].partition("#link=")[2]
            path, headers = (
                f"/api/v1/conversations/{token.split('.')[1]}{route}",
                {"Authorization": f"Bearer {TOKEN if owner else token}"},
            )
            return client.request("POST" if body else "GET", path, headers=headers, json=body)

        yield visit


def conversations_in(links):
    with closing(Store(links[-1])) as store:
        return len(store.latest(100))


def test_each_link_gives_the_very_letter_that_carried_it(bank, links, visit):
    bank.give(bank.declined, bank.declined | {"income": 666}, bank.approved)
    bank.justify(*links, "--no-advice", "--date", "2025-03-04", "--format", "html")
    first, refused, last = bank.record()
    assert (refused["status"], conversations_in(links)) == ("refused", 2)
    for entry in (first, last):
        assert entry["link"] in entry["text"]
        assert visit(entry, "/letter?format=html").content == (bank.out / entry["file"]).read_bytes()
        assert visit(entry, "/messages", body={"text": "put that in writing"}).json()["answer"]["text"] == entry["text"]
        shown = visit(entry).json()
        assert (shown["reference"], shown["date"], shown["model_changed"]) == (entry["reference"], "2025-03-04", False)
        assert shown["case"]["summary"]["answer"]["reasons"] == entry["reasons"]
    assert bank.verify().status == 0
    assert "links setting" in bank.justify().err


def test_a_resumed_run_keeps_to_its_store_and_leaves_no_spare_conversation(bank, links, visit, tmp_path):
    bank.give(bank.declined, bank.approved, bank.approved)
    bank.justify(*links)
    (bank.out / "record.jsonl").write_text(json.dumps(bank.record()[0]) + "\n")

    assert "address or store" in bank.justify(*links[:-1], tmp_path / "other.db").err
    assert "address or store" in bank.justify(*links[:2], "https://other.example.org", *links[3:]).err
    assert bank.justify(*links, "--days", "200").status == 0
    assert conversations_in(links) == len({each["link"] for each in bank.record()}) == 3
    assert [visit(each, "/letter").text.strip() for each in bank.record()] == [each["text"] for each in bank.record()]


def test_a_run_that_replaces_another_leaves_its_links_alone(bank, links, visit):
    bank.give(bank.declined)
    bank.justify(*links)
    (sent,) = bank.record()
    bank.justify(*links, "--force", "--no-advice")
    assert visit(sent, "/letter").text.strip() == sent["text"] != bank.record()[0]["text"]


def test_a_held_letters_link_shows_its_result_once_the_run_releases_it(bank, links, visit, tmp_path):
    bank.give(bank.declined | {"decision": "approved"})
    assert bank.justify(*links).status == 3
    (entry,) = bank.record()
    assert (visit(entry).json()["status"], visit(entry, "/letter").status_code) == ("held", 409)
    assert visit(entry, owner=True).json()["hold"]["in_a_run"]

    release = ["release", bank.profile, bank.out, "0", "--by", "A", "--note", "Fine", "--trust-code", "--store"]
    assert "another store" in bank.run(*release, tmp_path / "other.db").err
    assert not (bank.out / "releases.jsonl").exists()
    assert bank.run(*release, links[-1]).status == 0
    assert visit(entry).json()["case"]["decision"] == "Declined"
    assert visit(entry, "/letter").content == (bank.out / "released/000000.txt").read_bytes()
