"""Whole conversations through one real Rasa server."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from dialogue.rasa.engine import RasaEngine
from dialogue.rasa.errors import RasaError
from dialogue.reading.intents import classifier
from saywhy.chat import Chat

CONVERSATIONS = {
    "iris": [
        "hello",
        "what is it?",
        "why?",
        "why not Versicolor?",
        "what about petal size?",
        "what if the petal length were 4?",
        "and 3?",
        "which matters more, petal width or sepal width?",
        "how sure are you?",
        "what's the weather like in Paris?",
        "thanks",
    ],
    "loan": [
        "why was I declined?",
        "tell me more",
        "what mattered most?",
        "but my income is high",
        "is my credit score low?",
        "what if I borrowed 20% less?",
        "what can I do without changing the loan amount?",
        "at what loan amount would I be approved?",
        "actually my income is 60k",
        "undo",
        "How sure is the model? What about my housing?",
        "simpler please",
        "show me similar applications",
        "how accurate is the model?",
        "how many applications with an income over 50000 were declined?",
        "what matters most for them?",
        "explain row 12",
        "I want to appeal",
        "put it in writing",
        "help",
    ],
    "cars": ["why this score?", "what about performance?", "what mattered least?"],
    "tumour": ["why?", "what about the texture?", "more technical"],
}


class Switchboard:
    """Stands for one model's embedded engine after another, so that all the tests share a server."""

    def __init__(self, embedded):
        self.embedded = embedded

    def __getattr__(self, name):
        return getattr(self.embedded, name)


@pytest.fixture(scope="module")
def switchboard(loan):
    return Switchboard(loan._answerer.embedded)


@pytest.fixture(scope="module")
def engine(rasa_installed, switchboard):
    engine = RasaEngine(switchboard)
    yield engine
    engine.close()


@pytest.fixture
def chats(engine, switchboard):
    """A chat through Rasa and an embedded one, about a model's own example case."""

    def start(explainer, audience="layperson"):
        switchboard.embedded = explainer._answerer.embedded
        case = explainer._project.profile.case or explainer._project.reference.iloc[[0]]
        return Chat(engine, explainer._answerer.dialogue.start(case, audience, "all")), explainer.chat(case, audience)

    return start


@pytest.mark.parametrize(
    ("example", "audience"),
    [("iris", "layperson"), ("iris", "analyst"), ("loan", "layperson"), ("cars", "expert"), ("tumour", "patient")],
)
def test_both_engines_give_the_same_answers(example, audience, chats, request):
    through_rasa, embedded = chats(request.getfixturevalue(example), audience)
    for question in CONVERSATIONS[example]:
        assert through_rasa.ask(question).to_dict() == embedded.ask(question).to_dict(), question


def test_rasa_and_not_the_embedded_classifier_ranks_the_intents(chats, iris, monkeypatch):
    through_rasa, embedded = chats(iris)
    monkeypatch.setattr(classifier.Classifier, "rank", lambda *_: [("help", 1.0)])

    answer = through_rasa.ask("why is it not Versicolor?")

    assert (answer.intent, answer.outcome) == ("why_not", "versicolor")
    assert embedded.ask("why is it not Versicolor?").intent != "why_not"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "?",
        "/restart",
        "/session_start",
        '/why{"a": 1}',
        "why \ud83d",
        "{name} {{x}}",
        "why?\n\nwhy?",
        "why " * 9000,
    ],
    ids=lambda text: ascii(text[:16]),
)
def test_text_that_is_special_to_rasa_is_read_like_any_other(text, chats, loan):
    through_rasa, embedded = chats(loan)
    assert through_rasa.ask(text).to_dict() == embedded.ask(text).to_dict()


def test_chats_that_share_a_server_keep_their_own_values(chats, loan):
    def corrected(income):
        chat, _ = chats(loan)
        chat.ask(f"actually my income is {income}")
        return chat.ask("what is my income?").text

    incomes = range(51_000, 57_000, 1000)
    with ThreadPoolExecutor(len(incomes)) as pool:
        for income, text in zip(incomes, pool.map(corrected, incomes), strict=True):
            assert f"{income:,}" in text


def test_a_failed_action_names_its_cause_and_the_chat_goes_on(chats, loan, monkeypatch):
    chat, _ = chats(loan)
    with monkeypatch.context() as broken:
        broken.setattr(loan._answerer.dialogue, "answer", lambda *_: 1 / 0)
        with pytest.raises(RasaError, match=r"action .* failed.*division by zero"):
            chat.ask("why?")
    assert chat.ask("why?").intent == "why"


def test_rasa_listens_on_loopback_only_and_has_telemetry_off(engine, rasa_under):
    (rasa,) = rasa_under(os.getpid())
    assert {connection.laddr.ip for connection in rasa.net_connections()} == {"127.0.0.1"}
    assert rasa.environ()["RASA_TELEMETRY_ENABLED"] == "false"


def test_a_dead_rasa_is_replaced_and_closing_leaves_none(chats, loan, rasa_under, caplog):
    """This one comes last, because it closes the shared server."""
    chat, _ = chats(loan)
    chat.ask("actually my income is 61000")
    (rasa,) = rasa_under(os.getpid())
    rasa.kill()

    assert "61,000" in chat.ask("what is my income?").text
    assert "Rasa has stopped" in caplog.text

    chat.close()
    assert rasa_under(os.getpid()) == []
    with pytest.raises(RasaError, match="closed"):
        chat.ask("why?")
