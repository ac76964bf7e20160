"""A release's commands, and the letters, templates and Rasa project that they wrote."""

import csv
import json

import pytest
import yaml

from saywhy import Explainer

from .harness import as_promised, for_each, json_lines, lost, saywhy

# `python -m saywhy` for each argument, in one process, since starting takes longer than the commands do.
EACH_IN_TURN = """
import json, runpy, sys
statuses = {}
for line in sys.argv[1:]:
    sys.argv[1:] = line.split()
    try:
        runpy.run_module("saywhy", run_name="__main__")
    except SystemExit as end:
        statuses[line] = end.code
print(json.dumps(statuses))
"""


def run(folder, line, status=0):
    done = saywhy(folder, *line.split())
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def record_in(folder):
    return json_lines((folder / "record.jsonl").read_text(encoding="utf-8"))


def test_every_flag_is_still_accepted(release, expected):
    # An unknown flag is refused before --help is acted on, and nothing is run.
    lines = [f"{command} {arguments} --help" for command, arguments in expected("flags").items()]
    unknown = "explain --no-such-flag --help"
    done = saywhy(release, *lines, unknown, start=("-c", EACH_IN_TURN))

    assert json.loads(done.stdout.splitlines()[-1]) == dict.fromkeys(lines, 0) | {unknown: 2}, done.stderr


@for_each("commands")
def test_a_command_keeps_its_exit_status_and_its_json(release, entry):
    done = saywhy(release, *entry["arguments"], stdin=entry["stdin"])

    assert done.returncode == entry["status"], done.stderr
    if "json" in entry:
        assert lost(entry["json"], json_lines(done.stdout)) == []


def test_init_writes_a_profile_that_opens(release, expected):
    arguments = "--target outcome --ignore branch --model credit/model.py:decide --out new --trust-code"
    run(release, f"init credit/reference.csv {arguments}")

    answer = Explainer.load(release / "new/saywhy.yaml", trust_code=True).explain(expected("python")["case"])
    assert lost(expected("python")["answers"]["unedited.yaml"]["decision"], answer.decision) == []


def test_check_finds_no_fault_in_the_stored_templates(release, expected):
    then = expected("check")
    now = json.loads(run(release, "check credit/worded.yaml --cases 10 --json --strict --trust-code", 1))

    assert [finding for finding in now["findings"] if finding["level"] == "error"] == []
    kinds = {finding["kind"] for finding in then["findings"]}
    assert lost(then, now | {"findings": [each for each in now["findings"] if each["kind"] in kinds]}) == []


def test_copying_the_templates_again_keeps_the_owners_edits(release):
    letter = release / "credit/words/en/layperson/letter.j2"
    edited, removed = letter.read_bytes(), letter.with_name("letter_hold.j2")
    removed.unlink()
    run(release, "templates credit/words --only letter")

    assert letter.read_bytes() == edited
    assert removed.is_file()


@pytest.mark.parametrize(("profile", "letters"), [("credit", "letters"), ("credit/worded.yaml", "audited")])
def test_stored_letters_verify_with_the_digest_they_had(release, profile, letters):
    digest = json.loads((release / letters / "run.json").read_bytes())["digest"]

    assert digest in run(release, f"verify {profile} {letters} --workers 1 --trust-code")


def test_an_altered_letter_does_not_verify(release):
    (release / "letters/written/000001.txt").write_text("Another letter.")

    assert "written/000001.txt" in run(release, "verify credit letters --workers 1 --trust-code", 1)


def test_an_interrupted_run_is_finished_where_it_stopped(release, expected):
    folder, then = release / "interrupted", expected("resumed")
    sound = (folder / "record.jsonl").read_bytes().rpartition(b"\n")[0]
    run(release, "justify credit/worded.yaml cases.csv --out interrupted --workers 1 --trust-code", 1)

    assert (folder / "record.jsonl").read_bytes().startswith(sound)
    record = record_in(folder)
    assert [line["status"] for line in record] == then["statuses"]
    assert as_promised(record[2]["text"]) == as_promised(then["text"])
    run(release, "verify credit/worded.yaml interrupted --workers 1 --trust-code")

    # Programs read these files, so what is written now has what a finished run had then.
    for old, new in zip(record_in(release / "letters"), record, strict=True):
        assert old.keys() <= new.keys()
        assert old.get("facts", {}).keys() <= new.get("facts", {}).keys()
    for name, keys in (("run.json", json.loads), ("index.csv", lambda text: next(csv.reader(text.splitlines())))):
        old, new = (set(keys((each / name).read_text(encoding="utf-8-sig"))) for each in (release / "letters", folder))
        assert old <= new


def test_the_rasa_export_keeps_every_intent_and_its_action(release):
    def names(project):
        files = ("domain.yml", "data/rules.yml", "saywhy-assistant.yml")
        domain, rules, marker = (yaml.safe_load((project / name).read_bytes()) for name in files)
        found = {(kind, name) for kind in ("intents", "actions", "responses") for name in domain[kind]}
        for trigger, action, *_ in (rule["steps"] for rule in rules["rules"]):
            found |= {(each["intent"], action["action"]) for each in trigger.get("or", [trigger])}
        return found, marker["version"]

    run(release, "rasa export assistant")
    (then, old_version), (now, version) = names(release / "rasa"), names(release / "assistant")

    assert then - now == set()
    assert version >= old_version
