"""Which case a sender gets, and a team's own action server. Neither needs Rasa."""

from contextlib import closing
from pathlib import Path

import httpx
import pytest
from fastapi import APIRouter

from dialogue.rasa.action_server import action_server
from dialogue.rasa.conversations import LentConversations, Sender
from dialogue.rasa.private_server import PrivateServer
from dialogue.rasa.training import Assistant
from saywhy.channels.conversations import StoredConversations
from saywhy.web.storage.store import Store


@pytest.fixture
def server(loan, tmp_path):
    """Each call is a restart, with this row as the default."""
    with closing(Store(tmp_path / "store.db")) as store:
        yield lambda row=None: StoredConversations(loan._answerer, store, row and start(loan, row), "layperson")


def start(loan, row):
    return loan._answerer.dialogue.start(loan._project.row(row), "layperson", "case")


def turn(conversations, **slots):
    """Gives the slots as an action would leave them, or None where there is no case."""
    sender = Sender("someone", {f"saywhy_{name}": value for name, value in slots.items()})
    if conversations.state_of(sender) is None:
        return None
    return {name.removeprefix("saywhy_"): value for name, value in conversations.slots_for(sender).items()}


def test_the_slot_names_a_case_by_id_or_by_values_and_clearing_it_ends_the_conversation(server, loan):
    conversations, values = server(), dict(loan._project.usual_case)
    assert turn(conversations, case="7", audience="expert") == {"case": "7", "audience": "expert"}
    assert turn(conversations, case=values)["case"] == values
    assert [turn(conversations, case=each) for each in (None, "no such id", {"age": 3})] == [None] * 3


def test_an_unknown_audience_is_passed_over(server):
    assert turn(server(), case=7, audience="boss") == {"case": 7, "audience": "layperson"}


def test_a_slot_that_names_no_case_never_falls_back_on_another(server):
    conversations = server(3)
    assert turn(conversations, case=7)
    assert turn(conversations, case=999_999) is None


def test_what_saywhy_itself_put_in_the_slots_does_not_overrule_the_owner(server, loan):
    conversations = server()
    slots = turn(conversations, case=7, audience="analyst")
    conversations.assign("someone", start(loan, 9))
    assert turn(conversations, **slots) == (slots := {"case": 9, "audience": "layperson"})
    conversations.forget("someone")
    assert turn(conversations, **slots) is None


def test_a_default_case_lasts_only_while_the_server_offers_it(server):
    slots = turn(server(3))
    assert [turn(server(row), **slots) for row in (3, None)] == [slots, None]
    assert turn(server(4), **slots)["case"] == 4


def test_a_teams_action_goes_to_its_own_server(loan, caplog):
    router = APIRouter()
    router.post("/webhook")(
        lambda: {
            "events": [{"event": "slot", "name": "saywhy_case", "value": None}],
            "responses": [{"text": "From the team."}],
        }
    )
    with closing(PrivateServer(router)) as theirs:
        endpoint = {"url": f"{theirs.url}/webhook", "headers": {"Authorization": f"Bearer {theirs.token}"}}
        assistant = Assistant(Path(), Path(), is_hosting=True, action_endpoint=endpoint)
        with closing(action_server(loan._answerer.embedded, LentConversations(), assistant)) as ours:
            client = httpx.Client(base_url=ours.url, headers={"Authorization": f"Bearer {ours.token}"}, trust_env=False)
            assert "From the team." in client.post("/webhook", json={"next_action": "action_balance"}).text
            signing_out = {
                "next_action": "action_sign_out",
                "tracker": {"slots": {"saywhy_case": 7, "saywhy_decision": "approved"}},
            }
            cleared = client.post("/webhook", json=signing_out).json()["events"]
            assert {each["name"]: each["value"] for each in cleared} == {"saywhy_case": None, "saywhy_decision": None}
            theirs.close()
            assert client.post("/webhook", json={"next_action": "action_balance"}).status_code == 500
            assert "Start it" in caplog.text
