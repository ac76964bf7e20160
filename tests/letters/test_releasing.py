import json

import pytest

REVIEW = ("--by", "A Reviewer", "--note", "Checked against the file.", "--trust-code")


@pytest.fixture
def held(bank):
    bank.give(bank.declined, bank.young, bank.young | {"decision": "approved"}, bank.young)
    bank.summary = bank.justify().out
    return bank


def release(bank, *which):
    return bank.run("release", bank.profile, bank.out, *which, *REVIEW)


def releases(bank):
    return list(map(json.loads, (bank.out / "releases.jsonl").read_text("utf-8").splitlines()))


def test_the_summary_groups_holds_by_cause(held):
    assert "a protected input is among the main reasons: 3 (protected_reason; rows 1, 2, 3)" in held.summary
    assert "the decision on file is not the model's: 1 (other_decision; row 2)" in held.summary


def test_a_release_is_recorded_and_gives_the_letter_without_its_banner(held):
    before = held.files()
    assert release(held, 1).status == 0

    (entry,) = releases(held)
    assert (entry["row"], entry["by"], entry["note"]) == (1, "A Reviewer", "Checked against the file.")
    text = (held.out / "released/000001.txt").read_text("utf-8")
    assert "do not send" not in text
    assert text.partition("31 March")[2] == before["held/000001.txt"].decode().partition("31 March")[2]
    assert before.items() <= held.files().items()
    assert held.verify().status == 0


def test_a_cause_releases_only_what_is_held_for_nothing_else(held):
    release(held, "--cause", "protected_reason")
    assert [each["row"] for each in releases(held)] == [1, 3]


@pytest.mark.parametrize(
    ("which", "error"), [((3, 0), "Row 0 isn't held"), ((), "Name the rows"), (("--cause", "age"), "'age'")]
)
def test_a_faulty_request_releases_nothing(held, which, error):
    assert error in release(held, *which).err
    assert not (held.out / "released").exists()


def test_nothing_is_released_twice_or_after_the_profile_has_changed(held):
    release(held, 1)
    assert "already released, by A Reviewer" in release(held, 1).err
    held.configure(subject="request")
    assert "profile changed" in release(held, 3).err


@pytest.mark.parametrize(
    ("file", "old", "fault"),
    [("released/000001.txt", "declined", "altered"), ("releases.jsonl", "A Reviewer", "edited")],
)
def test_an_altered_release_does_not_verify(held, file, old, fault):
    release(held, 1)
    held.edit(held.out / file, old, "other")
    assert fault in held.verify().out


def test_a_protected_input_that_helped_holds_nothing(bank):
    bank.edit(bank.profile / "model.py", "- 3 * (cases.age < 21)", "+ 3 * (cases.age < 21)")
    letter = bank.letter(bank.young)
    assert (letter.status, letter.reasons[0]["input"]) == ("written", "age")


def test_advice_that_the_model_itself_would_not_honour_refuses_only_its_own_row(bank):
    bank.edit(bank.profile / "saywhy.yaml", ", threshold: 0.6", "")
    bank.edit(bank.profile / "saywhy.yaml", "model.py:predict", "model.py:model")
    with (bank.profile / "model.py").open("a") as file:
        file.write(WILFUL)
    bank.give(bank.declined, bank.declined | {"age": 99, "income": 45_000}, bank.approved)
    bank.justify()
    assert [each["status"] for each in bank.record()] == ["written", "refused", "written"]


# It never approves at 99, which no reference row shows.
WILFUL = """
class Wilful:
    classes_ = np.array(["good", "bad"])
    predict_proba = staticmethod(predict)
    def predict(self, cases):
        return np.where((predict(cases)[:, 0] >= 0.5) & (cases.age != 99), "good", "bad")
model = Wilful()
"""
