"""Stopped runs and other processes. The model's trap kills at a chosen row, so nothing here depends on timing."""

import os
import signal
import subprocess
import sys
from dataclasses import replace

import distributed
import pytest

from saywhy import SaywhyError
from saywhy.letters.runs import workers
from saywhy.letters.runs.folder import Folder
from saywhy.letters.source import Source
from saywhy.letters.writing.one_letter import letter_for


@pytest.fixture
def undisturbed(bank, tmp_path):
    """The files of a run that nothing stopped. Row 66, in the second batch, can spring the trap."""
    cases = [bank.approved | {"income": 20_000 + 800 * row, "name": f"Person {row}"} for row in range(70)]
    cases[5]["debt"], cases[50]["age"], cases[66]["income"] = "x", 19, 777
    bank.give(*cases)
    bank.justify("--no-advice", out=tmp_path / "undisturbed")
    return bank.files(tmp_path / "undisturbed")


def test_a_killed_run_resumes_to_the_same_files(bank, undisturbed):
    bank.trap.write_text(str(os.getpid()))
    killed = subprocess.run([sys.executable, "-m", "saywhy", *bank.arguments("--no-advice")], capture_output=True)
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    assert "The run stopped after 64 of 70 rows." in bank.verify().out
    first_written = (bank.out / "written" / "000000.txt").stat().st_ino
    assert "Went on from row 64." in bank.justify("--no-advice").out
    assert bank.files() == undisturbed
    assert (bank.out / "written" / "000000.txt").stat().st_ino == first_written


@pytest.mark.parametrize(("name", "kept"), [("record.jsonl", -1), ("written/000010.txt", 10)])
def test_what_a_power_cut_left_half_written_is_written_again(bank, undisturbed, monkeypatch, name, kept):
    def add_and_stop(folder, outputs, add=Folder.add):
        add(folder, outputs)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Folder, "add", add_and_stop)
        assert bank.justify("--no-advice").status == 130
    (bank.out / name).write_bytes((bank.out / name).read_bytes()[:kept])
    bank.justify("--no-advice")
    assert bank.files() == undisturbed


def test_a_run_keeps_the_date_that_it_began_with(bank):
    bank.give(bank.declined, bank.approved)
    bank.justify()
    before, record = bank.files(), bank.out / "record.jsonl"
    record.write_bytes(record.read_bytes().splitlines(keepends=True)[0])
    assert bank.run("justify", bank.profile, bank.cases, "--out", bank.out, "--trust-code").status == 0
    assert bank.files() == before


def test_several_processes_write_the_same_files(bank, undisturbed):
    bank.justify("--no-advice", "--workers", 2)
    assert bank.files() == undisturbed


def test_dask_writes_the_same_files_though_a_worker_is_killed(bank, undisturbed):
    bank.trap.write_text(str(os.getpid()))
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster:
        result = bank.justify("--no-advice", "--scheduler", cluster.scheduler_address)
    assert not bank.trap.exists()
    assert bank.files() == undisturbed, result


def test_a_cluster_without_workers_is_reported(bank, monkeypatch):
    monkeypatch.setattr(workers, "WAIT_FOR_CLUSTER_SECONDS", 1)
    bank.give(bank.declined)
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        result = bank.justify("--scheduler", cluster.scheduler_address)
    assert result.status == 2
    assert "Dask scheduler at" in result.err


def test_a_cluster_that_has_lost_its_workers_is_reported(monkeypatch):
    monkeypatch.setattr(workers, "WAIT_FOR_CLUSTER_SECONDS", 1)
    options = {"n_workers": 0, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.Client(**options) as client, pytest.raises(SaywhyError, match="no workers left"):
        workers._from_cluster(client, "there", client.submit(int))


def test_a_machine_without_the_files_gets_a_copy_and_one_with_other_files_refuses(bank, tmp_path):
    bank.reword("You can ask", "You're free to ask")
    explainer = bank.explainer()
    source = Source.of(explainer._project, str(bank.profile), "layperson", trust_code=True).packed(explainer._project)
    elsewhere = replace(source, profile=str(tmp_path / "absent")).open()
    assert letter_for(elsewhere, bank.declined, "layperson", date="2025-03-31").text == bank.letter(bank.declined).text
    bank.edit(bank.profile / "model.py", "0.4", "0.5")
    with pytest.raises(SaywhyError, match="copy of the model differs"):
        source.open()
