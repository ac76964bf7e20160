import io

import openpyxl
import pandas as pd
import pytest

from ciu.errors import SaywhyError
from saywhy.tables import FileOptions, lines, read_table, sheet, table

CLEAN = """town,income,children,cover,opened
Zürich,1250.5,0,None,2024-01-13
Málaga,,2,full,2024-02-01
Besançon,980.25,1,part,2023-12-30
Zürich,3000.75,3,None,2024-03-05
"""
EXPECTED = pd.DataFrame(
    {
        "town": ["Zürich", "Málaga", "Besançon", "Zürich"],
        "income": [1250.5, None, 980.25, 3000.75],
        "children": [0, 2, 1, 3],
        "cover": ["None", "full", "part", "None"],
        "opened": pd.to_datetime(["2024-01-13", "2024-02-01", "2023-12-30", "2024-03-05"]),
    }
)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons and decimal commas": GERMAN,
    "thousands with points": GERMAN.replace("1250,5", "1.250,5"),
    "thousands and currency": CLEAN.replace("1250.5", '"$1,250.50"'),
    "separator line": f"sep=;\n{GERMAN}",
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows 1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "title": f"Customers, spring 2024\n\n{CLEAN}",
    "padded title": f"Customers,,,,\n,,,,\n{CLEAN}",
    "empty rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "empty margins": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "units under the header": CLEAN.replace("opened\n", "opened\n,(per month),-,,\n"),
    "repeated header": CLEAN.replace("Besançon", f"{CLEAN.splitlines()[0]}\nBesançon"),
    "day first": CLEAN.replace("2024-01-13", "13/01/2024").replace("2024-02-01", "01/02/2024"),
    "month first": CLEAN.replace("2024-01-13", "1/13/2024").replace("2024-02-01", "2/1/2024"),
    **{f"{gap} for missing": CLEAN.replace(",,", f",{gap},") for gap in ("?", "NA", "N/A", "#N/A", "null", "-")},
}


@pytest.fixture
def read(tmp_path):
    def saved_and_read(content, name="data.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / name, FileOptions(**options))

    return saved_and_read


def assert_is_expected(found):
    pd.testing.assert_frame_equal(found.astype({"opened": EXPECTED["opened"].dtype}), EXPECTED)


@pytest.mark.parametrize("way", SAVED)
def test_text_files_as_people_save_them(way, read):
    assert_is_expected(read(SAVED[way]))


def test_excel_with_a_cover_sheet_and_a_title(read):
    saved = io.BytesIO()
    with pd.ExcelWriter(saved) as writer:
        EXPECTED.to_excel(writer, sheet_name="Data", index=False, startrow=2, startcol=1)
        writer.sheets["Data"]["A1"] = "Customers"
        writer.book.create_sheet("Cover", 0)["A1"] = "See the next sheet"
    assert_is_expected(read(saved.getvalue(), "data.xlsx"))


def test_a_spreadsheet_formula_that_was_never_worked_out_is_not_read_as_missing(read):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["income", "double"], [1, "=A2*2"], [2, "=A3*2"], [3, 6]):
        book.active.append(row)
    book.save(saved)
    with pytest.raises(SaywhyError, match=r"row 0 \(line 2\).*B2 holds a formula"):
        read(saved.getvalue(), "data.xlsx")


def test_parquet_and_json_lines(read):
    assert_is_expected(read(EXPECTED.to_parquet(), "data.parquet"))
    assert_is_expected(read(EXPECTED.to_json(orient="records", lines=True, date_format="iso"), "data.jsonl"))


@pytest.mark.parametrize("corner", [",", "Unnamed: 0,", ""])
def test_an_unnamed_first_column_is_the_index(corner, read):
    found = read(f"{corner}income,cover\n17,1.5,full\n4,2.5,part\n")
    assert found.to_dict("index") == {17: {"income": 1.5, "cover": "full"}, 4: {"income": 2.5, "cover": "part"}}


def test_codes_stay_text_and_booleans_are_booleans(read):
    found = read("zip,doors,paid\n01234,2,TRUE\n20095,5more,false\n")
    assert found.to_dict("list") == {"zip": ["01234", "20095"], "doors": ["2", "5more"], "paid": [True, False]}


def test_total_may_be_a_category(read):
    assert read("cover,price\ntotal,9\npart,5\ntotal,8\n")["price"].tolist() == [9, 5, 8]


def test_a_file_without_a_header_needs_its_columns_named(read):
    content = "low,2,small\nlow,4,big\nhigh,2,big\n"
    with pytest.raises(SaywhyError, match=r"no header.*--columns a,b,c"):
        read(content)
    assert read(content, columns=["price", "doors", "boot"])["doors"].tolist() == [2, 4, 2]
    with pytest.raises(SaywhyError, match="has 3 columns, but 2 names were given"):
        read(content, columns=["price", "doors"])


NUMBERS = "x,y\n" + "".join(f"{number},a\n" for number in range(20))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "x,y\n", "a header but no rows"),
        ("a.csv", "x,x\n1,2\n", "2 columns called 'x'"),
        ("a.csv", "x,,z\n1,2,3\n", "column 2 has values but no name"),
        ("a.csv", f"{NUMBERS}1O,a\n", r"row 20 \(line 22\), column 'x': '1O' is not a number"),
        ("a.csv", f"{NUMBERS}1,a,b\n", r"row 20 \(line 22\): it has 3 cells, but the header names 2"),
        ("a.csv", f"{NUMBERS}1\n", r"row 20 \(line 22\): it has only 1 of"),
        ("a.csv", f'{NUMBERS}1,"a\n2,b\n', r"row 20 \(line 22\): a quotation mark is never closed"),
        ("a.csv", f"{CLEAN}Total,5231.5,6,,\n", r"row 4 \(line 6\): it starts with 'Total'"),
        ("a.csv", "x;y\n1.250;a\n2.500;b\n", r"row 0 \(line 2\), column 'x': '1.250' could be 1.25 or 1250"),
        ("a.csv", "x,y\n01/02/2024,a\n", "could be 1 February 2024 or 2 January 2024"),
        ("a.jsonl", '{"x": 1}\n[2]\n', r"row 1 \(line 2\): it is not a JSON object"),
        ("a.xlsx", "x,y\n1,2\n", "Can't read"),
        ("a.parquet", "x,y\n1,2\n", "Can't read"),
        ("a.xls", "", "Save the table as CSV, .xlsx or Parquet"),
        ("a.csv", bytes(range(256)) * 4, "neither Unicode nor Windows-1252"),
    ],
)
def test_a_faulty_file_is_refused_with_the_place_and_the_cause(name, content, cause, read):
    with pytest.raises(SaywhyError, match=cause):
        read(content, name)


@pytest.mark.parametrize(
    ("module", "limit"), [(table, "MAX_BYTES"), (table, "MAX_CELLS"), (sheet, "MAX_COLUMNS"), (lines, "MAX_LINE")]
)
def test_a_file_beyond_a_limit_is_refused(module, limit, read, monkeypatch):
    monkeypatch.setattr(module, limit, 4)
    with pytest.raises(SaywhyError, match="limit"):
        read(CLEAN)
