"""Runs py-ciu for benchmarks/speed.py, in an environment of its own: its package is called `ciu` too."""

import pickle
import statistics
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd

RELEASE = "py-ciu==0.5.0.1"


def install(folder):
    """With this environment's own versions, so that both sides run the very same fitted models."""
    uv, python = [sys.executable, "-m", "uv", "--quiet", "--no-config"], Path(folder, "bin", "python")
    shared = [f"{name}=={version(name)}" for name in ("numpy", "pandas", "scikit-learn", "scipy")]
    subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
    subprocess.run([*uv, "pip", "install", "--python", python, *shared, "matplotlib"], check=True)
    # It asks for XGBoost only for its own examples.
    subprocess.run([*uv, "pip", "install", "--python", python, "--no-deps", RELEASE], check=True)
    return python


def run(python, jobs):
    """By job: the median CPU seconds for a case, and CI by case and set of inputs."""
    done = subprocess.run([python, "-I", __file__], input=pickle.dumps(jobs), stdout=subprocess.PIPE, check=True)
    return pickle.loads(done.stdout)


def predictor(model, names, categories, whole):
    """py-ciu and shap vary numbers only, so categories travel as their positions."""

    def predict(table):
        if categories or whole:
            columns = dict(zip(names, np.asarray(table, dtype=float).T, strict=True))
            columns |= {name: columns[name].round() for name in whole}
            columns |= {name: np.take(values, columns[name].astype(int)) for name, values in categories.items()}
            return model.predict_proba(pd.DataFrame(columns))
        return model.predict_proba(table if isinstance(table, pd.DataFrame) else pd.DataFrame(table, columns=names))

    return predict


def _explain(model, names, categories, whole, ranges, cases, concept):
    from ciu import CIU

    explainer = CIU(
        predictor(model, names, categories, whole),
        [str(each) for each in model.classes_],
        in_minmaxs=pd.DataFrame(ranges, index=names, columns=["mins", "maxs"]),
        category_mapping={name: list(range(len(values))) for name, values in categories.items()} or None,
        output_inds=[1],
    )
    np.random.seed(0)
    seconds, importance = [], []
    for row in cases:
        case, start = pd.DataFrame([row], columns=names), time.process_time()
        result = explainer.explain_core(concept, case)[0] if concept else explainer.explain(case)
        seconds.append(time.process_time() - start)
        importance.append(result.CI.to_numpy(dtype=float))
    return statistics.median(seconds), np.array(importance)


if __name__ == "__main__":
    pickle.dump([_explain(**job) for job in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)
