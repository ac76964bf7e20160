import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.tree import DecisionTreeClassifier

from ciu.adapters.base import adapter_for
from ciu.adapters.calling import model_of
from ciu.inputs.description import Declared
from ciu.inputs.formula import Formula
from ciu.inputs.space import Space
from ciu.measuring.smallest_set import smallest_moving_set
from ciu.model import DecisionRule, Model
from ciu.remedies.advice import advise
from ciu.remedies.goals import OutcomeGoal, ValueGoal
from ciu.remedies.moves import moves
from ciu.remedies.tipping import tipping_points
from ciu.runner import ModelRunner

SAVINGS = {"savings": Declared(order=["low", "middle", "high"])}


def above(value):
    return ValueGoal(value, above=True)


def runner_of(function, data, declared=None, *, chance=False, rule=None):
    """The model counts its calls and rows in `runner.calls`."""
    calls = []

    def predict(frame):
        calls.append(len(frame))
        score = np.asarray(function(frame), dtype=float)
        return np.column_stack([1 - score, score]) if chance else score[:, None]

    space = Space(data, declared)
    runner = ModelRunner(space, Model(predict, (0, 1) if chance else (), chance), space.encode(data), rule=rule)
    runner.calls = calls
    return runner


def uniform(columns, rows=300):
    names = columns if isinstance(columns, str) else [f"x{number}" for number in range(columns)]
    values = np.random.default_rng(0).uniform(0, 10, (rows, len(names))).round(2)
    values[:2] = [[0], [10]]
    return pd.DataFrame(values, columns=list(names))


def loans():
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "amount": np.append(random.integers(263, 18424, 398), [263, 18424]),
            "months": np.append(random.choice([6, 12, 18, 24, 36, 48], 398), [23, 25]),
            "savings": random.choice(["low", "middle", "high", "unknown"], 400),
            "age": random.integers(19, 75, 400),
            "rate": np.where(random.random(400) < 0.1, np.nan, random.uniform(1, 9, 400).round(1)),
        }
    )


def loan_case(runner, **values):
    return runner.space.encode_case({"amount": 9137, "months": 48, "savings": "low", "age": 30, "rate": 5.0} | values)


def anything(runner):
    return dict.fromkeys(range(len(runner.space.inputs)), "any")


def told(runner, options):
    space = runner.space
    return [{space.names[i]: space.value(i, code) for i, code in option.changes.items()} for option in options]


def test_advice_takes_the_smallest_round_move():
    runner = runner_of(lambda f: f.amount < 4273, loans(), SAVINGS)
    advice = advise(runner, loan_case(runner), above(0.5), anything(runner), most=1)
    assert told(runner, advice.options) == [{"amount": 4200}]
    assert len(runner.calls) == 1


def test_advice_prefers_values_that_are_common_in_the_data():
    runner = runner_of(lambda f: f.months < 27, loans(), SAVINGS)
    assert told(runner, advise(runner, loan_case(runner), above(0.5), anything(runner)).options) == [{"months": 24}]


@pytest.mark.parametrize(("low", "high", "decimals"), [(1872, 2010, 0), (0.990, 1.004, 3), (-3, 3, 2), (2e6, 9e8, -5)])
def test_round_values_suit_the_range(low, high, decimals):
    data = pd.DataFrame({"x": np.random.default_rng(0).uniform(low, high, 500).round(decimals + 2)})
    runner = runner_of(lambda f: f.x, data)
    codes = moves(runner, runner.reference[0], 0, "any").codes
    assert len(codes) >= 12
    assert (codes == codes.round(decimals)).all()
    assert data.x.min() <= codes.min() < codes.max() <= data.x.max()


def test_dates_years_apart_move_to_the_first_of_a_month():
    data = pd.DataFrame({"opened": pd.date_range("2015-01-07", "2020-01-01", freq="5D")})
    runner = runner_of(lambda f: f.opened < "2017-03-15", data)
    advice = advise(runner, runner.reference[-1], above(0.5), {0: "down"})
    assert told(runner, advice.options) == [{"opened": pd.Timestamp("2017-03-01")}]


def test_options_differ_and_fewer_inputs_come_first():
    runner = runner_of(lambda f: (f.a > 9) | (f.b > 5) & (f.c > 5), uniform("abcd"))
    advice = advise(runner, np.ones(4), above(0.5), anything(runner))
    assert [set(option) for option in told(runner, advice.options)] == [{"a"}, {"b", "c"}]
    assert all(5 < code <= 5.2 for code in advice.options[1].changes.values())


def test_advice_never_proposes_a_missing_value_or_one_left_out_of_the_order():
    runner = runner_of(lambda f: f.rate.isna() | (f.savings == "unknown"), loans(), SAVINGS)
    advice = advise(runner, loan_case(runner), above(0.5), anything(runner))
    assert (advice.options, advice.closest, advice.exhaustive) == ((), None, False)


@pytest.mark.parametrize(
    ("now", "direction", "expected"),
    [("middle", "up", ["high"]), ("middle", "down", ["low"]), ("unknown", "up", []), ("high", "up", [])],
)
def test_a_direction_follows_the_order(now, direction, expected):
    runner = runner_of(lambda f: f.savings != now, loans(), SAVINGS)
    advice = advise(runner, loan_case(runner, savings=now), above(0.5), {2: direction})
    assert [option["savings"] for option in told(runner, advice.options)] == expected
    assert advice.exhaustive


def test_a_missing_value_can_be_filled_in():
    runner = runner_of(lambda f: f.rate > 8, loans(), SAVINGS)
    (option,) = advise(runner, loan_case(runner, rate=None), above(0.5), anything(runner)).options
    assert list(option.changes) == [4]
    assert option.changes[4] > 8


def test_a_range_rule_holds_and_the_closest_is_given():
    runner = runner_of(lambda f: f.a, uniform("abc"), {"a": Declared(high=Formula("b"))})
    case = np.array([1.0, 4.0, 1.0])
    held = advise(runner, case, above(6), {0: "any", 2: "any"})
    assert not held.options
    assert list(held.closest.changes) == [0]
    assert 3.8 <= held.closest.outputs[0] == held.closest.changes[0] <= 4
    (option,) = advise(runner, case, above(6), anything(runner)).options
    assert 6 < option.changes[0] <= option.changes[1]


def test_a_derived_input_follows_and_is_never_proposed():
    data = uniform("ab").assign(ratio=lambda f: f.a / (f.b + 1))
    runner = runner_of(lambda f: f.ratio, data, {"ratio": Declared(formula=Formula("a / (b + 1)"))})
    (option,) = advise(runner, np.array([1, 1, 0.5]), above(2), anything(runner)).options
    assert list(option.changes) == [0]
    assert option.outputs[0] == option.changes[0] / 2


def test_advice_meets_the_real_threshold():
    runner = runner_of(lambda f: f.a / 10, pd.DataFrame({"a": range(11)}), chance=True, rule=DecisionRule(0.8))
    (option,) = advise(runner, np.array([2.0]), OutcomeGoal(runner.rule, 1), {0: "any"}).options
    assert option.changes == {0: 8}


def test_a_case_that_meets_the_goal_or_may_not_change_gets_no_advice():
    runner = runner_of(lambda f: f.a, uniform("ab"))
    assert not advise(runner, np.array([7.0, 1]), above(5), anything(runner)).options
    fixed = advise(runner, np.ones(2), above(5), {})
    assert (fixed.options, fixed.closest, fixed.exhaustive) == ((), None, True)


def test_nothing_found_is_a_proof_only_where_every_combination_was_tried():
    data = pd.DataFrame(itertools.product("pqrs", repeat=5), columns=list("abcde"))
    never = runner_of(lambda f: np.zeros(len(f)), data)
    assert advise(never, np.zeros(5), above(0.5), anything(never)).exhaustive
    needle = runner_of(lambda f: (f == "s").all(axis=1), data)
    (option,) = advise(needle, np.zeros(5), above(0.5), anything(needle)).options
    assert option.changes == dict.fromkeys(range(5), 3)


def test_reference_rows_lead_across_flat_ground():
    runner = runner_of(lambda f: (f[["x1", "x7", "x12", "x20"]] > 5).all(axis=1), uniform(25))
    (option,) = advise(runner, np.ones(25), above(0.5), anything(runner)).options
    assert list(option.changes) == [1, 7, 12, 20]
    assert max(option.changes.values()) < 5.5


def test_a_saturated_probability_still_shows_the_way():
    runner = runner_of(lambda f: expit(20 * (f.x3 + f.x50 + f.x77 - 29)), uniform(80), chance=True)
    (option,) = advise(runner, np.ones(80), OutcomeGoal(runner.rule, 1), anything(runner)).options
    assert list(option.changes) == [3, 50, 77]


def test_the_search_is_bounded_with_500_inputs_and_900_categories():
    data = uniform(500, 900).assign(town=[f"town {number}" for number in range(900)])
    runner = runner_of(lambda f: f.x5 + f.x400 + 3 * (f.town == "town 7"), data)
    case = np.append(np.ones(500), 0)
    assert told(runner, advise(runner, case, above(22), anything(runner)).options)[0].keys() == {"x5", "x400", "town"}
    assert not advise(runner, case, above(24), anything(runner)).options
    assert sum(runner.calls) < 40_000


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 10_000), st.lists(st.sampled_from(["any", "up", "down", None]), min_size=6, max_size=6))
def test_every_option_holds_is_allowed_and_is_minimal(seed, ways):
    random = np.random.default_rng(seed)
    weights, joint = random.normal(size=6), random.normal(size=(6, 6)) / 20

    def model(rows):
        rows = np.asarray(rows)
        return rows @ weights + (np.sin(rows) @ joint * rows).sum(axis=-1)

    runner = runner_of(model, uniform(6))
    case = runner.reference[2 + seed % 200]
    goal = above(model(case) + random.uniform(1, 15))
    allowed = {index: way for index, way in enumerate(ways) if way}
    advice = advise(runner, case, goal, allowed)
    assert told(runner, advise(runner, case, goal, allowed).options) == told(runner, advice.options)
    for option in advice.options:
        row = case.copy()
        row[list(option.changes)] = list(option.changes.values())
        assert model(row) == pytest.approx(option.outputs[0])
        assert model(row) > goal.value
        for index, code in option.changes.items():
            assert 0 <= code <= 10
            assert allowed[index] in ("any", "up" if code > case[index] else "down")
            assert model(np.where(np.arange(6) == index, case, row)) <= goal.value
    assert not any(a.changes.keys() <= b.changes.keys() for a, b in itertools.permutations(advice.options, 2))


def ends(tipping):
    return [
        (*each.first.changes.values(), *each.last.changes.values(), each.starts_at_limit, each.ends_at_limit)
        for each in tipping.stretches
    ]


def test_a_tipping_point_is_exact_at_the_datas_precision():
    runner = runner_of(lambda f: f.amount < 4273, loans(), SAVINGS)
    assert ends(tipping_points(runner, loan_case(runner), 0, above(0.5))) == [(263, 4272, True, False)]
    runner = runner_of(lambda f: f.a, uniform("ab"))
    tipping = tipping_points(runner, np.ones(2), 0, above(np.pi))
    assert ends(tipping) == [(3.15, 10, False, True)]
    assert tipping.stretches[0].first.outputs[0] == 3.15


def test_a_curve_that_turns_has_two_sides():
    runner = runner_of(lambda f: abs(f.amount - 9000), loans(), SAVINGS)
    case = loan_case(runner)
    assert ends(tipping_points(runner, case, 0, above(2000))) == [(263, 6999, True, False), (11001, 18424, False, True)]
    assert ends(tipping_points(runner, case, 0, ValueGoal(2000, above=False))) == [(7001, 10999, False, False)]


def test_a_narrow_stretch_around_the_case_is_found():
    runner = runner_of(lambda f: abs(f.amount - 9137) < 3, loans(), SAVINGS)
    tipping = tipping_points(runner, loan_case(runner), 0, above(0.5))
    assert ends(tipping) == [(9135, 9139, False, False)]
    assert not tipping.exact


def test_a_range_rule_is_a_limit_and_no_tipping_point():
    runner = runner_of(lambda f: f.amount, loans(), {"amount": Declared(high=Formula("age * 301"))})
    assert ends(tipping_points(runner, loan_case(runner, amount=500), 0, above(5000))) == [(5001, 9030, False, True)]


def test_the_categories_that_meet_a_goal_leave_out_missing():
    data = pd.DataFrame({"home": ["own", "rent", "free", None] * 5})
    runner = runner_of(lambda f: f.home.fillna("") != "rent", data)
    tipping = tipping_points(runner, runner.reference[1], 0, above(0.5))
    assert told(runner, tipping.categories) == [{"home": "free"}, {"home": "own"}]
    assert tipping.exact


def test_an_input_that_cannot_tip_gives_its_closest_value():
    runner = runner_of(lambda f: np.minimum(f.age, 60), loans(), SAVINGS)
    tipping = tipping_points(runner, loan_case(runner), 3, above(70))
    assert (tipping.stretches, tipping.closest.changes, tipping.exact) == ((), {3: 60}, True)
    assert tipping_points(runner, loan_case(runner), 0, above(70)).closest is None


def test_a_set_moves_a_saturated_model():
    runner = runner_of(lambda f: expit(10 * (f.x2 + f.x9 + f.x11 - 27) + f.x4 / 10), uniform(40), chance=True)
    assert smallest_moving_set(runner, np.ones(40), 1, 0.3) == (2, 9, 11)
    assert smallest_moving_set(runner, np.ones(40), 0, 0.3) == (2, 9, 11)


def test_a_set_moves_a_flat_tree():
    data = uniform(12, 600)
    tree = DecisionTreeClassifier(random_state=0).fit(data, (data[["x1", "x4", "x6"]] > 5).all(axis=1))
    space = Space(data)
    assert smallest_moving_set(
        ModelRunner(space, model_of(adapter_for(tree), data), space.encode(data)), np.ones(12), 1, 0.3
    ) == (1, 4, 6)


def test_no_set_moves_a_constant_model():
    runner = runner_of(lambda f: np.full(len(f), 0.99), uniform("abc"), chance=True)
    assert smallest_moving_set(runner, np.ones(3), 1, 0.1) == ()
