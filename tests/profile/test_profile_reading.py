import pandas as pd
import pytest

from ciu.errors import SaywhyError
from ciu.inputs.formula import Formula
from saywhy import Explainer
from saywhy.profile.schema import read_profile

TABLE = pd.DataFrame(
    {"income": [10.5, 50, 90], "age": [20, 40, 70], "cover": ["no", "yes", "off"], "zip": ["007", "010", "10:30"]}
)


def chances(cases):
    return pd.DataFrame({"approved": cases["income"] / 100, "declined": 1 - cases["income"] / 100})


@pytest.fixture
def described(tmp_path):
    def explainer(keys, start="version: 1\n", encoding="utf-8"):
        (tmp_path / "saywhy.yaml").write_text(start + keys, encoding=encoding)
        return Explainer(chances, TABLE, tmp_path)

    return explainer


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_words_units_and_threshold_reach_the_answer(encoding, described):
    explainer = described(
        "outcomes:\n  approved: {label: accepté, threshold: 0.3, preferred: true}\n"
        "features:\n  income: {label: yearly pay, unit: €, scale: 1000}\n",
        encoding=encoding,
    )
    answer = explainer.explain({**TABLE.iloc[0], "income": 35})
    assert (answer.decision["outcome"], answer.decision["value"]) == ("approved", pytest.approx(0.35))
    for words in ("accepté", "yearly pay", "€35,000"):
        assert words in answer.text


def test_unquoted_words_and_codes_stay_as_written(described):
    explainer = described("features:\n  cover: {order: [off, no, yes]}\n  zip: {order: [10:30, 010, 007]}\n")
    space = explainer._project.model.space
    assert (space["cover"].categories, space["zip"].categories) == (("off", "no", "yes"), ("10:30", "010", "007"))


def test_keys_with_nothing_under_them_count_as_absent(described):
    explainer = described("outcomes:\nletter:\nfeatures:\n  income:\n    # label: pay\n")
    assert "income" in explainer.explain(TABLE.iloc[0]).text


def test_age_is_protected_unless_the_profile_says_otherwise(described):
    for keys, expected in (("", (True, "never")), ("features: {age: {protected: false}}", (False, "any"))):
        term = described(keys)._project.audiences["layperson"].vocabulary.terms["age"]
        assert (term.protected, term.change) == expected


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("feature: {}", "feature is not a known key. Did you mean 'features'"),
        ("unit: kg", "unit is not a known key. It belongs under output"),
        ("features: {incme: {unit: $}}", "features.incme is not an input of the model. Did you mean 'income'"),
        ("features: {income: pay}", "features.income needs keys of its own"),
        ("features: {income: {change: sideways}}", "features.income.change can't be 'sideways'. Use 'any'"),
        ("features: {income: {range: [9, 1]}}", "features.income.range must run from a lower value"),
        ("features: {income: {range: 5}}", "features.income.range needs two ends"),
        ("features: {income: {range: [0, agee]}}", "uses 'agee', which isn't a numeric input. Did you mean 'age'"),
        ("features: {income: {synonyms: pay}}", "features.income.synonyms needs a list"),
        ("features: {income: {scale: 0}}", "features.income.scale can't be 0"),
        ("features: {cover: {range: [0, 1]}}", "'cover' holds categories"),
        ("features: {cover: {order: [no, yess]}}", "features.cover.order: 'yess' is not one of the values"),
        ("features: {income: {formula: age}, age: {formula: income}}", "go round in a circle"),
        ("features: {kind: {one_hot: {a: age, b: nowhere}}}", "'nowhere' is not an input"),
        ("features: {kind: {one_hot: {a: age, b: income}}}", "columns for 'kind' must be 1"),
        ("outcomes: {aproved: {}}", "outcomes: 'aproved' is not one of the values in use. Did you mean 'approved'"),
        ("outcomes: {approved: {threshold: 60}}", "between 0 and 1, such as 0.6"),
        ("outcomes: {approved: {preferred: true}, declined: {preferred: true}}", "only one outcome can be preferred"),
        ("concepts: {a: [b], b: [a]}", "go round in a circle"),
        ("concepts: {money: [incme]}", "names 'incme', which isn't an input"),
        ("concepts: {age: [income]}", "has the name of a column"),
        ("audiences: {staff: {like: exprt}}", "Did you mean 'expert'"),
        ("templates: nowhere", "there is no folder"),
        ("subject: a\nsubject: b", "line 3: the key 'subject' is already on line 2"),
        ("features:\n\tincome: {}", "line 3: .*Indent with spaces"),
        ("features: {income: {unit: %}}", "line 2: .*put quotes round text"),
        ("subject: !!python/object/apply:os.getcwd []", "line 2: this is not valid YAML"),
        ("case: " + "[" * 5000 + "]" * 5000, "deeper than the limit of 20 levels"),
        ("a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)), "200,000 values"),
        ("case: &self [*self]", "must come after the whole of"),
        ("#" * 2_000_001, "over the limit of 2 MB"),
    ],
    ids=lambda each: each[:40],
)
def test_a_mistake_is_refused_with_its_key_and_the_remedy(keys, cause, described):
    with pytest.raises(SaywhyError, match=cause):
        described(keys)


@pytest.mark.parametrize(
    ("text", "cause"), [("", "is not a profile"), ("subject: car", "has no version"), ("version: 2", "Upgrade saywhy")]
)
def test_a_profile_needs_a_known_version(text, cause, described):
    with pytest.raises(SaywhyError, match=cause):
        described(text, start="")


def test_loading_says_what_is_absent(tmp_path):
    with pytest.raises(SaywhyError, match=r"no profile, folder or example called 'irsi'\. Did you mean 'iris'"):
        Explainer.load("irsi")
    with pytest.raises(SaywhyError, match="Can't read the profile"):
        read_profile(tmp_path)
    (tmp_path / "saywhy.yaml").write_text("version: 1\ndata: data.csv")
    with pytest.raises(SaywhyError, match="has no `model` key"):
        Explainer.load(tmp_path)


def test_a_formula_does_arithmetic():
    assert Formula("max(-a, 2) + round(sqrt('b c')) ** 2 / 3")({"a": -5.0, "b c": 10.0}) == 8


@pytest.mark.parametrize(
    "text", ["__import__('os')", "a.real", "a[0]", "a if a else 1", "a +", "a+" * 300 + "a", "a\0"]
)
def test_a_formula_does_nothing_else(text):
    with pytest.raises(SaywhyError, match="formula"):
        Formula(text)
