"""What needs no Rasa: the project's files, the commands' refusals, and how a team's files are joined."""

import shutil
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ciu.errors import SaywhyError
from dialogue.rasa import environment, hosting
from dialogue.rasa.errors import NoPythonForRasaError, RasaError
from dialogue.rasa.ports import LOOPBACK, listen
from dialogue.rasa.project import MARKER, export, marker_of, project_files, read_project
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
    assert fingerprint(read_project(project)) == fingerprint(project_files())

    with (project / "data/nlu/why.yml").open("a") as examples:
        examples.write("# changed\n")
    assert fingerprint(read_project(project)) != fingerprint(project_files())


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
        marker_of(project)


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


@pytest.fixture
def bank(tmp_path):
    return shutil.copytree(Path(__file__).parents[2] / "examples/bank", tmp_path / "bank")


def test_an_export_into_a_project_adds_prefixed_names_and_changes_no_file(bank):
    before = read_project(bank)
    hosting.export_into(bank)
    assert before.items() < read_project(bank).items()
    domain = hosting.read_yaml(bank / "saywhy_rasa/domain.yml")
    names = [*domain["intents"], *domain["slots"], *domain["actions"], *domain["responses"]]
    assert [name for name in names if "saywhy_" not in name] == []
    with pytest.raises(SaywhyError, match="already there"):
        hosting.export_into(bank)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("config.yml", None, "not a Rasa project"), ("domain.yml", "a: [", "domain.yml can't be read")],
)
def test_an_export_into_what_is_no_sound_project_adds_nothing(bank, name, content, cause):
    (bank / name).write_text(content) if content else (bank / name).unlink()
    with pytest.raises(SaywhyError, match=cause):
        hosting.export_into(bank)
    assert not (bank / "saywhy_rasa").exists()


def test_a_project_with_a_domain_folder_and_no_pipeline_of_its_own_is_joined(bank, tmp_path):
    (bank / "domain/main").mkdir(parents=True)
    (bank / "domain.yml").rename(bank / "domain/main/all.yml")
    (bank / "config.yml").write_text("language: no\npipeline:\npolicies: [{name: TEDPolicy}]\n")
    (usual := tmp_path / "usual.yml").write_text("pipeline: [{name: DIETClassifier}]\npolicies: []\n")
    hosting.export_into(bank)
    hosting.joined_for_training(bank, tmp_path / "joined", usual)
    assert hosting.read_yaml(tmp_path / "joined/config.yml") == {
        "language": "no",
        "pipeline": [{"name": "DIETClassifier"}, {"name": "saywhy_rasa.reader.SaywhyReader"}],
        "policies": [{"name": "TEDPolicy"}, {"name": "RulePolicy"}],
    }
    assert "saywhy_decision" not in hosting.read_yaml(tmp_path / "joined/domain/saywhy.yml")["slots"]
    assert (
        "saywhy_what_if"
        in hosting.read_yaml(tmp_path / "joined/domain/0.yml")["forms"]["customer_form"]["ignored_intents"]
    )


def test_a_teams_own_tracker_store_is_kept_with_its_variables():
    own = {"tracker_store": {"type": "redis", "url": "${REDIS}"}, "action_endpoint": {"url": "http://localhost:5055"}}
    joined = hosting.dumped(hosting.joined_endpoints(own)).decode()
    assert "url: ${REDIS}\n" in joined and "url: ${SAYWHY_ACTIONS_URL}/webhook\n" in joined and "5055" not in joined
