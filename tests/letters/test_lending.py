"""Codes among numbers, derived inputs, the catalogue, expected directions and the margin, against the model itself."""

import re

import numpy as np
import pandas as pd
import pytest

from saywhy import Explainer, SaywhyError
from saywhy.examples.bureau import build

LETTER = {"sender": "Example Bank", "contact": "reviews@example.org"}
OUTCOMES = {0: {"label": "declined"}, 1: {"label": "approved", "event": "repayment", "preferred": True}}
_RANDOM = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "income": _RANDOM.integers(20, 90, 400) * 1000,
        "debt": _RANDOM.integers(1, 300, 400) * 100,
        "months": np.where(_RANDOM.random(400) < 0.1, -9, _RANDOM.integers(0, 60, 400)),
    }
)
WITH_RATIO = TABLE.assign(ratio=(TABLE.debt / TABLE.income).round(4))


def chance(score):
    return 1 / (1 + np.exp(-np.asarray(score, dtype=float)))


def by_record(cases):
    return chance(np.where(cases.months == -9, -3, (cases.months - 20) / 10) + (cases.income - 55_000) / 30_000)


def by_ratio(cases):
    return chance(3 - 10 * cases.ratio + (cases.months - 30) / 100)


def lender(model, table=TABLE, **keys):
    keys["features"] = {
        "months": {"label": "credit history", "unit": "months", "special": {-9: "no record"}}
    } | keys.get("features", {})
    return Explainer(model, table, {"subject": "application", "outcomes": OUTCOMES, "letter": LETTER} | keys)


def causes(letter):
    return [hold["cause"] for hold in letter.holds]


@pytest.fixture(scope="module")
def bureau():
    return Explainer.load("bureau")


@pytest.fixture(scope="module")
def trees():
    model, cases = build()
    return model, cases.drop(columns="outcome")


def repayment(model, cases):
    cases = cases.assign(debt_ratio=100 * cases.debt / cases.income, log_income=np.log(cases.income))
    return model.predict_proba(cases)[:, 1]


def test_a_code_is_told_in_words_and_never_advised():
    explainer, case = lender(by_record), {"income": 50_000, "debt": 5000, "months": -9}
    letter, chat = explainer.justify(case), explainer.chat(case)
    assert letter.status == "written"
    assert "1. Your credit history is recorded as “no record”." in letter.text
    asked = ("why?", "what about my credit history?", "what can I do?", "is my credit history typical?")
    assert "-9" not in letter.text + "".join(chat.ask(question).text for question in asked)


def test_advice_never_proposes_a_code_however_much_it_would_help():
    explainer = lender(lambda cases: chance(np.where(cases.months == -9, 5, (cases.months - 80) / 10)))
    assert explainer.advise({"income": 50_000, "debt": 5000, "months": 3}).suggestions == []


def test_a_code_is_left_out_of_ranges_and_medians():
    amounts = TABLE.months[TABLE.months >= 0]
    text = lender(by_record).justify({"income": 50_000, "debt": 5000, "months": 3}, "analyst").text
    assert re.search(rf"Credit history +3 months +{amounts.min()} to {amounts.max()} months", text)


def test_an_undeclared_code_is_held_unless_the_owner_says_that_it_is_an_amount():
    case = {"income": 50_000, "debt": 5000, "months": -9}
    assert causes(lender(by_record, features={"months": {}}).justify(case)) == ["undeclared_code"]
    assert causes(lender(by_record, features={"months": {"special": {}}}).justify(case)) == []
    assert causes(lender(by_record).justify(case | {"months": -8})) == ["undeclared_code"]


def test_a_ratio_is_a_reason_and_advice_moves_its_sources():
    explainer = lender(by_ratio, WITH_RATIO, features={"ratio": {"formula": "debt / income"}})
    case = {"income": 40_000, "debt": 20_000, "months": 30}
    letter = explainer.justify(case)
    assert "ratio" in [each["input"] for each in letter.reasons]
    assert "counted strongly against you" in explainer.chat(case).ask("what about the ratio?").text
    assert letter.suggestions
    for each in letter.suggestions:
        assert set(each["changes"]) <= {"income", "debt"}
        assert by_ratio(pd.DataFrame([case | each["changes"]]).eval("ratio = debt / income"))[0] > 0.5


def test_a_case_that_contradicts_its_formula_is_held():
    explainer = lender(by_ratio, WITH_RATIO, features={"ratio": {"formula": "debt / income"}})
    case = {"income": 30_000, "debt": 20_000, "months": 30}
    assert causes(explainer.justify(case | {"ratio": 0.667})) == []
    assert causes(explainer.justify(case | {"ratio": 0.4})) == ["contradicts_formula"]


@pytest.mark.parametrize("audience", ["layperson", "expert", "analyst"])
def test_a_hidden_input_reaches_no_reader(bureau, trees, audience):
    case = trees[1].iloc[1]
    chat = bureau.chat(case, audience)
    asked = ("why?", "what matters most?", "what values did you use?", "what matters most overall?")
    texts = [bureau.justify(case, audience).text, *(chat.ask(question).text for question in asked)]
    assert not re.search(r"\blog\b|log_", "\n".join(texts), re.IGNORECASE)


def test_spans_with_codes_and_formulas_are_those_of_a_brute_force(bureau, trees):
    model, cases = trees
    for row in range(3):
        found = bureau.ciu(cases.iloc[row]).query("output == 'repaid'").set_index("input")
        for name in ("history_months", "months_since_inquiry", "card_use"):
            described = bureau._project.model.space[name]
            values = [*range(int(described.low), int(described.high) + 1), *described.special]
            outputs = model.predict_proba(cases.iloc[[row] * len(values)].assign(**{name: values}))[:, 1]
            assert found.loc[name, ["cmin", "cmax"]].tolist() == pytest.approx([outputs.min(), outputs.max()])


def test_no_code_is_given_twice_and_each_has_its_statement(bureau, trees):
    catalogue, seen = bureau._project.profile.reasons, set()
    for row in range(40):
        letter = bureau.justify(trees[1].iloc[row], advice=False)
        codes = re.findall(r"reason code (\w+)", letter.text)
        assert len(codes) == len(set(codes)) == (0 if letter.decision["outcome"] == "approved" else len(letter.reasons))
        assert all(f"{catalogue[code].statement} (reason code {code})." in letter.text for code in codes)
        seen |= set(codes)
    assert {"R02", "R12"} <= seen


def test_inputs_that_share_a_code_are_measured_together():
    table = pd.DataFrame({name: _RANDOM.uniform(0, 10, 300).round(1) for name in ("cards", "loans", "arrears")})

    def model(cases):
        return chance(2.5 - 0.15 * cases.cards - 0.15 * cases.loans - 0.2 * cases.arrears)

    case, entry = dict.fromkeys(table, 9), {"inputs": ["cards", "loans"], "statement": "Too many accounts"}
    keys = {"outcomes": OUTCOMES, "letter": LETTER}
    assert Explainer(model, table, keys).justify(case).reasons[0]["input"] == "arrears"
    letter = Explainer(model, table, keys | {"reasons": {"R1": entry}}).justify(case)
    assert [each["reason_code"] for each in letter.reasons] == ["R1", None]


def test_the_chat_explains_a_code_that_the_letter_printed(bureau):
    case = bureau._project.usual_case
    assert "reason code R12" in bureau.justify(case).text
    text = bureau.chat(case).ask("what does r12 mean?").text
    assert "Too many recent credit inquiries" in text
    assert "four credit inquiries" in text


@pytest.mark.parametrize(
    ("reasons", "error"),
    [
        ({"R1": {"inputs": ["incom"]}}, "Did you mean 'income'"),
        ({"R1": {"inputs": ["income"]}, "R2": {"inputs": ["income", "debt"]}}, "already has the code R1"),
    ],
)
def test_a_faulty_catalogue_is_refused(reasons, error):
    with pytest.raises(SaywhyError, match=error):
        lender(by_record, reasons=reasons)


def test_a_reason_against_its_expected_direction_is_held_and_never_advised():
    def backwards(cases):
        return chance((55_000 - cases.income) / 10_000 + (15_000 - cases.debt) / 20_000)

    case = {"income": 70_000, "debt": 15_000, "months": 30}
    free = lender(backwards).justify(case)
    assert (causes(free), "income" in free.suggestions[0]["changes"]) == ([], True)
    letter = lender(backwards, features={"income": {"expect": "up"}}).justify(case)
    assert causes(letter) == ["unexpected_reason"]
    assert all("income" not in each["changes"] for each in letter.suggestions)
    assert causes(lender(backwards, features={"income": {"expect": "down"}}).justify(case)) == []


def test_advice_still_holds_when_it_is_a_little_missed(bureau, trees):
    (model, cases), tried = trees, 0
    for row in range(25):
        case = cases.iloc[row]
        for each in bureau.justify(case).suggestions:
            amounts = {name: value for name, value in each["changes"].items() if name in ("income", "debt", "card_use")}
            missed = each["changes"] | {name: value + 0.1 * (case[name] - value) for name, value in amounts.items()}
            least = {"approved": 0.75, "referred": 0.5}[each["decision"]["outcome"]]
            assert repayment(model, pd.DataFrame([dict(case) | missed]))[0] >= least
            tried += bool(amounts)
    assert tried >= 10


def test_a_statement_about_an_amount_is_not_printed_beside_a_code():
    short = {"R1": {"inputs": ["months"], "statement": "Too short a history"}}
    case = {"income": 50_000, "debt": 5000, "months": -9}
    assert "Too short a history (reason code R1)" in lender(by_record, reasons=short).justify(case | {"months": 2}).text
    letter = lender(by_record, reasons=short).justify(case)
    assert ("Too short" in letter.text, letter.reasons[0]["reason_code"]) == (False, None)
    letter = lender(by_record, reasons=short | {"R9": {"when": "no record", "statement": "No file"}}).justify(case)
    assert "1. No file (reason code R9). Your credit history is recorded as “no record”." in letter.text


def test_a_code_that_is_in_several_inputs_is_one_reason():
    table = TABLE.assign(cards=np.where(TABLE.months == -9, -9, TABLE.debt % 700))
    keys = {"features": {"cards": {"special": {-9: "no record"}}}, "reasons": {"R9": {"when": "no record"}}}
    explainer = lender(lambda cases: chance(1.5 - 2 * (cases.months == -9) - 2 * (cases.cards == -9)), table, **keys)
    letter = explainer.justify({"income": 50_000, "debt": 5000, "months": -9, "cards": -9})
    assert [each["reason_code"] for each in letter.reasons] == ["R9"]


def test_a_blank_derived_cell_is_worked_out_unless_the_data_has_such_blanks():
    def model(cases):
        return by_ratio(cases.fillna(1))

    case, formula = {"income": 80_000, "debt": 4000, "months": 30}, {"ratio": {"formula": "debt / income"}}
    explainer = lender(model, WITH_RATIO, features=formula)
    assert explainer.justify(case | {"ratio": None}).decision == explainer.justify(case).decision
    gappy = WITH_RATIO.assign(ratio=WITH_RATIO.ratio.where(WITH_RATIO.index % 10 > 0))
    assert "contradicts_formula" in causes(lender(model, gappy, features=formula).justify(case | {"ratio": None}))


def test_a_ratio_keeps_its_own_part_in_a_code_that_has_only_one_of_its_sources():
    keys = {"features": {"ratio": {"formula": "debt / income"}}, "reasons": {"R2": {"inputs": ["debt", "ratio"]}}}
    explainer, case = lender(by_ratio, WITH_RATIO, **keys), {"income": 22_000, "debt": 12_000, "months": 30}
    (reason,) = (each for each in explainer.justify(case).reasons if each["reason_code"] == "R2")
    own = by_ratio(pd.DataFrame([case | {"ratio": 12 / 22}]))[0]
    assert reason["influence"] == pytest.approx(own - by_ratio(WITH_RATIO.assign(months=30)).mean(), abs=0.02)


def test_the_chat_knows_a_code_by_its_words():
    explainer, case = lender(by_record), {"income": 50_000, "debt": 5000, "months": 30}
    count = (TABLE.months == -9).sum()
    assert f"There are {count} applications" in explainer.chat(case).ask("how many people have no record?").text
    supposed = explainer.chat(case).ask("what if I didn't have a record?")
    assert supposed.decision == explainer.explain(case | {"months": -9}).decision
    assert "counted strongly against you" in explainer.chat(case | {"months": -9}).ask("what does no record mean?").text


def test_a_concept_does_not_give_away_its_hidden_member():
    table = TABLE.assign(log_income=np.log(TABLE.income))
    hidden = {"log_income": {"formula": "log(income)", "hidden": True}}
    explainer = lender(by_record, table, features=hidden, concepts={"finances": ["log_income", "debt"]})
    text = explainer.chat({"income": 50_000, "debt": 5000, "months": 30}).ask("what about my finances?").text
    assert ("50,000" in text, "log" in text.lower()) == (True, False)
