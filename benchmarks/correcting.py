"""How much of a planted fault `saywhy correct` removes, and at what cost.

    python benchmarks/correcting.py

The data is synthetic. In training, incomes from 60 to 70 wrongly do badly. Everything is then measured without saywhy,
on fresh rows.
"""

import time

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier

from saywhy import Explainer
from saywhy.correcting.correction import corrected

MODELS = {
    "forest, as it comes": RandomForestClassifier(random_state=0),
    "forest, leaves of 5": RandomForestClassifier(min_samples_leaf=5, random_state=0),
    "boosting": HistGradientBoostingClassifier(random_state=0),
}
PROFILE = {"target": "good", "outcomes": {1: {"preferred": True}}, "features": {"income": {"expect": "up"}}}
TOLERANCE = 0.02


def applicants(count, seed, *, is_faulty):
    random = np.random.default_rng(seed)
    ranges = {"income": (10, 100), "debt": (0, 50), "years": (0, 20), "age": (20, 70), "noise": (0, 10)}
    cases = pd.DataFrame({name: random.uniform(*ends, count) for name, ends in ranges.items()}).round(1)
    strength = 0.06 * (cases.income - 55) - 0.08 * (cases.debt - 25) + 0.08 * (cases.years - 10)
    strength -= 4 * cases.income.between(60, 70) * is_faulty
    return cases, (random.logistic(0, 0.7, count) < strength).astype(int)


def violations(model, cases):
    lines = np.array([model.predict_proba(cases.assign(income=each))[:, 1] for each in np.linspace(10, 100, 46)]).T
    return ((np.maximum.accumulate(lines, axis=1) - lines).max(axis=1) > TOLERANCE).sum()


def main():
    cases, good = applicants(2000, 0, is_faulty=True)
    sound, faulty = applicants(5000, 1, is_faulty=False), applicants(5000, 2, is_faulty=True)
    print("| model | violations in 500 | accuracy, sound rows | accuracy, rows with the fault | seconds |")
    print("|---|---:|---:|---:|---:|")
    for name, model in MODELS.items():
        project, started = Explainer(model.fit(cases, good), cases.assign(good=good), PROFILE)._project, time.time()  # noqa: SLF001
        both = model, corrected(project, None, None, None, lambda _: None).attempt.fitted
        seconds = time.time() - started
        cells = [" → ".join(str(violations(each, sound[0][:500])) for each in both)]
        cells += [" → ".join(f"{each.score(*rows):.1%}" for each in both) for rows in (sound, faulty)]
        print(f"| {name} | {' | '.join(cells)} | {seconds:.0f} |", flush=True)


if __name__ == "__main__":
    main()
