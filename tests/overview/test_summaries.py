import openpyxl
import pandas as pd
import pytest

from saywhy import SaywhyError


def test_a_summary_has_the_models_decision_and_score_and_the_letters_reasons(telecom):
    cases = telecom.scored.set_index("code", drop=False)[:25]
    table = telecom.explainer.summarize(cases, top=4)
    assert table.index.equals(cases.index) and table.summary.str.len().max() <= 200
    assert table.decision.tolist() == cases.decision.tolist()
    assert table.score.tolist() == pytest.approx(cases.risk.tolist())
    for code, row in table.iterrows():
        letter = telecom.explainer.justify(cases.loc[code], "staff", advice=False)
        told = [f"{each['label'].capitalize()}: {cases.loc[code, each['input']]}" for each in letter.reasons]
        assert [cell.removesuffix(" years") for cell in row.filter(like="reason") if cell] == told


def test_the_sentence_of_the_loan_example(loan):
    assert loan.summarize(loan._project.usual_case, top=2).summary[0] == (
        "Declined (chance of repayment: 42%), mainly because of the large loan amount ($16,000) "
        "and the long loan term (48 months)."
    )


def test_a_number_is_summarised_and_so_is_nothing(cars):
    table = cars.summarize(cars._project.reference[:30])
    assert set(table.decision) == {"above average", "below average"}
    assert cars.summarize(cars._project.reference[:0]).columns.equals(table.columns)
    with pytest.raises(SaywhyError, match="from 1 to 20"):
        cars.summarize(cars._project.usual_case, top=0)


@pytest.fixture
def cases(telecom, tmp_path):
    table = telecom.data[:4].astype(object).assign(zip="00123", note="=1+1", score="own")
    table.loc[2, "tenure"] = "long"
    table.to_csv(tmp_path / "cases.csv", index=False)
    return tmp_path / "cases.csv"


@pytest.mark.parametrize(
    ("name", "read", "note"),
    [
        ("out.csv", lambda path: pd.read_csv(path, dtype={"zip": str}), "'=1+1"),
        ("out.parquet", pd.read_parquet, "=1+1"),
        ("out.xlsx", lambda path: pd.read_excel(path, dtype={"zip": str}), "=1+1"),
    ],
)
def test_a_file_keeps_its_own_columns_and_its_bad_row(telecom, run, cases, name, read, note):
    result = run("summarize", telecom.folder, cases, "--out", cases.with_name(name))
    table = read(cases.with_name(name))
    assert result.exit_code == 1 and "1 not scored" in result.output
    assert list(table.columns[:10]) == list(pd.read_csv(cases).columns)
    assert (table.zip[0], table.note[0], table.score[0]) == ("00123", note, "own")
    assert table.saywhy_score.dropna().tolist() == pytest.approx(telecom.scored.risk[[0, 1, 3]].tolist())
    assert table.summary[2].startswith("Not scored.") and "long" in table.summary[2]
    if name.endswith("xlsx"):
        assert openpyxl.load_workbook(cases.with_name(name)).active["I2"].data_type == "s"


@pytest.mark.parametrize(("name", "cause"), [("cases.csv", "would be lost"), ("out.doc", ".xlsx")])
def test_a_name_that_wont_do_loses_nothing(telecom, run, cases, name, cause):
    before = cases.read_bytes()
    with pytest.raises(SaywhyError, match=cause):
        run("summarize", telecom.folder, cases, "--out", cases.with_name(name))
    assert list(cases.parent.iterdir()) == [cases] and cases.read_bytes() == before


def test_importance_is_the_mean_of_the_ciu_table(telecom):
    cases = telecom.data[:20]
    table = telecom.explainer.importance(cases)
    means = telecom.explainer.ciu(cases, list(table.index)).groupby("input").ci.mean()
    assert table.ci.to_dict() == pytest.approx(means.to_dict()) and table.ci.is_monotonic_decreasing
    assert table.kind["the deal"] == "concept" and telecom.explainer.importance().cases["tenure"] == 600


def test_a_value_that_looks_mistaken_is_told_in_place_of_reasons(telecom):
    (summary,) = telecom.explainer.summarize(telecom.data[:1].assign(charges=9_999_999)).summary
    assert summary.endswith(", but check the charges (9,999,999), which the model has seen nothing like.")
