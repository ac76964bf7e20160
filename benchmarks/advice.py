"""How often advice is found, whether it holds, how small it is and how long it takes.

    python benchmarks/advice.py loan
    python benchmarks/advice.py german_credit.yaml --data german_credit.csv --target default

With --data, a 100-tree random forest is trained on that table and explained under the profile.
The cases are those that miss the preferred outcome; without one, the goal is any other outcome, or for a
regression the upper quartile of the predictions.
"""

import argparse
import itertools
import time

import numpy as np
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from ciu.measuring.variants import score_variants, without_each
from ciu.remedies.advice import advise
from ciu.remedies.goals import OutcomeGoal, ValueGoal
from ciu.remedies.moves import moves
from ciu.remedies.tipping import tipping_points
from saywhy.loading.project import Project
from saywhy.profile.schema import read_profile


def forest_project(profile, path, target):
    data = pd.read_csv(path)
    forest = RandomForestClassifier if data[target].nunique() <= 10 else RandomForestRegressor
    text = (OneHotEncoder(handle_unknown="ignore", sparse_output=False), make_column_selector(dtype_exclude="number"))
    model = make_pipeline(make_column_transformer(text, remainder="passthrough"), forest(100, random_state=0))
    return Project.of(model.fit(data.drop(columns=target), data[target]), data, *read_profile(profile))


def goal_for(runner, preferred, outputs):
    if not runner.model.classes:
        return ValueGoal(float(np.quantile(runner.reference_outputs, 0.75)), above=True)
    if preferred is None:
        return OutcomeGoal(runner.rule, int(runner.rule.choose(outputs)), leave=True)
    return OutcomeGoal(runner.rule, preferred)


def changed(case, option):
    row = case.copy()
    row[list(option.changes)] = list(option.changes.values())
    return row


def holds(runner, case, goal, allowed, option):
    """Checked through the model's own predict, on values that have been written out and read back."""
    space = runner.space
    row = space.vary(changed(case, option)[None], case)
    frame = space.decode(space.encode_case(space.values(row[0]))[None])
    outputs = np.asarray(runner.model.predict(frame))[0]
    return bool(goal.met(outputs) and np.allclose(outputs, option.outputs) and space.possible(row, case)[0]) and all(
        index in allowed
        and space.inputs[index].low <= code <= space.inputs[index].high
        and code < (space.inputs[index].ordered or np.inf)
        and {"any": True, "up": code > case[index], "down": code < case[index]}[allowed[index]]
        for index, code in option.changes.items()
    )


def is_minimal(runner, case, goal, option):
    outputs = score_variants(runner, case, without_each(case, changed(case, option)))
    return not goal.met(outputs[~np.isnan(outputs[:, 0])]).any()


def shorter_exists(runner, case, goal, allowed, length):
    """Brute force over every single change and every pair."""
    values = {index: moves(runner, case, index, way).codes for index, way in allowed.items()}
    blocks = [case[None]]
    for inputs in itertools.chain(*(itertools.combinations(values, size) for size in (1, 2) if size < length)):
        codes = np.stack(np.meshgrid(*(values[index] for index in inputs)), axis=-1).reshape(-1, len(inputs))
        blocks.append(np.tile(case, (len(codes), 1)))
        blocks[-1][:, inputs] = codes
    outputs = score_variants(runner, case, np.concatenate(blocks))
    return bool(goal.met(outputs[~np.isnan(outputs[:, 0])]).any())


def timed(function, *arguments, **options):
    start = time.process_time()
    return function(*arguments, **options), 1000 * (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("profile", nargs="?")
    parser.add_argument("--data")
    parser.add_argument("--target")
    parser.add_argument("--cases", type=int, default=300)
    parser.add_argument("--brute-force", type=int, default=0, metavar="N", help="check N cases for a shorter option")
    given = parser.parse_args()
    if given.data:
        project = forest_project(given.profile, given.data, given.target)
    else:
        project = Project.load(given.profile or "loan")
    runner, vocabulary = project.model.runner, project.audiences.default.vocabulary
    goals = [goal_for(runner, vocabulary.preferred, outputs) for outputs in runner.reference_outputs]
    rows = zip(runner.reference, goals, runner.reference_outputs, strict=True)
    cases = [(case, goal) for case, goal, outputs in rows if not goal.met(outputs)][: given.cases]
    allowed = {at: way for at, way in vocabulary.changeable(cases[0][1]).items() if at not in runner.space.derived}

    print(f"{len(cases)} cases, {len(allowed)} of {len(runner.space.names)} inputs may change. Times are CPU time.\n")
    print("| search | found | valid | minimal | options a case | inputs in the best: median, mean | median | 95th |")
    print("|---|---|---|---|---|---|---|---|")
    for most in (1, 3):
        results, times = zip(*(timed(advise, runner, *each, allowed, most=most) for each in cases), strict=True)
        options = [(*each, option) for each, result in zip(cases, results, strict=True) for option in result.options]
        valid = np.mean([holds(runner, case, goal, allowed, option) for case, goal, option in options])
        minimal = np.mean([is_minimal(runner, *each) for each in options])
        lengths = [len(result.options[0].changes) for result in results if result.options]
        print(
            f"| advice, up to {most} | {len(lengths) / len(cases):.1%} | {valid:.1%} | {minimal:.1%} "
            f"| {len(options) / len(cases):.1f} | {np.median(lengths):g}, {np.mean(lengths):.2f} "
            f"| {np.median(times):.0f} ms | {np.quantile(times, 0.95):.0f} ms |"
        )
    asked = zip(cases, itertools.cycle(allowed))
    times = [timed(tipping_points, runner, case, index, goal)[1] for (case, goal), index in asked]
    print(f"| tipping point | | | | | | {np.median(times):.0f} ms | {np.quantile(times, 0.95):.0f} ms |")
    if checked := list(zip(cases, results, strict=True))[: given.brute_force]:
        beaten = sum(
            shorter_exists(runner, *each, allowed, len(result.options[0].changes) if result.options else 3)
            for each, result in checked
        )
        print(f"\nTrying every single change and pair found a shorter option for {beaten} of {len(checked)} cases.")


if __name__ == "__main__":
    main()
