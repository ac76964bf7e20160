"""A release's HTTP routes, and the conversations and links in a store that it wrote."""

import shutil
from contextlib import ExitStack
from functools import cache

import pytest

from .harness import for_each, lost, restore, routes_in, saywhy, serving


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """One for each release, with what it listed before any test had used it."""
    with ExitStack() as running:

        @cache
        def start(origin):
            folder = shutil.copytree(origin, tmp_path_factory.mktemp("served") / "release")
            restore(folder / "store.sql", folder / "store.db")
            send = running.enter_context(serving(folder, "store.db"))
            return send, folder, [send("GET", f"/api/v1/{name}")[1] for name in ("conversations", "misunderstood")]

        yield start


@pytest.fixture
def send(servers, origin):
    return servers(origin)[0]


def test_every_route_and_field_is_still_described(expected, send):
    now = routes_in(send("GET", "/openapi.json", token=None)[1])
    for route, then in expected("openapi").items():
        assert route in now
        assert set(then["fields"]) - set(now[route]["fields"]) == set(), route
        assert set(now[route]["required"]) - set(then["required"]) == set(), route


def test_a_clients_requests_get_the_replies_they_got(expected, send):
    conversation = ""
    for name, then in expected("requests").items():
        status, reply = send(then["method"], then["path"].replace("ID", conversation), then["body"])

        assert status == then["status"], (name, reply)
        assert lost(then["reply"], reply, name) == []
        conversation = reply["id"] if name == "start" else conversation


def test_the_store_lists_what_it_held(servers, origin, expected):
    listed, misunderstood = servers(origin)[2]

    assert lost(expected("store")["listed"], listed) == []
    assert lost(expected("store")["misunderstood"], misunderstood) == []


@for_each("conversations")
def test_a_stored_conversation_opens_whole_and_goes_on(send, entry):
    path, token = entry["path"], entry["token"]
    status, opened = send("GET", path, token=token)

    assert status == 200, opened
    assert lost(entry["stored"], opened) == []
    assert [len(turn["pictures"]) for turn in opened["turns"]] == entry["pictures"]
    for picture in (each for turn in opened["turns"] for each in turn["pictures"]):
        drawn = send("GET", f"/{picture}?narrow=true", token=token)[1]
        assert "<svg" in drawn["svg"] and drawn["alt"]

    for then in entry["continued"]:
        status, reply = send("POST", f"{path}/messages", {"text": then["question"]}, token)
        assert status == 200, reply
        assert lost(then, reply, then["question"]) == []
    assert lost(entry["case after"], reply["case"]) == []


def test_the_link_in_a_stored_letter_opens_its_own_case_only(origin, expected, send):
    letter = (origin / "letters/written/000000.txt").read_text(encoding="utf-8")
    token = letter.partition("#link=")[2].split()[0]
    path = "/api/v1/conversations/" + send("GET", "/api/v1/session", token=token)[1]["conversation"]

    assert send("GET", path, token=token)[1]["case"]["on_record"]["amount"] == 16000
    status, again = send("GET", f"{path}/letter", token=token)
    assert status == 200
    assert "Zoë Example" in again and "A-1" in again
    assert send("GET", expected("conversations")["a group"]["path"], token=token)[0] in (403, 404)


def test_an_expired_link_stays_shut(expected, send):
    assert send("GET", "/api/v1/session", token=expected("store")["expired link"])[0] == 401


def test_a_new_link_joins_the_old_store(servers, origin, send):
    arguments = "link credit --row 3 --days 1 --reference D-4 --store store.db --trust-code"
    done = saywhy(servers(origin)[1], *arguments.split())
    address, _, token = done.stdout.strip().partition("#link=")

    assert address.startswith("https://why.example.org"), done.stderr
    conversation = send("GET", "/api/v1/session", token=token)[1]["conversation"]
    assert send("GET", f"/api/v1/conversations/{conversation}", token=token)[1]["reference"] == "D-4"
