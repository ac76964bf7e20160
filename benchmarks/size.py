"""How the time for an answer grows with the rows of the reference data and with the number of inputs.

python benchmarks/size.py [--rows N] [--columns N ...]

The data is synthetic. Times are CPU time on one thread, for the first question of its kind after loading.
"""

import argparse
import time

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from saywhy import Explainer

MODELS = {"forest": lambda: RandomForestClassifier(100, max_depth=8, random_state=0), "logistic": LogisticRegression}
QUESTIONS = {
    "why": "why?",
    "what if": "what if x0 were 0.5?",
    "advice": "what can I do?",
    "similar": "show similar cases",
}


def times(make, rows, columns):
    dice = np.random.default_rng(0)
    table = pd.DataFrame(dice.normal(size=(rows, columns)).round(2)).add_prefix("x")
    some = table.head(2000)
    model = make().fit(some, some.iloc[:, :5].sum(axis=1) + dice.logistic(size=len(some)) > 0)
    found = {}
    for name, question in QUESTIONS.items():
        began = time.process_time()
        explainer = Explainer(model, table)
        found["loading"], began = time.process_time() - began, time.process_time()
        explainer.chat(table.iloc[1]).ask(question)
        found[name] = time.process_time() - began
    return {"loading": found.pop("loading"), **found}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--columns", type=int, nargs="+", default=[10, 100, 1000])
    options = parser.parse_args()
    print(f"| model | rows | inputs | loading | {' | '.join(QUESTIONS)} |\n|---|{'---:|' * (3 + len(QUESTIONS))}")
    with threadpool_limits(1):
        for name, make in MODELS.items():
            times(make, 100, 5)  # imports, and what the chat learns at first use
            for rows, columns in [(options.rows, 10), *((2000, each) for each in options.columns)]:
                cells = (f"{each:.2f} s" for each in times(make, rows, columns).values())
                print(f"| {name} | {rows:,} | {columns:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
