import pytest
from sklearn import metrics


def table_of(answer):
    head, _, *rows = (
        [cell.strip() for cell in line.strip("|").split("|")]
        for line in answer.text.splitlines()
        if line.startswith("|")
    )
    return dict(zip(head, map(list, zip(*rows, strict=True)), strict=True))


@pytest.mark.parametrize(
    ("question", "among", "key", "count", "is_ascending"),
    [
        ("who are the 10 highest risk customers", "tenure > 0", "risk", 10, False),
        ("which 4 customers are least likely to leave?", "tenure > 0", "risk", 4, True),
        ("the 5 customers most likely to stay", "tenure > 0", "risk", 5, True),
        ("top 2% by churn risk", "tenure > 0", "risk", 12, False),
        ("show the three customers with the highest charges", "tenure > 0", "charges", 3, False),
        ("the 6 youngest customers", "tenure > 0", "age", 6, True),
        ("7 riskiest customers with tenure over 40", "tenure > 40", "risk", 7, False),
    ],
)
def test_a_ranking_is_the_datas_own(telecom, question, among, key, count, is_ascending):
    ranked = telecom.scored.query(among).sort_values(key, ascending=is_ascending, kind="stable")[:count]
    listed = telecom.scored.set_index("code").loc[table_of(telecom.ask(question))["code"]]
    assert listed[key].tolist() == pytest.approx(ranked[key].tolist())


def test_the_chat_goes_on_about_a_ranking(telecom):
    top = telecom.scored.sort_values("risk", ascending=False, kind="stable")[:20]
    answer = telecom.ask("top 20 customers by risk", "what is their average tenure?")
    assert {each[0][2] for each in answer.group} == set(top.code)
    assert f"{top.tenure.mean():.1f}".removesuffix(".0") in answer.text
    lowest = table_of(telecom.ask("top 20 customers by risk", "and the bottom 3?"))["code"]
    assert telecom.scored.set_index("code").risk[lowest].tolist() == sorted(telecom.scored.risk)[:3]


def test_a_rate_is_broken_down_as_it_was_and_as_the_model_has_it(telecom):
    table, groups = table_of(telecom.ask("churn rate by contract")), telecom.scored.groupby("contract")
    assert table["contract"] == [*groups.groups, "all of them"]
    for head, column in [("actually “churn”", "left"), ("classed as “churn”", "decision")]:
        assert table[head][:3] == [f"{each:.0%}" for each in groups[column].mean()]


def test_a_quantity_is_split_into_parts_that_hold_everyone_once(telecom):
    table = table_of(telecom.ask("churn rate by contract", "what about tenure?"))
    first = int(table["tenure"][0].removeprefix("under "))
    assert sum(map(int, table["customers"][:-1])) == 600
    assert int(table["customers"][0]) == (telecom.data.tenure < first).sum()


def test_an_inputs_figure_and_a_count_are_broken_down_too(telecom):
    medians = table_of(telecom.ask("median tenure by contract"))["median tenure"][:3]
    assert list(map(float, medians)) == telecom.data.groupby("contract").tenure.median().tolist()
    counts = table_of(telecom.ask("how many customers actually churned per contract"))["customers"][:3]
    assert list(map(int, counts)) == telecom.data.groupby("contract").left.sum().tolist()


def test_the_segments_that_churn_most_include_the_planted_one(telecom):
    assert "contract: monthly" in table_of(telecom.ask("what segments churn most"))["segment"]


def test_an_actual_rate_is_not_the_churners_alone(telecom):
    answer, monthly = (
        telecom.ask("what is the actual churn rate of monthly customers"),
        telecom.data.query("contract == 'monthly'"),
    )
    assert answer.group == [[["contract", "=", "monthly"]]]
    assert f"{monthly.left.sum()} ({monthly.left.mean():.0%})" in answer.text


def test_actual_against_predicted_is_the_confusion_matrix(telecom):
    columns = list(table_of(telecom.ask("actual vs predicted churn")).values())[1:]
    assert [list(map(int, each)) for each in columns] == metrics.confusion_matrix(
        telecom.scored.left, telecom.scored.decision
    ).T.tolist()


def test_a_change_turns_as_many_as_the_model_says(telecom):
    leaving = telecom.scored.query("decision == 1")
    answer = telecom.ask(
        "how many customers are predicted to churn", "how many of them could we save with a two year contract"
    )
    saved = (telecom.model.predict(leaving[telecom.model.feature_names_in_].assign(contract="two year")) == 0).sum()
    assert answer.changes == {"contract": "two year"}
    assert f" {saved} would be" in answer.text


@pytest.mark.parametrize(
    ("words", "score", "column", "form"),
    [
        ("AUC", metrics.roc_auc_score, "risk", ".2f"),
        ("average precision", metrics.average_precision_score, "risk", ".2f"),
        ("Brier score", metrics.brier_score_loss, "risk", ".3f"),
        ("log loss", metrics.log_loss, "risk", ".3f"),
        ("F1", metrics.f1_score, "decision", ".2f"),
        ("MCC", metrics.matthews_corrcoef, "decision", ".2f"),
        ("kappa", metrics.cohen_kappa_score, "decision", ".2f"),
        ("balanced accuracy", metrics.balanced_accuracy_score, "decision", ".0%"),
        ("precision and recall", metrics.recall_score, "decision", ".0%"),
    ],
)
def test_a_named_score_is_scikit_learns(telecom, words, score, column, form):
    first_sentence = telecom.ask(f"what's the {words}?").text.partition(". ")[0]
    assert first_sentence.endswith(format(score(telecom.scored.left, telecom.scored[column]), form))


def test_a_case_is_found_by_its_id_and_a_mistyped_one_is_no_row_number(telecom):
    assert telecom.ask("show me customer 0219-ABX").decision["value"] in (
        pytest.approx(telecom.scored.risk[219]),
        pytest.approx(1 - telecom.scored.risk[219]),
    )
    assert telecom.ask("show me customer 0219-ABQ").text.startswith("There is no row 0219-ABQ.")


@pytest.mark.parametrize(
    "question",
    [
        "who are the 10 highest risk customers",
        "churn rate by contract",
        "what segments churn most",
        "actual vs predicted churn",
        "how many could we save with a two year contract",
        "show me customer 0219-ABX",
        "show the confusion matrix",
        "what's the AUC?",
    ],
)
def test_none_of_it_is_open_to_the_case_scope(telecom, question):
    text = telecom.ask(question, scope="case").text
    assert "this conversation" in text and "|" not in text and "ROC" not in text


def test_the_chat_asks_where_nobody_has_said_which_end_is_the_risk(iris):
    assert iris.chat(iris._project.usual_case).ask("the 5 riskiest flowers").intent == "clarify"


@pytest.mark.parametrize(
    "question", ["what are the top 3 factors", "was it decided by age?", "how many missed payments could I have?"]
)
def test_a_question_about_the_case_stays_one(loan, question):
    assert loan.chat(loan._project.usual_case).ask(question).intent != "cohort"


def test_a_ranking_holds_the_next_question_only_if_that_points_to_it(telecom):
    top = "top 5 customers by risk"
    assert table_of(telecom.ask(top, "average tenure by contract"))["customers"][-1] == "600"
    assert table_of(telecom.ask(top, "average tenure of those by contract"))["customers"][-1] == "5"
    assert telecom.scored.code[telecom.scored.risk.idxmax()] in telecom.ask(top, "why the first one?").text


@pytest.mark.parametrize(
    ("questions", "among", "counted"),
    [
        (["how many customers have a risk over 80%"], "tenure > 0", "risk > 0.8"),
        (["how many did we predict would churn"], "tenure > 0", "decision == 1"),
        (["what share of predicted churners are on a monthly contract"], "decision == 1", "contract == 'monthly'"),
        (
            ["how many monthly customers are predicted to churn", "what about one year contracts"],
            "contract == 'one year'",
            "decision == 1",
        ),
    ],
)
def test_a_share_is_of_those_named_first(telecom, questions, among, counted):
    whole, text = telecom.scored.query(among), telecom.ask(*questions).text
    assert f"are {len(whole.query(counted))} " in text and f"{len(whole.query(counted)) / len(whole):.0%}" in text


def test_a_cap_lowers_only_what_is_above_it_and_lasts_for_the_next_group(telecom):
    answer = telecom.ask("how many customers would churn if we capped charges at 60", "and for monthly contracts?")
    monthly = telecom.data.query("contract == 'monthly'")[telecom.model.feature_names_in_]
    assert (
        f" {telecom.model.predict(monthly.assign(charges=monthly.charges.clip(upper=60))).sum()} would be"
        in answer.text
    )


def test_no_word_of_a_breakdown_is_passed_over(telecom):
    assert len(table_of(telecom.ask("risk by contract and tenure"))["customers"]) == 16
    assert telecom.ask("average tenure by star sign").intent == "clarify"


@pytest.mark.parametrize("question", ["precision at a 0.3 threshold", "how many customers churn given their tenure"])
def test_a_figure_is_refused_rather_than_given_for_less_than_was_asked(telecom, question):
    assert telecom.ask(question).intent == "clarify"


@pytest.mark.parametrize("question", ["how many churners did we miss", "how many churned but were predicted to stay"])
def test_the_missed_are_those_who_left_unforeseen(telecom, question):
    assert sorted(telecom.ask(question).group[0]) == [["decision", "=", 0], ["target", "=", 1]]


def test_a_breakdown_lasts_while_only_its_figure_changes(telecom):
    assert "median tenure" in table_of(telecom.ask("which contract has the lowest tenure", "median?"))
