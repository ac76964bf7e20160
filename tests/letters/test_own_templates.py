import json
import re
from pathlib import Path

from nlg.lexicon.language import TEMPLATES
from saywhy.check.templates import check_templates
from saywhy.letters.writing import writer

MANUAL = Path(__file__).parents[2] / "docs" / "templates.md"


def line_of(path, text):
    return next(number for number, line in enumerate(path.read_text("utf-8").splitlines(), 1) if text in line)


def test_unedited_copies_write_the_same_letters_and_pass_the_check(bank):
    before = bank.letter(bank.declined).text
    assert bank.run("templates", bank.profile / "words").status == 0
    assert len(list(bank.profile.rglob("*.j2"))) == len(list(TEMPLATES.glob("en/**/*.j2")))
    bank.configure(templates="words")
    assert bank.letter(bank.declined).text == before
    assert check_templates(bank.explainer()._project) == []


def test_copying_again_keeps_edits_unless_forced(bank):
    path = bank.reword("You can ask", "You're free to ask")
    assert f"Kept your version of {path}" in bank.run("templates", bank.profile / "words").out
    assert "You're" in path.read_text("utf-8")
    bank.run("templates", bank.profile / "words", "--force")
    assert "You're" not in path.read_text("utf-8")


def test_a_misspelt_message_gets_a_hint(bank):
    result = bank.run("templates", bank.profile / "words", "--only", "leter")
    assert result.status == 2
    assert "letter" in result.err


def test_own_wording_can_use_columns_that_the_model_does_not(bank):
    bank.reword("¶ Dear", "¶ Your branch is {{ details.branch }}.\n¶ Dear")
    bank.give(bank.declined | {"branch": "{{ 7*7 }} York"})
    bank.justify()
    assert "\n\nYour branch is {{ 7*7 }} York.\n\nDear" in bank.record()[0]["text"]


def test_an_audience_of_one_s_own_has_its_own_letter(bank):
    (folder := bank.profile / "staff").mkdir()
    (folder / "letter.j2").write_text(
        "# Memo\n{% for each in principal %}\n- {{ each.code or each.label }}\n{% endfor %}"
    )
    bank.configure(audiences={"branch staff": {"like": "expert", "templates": "staff"}})
    assert bank.letter(bank.declined, "branch staff").text == "Memo\n====\n\n- A1\n- B2\n- housing"


def test_check_reports_each_broken_template_by_file_and_line(bank):
    breakages = [
        ("layperson/letter.j2", "¶ Dear", "{% if %}", "Expected an expression"),
        ("expert/letter.j2", "¶ ## Result", "{{ letter.sendr }}", "sendr"),
        ("analyst/letter.j2", "¶ ## Result", "{% if false %}{{ principle }}{% endif %}", "Did you mean 'principal'"),
        ("layperson/why.j2", "{% import", "{{ view.__class__.__mro__ }}", "unsafe"),
    ]
    causes = {}
    for name, old, broken, cause in breakages:
        path = bank.reword(old, f"\n{broken}\n{old}", name)
        causes[f"{path}, line {line_of(path, broken)}"] = cause
    result = bank.run("check", bank.profile, "--trust-code", "--json", "--cases", 2)
    errors = (each["found"] for each in json.loads(result.out)["findings"] if each["level"] == "error")
    faults = dict(error.split(": ", 1) for error in errors)
    assert (result.status, faults.keys()) == (1, causes.keys())
    assert all(cause in faults[place] for place, cause in causes.items())


def test_a_run_with_a_template_that_cannot_be_read_writes_nothing(bank):
    path = bank.reword("¶ Dear", "{% if %}\n¶ Dear")
    bank.give(bank.declined)
    result = bank.justify()
    assert (result.status, bank.out.exists()) == (2, False)
    assert f"{path}, line {line_of(path, '{% if %}')}: " in result.err


def test_a_template_that_is_not_utf_8_is_named(bank):
    path = bank.reword("You can ask", "You’re free to ask")
    path.write_bytes(path.read_text("utf-8").encode("cp1252"))
    bank.give(bank.declined)
    result = bank.justify()
    assert result.status == 2
    assert "letter.j2" in result.err and "UTF-8" in result.err


def test_a_template_that_breaks_on_one_row_refuses_only_that_row(bank):
    path = bank.reword("¶ Dear", "{{ routes[0].figure }}\n¶ Dear")
    bank.give(bank.approved, bank.declined)
    assert bank.justify().status == 1
    refused, written = bank.record()
    assert f"{path}, line {line_of(path, 'routes[0].figure')}: " in refused["error"]
    assert written["status"] == "written"


def test_the_manual_lists_every_variable_of_a_letter(bank, monkeypatch):
    plans, blocks_of = [], writer.blocks_of
    monkeypatch.setattr(writer, "blocks_of", lambda plan: plans.append(plan) or blocks_of(plan))
    bank.letter(bank.declined)
    facts = plans[0].facts
    listed = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", MANUAL.read_text("utf-8")))))
    told = [name for name in dir(facts["principal"][0]) if not name.startswith("_")]
    assert {*facts, *vars(facts["letter"]), *told} - listed == set()
