"""A program written against a release's Python API, and the profiles and templates that it stored."""

import datetime
import inspect

import pandas as pd
import pytest
import yaml

from saywhy import Answer, Explainer, Letter, SaywhyError

from .harness import as_promised, for_each, lost


@pytest.fixture
def credit(origin, load):
    return load(origin)


@pytest.fixture
def case(expected):
    return expected("python")["case"]


def test_arguments_keep_their_names_places_and_defaults(expected, credit, case):
    owners = {"Explainer": Explainer, "Letter": Letter, "Chat": type(credit.chat(case))}
    for name, then in expected("signatures").items():
        owner, _, method = name.partition(".")
        signature = inspect.signature(getattr(owners[owner], method) if method else owners[owner])
        now = {key: each for key, each in signature.parameters.items() if key != "self"}
        positional = [each["name"] for each in then if each["positional"]]
        assert [key for key, each in now.items() if each.kind is each.POSITIONAL_OR_KEYWORD][: len(positional)] == (
            positional
        ), name
        defaults = {key: each.default for key, each in now.items() if each.default is not each.empty}
        defaults = {key: list(value) if isinstance(value, tuple) else value for key, value in defaults.items()}
        assert lost({each["name"]: each["default"] for each in then if "default" in each}, defaults, name) == []
        # Raises if a new argument is required.
        signature.replace(parameters=now.values()).bind(**{each["name"]: 0 for each in then if "default" not in each})


def test_every_stored_profile_gives_the_answer_it_gave(origin, expected, load, case):
    for profile, then in expected("python")["answers"].items():
        answer = load(origin, profile).explain(case)

        assert isinstance(answer, Answer)
        assert lost(then, answer.to_dict(), profile) == []
        attributes = {key: value for key, value in then.items() if key != "picture"}
        assert lost(attributes, {key: getattr(answer, key) for key in attributes}, profile) == []
        assert answer.picture
        assert str(answer) == answer.text


def test_a_case_is_a_mapping_a_series_or_a_row(expected, credit, case):
    then = expected("python")["answers"]["saywhy.yaml"]
    for given in (pd.Series(case), pd.DataFrame([case])):
        assert lost(then, credit.explain(case=given, audience="layperson").to_dict()) == []


def test_an_explainer_is_made_from_a_function_and_a_profile_as_keys_or_a_path(tmp_path):
    reference = pd.DataFrame({"width": range(41), "height": [number * 7 % 11 for number in range(41)]})
    keys = {"version": 1, "features": {"width": {"label": "breadth"}}}
    (tmp_path / "saywhy.yaml").write_text(yaml.safe_dump(keys))
    for profile in (keys, tmp_path / "saywhy.yaml"):
        explainer = Explainer(lambda cases: 2 * cases["width"] + cases["height"], reference, profile)
        answer = explainer.explain({"width": 35, "height": 5})

        assert answer.decision["value"] == 75
        assert "breadth" in answer.text


def test_the_ciu_table_keeps_its_columns_and_figures(expected, credit, case):
    table = credit.ciu(case, inputs=["income", "opened", "home", "finances"])

    assert lost(expected("python")["ciu"], table.to_dict("list")) == []


def test_a_letter_keeps_its_attributes_and_keys(expected, credit, case):
    then = expected("python")["letter"]
    letter = credit.justify(case, date=datetime.date(2025, 3, 31))

    assert isinstance(letter, Letter)
    assert lost(then, letter.to_dict()) == []
    attributes = {key: then[key] for key in ("text", "status", "holds", "decision", "about", "reasons", "suggestions")}
    assert lost(attributes, {key: getattr(letter, key) for key in attributes}) == []
    assert str(letter) == letter.text


@pytest.mark.parametrize(
    ("format", "sign"), [("txt", b"Z-9"), ("md", b"# "), ("html", b"<html"), ("docx", b"word/"), ("pdf", b"%PDF")]
)
def test_a_letter_is_rendered_in_each_format(credit, case, format, sign):
    letter = credit.justify(case, "layperson", link="https://why.example.org/a", reference="Z-9", advice=False)

    assert sign in letter.render(format=format)
    assert "https://why.example.org/a" in letter.text
    assert letter.suggestions == []


def test_a_chat_keeps_to_its_scope_and_closes(credit, case):
    with credit.chat(case, "layperson", "embedded", scope="case") as chat:
        assert chat.ask("explain row 12").decision in (None, credit.explain(case).decision)
    chat = credit.chat(case)
    assert chat.ask(question="explain row 12").decision not in (None, credit.explain(case).decision)
    chat.close()


def test_plots_are_figures_with_a_text_alternative(credit, case):
    figures = [
        credit.plot(credit.explain(case)),
        credit.plot(case, kind="importance", audience="analyst"),
        credit.plot(case, kind="contrast", outcome="good"),
        credit.plot(case, "income", kind="curve"),
        credit.plot(case, ["income", "amount"], kind="surface"),
    ]

    assert all(figure.axes and "income" in figure.alt.lower() for figure in figures)


def test_bad_input_raises_saywhy_error(release, credit, case):
    with pytest.raises(SaywhyError, match="income"):
        credit.explain(case | {"income": "plenty"})
    with pytest.raises(SaywhyError, match="nobody"):
        credit.explain(case, "nobody")
    with pytest.raises(SaywhyError, match="trust"):
        Explainer.load(release / "credit")


@for_each("chats")
def test_a_full_copy_of_the_templates_still_answers(origin, load, case, entry):
    chat = load(origin, entry["profile"]).chat(case, entry["audience"])
    for question, then in entry["turns"]:
        assert lost(then, chat.ask(question).to_dict(), question) == []


def test_the_owners_wording_and_every_documented_variable_read_as_they_did(origin, expected, load, case):
    for profile, audience, question, text in expected("wording")["answers"]:
        assert text in load(origin, profile).chat(case, audience).ask(question).text
    # Some were written to nobody, since a name in two columns went unread unless the profile gave them.
    nameless = {column: value for column, value in case.items() if column not in ("first_name", "last_name")}
    for profile, audience, text in expected("wording")["letters"]:
        given = nameless if "name=None" in text else case
        assert as_promised(load(origin, profile).justify(given, audience, date="2025-03-31").text) == as_promised(text)
