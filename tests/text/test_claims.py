"""Each kind of claim in an explanation, read from its text and checked by brute force on seeded models."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from saywhy import Explainer

NUMBERS = ["income", "debt", "rating", "rent"]
OUTCOMES = {1: {"label": "approved", "preferred": True}, 0: {"label": "declined"}}
MODELS = (
    LogisticRegression(max_iter=500),
    RandomForestClassifier(25, min_samples_leaf=4, random_state=0),
    GradientBoostingClassifier(n_estimators=40, random_state=0),
)
NAME = "|".join(NUMBERS)


class Lender:
    def __init__(self, seed):
        dice = np.random.default_rng(seed)
        self.table = pd.DataFrame(dice.integers(0, 200, (300, 4)), columns=NUMBERS)
        merit = (self.table - 100) @ dice.normal(size=4) + dice.normal(0, 25, 300)
        self.model = MODELS[seed % 3].fit(self.table, (merit > 0).astype(int))
        self.chosen = self.model.predict(self.table)
        profile = {"subject": "application", "outcomes": OUTCOMES, "letter": {"sender": "Bank", "contact": "us"}}
        self.explainer = Explainer(self.model, self.table, profile)
        self.cases = [self.table.iloc[row].to_dict() for row in range(20)]
        self.told = [(case, self.explainer.explain(case)) for case in self.cases]

    def peers(self, result, name):
        return self.table[name][self.chosen == (result == "approved")]

    def chances(self, case, name, values):
        return self.model.predict_proba(pd.DataFrame([case | {name: value} for value in values]))[:, 1]


@cache
def lenders():
    return [(each, each.told) for each in map(Lender, range(3))]


def claims(pattern, least=5):
    found = [
        (lender, case, answer, each)
        for lender, told in lenders()
        for case, answer in told
        for each in re.finditer(pattern, answer.text)
    ]
    assert len(found) >= least
    return found


def test_a_value_called_high_or_low_is_so_and_the_median_would_undo_its_pull():
    for lender, case, answer, found in claims(rf"[Yy]our (high|low) ({NAME})"):
        way, name = found.groups()
        column, sign = lender.table[name], 1 if way == "high" else -1
        assert (sign * (case[name] - column) > 0).mean() >= 0.6
        own, at_median = lender.chances(case, name, [case[name], column.median()])
        side = next(each["side"] for each in answer.reasons if each["input"] == name)
        assert (own > at_median) == (side == "for")


def test_what_is_said_of_most_cases_is_true_of_them_and_not_of_this_one():
    pattern = rf"({NAME}) \(\d+\)[:.] (?:By contrast, )?[Ff]or most (\w+) applications it is (\d+) or (less|more)"
    for lender, case, _, found in claims(pattern):
        name, result, bound, way = found.groups()
        sign = 1 if way == "more" else -1
        assert (sign * (lender.peers(result, name) - int(bound)) >= 0).mean() >= 0.6
        assert sign * (case[name] - int(bound)) < 0


def test_a_value_beyond_all_others_is_beyond_them():
    for lender, case, _, found in claims(
        rf"({NAME}) \(\d+\)[:.] [Ii]t is (higher|lower) than for any (\w+) appl", least=1
    ):
        name, way, result = found.groups()
        assert ((case[name] - lender.peers(result, name)) * (1 if way == "higher" else -1) > 0).all()


def test_a_remedy_is_for_a_reason_just_given_and_holds_at_every_value_that_it_covers():
    for lender, case, answer, found in claims(rf"If your ({NAME}) were (\d+)(?: or (less|more))?, and nothing else"):
        name, value, column = found[1], int(found[2]), lender.table[found[1]]
        low, high = column.min() if found[3] == "less" else value, column.max() if found[3] == "more" else value
        assert (lender.chances(case, name, range(low, high + 1)) > 0.5).all()
        assert {"input": name, "side": "against"}.items() <= next(
            e for e in answer.reasons if e["input"] == name
        ).items()


def test_no_two_answers_about_a_case_disagree():
    for lender, told in lenders():
        for case, answer in told[:8]:
            explainer, chat = lender.explainer, lender.explainer.chat(case)
            ranked = [each["input"] for each in chat.ask("list the top 4 factors").reasons]
            assert chat.ask("what mattered least?").reasons[0]["input"] == ranked[-1]
            sides = {}
            for other in (answer, explainer.justify(case), explainer.explain(case, "expert"), chat.ask("why?")):
                for side in ("for", "against"):
                    names = [each["input"] for each in other.reasons if each["side"] == side]
                    assert names == sorted(names, key=ranked.index)
                    assert all(sides.setdefault(name, side) == side for name in names)


def test_why_why_not_and_a_what_if_hold_out_the_same_remedy():
    for lender, case, _, found in claims(rf"If (your ({NAME}) were \d+ or (less|more)), and nothing else")[:12]:
        assert found[1] in lender.explainer.why_not(case, 1).text
        nudged = lender.explainer.what_if(case, {found[2]: case[found[2]] + (1 if found[3] == "more" else -1)})
        assert nudged.decision["outcome"] == 1 or nudged.text.endswith(f"It would be enough if {found[1]}.")


def grade(text):
    """Flesch-Kincaid, with a figure as one syllable."""
    words = re.findall(r"[A-Za-z']+|\d[\d,.]*\d|\d", text)
    syllables = sum(
        max(1, len(re.findall(r"[aeiouy]+", re.sub(r"(?<![td])ed$|(?<!l)es?$", "", w.lower())))) for w in words
    )
    return 0.39 * len(words) / len(sentences(text)) + 11.8 * syllables / len(words) - 15.59


def sentences(text):
    return re.split(r"(?<=\.) (?=[A-Z])", text)


@pytest.mark.parametrize("example", ["loan", "iris", "cars", "tumour"])
def test_a_laypersons_why_is_four_plain_sentences_at_most(example, request):
    explainer = request.getfixturevalue(example)
    texts = [explainer.explain(explainer._project.row(row)).text for row in range(0, 150, 10)]
    assert max(len(sentences(text)) for text in texts) <= 4
    assert np.mean([grade(text) for text in texts]) <= 9


def test_an_ordinary_value_is_set_beside_one_that_the_model_rates_as_stated():
    plots = pd.DataFrame({"area": np.arange(100, 300), "slope": np.arange(200) % 7})

    def price(table):
        return 100 * table["area"] + 20_000 * (table["area"] > 220) + table["slope"]

    text = Explainer(price, plots).explain({"area": 205, "slope": 3}).text
    area, stated = re.search(r"the area \(205\): at (\d+), the .* would be ([\d,]+)\.", text).groups()
    assert 220 < int(area) <= 240
    assert int(stated.replace(",", "")) == pytest.approx(price({"area": int(area), "slope": 3}), abs=50)
