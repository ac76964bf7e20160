"""No letter is written from a misread file."""

import json
import logging

import numpy as np
import pandas as pd
import pytest
import skops.io
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from typer.testing import CliRunner

from saywhy import Explainer, SaywhyError
from saywhy.cli import app
from saywhy.tables import read_table

HEADER = ["name", "income", "rate", "used", "zip", "home", "insured"]
CASE = ["Ann Lee", 50000, 13.2, 0.4, "02139", "Own", "yes"]


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    dice, folder = np.random.default_rng(0), tmp_path_factory.mktemp("profile")
    table = pd.DataFrame({"income": dice.integers(20_000, 90_000, 200), "rate": dice.uniform(3, 25, 200).round(1)})
    table["used"] = dice.uniform(0, 1.4, 200).round(2)
    for name, values in {"zip": ["02139", "10001"], "home": ["Own", "Rent"], "insured": ["yes", "no"]}.items():
        table[name] = dice.choice(values, 200)
    steps = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), HEADER[4:]), remainder=StandardScaler())
    skops.io.dump(make_pipeline(steps, LogisticRegression()).fit(table, table["income"] > 60_000), folder / "m.skops")
    table.to_csv(folder / "data.csv", index=False)
    keys = "version: 1\nmodel: m.skops\ndata: data.csv\nletter: {sender: Example Ltd, contact: reviews@example.org}\n"
    (folder / "saywhy.yaml").write_text(keys + "subject: application\n")
    return folder


@pytest.fixture
def record(profile, tmp_path):
    def justify(cases, *options, encoding="utf-8", header=HEADER):
        path = tmp_path / ("cases.csv" if isinstance(cases, list) else "cases.xlsx")
        if isinstance(cases, list):
            path.write_text("\n".join(",".join(map(str, row)) for row in [header, *cases]), encoding=encoding)
        else:
            cases.save(path)
        arguments = ["justify", profile, path, "--out", tmp_path / "out", "--force", "--no-advice", *options]
        CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        return [json.loads(line) for line in (tmp_path / "out" / "record.jsonl").read_text().splitlines()]

    return justify


def case(**changes):
    return list((dict(zip(HEADER, CASE, strict=True)) | changes).values())


def workbook(**sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "€", "€ € € € € €"])
def test_a_short_file_keeps_its_letters(name, encoding, record, caplog):
    assert record([case(name=name)], encoding=encoding)[0]["name"] == name
    assert ("read as Windows-1252" in caplog.text) == (encoding == "cp1252")


def test_another_code_page_is_shown_as_read_and_can_be_named(record, caplog):
    record([case(name="Łukasz")], encoding="cp1250")
    assert "“£ukasz”" in caplog.text and "--encoding" in caplog.text
    assert record([case(name="Łukasz")], "--encoding", "windows-1250", encoding="cp1250")[0]["name"] == "Łukasz"
    with pytest.raises(SaywhyError, match="no encoding called 'polish'"):
        record([CASE], "--encoding", "polish")


def test_a_workbook_means_what_it_shows(record):
    book = workbook(cases=[HEADER, case(rate=0.132, used=0.4, zip=2139), case(rate=0.132, zip=2139, home=None)])
    for row in (2, 3):
        for column, pattern in {"C": "0.0%", "D": "0%", "E": "00000"}.items():
            book["cases"][f"{column}{row}"].number_format = pattern
    book["cases"].merge_cells("F2:F3")
    assert [list(each["inputs"].values()) for each in record(book)] == [CASE[1:]] * 2


def test_the_sheet_with_the_cases_is_found_and_a_second_is_not_dropped(record):
    cover = [["Report", "March"], ["Author", "Finance"], ["Rows", 1]]
    assert record(workbook(cover=cover, cases=[HEADER, CASE]))[0]["status"] == "written"
    both = workbook(north=[HEADER, CASE], south=[HEADER, case(name="Bo")])
    with pytest.raises(SaywhyError, match=r"“north” and “south”\. Name one with --sheet"):
        record(both)
    assert record(both, "--sheet", "south")[0]["name"] == "Bo"


def test_reference_data_is_read_past_a_cover_sheet_and_its_date_serials_are_dates(tmp_path, caplog):
    rows = [["start date", "x"], *([45_000 + number, number] for number in range(40))]
    workbook(cover=[["Report", "March"], ["Author", "Finance"]], data=rows).save(tmp_path / "data.xlsx")
    with caplog.at_level(logging.WARNING):
        assert read_table(tmp_path / "data.xlsx")["start date"][0] == pd.Timestamp("2023-03-15")
    assert "and not “cover”" in caplog.text


@pytest.mark.parametrize(
    ("given", "read"),
    [
        *(({"insured": each}, "yes") for each in ("TRUE", "Y", "1", "Yes")),
        ({"insured": "n"}, "no"),
        ({"income": "104315 EUR"}, 104315),
        ({"income": "50000.50"}, 50000.5),
        ({"zip": 2139}, "02139"),
        ({"home": "Ｏｗｎ"}, "Own"),
    ],
)
def test_usual_spellings_match(given, read, record):
    (entry,) = record([case(**given)])
    assert (entry["status"], entry["inputs"][next(iter(given))]) == ("written", read)


def test_an_unseen_category_is_held_for_the_sender(record):
    (entry,) = record([case(home="Owner")])
    assert (
        entry["status"] == "held" and "never seen “Owner” as home. Did you mean 'Own'?" in entry["holds"][0]["message"]
    )


@pytest.mark.parametrize(
    "footer",
    [
        [["Source: our own records", "", "", "", "", "", ""]],
        [["Ann Lee", "", "", "", "", "", ""]],
        [["Average", 51000, 12, 0.5, "", "", ""], ["Total", 153000, 36, 1.5, "", "", ""]],
        [["", 153000, 39.6, 1.2, "", "", ""]],
        [["", 51000, 13.2, 0.4, "", "", ""]],
        [case(home="#REF!")],
    ],
)
def test_what_is_no_case_is_refused(footer, record):
    statuses = [each["status"] for each in record([*(case(income=each) for each in (50_000, 51_000, 52_000)), *footer])]
    assert statuses == ["written"] * 3 + ["refused"] * len(footer)


def test_a_mostly_empty_case_is_held():
    table = pd.DataFrame(np.random.default_rng(0).random((50, 3)), columns=list("abc"))
    keys = {"letter": {"sender": "Example Ltd", "contact": "reviews@example.org"}}
    letter = Explainer(lambda cases: cases.sum(axis=1), table, keys).justify({"a": 0.9, "b": None, "c": None})
    assert [each["cause"] for each in letter.holds] == ["mostly_empty"]


def test_a_name_and_an_address_are_put_together(record):
    header = ["first_name", *HEADER[1:], "last_name", "house_no", "street", "city", "postcode"]
    (entry,) = record([["Ann", *CASE[1:], "Lee", 1, "High St", "Leeds", "LS1 1AA"]], header=header)
    assert entry["name"] == "Ann Lee" and "1 High St\nLeeds\nLS1 1AA" in entry["text"]


def test_an_empty_template_writes_no_letter(profile, tmp_path):
    (tmp_path / "en" / "layperson").mkdir(parents=True)
    (tmp_path / "en" / "layperson" / "letter.j2").write_text("")
    table = pd.DataFrame({"x": range(20)})
    keys = {"templates": str(tmp_path), "letter": {"sender": "Example Ltd", "contact": "reviews@example.org"}}
    with pytest.raises(SaywhyError, match="is empty"):
        Explainer(lambda cases: cases["x"] * 1.0, table, keys).justify({"x": 2})


@pytest.mark.parametrize("text", ["3 March 2020", "March 3, 2020", "03.03.2020", "3/3/2020", "2020/03/03"])
def test_a_case_s_date_may_be_written_in_any_unambiguous_way(text):
    table = pd.DataFrame({"opened": pd.date_range("2020-01-01", periods=200)})
    explainer = Explainer(lambda cases: cases["opened"].dt.day_of_year * 1.0, table)
    assert explainer.explain({"opened": text}).decision["value"] == 63
    with pytest.raises(SaywhyError, match="could be 1 February 2020 or 2 January 2020"):
        explainer.explain({"opened": "01/02/2020"})
    with pytest.raises(SaywhyError, match="needs a date"):
        explainer.explain({"opened": "March 2020"})


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"income": "45.0"}, "odd_value"),
        ({"used": 40}, "odd_value"),
        ({"name": "£ukasz Wa³êsa"}, "garbled_name"),
        ({"name": "ZoÃ«"}, "garbled_name"),
        ({"income": 400_000, "used": 0, "name": "Þóra O’Neill-Müller"}, None),
    ],
)
def test_what_looks_misread_is_held(given, cause, record):
    assert [each["cause"] for each in record([case(**given)])[0]["holds"]] == [cause] * bool(cause)


def test_a_subtotal_among_the_cases_is_refused(record):
    rows = [CASE, ["North Total", 60000, 13, 0.5, "02139", "", "yes"], *[CASE] * 8]
    assert [each["row"] for each in record(rows) if each["status"] == "refused"] == [1]


def test_columns_that_could_be_mixed_up_stop_the_run(record):
    with pytest.raises(SaywhyError, match="more than once: 'income', 'Income'"):
        record([[*CASE, 20000]], header=[*HEADER, "Income"])
    with pytest.raises(SaywhyError, match="line 3: a second table"):
        record([CASE, HEADER[::-1], CASE[::-1]])
