import csv

import needs
import pytest

from saywhy.cli import progress
from saywhy.letters.runs.folder import Folder


def index_of(bank):
    with (bank.out / "index.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_every_row_is_written_held_or_refused_and_a_bad_one_stops_no_other(bank):
    declined = bank.declined | {"name": "Ann", "decision": ""}
    faults = [{"income": "lots"}, {"income": 666}, {"name": "n" * 2000}, {"decision": "approved"}, bank.young]
    bank.give(declined, *(declined | fault for fault in faults), declined | bank.approved)
    with bank.cases.open("a") as file:
        file.write("1,2\n")
    result, record = bank.justify(), bank.record()
    statuses = ["written", "refused", "refused", "refused", "held", "held", "written", "refused"]
    assert [(entry["row"], entry["status"]) for entry in record] == list(enumerate(statuses))
    causes = {
        1: "'income' needs a number, not 'lots'",
        2: "no score for this income",
        3: "2,000 characters",
        7: "only 2",
    }
    assert all(cause in record[row]["error"] and cause in result.out for row, cause in causes.items())
    letters = ["held/000004.txt", "held/000005.txt", "written/000000.txt", "written/000006.txt"]
    assert sorted(bank.files()) == sorted([*letters, "index.csv", "record.jsonl", "run.json"])
    assert [row["status"] for row in index_of(bank)] == statuses
    assert "8 rows: 2 written, 2 held for review, 4 refused." in result.out
    assert "the decision on file is not the model's: 1" in result.out
    assert "declined (3): income 2, debt 2, housing 2, age 1" in result.out
    assert result.status == 1
    assert bank.verify().status == 0


@pytest.mark.parametrize(("change", "status"), [({}, 0), ({"age": 19}, 3), ({"debt": "x"}, 1)])
def test_the_exit_status_tells_a_script(bank, change, status):
    bank.give(bank.approved, bank.declined | {"income": 60_000} | change)
    assert bank.justify().status == status


def test_the_record_has_the_inputs_facts_and_fingerprints_of_the_letter_that_python_writes(bank):
    bank.give(case := bank.declined | {"name": "王小明\u2028Lee", "branch": "007"})
    bank.justify()
    (entry,), letter = bank.record(), bank.letter(case)
    assert entry.items() >= letter.to_dict().items()
    assert (entry["version"], entry["inputs"], entry["details"]["branch"]) == (1, bank.declined, "007")
    assert set(entry["fingerprints"]) == {"model", "data", "profile", "templates", "wording"}
    assert (entry["facts"]["cutoff"], entry["facts"]["effects"]["income"]["typical"]) == (0.6, "$50,000")
    assert entry["facts"]["effects"]["income"]["ci"] == entry["reasons"][0]["ci"]
    assert bank.files()[entry["file"]] == letter.render("txt")
    assert index_of(bank)[0]["reason_codes"] == "A1; B2"


@pytest.mark.parametrize(
    ("format", "start"), [("md", b"Example"), ("html", b"<!doctype"), ("docx", b"PK"), ("pdf", b"%PDF")]
)
def test_each_format_is_written_and_verifies(bank, format, start):
    if format == "pdf":
        needs.pango()
    bank.give(bank.declined)
    assert bank.justify("--format", format).status == 0
    assert bank.files()[f"written/000000.{format}"].lstrip().startswith(start)
    assert bank.verify().status == 0


def test_without_a_format_or_advice_there_is_only_the_record(bank):
    bank.give(bank.declined)
    bank.justify("--format", "none", "--no-advice", "--audience", "expert")
    (entry,) = bank.record()
    assert sorted(bank.files()) == ["index.csv", "record.jsonl", "run.json"]
    assert "Case note" in entry["text"]
    assert entry["suggestions"] == []
    assert bank.verify().status == 0


def test_the_profile_says_which_columns_address_the_letter(bank):
    bank.configure(letter={"columns": {"name": ["first", "last"], "reference": "file", "decision": "verdict"}})
    case = bank.declined | {"first": "Ann", "last": "Lee", "file": "0042", "verdict": "declined"}
    bank.give(case, case | {"verdict": "approved"}, case | {"file": ""})
    bank.justify()
    first, second, third = bank.record()
    assert (first["name"], first["reference"], first["status"]) == ("Ann Lee", "0042", "written")
    assert second["holds"][0]["message"] == "The decision on file is “approved”, but the model chooses “declined”."
    assert "needs the reference" in third["error"]


def test_a_value_never_becomes_a_path_or_a_formula(bank, tmp_path):
    values = ["../../escaped", str(tmp_path / "escaped"), "=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1+1"]
    bank.give(*(bank.declined | {"name": value, "reference": value} for value in values))
    assert bank.justify().status == 0
    assert [name for name in sorted(bank.files()) if "/" in name] == [f"written/{row:06d}.txt" for row in range(7)]
    assert not list(tmp_path.rglob("escaped*"))
    assert not [cell for row in index_of(bank) for cell in row.values() if cell.lstrip().startswith(tuple("=+-@"))]
    assert bank.record()[2]["name"] == "=1+1"


@pytest.mark.parametrize(
    ("text", "keys", "options", "message"),
    [
        ("income,debt,age\n1,2,3\n", {}, [], "housing"),
        ("income,debt,housing,age\n", {}, [], "no cases"),
        (None, {"letter": {"contact": None}}, [], "letter.contact"),
        (None, {"letter": {"columns": {"name": "customer"}}}, [], "'customer'"),
        (None, {}, ["--audience", "exprt"], "expert"),
        (None, {}, ["--date", "tomorrow"], "year-month-day"),
    ],
)
def test_a_fault_of_the_whole_run_stops_it_before_anything_is_written(bank, text, keys, options, message):
    bank.give(bank.declined)
    if text:
        bank.cases.write_text(text)
    bank.configure(**keys)
    result = bank.justify(*options)
    assert (result.status, bank.out.exists()) == (2, False)
    assert message in result.err


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda bank: bank.give(bank.approved), [], "cases file"),
        (lambda bank: bank.configure(subject="claim"), [], "profile"),
        (lambda bank: bank.edit(bank.profile / "model.py", "0.4", "0.5"), [], "model"),
        (lambda bank: (bank.out / "run.json").unlink(), [], "files that this run would overwrite"),
        (None, ["--audience", "expert"], "audience"),
        (None, ["--format", "md"], "format"),
        (None, ["--date", "2025-04-01"], "date"),
    ],
)
def test_another_run_s_output_is_replaced_only_when_asked(bank, change, options, message):
    bank.give(bank.declined, bank.young)
    bank.justify()
    (bank.out / "written" / "notes.txt").write_text("mine")
    if change:
        change(bank)
    before, result = bank.files(), bank.justify(*options)
    assert (result.status, bank.files()) == (2, before)
    assert message in result.err and "--force" in result.err
    assert bank.justify(*options, "--force").status in (0, 3)
    assert bank.verify().status == 0
    assert bank.files()["written/notes.txt"] == b"mine"


def test_a_finished_run_is_not_written_again(bank):
    bank.give(bank.declined, bank.young)
    bank.justify()
    (bank.out / "written" / "000000.txt").write_text("edited by hand")
    before, result = bank.files(), bank.justify()
    assert (result.status, bank.files()) == (3, before)
    assert "already finished" in result.out


def test_two_runs_cannot_share_a_folder(bank):
    bank.give(bank.declined)
    with Folder.locked(bank.out):
        assert "Another run is writing" in bank.justify().err


def test_progress_goes_to_the_log(bank, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LOG_LINES", 0)
    bank.give(*[bank.approved] * 70)
    assert bank.justify().err.splitlines() == ["0 of 70 rows", "64 of 70 rows", "70 of 70 rows"]
