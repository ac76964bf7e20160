"""The model's own decision has the last word, and its classes and columns are matched by evidence."""

import logging
import threading

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from ciu import watching
from saywhy import Explainer, SaywhyError
from saywhy.check.run import check

DICE = np.random.default_rng(0)
INPUTS = pd.DataFrame({"income": DICE.normal(50, 12, 300).round(1), "debt": DICE.gamma(3, 4, 300).round(1)})
MERIT = (INPUTS["income"] - 50) / 9 - (INPUTS["debt"] - 12) / 5 + DICE.logistic(size=300) * 0.7
GOOD = (MERIT > 0).astype(int)
LETTER = {"letter": {"sender": "Example Ltd", "contact": "reviews@example.org"}}


class Wilful(LogisticRegression):
    def predict(self, cases):
        return self.rule(cases, self.predict_proba(cases)[:, 1]).astype(int)


def wilful(rule):
    model = Wilful().fit(INPUTS, GOOD)
    model.rule = rule
    return model


def decisions(explainer):
    runner = explainer._project.model.runner
    return np.array(runner.model.classes)[runner.rule.choose(runner.reference_outputs)].tolist()


def test_a_hidden_cut_off_is_found_and_told():
    model = wilful(lambda cases, chance: chance >= 0.7)
    explainer = Explainer(model, INPUTS, {"outcomes": {1: {"label": "approved", "preferred": True}}})
    assert decisions(explainer) == model.predict(INPUTS).tolist()
    assert "70%" in explainer.explain(INPUTS.iloc[0]).text
    assert "from about 70.0% up" in next(
        each.found for each in check(explainer._project).findings if each.kind == "own_decisions"
    )


def test_the_profile_s_cut_off_overrules_the_model_s():
    model = wilful(lambda cases, chance: chance >= 0.7)
    explainer = Explainer(model, INPUTS, {"outcomes": {1: {"threshold": 0.3}}})
    assert decisions(explainer) == (model.predict_proba(INPUTS)[:, 1] >= 0.3).tolist()


def test_a_rule_beside_the_probability_is_followed_in_decisions_and_advice():
    model = wilful(lambda cases, chance: (chance > 0.5) & (cases["debt"] < 12).to_numpy())
    explainer = Explainer(model, INPUTS)
    assert decisions(explainer) == model.predict(INPUTS).tolist()
    case = {"income": 80.0, "debt": 15.0}
    (first, *_) = explainer.advise(case, 1).suggestions
    assert model.predict(pd.DataFrame([case | first["changes"]]))[0] == 1


def test_a_disagreement_that_the_data_never_showed_gets_no_letter():
    explainer = Explainer(
        wilful(lambda cases, chance: (chance > 0.5) & (cases["income"] < 200).to_numpy()), INPUTS, LETTER
    )
    with pytest.raises(SaywhyError, match="the model's own decision is 0"):
        explainer.justify({"income": 250, "debt": 5})


def test_ties_among_clipped_probabilities_are_settled_as_the_model_does():
    model = SGDClassifier(loss="modified_huber", random_state=0).fit(INPUTS, pd.qcut(MERIT, 3, labels=False))
    assert decisions(Explainer(model, INPUTS)) == model.predict(INPUTS).tolist()


@pytest.mark.parametrize(
    ("library", "name", "objective"), [("xgboost", "XGB", "binary:logitraw"), ("lightgbm", "LGBM", "cross_entropy")]
)
def test_boosting_with_an_unusual_objective(library, name, objective):
    model = getattr(pytest.importorskip(library), f"{name}Classifier")(objective=objective, n_estimators=10, n_jobs=1)
    assert decisions(Explainer(model.fit(INPUTS, GOOD), INPUTS)) == model.predict(INPUTS).tolist()


@pytest.mark.parametrize("missing", [-999, np.nan])
def test_an_xgboost_file_shows_whether_a_code_was_a_gap(missing, tmp_path, from_files):
    is_gap = np.arange(300) % 3 == 0
    inputs = INPUTS.assign(months=np.where(is_gap, -999, np.arange(300) % 80))
    target = MERIT + np.where(is_gap, 2.5, (inputs["months"] - 60) / 25) > 0
    model = pytest.importorskip("xgboost").XGBClassifier(n_estimators=30, max_depth=3, missing=missing, n_jobs=1)
    model.fit(inputs, target).save_model(tmp_path / "model.json")
    assert decisions(from_files("model.json", inputs)) == model.predict(inputs).tolist()


@pytest.mark.parametrize("words", [("bad", "good"), ("worthless", "fine"), (2, 1)])
@pytest.mark.parametrize("is_function", [False, True])
def test_numbered_classes_take_the_target_s_values_by_evidence(words, is_function):
    model = LogisticRegression().fit(INPUTS, GOOD)
    table = INPUTS.assign(risk=np.array(words)[GOOD])
    explainer = Explainer(model.predict_proba if is_function else model, table, {"target": "risk"})
    assert decisions(explainer) == np.array(words)[model.predict(INPUTS)].tolist()


def test_classes_that_the_data_can_t_match_are_not_guessed():
    table = INPUTS.assign(risk=np.where(MERIT.rank() % 3 == 0, "a", "b"))
    table["risk"] = table["risk"].mask(MERIT > 4, "a")
    with pytest.raises(SaywhyError, match="name them by their numbers"):
        Explainer(LogisticRegression().fit(INPUTS, GOOD), table, {"target": "risk", "outcomes": {"a": {}, "b": {}}})


def test_statsmodels_gets_its_columns_by_name():
    library = pytest.importorskip("statsmodels.api")
    model = library.Logit(GOOD, library.add_constant(INPUTS)).fit(disp=0)
    explainer = Explainer(model, INPUTS[["debt", "income"]], {"outcomes": {0: {}, 1: {}}})
    assert decisions(explainer) == (model.predict(library.add_constant(INPUTS)) > 0.5).tolist()


@pytest.mark.parametrize("library", ["polars", "pyarrow"])
def test_tables_of_other_libraries(library):
    module, model = pytest.importorskip(library), LogisticRegression().fit(INPUTS, GOOD)
    table = module.from_pandas(INPUTS) if library == "polars" else module.table(INPUTS)
    explainer = Explainer(model, table)
    assert explainer.explain(table[3:4]).text == Explainer(model, INPUTS).explain(INPUTS.iloc[3]).text
    assert explainer.ciu(table[:2])["case"].nunique() == 2


COUNTS = pd.Series(np.arange(60) % 7)
DTYPES = {
    name: COUNTS.astype(name)
    for name in ("Int64", "Float32", "float16", "uint8", "int64[pyarrow]", "Sparse[int]", "category", "object")
}
DTYPES |= {name: COUNTS.astype(str).astype(name) for name in ("string", "string[pyarrow]", "large_string[pyarrow]")}
DTYPES |= {name: (COUNTS > 2).astype(name) for name in ("boolean", "bool[pyarrow]")}
DATES = pd.to_datetime(COUNTS, unit="D")
DTYPES |= {
    "zoned": DATES.dt.tz_localize("Europe/Rome"),
    "period": DATES.dt.to_period("D"),
    "timestamp": DATES.astype("timestamp[s][pyarrow]"),
}
DTYPES |= {"timedelta": pd.to_timedelta(COUNTS, unit="D"), "interval": pd.cut(COUNTS, 3)}


@pytest.mark.parametrize("name", DTYPES)
def test_a_column_reaches_the_model_in_its_own_dtype(name):
    table = pd.DataFrame({"x": DTYPES[name], "y": np.arange(60.0)})

    def model(cases):
        assert cases["x"].dtype == table["x"].dtype
        return 100.0 * (cases["x"].astype(object) == table["x"][6]).to_numpy(dtype=bool) + cases["y"].to_numpy()

    explainer = Explainer(model, table, LETTER)
    assert explainer.explain(table.iloc[[6]]).decision["value"] == 106
    assert explainer.justify(table.iloc[[6]]).to_dict()["reasons"][0]["input"] == "x"


def test_a_value_that_the_model_can_t_score_is_passed_over():
    explainer = Explainer(
        lambda cases: (cases["income"] / cases["debt"]).where(cases["income"] < 200),
        INPUTS,
        {"features": {"income": {"range": [0, 300]}}},
    )
    case = {"income": 50, "debt": 10}
    assert explainer.ciu(case, "income")["cmax"].item() == pytest.approx(20, abs=1.5)
    assert explainer.advise(case, 15).suggestions and explainer.tipping_point(case, "income", 15).suggestions
    with pytest.raises(SaywhyError, match="no number"):
        explainer.explain({"income": 250, "debt": 10})


NOTES = {
    "mostly empty": [f"note{number} {'urgent' * (number % 2)}" if number < 60 else "" for number in range(300)],
    "three rows each": [f"note{number // 3} {'urgent' * (number // 3 % 2)}" for number in range(300)],
    "boilerplate": ["note1 is ill and pays well", *["urgent", "none"] * 149, "note2 is not to be phoned again"],
}


@pytest.mark.parametrize("notes", NOTES.values(), ids=NOTES)
def test_other_people_s_text_is_never_shown(notes):
    table = INPUTS.assign(note=notes)
    steps = make_column_transformer((TfidfVectorizer(), "note"), remainder=StandardScaler())
    model = make_pipeline(steps, LogisticRegression(C=10)).fit(table, GOOD & ~table["note"].str.contains("urgent"))
    explainer, case = Explainer(model, table, LETTER), {"income": 56, "debt": 9, "note": "urgent"}
    chat = explainer.chat(case, scope="case")
    questions = ("what can I do", "what about the note", "what does note mean", "what if the note were different")
    shown = [repr(chat.ask(question).to_dict()) for question in questions]
    explainer.justify(table.iloc[[0]], "expert")
    shown += [explainer.justify(case).text, explainer.justify(case, "expert").text, explainer.plot(case, "note").alt]
    assert not [text for text in shown if any(f"note{number}" in text for number in range(60))]


def test_check_reports_categories_that_the_model_ignores_or_never_saw(monkeypatch):
    monkeypatch.setattr("saywhy.check.run.check_templates", lambda project: [])  # slow, and tested by itself
    table = INPUTS.assign(job=["clerk", "cook", "nurse"] * 100)
    steps = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), ["job"]), remainder=StandardScaler())
    model, other = make_pipeline(steps, LogisticRegression()).fit(table, GOOD), table.assign(job=list("abc") * 100)

    def kinds(*given):
        return {each.kind for each in check(Explainer(*given)._project, cases=5).findings} & {
            "unknown_categories",
            "idle_categories",
        }

    assert kinds(model, table) == set()
    assert kinds(model, other) == {"unknown_categories"}
    assert kinds(lambda cases: model.predict_proba(cases), other) == {"idle_categories"}


def test_a_stuck_model_is_reported(monkeypatch):
    reported = threading.Event()
    monkeypatch.setattr(watching, "PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(logging.getLogger("ciu.watching"), "warning", lambda *_: reported.set())
    Explainer(lambda cases: cases["income"] * reported.wait(60), INPUTS)
    assert reported.is_set()


def test_a_model_of_encoded_columns_names_those_that_hold_words():
    model = LogisticRegression().fit(INPUTS.assign(insured=GOOD), GOOD)
    with pytest.raises(SaywhyError, match="takes only numbers, and the data has words in 'insured'"):
        Explainer(model, INPUTS.assign(insured=["yes", "no"] * 150))


@pytest.mark.parametrize("word", ["nan", "Missing"])
def test_catboost_gets_the_word_that_stood_for_a_gap(word, tmp_path, from_files):
    inputs = INPUTS.assign(job=["clerk", None, "nurse"] * 100)
    filled, target = inputs.fillna(word), MERIT + 3 * inputs["job"].isna() > 1
    options = {"cat_features": ["job"], "verbose": 0, "thread_count": 1, "allow_writing_files": False}
    model = pytest.importorskip("catboost").CatBoostClassifier(30, **options).fit(filled, target.astype(int))
    model.save_model(str(tmp_path / "model.cbm"))
    assert decisions(from_files("model.cbm", inputs)) == model.predict(filled).tolist()
