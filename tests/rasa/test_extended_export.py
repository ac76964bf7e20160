"""`saywhy rasa run`, serving an exported project to which a team has added an intent and actions."""

import httpx
import pytest
import yaml

from dialogue.rasa.project import FAILED, export

EXAMPLES_KEPT = 6
"""For each intent, so that training is quick. The questions that these tests ask are added to them."""

TEAM_DATA = """
version: "3.1"
nlu:
  - {intent: opening_hours, examples: "- when do you open\\n- opening hours\\n- when is the branch open\\n"}
  - {intent: open_account, examples: "- open a savings account\\n- new savings account\\n- start an account\\n"}
  - {intent: why, examples: "- why\\n- why?\\n- why was it OUTCOME\\n"}
  - {intent: value, examples: "- what is my INPUT\\n- what is my INPUT?\\n"}
  - {intent: set_case, examples: "- actually my INPUT is NUMBER\\n- actually INPUT is NUMBER\\n"}
  - {intent: set_case__pick, examples: "- explain row NUMBER\\n- explain CASE NUMBER\\n"}
  - {intent: contest, examples: "- I want to appeal\\n- let me appeal\\n"}
rules:
  - {rule: opening hours, steps: [{intent: opening_hours}, {action: action_opening_hours}]}
  - {rule: open an account, steps: [{intent: open_account}, {action: utter_open_account}]}
"""
TEAM_ACTIONS = """
from rasa_sdk import Action

class OpeningHours(Action):
    def name(self):
        return "action_opening_hours"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(text="We open at nine.")
        return []

class BrokenAppeal(Action):
    def name(self):
        return "action_saywhy_contest"

    def run(self, dispatcher, tracker, domain):
        raise ConnectionError("The appeals desk is down.")
"""


def extend(project):
    for path in (project / "data/nlu").glob("*.yml"):
        content = yaml.safe_load(path.read_bytes())
        for block in content["nlu"]:
            block["examples"] = "".join(block["examples"].splitlines(keepends=True)[:EXAMPLES_KEPT])
        path.write_text(yaml.safe_dump(content, sort_keys=False))
    domain = yaml.safe_load((project / "domain.yml").read_bytes())
    domain["intents"] += ["opening_hours", "open_account"]
    domain["responses"]["utter_open_account"] = [{"text": "Use the app."}]
    domain["actions"].append("action_opening_hours")
    (project / "domain.yml").write_text(yaml.safe_dump(domain))
    team = yaml.safe_load(TEAM_DATA)
    for part in ("nlu", "rules"):
        (project / f"data/team_{part}.yml").write_text(yaml.safe_dump({"version": "3.1", part: team[part]}))
    (project / "actions.py").write_text(TEAM_ACTIONS)


@pytest.fixture(scope="module")
def served(serving, tmp_path_factory):
    project = tmp_path_factory.mktemp("served") / "assistant"
    export(project)
    extend(project)
    with serving(project) as served:
        yield served


def test_a_plain_message_gets_the_answer_with_its_follow_ups_as_buttons(served, loan):
    expected = loan.chat(loan._project.profile.case, scope="case").ask("why?")

    (reply,) = served.say("plain", "why?")

    assert reply["text"] == expected.text
    assert [button["payload"] for button in reply["buttons"]] == expected.follow_ups


def test_the_facts_come_when_asked_for(served, loan):
    _, facts = served.say("program", "why?", metadata={"facts": True})
    assert facts["custom"] == loan.chat(loan._project.profile.case, scope="case").ask("why?").to_dict()


def test_each_sender_has_a_memory_of_their_own_that_outlasts_the_tracker(served):
    served.say("first", "actually my income is 61000")
    for _ in range(6):
        served.say("first", "why?")
    assert "61,000" in served.say("first", "what is my income?")[0]["text"]
    assert "61,000" not in served.say("second", "what is my income?")[0]["text"]


def test_a_sender_sees_no_other_row_unless_the_owner_allows_it(served):
    def decision(sender, message):
        return served.say(sender, message, metadata={"facts": True, "scope": "all"})[1]["custom"]["decision"]

    row_12 = served.assign("applicant", row=12).json()["decision"]
    own = served.assign("officer", row=3, scope="all").json()["decision"]

    assert decision("applicant", "why?") == row_12 != own
    assert decision("officer", "explain row 12") == row_12
    assert decision("stranger", "explain row 12") == decision("another stranger", "why?") != row_12


def test_assigning_a_case_takes_the_token_and_a_case(served):
    assert served.assign("someone", token="wrong", row=3).status_code == 401
    assert "give `case` or `row`" in served.assign("someone").json()["detail"]
    assert "no row 999999" in served.assign("someone", row=999_999).json()["detail"]


def test_rasa_chooses_a_teams_own_action(served):
    assert served.say("visitor", "when do you open") == [{"recipient_id": "visitor", "text": "We open at nine."}]


def test_a_teams_own_message_is_read_as_it_was_trained_though_it_has_the_name_of_an_input(served):
    for message in ("can I open a savings account", "/open_account"):
        assert served.text("saver", message) == "Use the app."
    assert "$42,000" in served.text("saver", "what is my income?")


def test_telegrams_start_is_a_greeting(served):
    assert served.say("new", "/start", metadata={"facts": True})[1]["custom"]["intent"] == "social"


def test_a_failed_action_apologises_once_and_is_logged(served):
    assert [reply["text"] for reply in served.say("unlucky", "I want to appeal")] == [FAILED]
    assert "action_saywhy_contest failed: The appeals desk is down." in served.log.read_text()
    assert "declined" in served.say("unlucky", "why?")[0]["text"]


@pytest.mark.parametrize(
    ("body", "named"),
    [({"message": "why?"}, "sender"), ({"sender": "a"}, "message"), ({"sender": "a", "message": 7}, "message")],
)
def test_a_malformed_request_is_told_what_is_wrong(served, body, named):
    response = served.client.post(served.webhook, json=body)
    assert response.status_code == 400
    assert f"`{named}`" in response.json()["message"]


def test_half_an_emoji_does_not_stop_the_answer(served):
    response = served.client.post(served.webhook, content=rb'{"sender": "cut", "message": "why \ud83d"}')
    assert "declined" in response.json()[0]["text"]


def test_rasas_api_is_off(served):
    tracker = httpx.URL(served.webhook).join("/conversations/plain/tracker")
    assert served.client.get(tracker).status_code == 404


def test_rasa_ends_even_when_saywhy_is_killed(served, rasa_under):
    """This one comes last, because it ends the shared server."""
    (rasa,) = rasa_under(served.process.pid)
    served.process.kill()
    rasa.wait(timeout=60)
    assert not rasa.is_running()
