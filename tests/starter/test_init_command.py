import importlib
import json
import sys

import joblib
import numpy as np
import pandas as pd
import pytest
import skops.io
import yaml
from sklearn.linear_model import LogisticRegression
from typer.testing import CliRunner

from saywhy import Explainer
from saywhy.cli import app, main

ROWS = 120


@pytest.fixture
def init(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, and gives what it said."""
    monkeypatch.chdir(tmp_path)

    def init(table, *options, status=0, **layout):
        table.to_csv("data.csv", **{"index": False} | layout)
        monkeypatch.setattr(sys, "argv", ["saywhy", "init", "data.csv", "--out", "out", *options])
        with pytest.raises(SystemExit) as ended:
            main()
        said = "".join(capsys.readouterr())
        assert ended.value.code == status, said
        return said

    return init


@pytest.fixture
def profile(tmp_path):
    return lambda: yaml.safe_load((tmp_path / "out/saywhy.yaml").read_text(encoding="utf-8"))


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def plain(random):
    table = pd.DataFrame({"income": random.uniform(10, 90, ROWS).round(1), "debt": random.integers(0, 50, ROWS)})
    return table.assign(result=np.where(table["income"] > table["debt"] + 25, "granted", "refused"))


@pytest.fixture
def model(plain):
    return LogisticRegression().fit(plain[["debt", "income"]], plain["result"])


def test_an_untidy_table_gives_a_profile_that_explains(init, profile, plain, random):
    table = plain.assign(
        CustomerId=range(5000, 5000 + ROWS),
        name=[f"Person {number}" for number in range(ROWS)],
        branch="North",
        notes=np.nan,
        age=random.integers(18, 80, ROWS),
        gender=random.choice(["M", "F"], ROWS),
        status=random.integers(0, 2, ROWS),
        insured=random.integers(0, 2, ROWS),
        paperless=random.choice(["Y", "N"], ROWS),
        Ctenure=random.integers(0, 30, ROWS),
        region=random.integers(1, 4, ROWS),
        risk=random.choice(["high", "low", "medium"], ROWS),
        savings=random.choice(["< 100", "100 - 500", "> 500", "unknown"], ROWS),
    ).join(pd.get_dummies(random.choice(["Car", "NewHome", "Study"], ROWS), prefix="loanpurpose", dtype=int))
    said = init(table, "--target", "RESULT", sep=";", decimal=",", encoding="utf-8-sig")

    assert (profile()["target"], profile()["subject"]) == ("result", "customer")
    assert profile()["ignore"] == ["CustomerId", "name", "branch", "notes"]
    features = profile()["features"]
    assert list(features.pop("loanpurpose")["one_hot"]) == ["Car", "NewHome", "Study"]
    assert features == {
        "age": {"protected": True},
        "gender": {"protected": True, "values": {"F": "female", "M": "male"}},
        "status": {"values": {0: "0", 1: "1"}},
        "paperless": {"values": {"N": "no", "Y": "yes"}},
        "Ctenure": {"label": "customer tenure"},
        "region": {"values": {1: "1", 2: "2", 3: "3"}},
        "risk": {"order": ["low", "medium", "high"]},
        "savings": {"order": ["< 100", "100 - 500", "> 500"]},
    }
    assert "Read as categories, though they hold numbers: status, region." in said
    assert "Readers would see codes for the values of status (0, 1) and region" in said
    assert "no better than guessing" not in said and "bare codes" not in said
    case = table.iloc[0].to_dict() | {"income": 88, "debt": 1}
    answer = Explainer.load("out").explain(case)
    assert (answer.decision["outcome"], answer.to_dict()["reasons"][0]["input"]) == ("granted", "income")


@pytest.mark.parametrize(
    ("target", "codes", "warning"),
    [
        ("defaulted", (0, 1), "bare codes 0 and 1, which readers would see as “not defaulted” and “defaulted”"),
        ("rating", (1, 2), "bare codes 1 and 2, which readers would see as “class 1” and “class 2”"),
        ("rating", ("acc", "unacc"), "Readers would be told that the result is “acc” or “unacc”"),
    ],
)
def test_outcomes_that_are_codes_are_pointed_out(target, codes, warning, init, plain):
    table = plain.assign(**{target: np.where(plain.pop("result") == "granted", *codes)})
    skops.io.dump(LogisticRegression().fit(plain, table[target]), "mine.skops")
    assert warning in init(table, "--target", target, "--model", "mine.skops")


@pytest.mark.parametrize("choices", [["won", "lost"], ["red", "green", "blue"], np.linspace(0, 1, 500)])
def test_a_baseline_that_learned_nothing_says_so(choices, init, plain, random):
    assert "That is no better than guessing" in init(
        plain.assign(result=random.choice(choices, ROWS)), "--target", "result"
    )


def test_a_baseline_that_ranks_a_rare_class_but_seldom_chooses_it_suggests_a_threshold(init, random):
    table = pd.DataFrame({"amount": random.integers(0, 4, 400)})
    table["result"] = np.where(random.random(400) < 0.3 * (table["amount"] == 3), "fraud", "honest")
    assert "A `threshold` under `outcomes` may help." in init(table, "--target", "result")


def test_a_rating_is_a_number_unless_classes_are_asked_for(init, plain):
    table = plain.assign(result=plain["income"] // 15)
    said = init(table, "--target", "result")
    assert "is treated as a number; --predict classes changes that" in said and "no better" not in said
    assert Explainer.load("out").explain(table.iloc[0]).decision["outcome"] is None
    init(table, "--target", "result", "--predict", "classes", "--force")
    assert Explainer.load("out").explain(table.iloc[0]).decision["outcome"] == table["result"][0]


def test_your_own_model_decides_which_columns_are_inputs(init, profile, plain, model):
    skops.io.dump(model, "mine.skops")
    said = init(plain.assign(shoe=plain["debt"] % 7), "--target", "result", "--model", "mine.skops")
    assert "shoe (not an input of the model)" in said and "Trained" not in said
    assert profile()["model"] == "mine.skops" and "training" not in profile()
    decision = Explainer.load("out").explain(plain.iloc[0]).decision
    assert decision["value"] == pytest.approx(model.predict_proba(plain[["debt", "income"]])[0].max())


def test_a_pickle_needs_trust(init, plain, model, tmp_path):
    joblib.dump(model, "mine.pkl")
    assert "--trust-code" in init(plain, "--target", "result", "--model", "mine.pkl", status=2)
    assert not (tmp_path / "out").exists()
    said = init(plain, "--target", "result", "--model", "mine.pkl", "--trust-code")
    assert said.endswith("Next: saywhy chat out --row 0 --trust-code\n")


def test_a_file_without_a_header_is_asked_for_names(init, profile, plain, model):
    skops.io.dump(model, "mine.skops")
    options = ("--target", "result", "--model", "mine.skops")
    assert "--columns" in init(plain, *options, header=False, status=2)
    assert f"Read {ROWS} rows" in init(plain, *options, "--columns", "income, debt, result", header=False)
    pd.testing.assert_frame_equal(pd.read_csv(f"out/{profile()['data']}"), plain)


def test_an_edited_profile_is_not_overwritten(init, profile, plain, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/saywhy.yaml").write_text("subject: mine")
    assert "--force" in init(plain, "--target", "result", status=2)
    assert profile() == {"subject": "mine"}


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (lambda table: table, (), "Name the column to predict with --target"),
        (lambda table: table, ("--target", "resul"), "no column 'resul'. Did you mean 'result'?"),
        (lambda table: table, ("--target", "result", "--ignore", "dept"), "--ignore: the table has no column 'dept'"),
        (lambda table: table, ("--target", "result", "--predict", "number"), "which aren't numbers"),
        (lambda table: table.head(5), ("--target", "result"), "at least 10 rows"),
        (lambda table: table.assign(result="granted"), ("--target", "result"), "nothing to learn"),
        (lambda table: table.assign(income=1, debt=2), ("--target", "result"), "no column that could be an input"),
    ],
)
def test_a_refusal_names_the_cause_and_writes_nothing(change, options, cause, init, plain, tmp_path):
    assert cause in init(change(plain), *options, status=2)
    assert not (tmp_path / "out").exists()


def test_the_command_that_init_proposes_starts_a_chat(init, plain, tmp_path):
    (tmp_path / "rule.py").write_text("def spare(table):\n    return table['income'] - table['debt']\n")
    said = init(plain.drop(columns="result"), "--model", "rule.py:spare", "--trust-code")
    command = said.rpartition("Next: saywhy ")[2].split()
    chat = CliRunner().invoke(app, [*command, "--json"], input="what if debt were 3?\n", catch_exceptions=False)
    assert json.loads(chat.stdout)["decision"]["value"] == pytest.approx(plain["income"][0] - 3)


def test_a_pickle_s_own_module_goes_with_it_or_is_named(init, plain, model, tmp_path, monkeypatch):
    source = "from sklearn.linear_model import LogisticRegression\nclass Mine(LogisticRegression): pass\n"
    (tmp_path / "my_steps.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    model.__class__ = importlib.import_module("my_steps").Mine
    joblib.dump(model, "mine.pkl")
    options = "--target", "result", "--model", "mine.pkl", "--trust-code", "--force"
    init(plain, *options)
    assert (tmp_path / "out" / "my_steps.py").read_text() == source
    del sys.modules["my_steps"]
    (tmp_path / "my_steps.py").unlink()
    assert "put my_steps.py beside the model" in init(plain, *options, status=2)


def test_a_repeated_column_may_be_ignored(init, plain):
    table = pd.concat([plain, *[pd.Series(range(ROWS), name="score")] * 2], axis=1)
    assert "2 columns called 'score'" in init(table, "--target", "result", status=2)
    assert "score (as you asked)" in init(table, "--target", "result", "--ignore", "score")


def test_codes_formulas_and_the_past_are_proposed(init, profile, plain):
    table = plain.assign(
        months=np.where(plain.index % 8, plain.index % 40, -9),
        share=(plain.debt / plain.income).round(3),
        total=plain.debt + plain.income,
        log_income=np.log(plain.income).round(4),
        prior_loans=plain.index % 3,
    )
    init(table, "--target", "result")
    features = profile()["features"]
    assert features["months"]["special"] == {-9: None}
    assert (features["share"]["formula"], features["total"]["formula"]) == ("debt / income", "income + debt")
    assert features["log_income"] == {"formula": "log(income)", "hidden": True}
    assert features["prior_loans"] == {"change": "never"}


def test_the_baseline_leaves_protected_inputs_out_unless_asked(init, plain, random):
    table = plain.assign(age=np.where(plain.result == "granted", 50, 25) + random.integers(0, 10, ROWS))

    def importance_of_age(*options):
        init(table, "--target", "result", "--force", *options)
        return Explainer.load("out").ciu(table.iloc[0], inputs=["age"]).ci.max()

    assert importance_of_age() == 0
    assert importance_of_age("--use-protected") > 0.1
