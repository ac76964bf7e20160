import json
import shutil

import pytest

from saywhy.letters.record import as_line, sealed


@pytest.fixture
def sent(bank):
    bank.give(bank.declined, bank.approved, bank.young, bank.declined | {"debt": "x"})
    bank.justify()
    return bank


def findings(bank):
    result = bank.verify()
    assert result.status == 1, result
    return result.out


def rewrite(bank, entries):
    (bank.out / "record.jsonl").write_bytes(b"".join(map(as_line, entries)))


def test_untouched_letters_verify_even_when_moved_and_without_the_cases(sent, tmp_path):
    digest = json.loads((sent.out / "run.json").read_text())["digest"]
    sent.cases.unlink()
    sent.out, sent.profile = shutil.move(sent.out, tmp_path / "archive"), shutil.move(sent.profile, tmp_path / "moved")
    sent.edit(sent.profile / "saywhy.yaml", "version: 1", "# a comment\nversion: 1")
    result = sent.verify()
    assert (result.status, result.out) == (0, f"Verified 4 rows. The record's digest is {digest}.\n")


def test_an_edited_letter_is_named(sent):
    sent.edit(sent.out / "written" / "000000.txt", "declined", "approved")
    assert findings(sent).splitlines() == [
        "Row 0: written/000000.txt was altered after it was written.",
        "Not verified. Rows that still match: 3 of 4.",
    ]


def test_a_held_letter_moved_among_the_written_is_named(sent):
    (sent.out / "held" / "000002.txt").rename(sent.out / "written" / "000002.txt")
    found = findings(sent)
    assert "written/000002.txt is not in the record." in found
    assert "Row 2: held/000002.txt is missing." in found


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"text": "Other Bank"}, "the recorded text has “Other Bank” where it would now have “Example Bank”"),
        (
            {"decision": {"outcome": "good", "value": 0.9}},
            "the recorded decision is good (0.9), and the model gives bad",
        ),
        ({"inputs": {"income": 70_000, "debt": 15_000, "housing": "rent", "age": 40}}, "the recorded decision is"),
        ({"inputs": {}}, "can't be written again"),
        ({"reasons": []}, "differences in reasons"),
        ({"facts": {}}, "differences in facts"),
        ({"date": "2024-01-01"}, "“31 March 2025” where it would now have “1 January 2024”"),
        ({"status": "held"}, "differences in status"),
        ({"file": "../cases.csv"}, "names the wrong file"),
    ],
)
@pytest.mark.parametrize("is_resealed", [False, True])
def test_an_edited_line_is_named_even_with_its_digest_put_right(sent, change, message, is_resealed):
    first, *others = sent.record()
    rewrite(sent, [sealed(first | change) if is_resealed else first | change, *others])
    (line,) = (line for line in findings(sent).splitlines() if line.startswith("Row "))
    assert line.startswith("Row 0: ") and message in line
    assert ("its line in the record was edited" in line) != is_resealed


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([0, 2, 3], "Row 1 is missing from the record."),
        ([0, 1, 2], "Row 3 is missing from the record."),
        ([0, 1, 1, 2, 3], "Row 1 is in the record more than once."),
        ([1, 0, 2, 3], "The record is not the one that the run finished with"),
        ([], "Row 0 is missing from the record."),
    ],
)
def test_lines_removed_doubled_or_moved_are_noticed(sent, rows, message):
    record = sent.record()
    rewrite(sent, [record[row] for row in rows])
    assert message in findings(sent)


def test_a_row_that_is_missing_does_not_count_as_matching(sent):
    rewrite(sent, sent.record()[:3])
    assert "Rows that still match: 3 of 4." in findings(sent)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("record.jsonl", '"row": 1,', '"row": 1', "Line 2 of record.jsonl is damaged."),
        ("record.jsonl", "needs a number", "is fine", "Row 3: its line in the record was edited."),
        ("run.json", "{", "", "run.json is missing or damaged"),
        ("index.csv", '"held"', '"written"', "index.csv was altered"),
    ],
)
def test_damage_to_the_run_s_own_files_is_named(sent, name, old, new, message):
    sent.edit(sent.out / name, old, new)
    assert message in findings(sent)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda bank: bank.edit(bank.profile / "model.py", "0.4", "0.9"), "the model has changed"),
        (lambda bank: bank.edit(bank.profile / "reference.csv", "20000,", "10000,"), "the reference data has changed"),
        (lambda bank: bank.configure(letter={"sender": "New Bank"}), "the profile has changed"),
        (lambda bank: bank.reword("You can ask", "You're free to ask"), "the templates have changed"),
    ],
)
def test_what_changed_since_is_given_as_the_cause(sent, change, cause):
    change(sent)
    summary, first, *_ = findings(sent).splitlines()
    assert summary == f"Since these letters were written, {cause}."
    assert first.startswith("Row 0: ") and first.endswith(f"because {cause}.")


def test_rewording_the_chat_disturbs_no_record(sent):
    sent.reword("No single", "Not one", "layperson/why.j2")
    assert sent.verify().status == 0


def test_a_newer_format_or_no_record_cannot_be_checked(sent):
    sent.edit(sent.out / "record.jsonl", '"version": 1', '"version": 2')
    newer = sent.verify()
    (sent.out / "record.jsonl").unlink()
    absent = sent.verify()
    assert (newer.status, absent.status) == (2, 2)
    assert "format version 2" in newer.err
    assert "There is no" in absent.err
