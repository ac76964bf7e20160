"""`saywhy rasa run`, serving an exported project to which a team has added an intent and actions."""

import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
import yaml

from dialogue.rasa.project import FAILED

SAYWHY = Path(sys.executable).with_name("saywhy")
TOKEN = "a-token-that-is-long-enough-for-the-owner"
EXAMPLES_KEPT = 6
"""For each intent, so that training is quick. The questions that these tests ask are added to them."""

TEAM_DATA = """
version: "3.1"
nlu:
  - {intent: opening_hours, examples: "- when do you open\\n- opening hours\\n- when is the branch open\\n"}
  - {intent: why, examples: "- why\\n- why?\\n- why was it OUTCOME\\n"}
  - {intent: value, examples: "- what is my INPUT\\n- what is my INPUT?\\n"}
  - {intent: set_case, examples: "- actually my INPUT is NUMBER\\n- actually INPUT is NUMBER\\n"}
  - {intent: set_case__pick, examples: "- explain row NUMBER\\n- explain CASE NUMBER\\n"}
  - {intent: contest, examples: "- I want to appeal\\n- let me appeal\\n"}
rules:
  - {rule: opening hours, steps: [{intent: opening_hours}, {action: action_opening_hours}]}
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
    domain["intents"].append("opening_hours")
    domain["actions"].append("action_opening_hours")
    (project / "domain.yml").write_text(yaml.safe_dump(domain))
    team = yaml.safe_load(TEAM_DATA)
    for part in ("nlu", "rules"):
        (project / f"data/team_{part}.yml").write_text(yaml.safe_dump({"version": "3.1", part: team[part]}))
    (project / "actions.py").write_text(TEAM_ACTIONS)


@pytest.fixture(scope="module")
def served(rasa_installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    project, log = folder / "assistant", folder / "log"
    subprocess.run([SAYWHY, "rasa", "export", project], check=True)
    extend(project)
    command = [SAYWHY, "rasa", "run", "loan", "--project", project, "--port", "0", "--owner-port", "0"]
    variables = {**os.environ, "SAYWHY_TOKEN": TOKEN, "TMPDIR": str(folder)}
    with (
        log.open("w") as errors,
        subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
        httpx.Client(timeout=120, trust_env=False) as client,
    ):
        try:
            urls = re.findall(r"http://\S+", process.stdout.readline() + process.stdout.readline())
            assert len(urls) == 2, log.read_text()
            yield SimpleNamespace(process=process, client=client, log=log, owner=urls[0], webhook=urls[1])
        finally:
            process.terminate()


def say(served, sender, message, **more):
    return served.client.post(served.webhook, json={"sender": sender, "message": message, **more}).json()


def assign(served, sender, token=TOKEN, **body):
    url = served.owner.replace("SENDER", sender)
    return served.client.put(url, json=body, headers={"Authorization": f"Bearer {token}"})


def test_a_plain_message_gets_the_answer_with_its_follow_ups_as_buttons(served, loan):
    expected = loan.chat(loan._project.profile.case, scope="case").ask("why?")

    (reply,) = say(served, "plain", "why?")

    assert reply["text"] == expected.text
    assert [button["payload"] for button in reply["buttons"]] == expected.follow_ups


def test_the_facts_come_when_asked_for(served, loan):
    _, facts = say(served, "program", "why?", metadata={"facts": True})
    assert facts["custom"] == loan.chat(loan._project.profile.case, scope="case").ask("why?").to_dict()


def test_each_sender_has_a_memory_of_their_own_that_outlasts_the_tracker(served):
    say(served, "first", "actually my income is 61000")
    for _ in range(6):
        say(served, "first", "why?")
    assert "61,000" in say(served, "first", "what is my income?")[0]["text"]
    assert "61,000" not in say(served, "second", "what is my income?")[0]["text"]


def test_a_sender_sees_no_other_row_unless_the_owner_allows_it(served):
    def decision(sender, message):
        return say(served, sender, message, metadata={"facts": True, "scope": "all"})[1]["custom"]["decision"]

    row_12 = assign(served, "applicant", row=12).json()["decision"]
    own = assign(served, "officer", row=3, scope="all").json()["decision"]

    assert decision("applicant", "why?") == row_12 != own
    assert decision("officer", "explain row 12") == row_12
    assert decision("stranger", "explain row 12") == decision("another stranger", "why?") != row_12


def test_assigning_a_case_takes_the_token_and_a_case(served):
    assert assign(served, "someone", token="wrong", row=3).status_code == 401
    assert "give `case` or `row`" in assign(served, "someone").json()["detail"]
    assert "no row 999999" in assign(served, "someone", row=999_999).json()["detail"]


def test_rasa_chooses_a_teams_own_action(served):
    assert say(served, "visitor", "when do you open") == [{"recipient_id": "visitor", "text": "We open at nine."}]


def test_a_failed_action_apologises_once_and_is_logged(served):
    assert [reply["text"] for reply in say(served, "unlucky", "I want to appeal")] == [FAILED]
    assert "action_saywhy_contest failed: The appeals desk is down." in served.log.read_text()
    assert "declined" in say(served, "unlucky", "why?")[0]["text"]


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
