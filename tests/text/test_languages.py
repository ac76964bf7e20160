import json
import re

import pandas as pd
import pytest
from jinja2 import nodes
from typer.testing import CliRunner

from nlg.lexicon.language import TEMPLATES, language_named
from nlg.realisers.spanish.inflection import Noun
from nlg.render import environment
from saywhy import Explainer, SaywhyError
from saywhy.check.templates import check_templates
from saywhy.cli import app

ENGLISH_WORD = re.compile(r"\b(the|of|and|your|is|for|with|than|points|months|years|missing)\b", re.IGNORECASE)
BLEMISH = re.compile(r"  \w| [,.;:)]|\.\.|\b(de|a) el\b|None|\b(\w+) \2\b")


def test_a_decline_in_spanish(loan):
    assert loan.explain(loan._project.usual_case, language="es").text.replace("\xa0", " ") == (
        "Su solicitud ha sido denegada: según el modelo, la probabilidad de devolución es del 42 %, y la aprobación "
        "requiere el 60 %. El motivo principal es el importe del préstamo (16.000 $, un valor alto): en la mayoría de "
        "las solicitudes aprobadas, el valor es 10.000 $ o menos. También pesan en su contra el plazo del préstamo "
        "(48 meses, un valor alto) y vivir de alquiler, mientras que el número de impagos (0) pesa a su favor. Si el "
        "importe del préstamo fuera de 11.000 $ o menos, sin cambiar nada más, su solicitud sería aprobada."
    )


@pytest.mark.parametrize("audience", ["layperson", "staff", "expert", "analyst"])
def test_spanish_gives_the_same_facts_with_no_english_left(audience, loan):
    for row in range(6):
        case = loan._project.row(row)
        answer, letter = loan.explain(case, audience, language="es"), loan.justify(case, audience, language="es")
        assert answer.decision == loan.explain(case, audience).decision
        assert [each["input"] for each in letter.reasons] == [e["input"] for e in loan.justify(case, audience).reasons]
        assert not ENGLISH_WORD.search(answer.text + letter.text), letter.text
        assert not BLEMISH.search(answer.text), answer.text


@pytest.mark.parametrize("example", ["iris", "cars", "tumour"])
def test_a_profile_with_no_spanish_words_has_its_labels_quoted(example, request):
    explainer = request.getfixturevalue(example)
    for audience in ("layperson", "expert", "analyst"):
        for row in (3, 77):
            text = explainer.explain(explainer._project.row(row), audience, language="es").text.partition("\n")[0]
            assert "«" in text and not ENGLISH_WORD.search(re.sub("«.*?»", "", text)), text
            assert explainer.justify(explainer._project.row(row), audience, language="es").reasons


@pytest.mark.parametrize(
    ("language", "date", "closing", "paper"),
    [
        ("en", "31 March 2025", "Yours faithfully,", "A4"),
        ("en-US", "March 31, 2025", "Sincerely,", "letter"),
        ("es", "31 de marzo de 2025", "Atentamente,", "A4"),
    ],
)
def test_a_letter_has_its_languages_date_closing_and_paper(language, date, closing, paper, loan):
    letter = loan.justify(loan._project.usual_case, date="2025-03-31", language=language)
    assert date in letter.text and closing in letter.text
    page = letter.render("html").decode()
    assert f"size: {paper};" in page and f'<html lang="{language}' in page


def test_american_spelling_leaves_the_users_words_alone():
    table = pd.DataFrame({"colour": range(50)})
    explainer = Explainer(
        lambda rows: rows["colour"] * 1.0, table, {"language": "en-US", "output": {"better": "higher"}}
    )
    text = explainer.explain({"colour": 48}, "expert").text
    assert "favorable" in text and "colour" in text


def test_the_chat_of_a_spanish_profile_says_that_it_reads_only_english():
    explainer = Explainer(lambda rows: rows["edad"] * 1.0, pd.DataFrame({"edad": range(50)}), {"language": "es"})
    assert explainer.explain({"edad": 48}).text.startswith("El modelo estima")
    assert explainer.chat({"edad": 48}).ask("¿por qué?").text.startswith("Este chat solo entiende preguntas en inglés")
    assert check_templates(explainer._project) == []


def test_spanish_letters_are_recorded_as_such_and_verify(loan, tmp_path):
    loan._project.reference.head(3).to_csv(tmp_path / "cases.csv", index=False)
    justify = ["justify", "loan", str(tmp_path / "cases.csv"), "--out", str(tmp_path / "out")]
    CliRunner().invoke(app, [*justify, "--language", "es"])
    assert json.loads((tmp_path / "out/record.jsonl").read_bytes().splitlines()[0])["language"] == "es"
    assert CliRunner().invoke(app, ["verify", "loan", str(tmp_path / "out")]).stdout.startswith("Verified 3 rows")
    assert CliRunner().invoke(app, justify).exit_code != 0


def test_an_unknown_language_is_refused_with_the_known_ones(loan):
    with pytest.raises(SaywhyError, match="The languages are en-GB, en-US and es"):
        loan.explain(loan._project.usual_case, language="fr")


@pytest.mark.parametrize(
    ("label", "one", "many"),
    [
        ("reclamación", "la reclamación", "las reclamaciones"),
        ("solicitud de crédito", "la solicitud de crédito", "las solicitudes de crédito"),
        ("síntoma leve", "el síntoma leve", "los síntomas leves"),
        ("área", "el área", "las áreas"),
        ("la nube", "la nube", "las nubes"),
        ("ingresos", "los ingresos", "los ingresos"),
        ("condiciones", "las condiciones", "las condiciones"),
    ],
)
def test_spanish_gender_and_number(label, one, many):
    assert (Noun.of(label).definite, Noun.of(label).plural.definite) == (one, many)


def test_american_spelling_changes_prose_and_no_variable():
    american, parse = language_named("en-US"), environment(()).parse
    sources = [path.read_text(encoding="utf-8") for path in (TEMPLATES / "en").rglob("*.j2")]

    def names(source):
        tree = parse(source)
        found = {each.name for each in tree.find_all(nodes.Name)} | {each.attr for each in tree.find_all(nodes.Getattr)}
        return found - {"greeted"}

    assert all(names(american.respelled(source)) == names(source) for source in sources)
    assert sum(american.respelled(source) != source for source in sources) > 5
