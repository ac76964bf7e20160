import io

import pandas as pd
import pytest

from ciu.errors import SaywhyError
from ciu.inputs.space import Space
from saywhy.tables import read_cases

REFERENCE = pd.DataFrame(
    {
        "income": [1250.5, 980.25, None],
        "children": [0, 2, 5],
        "cover": ["None", "full", "NA"],
        "insured": [True, False, True],
        "opened": pd.to_datetime(["2024-01-13", "2024-02-01", "2023-12-30"]),
    }
)
HEADER = "income,children,cover,insured,opened\n"
GOOD = "1250.5,0,None,true,2024-01-13\n"


@pytest.fixture
def read(tmp_path):
    def saved_and_read(content, name="cases.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_cases(tmp_path / name, Space(REFERENCE)))

    return saved_and_read


def as_excel(table):
    saved = io.BytesIO()
    table.to_excel(saved, index=False)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", REFERENCE.to_csv()),
        ("a.csv", REFERENCE.to_csv(index=False, sep=";", decimal=",", date_format="%d.%m.%Y", na_rep="?")),
        ("a.tsv", REFERENCE.iloc[:, ::-1].rename(columns=str.upper).to_csv(index=False, sep="\t")),
        ("a.csv", REFERENCE.assign(insured=["Yes", "no", "1"], children=[0.0, 2.0, 5.0]).to_csv(index=False)),
        ("a.xlsx", as_excel(REFERENCE)),
        ("a.parquet", REFERENCE.to_parquet()),
        ("a.jsonl", REFERENCE.to_json(orient="records", lines=True, date_format="iso")),
    ],
    ids=["index", "German", "reordered and in capitals", "yes and no", "Excel", "Parquet", "JSON Lines"],
)
def test_every_form_gives_the_same_cases(name, content, read):
    expected = REFERENCE.astype(object).where(REFERENCE.notna(), None).to_dict("records")
    assert [(row.error, row.values) for row in read(content, name)] == [(None, values) for values in expected]


def test_extra_columns_are_kept_as_text(read):
    (row,) = read(f"account,{HEADER}007,{GOOD}")
    assert row.values["account"] == "007"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lots,0,full,true,2024-01-13", "'income' needs a number, not 'lots'"),
        ("1,0.5,full,true,2024-01-13", "'children' needs a whole number"),
        ("1,0,full,perhaps,2024-01-13", "'insured' can't be 'perhaps'"),
        ("1,0,full,true,2024-13-45", "'opened' needs a date"),
        ("1,0,full,true,01/02/2024", "in 'opened', '01/02/2024' could be"),
        ("1,0,full", "it has only 3 of"),
        ('1,0,"full,true,2024-01-13', "a quotation mark is never closed"),
    ],
)
def test_a_faulty_row_is_named_and_spoils_no_other(line, cause, read):
    before, faulty, after = read(f"{HEADER}{GOOD}{line}\n{GOOD}")
    assert faulty.error.startswith(f"Row 1 (line 3): {cause}")
    assert (after.number, after.error, after.values) == (2, None, before.values)


def test_a_missing_column_stops_the_whole_file(read):
    with pytest.raises(SaywhyError, match=r"the file lacks 'income'.*It has 'incme' instead"):
        read(HEADER.replace("income", "incme") + GOOD)
