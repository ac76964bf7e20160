"""What needs no Rasa: the project's files, the commands' refusals, and who is remembered."""

import sys

import pytest
from typer.testing import CliRunner

from ciu.errors import SaywhyError
from dialogue.rasa import environment
from dialogue.rasa.conversations import SenderConversations
from dialogue.rasa.errors import NoPythonForRasaError, RasaError
from dialogue.rasa.ports import LOOPBACK, listen
from dialogue.rasa.project import MARKER, export, exported_files, project_files
from dialogue.rasa.training import fingerprint
from saywhy.cli import app


@pytest.fixture
def project(tmp_path):
    export(tmp_path / "assistant")
    return tmp_path / "assistant"


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYWHY_RASA_HOME", str(tmp_path))


def test_an_export_needs_no_training_until_what_it_learns_from_changes(project):
    (project / "credentials.yml").write_text("socketio:\n")
    (project / "actions.py").write_text("")
    assert fingerprint(exported_files(project)) == fingerprint(project_files())

    with (project / "data/nlu/why.yml").open("a") as examples:
        examples.write("# changed\n")
    assert fingerprint(exported_files(project)) != fingerprint(project_files())


def test_an_export_overwrites_nothing(project):
    (project / "domain.yml").write_text("ours")
    with pytest.raises(SaywhyError, match="already in use"):
        export(project)
    assert (project / "domain.yml").read_text() == "ours"


@pytest.mark.parametrize(
    ("marker", "complaint"), [("version: 99", "version 99"), ("", "no readable"), ("[", "no readable")]
)
def test_a_project_of_an_unknown_version_is_refused(project, marker, complaint):
    (project / MARKER).write_text(marker)
    with pytest.raises(SaywhyError, match=complaint):
        exported_files(project)


def test_setup_says_when_there_is_no_python_for_rasa(empty_home, tmp_path):
    with pytest.raises(NoPythonForRasaError, match=r"needs Python 3\.10"):
        environment.install(str(tmp_path / "no-such-python"))


def test_setup_refuses_another_version_of_python(empty_home):
    with pytest.raises(RasaError, match="is another version"):
        environment.install(sys.executable)


def test_a_port_that_is_taken_is_named():
    with listen(LOOPBACK, 0) as taken, pytest.raises(RasaError, match=f"port {taken.getsockname()[1]} .* in use"):
        listen(LOOPBACK, taken.getsockname()[1])


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--assigned-only"], "--owner-port"),
        (["--owner-port", "0"], "needs a token"),
        (["--audience", "x"], "layperson"),
    ],
)
def test_run_refuses_wrong_options_before_it_starts_anything(options, complaint, empty_home, tmp_path):
    result = CliRunner().invoke(app, ["rasa", "run", *options], env={"SAYWHY_TOKEN": "short"})
    assert isinstance(result.exception, SaywhyError)
    assert complaint in str(result.exception)
    assert list(tmp_path.iterdir()) == []


def test_a_crowd_of_new_senders_cannot_push_out_an_assigned_one():
    conversations = SenderConversations(default="usual case", most=2)
    assigned, idle = conversations.assign("applicant", "own case"), conversations.of("idle")
    for sender in "abc":
        conversations.of(sender)
    assert conversations.of("applicant") is assigned
    assert conversations.of("idle") is not idle


def test_without_a_default_case_a_new_sender_has_no_conversation():
    assert SenderConversations(default=None).of("stranger") is None
