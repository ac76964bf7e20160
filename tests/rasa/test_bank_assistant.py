"""saywhy inside the example bank's assistant, on REST and through Rasa's connectors."""

import html
import json
import shutil
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import platforms
import pytest
import yaml

from dialogue.rasa.engine import RasaEngine
from dialogue.rasa.hosting import export_into
from saywhy.chat import Chat
from saywhy.web.storage.store import Search, Store

BANK = Path(__file__).parents[2] / "examples/bank"
DECLINED, APPROVED = ("/loan_status", "100100"), ("has my loan been decided", "it's 100200")
NO_CASE = "I need to find your application first."


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = shutil.copytree(BANK, tmp_path_factory.mktemp("bank") / "bank")
    shutil.copy(Path(__file__).with_name("stand_ins.py"), project)
    (project / "credentials.yml").write_text(yaml.safe_dump({"rest": None, **platforms.CREDENTIALS}))
    export_into(project)
    return project


@pytest.fixture(scope="module")
def running(serving, project):
    with platforms.listening() as (url, received), ExitStack() as server:

        def restart():
            server.close()
            running.bank = server.enter_context(serving(project, STAND_IN_URL=url))

        running = SimpleNamespace(received=received, restart=restart, stop=server.close)
        restart()
        yield running


@pytest.fixture
def bank(running):
    return running.bank


@pytest.fixture
def chat(loan):
    """The embedded engine, about the declined customer's application."""
    return loan.chat(loan._project.row(1), scope="case")


@pytest.fixture
def store(project):
    with closing(Store(project.parent / "store.db")) as store:
        yield store


def latest(store, sender, event):
    return [each for each in json.loads(store.senders.tracker(sender))["events"] if each["event"] == event]


def test_the_banks_story_branches_on_the_decision_and_its_own_yes_gets_the_reasons(bank, chat):
    assert "approved" in bank.text("lucky", *APPROVED)
    assert "can't find an application" in bank.text("newcomer", "/loan_status", "100300")
    assert "Would you like to know why?" in bank.text("unlucky", *DECLINED)
    assert bank.text("unlucky", "yes please") == chat.ask("why?").text


def test_adding_saywhy_costs_the_banks_intents_at_most_two_points(bank, store):
    """Where saywhy takes a message, the bank's own reading of it comes next in the ranking."""
    blocks = yaml.safe_load((BANK / "tests/held_out.yml").read_bytes())["nlu"]
    messages = [(each["intent"], line[2:]) for each in blocks for line in each["examples"].splitlines()]
    alone = together = 0
    for number, (intent, text) in enumerate(messages):
        bank.say(f"held out {number}", text)
        read = latest(store, f"held out {number}", "user")[0]["parse_data"]
        alone += read["intent_ranking"]["saywhy" in read]["name"] == intent
        together += read["intent"]["name"] == intent
    print(f"Of {len(messages)} messages, {alone} are right without saywhy and {together} with it.")
    assert together >= alone - 0.02 * len(messages) and alone > 0.6 * len(messages)


def test_each_takes_its_own_messages_in_one_conversation(bank, chat):
    bank.text("mixed", *DECLINED)
    for question, banks in [
        ("why was my loan declined", None),
        ("why was my card declined", "A card is usually declined"),
        ("why was my card payment declined", "A card is usually declined"),
        ("what if my savings were 9000?", None),
        ("and 20000?", None),
        ("I'd like to open a savings account", "You can open an account"),
        ("what can I do? and how sure is the model?", None),
        ("thanks", "You're welcome."),
    ]:
        assert bank.text("mixed", question).startswith(banks or chat.ask(question).text), question


def test_saywhy_asks_back_through_the_fallback_and_takes_the_reply_though_the_bank_has_affirm(bank, store):
    assert "40 hours" in bank.text("asked back", *DECLINED, "what if I earned $25 an hour")
    assert latest(store, "asked back", "user")[-1]["parse_data"]["intent"]["name"] == "nlu_fallback"
    assert "$52,000" in bank.text("asked back", "yes")
    assert bank.text("asked back", "/nlu_fallback") == "Sorry, I didn't understand that."


def test_entities_have_true_offsets_and_the_slots_follow_the_conversation(bank, store):
    text = "Wouldn't I be  approved if my incme was 70k and I owned outright?"
    bank.text("marked", *DECLINED, text)
    entities = latest(store, "marked", "user")[-1]["parse_data"]["entities"]
    assert [(each["entity"], each["value"], text[each["start"] : each["end"]]) for each in entities] == [
        ("saywhy_outcome", "repaid", "approved"),
        ("saywhy_input", "annual_income", "incme"),
        ("saywhy_amount", 70_000, "70k"),
        ("saywhy_value", "own", "owned outright"),
    ]
    bank.text("marked", "my credit score is actually 800", "more technical")
    slots = {each["name"]: each["value"] for each in latest(store, "marked", "slot")}
    assert [slots[f"saywhy_{name}"] for name in ("case", "decision", "audience", "focus")] == [
        1,
        "declined",
        "analyst",
        ["credit_score"],
    ]


def test_a_button_is_answered_from_its_intent_its_entities_and_the_focus(bank, chat):
    bank.text("buttons", *DECLINED)
    for payload, question in [
        ('/saywhy_feature{"saywhy_input": "savings"}', "what about my savings?"),
        ('/saywhy_what_if{"saywhy_amount": 9000}', "what if my savings were 9000?"),
    ]:
        assert bank.text("buttons", payload) == chat.ask(question).text
    assert "can't find “pets”" in bank.text("buttons", '/saywhy_feature{"saywhy_input": "pets"}')


def test_nothing_typed_chooses_a_case(bank):
    attempts = ['/saywhy_why{"saywhy_case": 7}', "explain row 7", '/saywhy_set_case__pick{"saywhy_amount": 7}']
    assert {bank.text("stranger", each) for each in attempts} == {NO_CASE}
    assert "declined" in bank.text("customer", *DECLINED, *attempts, "/saywhy_verdict")
    assert bank.text("customer", "/restart", "why was I declined?") == NO_CASE


def test_a_question_in_the_middle_of_the_banks_form_fills_none_of_it(bank):
    reply = bank.text("interrupting", "/loan_status", "what if my income were 100200?")
    assert reply == f"{NO_CASE} What is your six-digit customer number?"


@pytest.mark.parametrize(
    "platform", [platforms.Slack(), platforms.Telegram(), platforms.Messenger()], ids=lambda e: e.name
)
def test_answers_and_buttons_fit_each_platform_and_a_tap_asks_its_question(running, bank, loan, store, platform):
    user, webhook = (
        str(len(platform.name)) + str(ord(platform.name[0])),
        bank.webhook.replace("/rest/", f"/{platform.name}/"),
    )
    chat = loan.chat(loan._project.row(1), "analyst", scope="case")
    bank.assign(user, row=1, audience="analyst").raise_for_status()

    def send(text, is_tap=False):
        body, headers = platform.request(user, text, is_tap)
        bank.client.post(webhook, content=body, headers=headers).raise_for_status()
        shown = [platform.shown(running.received.get(timeout=60))]
        while not shown[-1][1]:
            shown.append(platform.shown(running.received.get(timeout=60)))
        return " ".join(html.unescape(text) for text, _ in shown).split(), shown[-1][1]

    for question in ("why was I declined?", "put my decision in writing", "what can I do to get approved?"):
        (words, buttons), answer = send(question), chat.ask(question)
        assert words[: len(answer.text.split())] == answer.text.split()
        assert len(buttons) == len(answer.follow_ups)
    tapped = chat.ask(answer.follow_ups[-1]).text.split()
    assert send(buttons[-1][1], is_tap=True)[0][: len(tapped)] == tapped


def test_without_buttons_a_number_picks_the_advice_or_a_question(bank):
    def send(text):
        replies = bank.say("by number", text, metadata={"buttons": False})
        assert not any("buttons" in each for each in replies)
        return replies[-1]["text"]

    bank.text("by number", *DECLINED)
    assert "\n4. At what credit score would the result change?" in send("what can I do to get approved?")
    assert "credit score" in send("4") and "instead of" in (send("what can I do?") and send("2"))


def test_a_conversation_and_a_half_filled_form_outlast_a_restart(running, store):
    running.bank.text("patient", *DECLINED, "my savings are actually 9000")
    running.bank.text("half way", "/loan_status")
    running.restart()
    assert "$9,000" in running.bank.text("patient", "did my savings count?")
    assert "approved" in running.bank.text("half way", "100200")
    ((record, _),) = store.latest(5, Search(reference="patient"))
    assert record.turns == 2


def test_the_engine_gives_the_banks_answers_too(running, project, loan, chat):
    """This one comes last, because it stops the shared server."""
    running.stop()
    state = loan._answerer.dialogue.start(loan._project.row(1), "layperson", "case")
    with Chat(RasaEngine(loan._answerer.embedded, project), state) as hosted:
        assert hosted.ask("why?").to_dict() == chat.ask("why?").to_dict()
        assert (hosted.ask("when are you open").intent, hosted.ask("/loan_status").follow_ups) == ("other", [])
        assert hosted.ask("100200").follow_ups == ["Yes", "No"]
        assert hosted.ask("Yes").intent == "why"
