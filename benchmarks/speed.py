"""saywhy, py-ciu and shap side by side, on one thread: time, error, scaling, memory and a cold start.

    python benchmarks/speed.py
    python benchmarks/speed.py --models iris-mlp cancer-forest --checked 2 --parts singles

Needs the `fast` and `benchmark` extras. py-ciu is installed into a temporary environment. Times are CPU time.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import cache

import numpy as np
import shap
import speed_py_ciu
from speed_models import CONCEPT, MODELS, fitted
from threadpoolctl import threadpool_limits

from ciu.measuring.joint import joint_span
from saywhy import Explainer
from saywhy.loading.project import Project
from saywhy.profile.schema import read_profile

GRID_POINTS = 20_001
BACKGROUND_ROWS = 10
PARTS = ("singles", "concept", "scaling", "start")


class Subject:
    """A model, and the cases on which error is checked: those it is least sure of, where the output moves most."""

    def __init__(self, name, checked):
        self.name = name
        self.model, self.inputs = fitted(name)
        profile = {"version": 1, "concepts": {"concept": CONCEPT}} if name.startswith("credit") else None
        self.explainer = Explainer(self.model, self.inputs, profile)
        self.runner = Project.of(self.model, self.inputs, *read_profile(profile)).model.runner
        certainty = self.model.predict_proba(self.inputs).max(axis=1)
        self.checked = self.inputs.iloc[np.argsort(certainty, kind="stable")[:checked]]
        self.codes = self.runner.space.encode(self.checked)
        described = self.runner.space.inputs
        self.coding = {
            "model": self.model,
            "names": list(self.inputs),
            "categories": {each.name: list(each.categories) for each in described if each.is_category},
            "whole": [each.name for each in described if each.is_whole and not each.is_category],
        }

    def batch(self, count):
        return self.inputs.iloc[np.arange(count) % len(self.inputs)]

    def ci(self, cases, inputs=None):
        """By case and input, for the second class, which is the one that py-ciu is asked about."""
        table = self.explainer.ciu(cases, inputs)
        return table.ci[table.output == self.model.classes_[1]].to_numpy().reshape(len(cases), -1)

    def py_ciu_job(self, concept=()):
        space = self.runner.space
        ranges = [(each.low, each.high) for each in space.inputs]
        return self.coding | {"ranges": ranges, "cases": self.codes, "concept": [space.position[n] for n in concept]}


def seconds(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times)


def one_case(subject, inputs=None):
    cases = [subject.checked.iloc[[number]] for number in range(len(subject.checked))]
    return statistics.median(seconds(lambda case=case: subject.explainer.ciu(case, inputs), 3) for case in cases)


def dense_ci(subject):
    """CI from the model's own predictions on a fine grid, with none of saywhy's code between."""
    predict = speed_py_ciu.predictor(**subject.coding)
    spans = np.empty(subject.codes.shape)
    for (number, index), own in np.ndenumerate(subject.codes):
        described = subject.runner.space.inputs[index]
        codes = np.linspace(described.low, described.high, GRID_POINTS)
        codes = np.append(np.unique(codes.round()) if described.is_whole else codes, own)
        rows = np.tile(subject.codes[number], (len(codes), 1))
        rows[:, index] = codes
        spans[number, index] = np.ptp(predict(rows)[:, 1])
    return spans


def shap_seconds(subject, count):
    """TreeSHAP where it applies. Otherwise KernelSHAP, timed on the checked cases and scaled."""
    if not subject.runner.trees:
        background = subject.runner.reference[:: len(subject.inputs) // BACKGROUND_ROWS][:BACKGROUND_ROWS]
        kernel = shap.KernelExplainer(speed_py_ciu.predictor(**subject.coding), background)
        return count * seconds(lambda: kernel.shap_values(subject.codes, silent=True), 1) / len(subject.codes)
    model, cases = subject.model, subject.batch(count)
    prepare, last = (model[:-1].transform, model[-1]) if hasattr(model, "steps") else (np.asarray, model)
    trees = shap.TreeExplainer(last)
    once = seconds(lambda: trees.shap_values(prepare(cases), check_additivity=False), 1)
    return once if once > 1 else seconds(lambda: trees.shap_values(prepare(cases), check_additivity=False), 3)


def table(*rows):
    head, *body = (f"| {' | '.join(row)} |" for row in rows)
    print(head, "|" + "---|" * len(rows[0]), *body, "", sep="\n", flush=True)


def ms(time):
    return f"{1000 * time:,.{int(time < 0.1)}f} ms"


def times(ratio):
    return f"{ratio:,.{int(ratio < 20)}f}×"


def singles(subjects, python, count):
    theirs = speed_py_ciu.run(python(), [subject.py_ciu_job() for subject in subjects])
    # Before any large batch, so that one case is timed as a chat meets it: without the compiled sweep.
    firsts = [seconds(lambda subject=subject: subject.ci(subject.checked[:1]), 1) for subject in subjects]
    alone = [one_case(subject) for subject in subjects]
    one, many = [], []
    for subject, first, ours, (rival, their_ci) in zip(subjects, firsts, alone, theirs, strict=True):
        dense, cases = dense_ci(subject), subject.batch(count)
        errors = [f"{max(0, (dense - ci).max()):.4f}" for ci in (subject.ci(subject.checked), their_ci)]
        one.append([subject.name, str(cases.shape[1]), ms(first), ms(ours), ms(rival), times(rival / ours), *errors])
        subject.explainer.ciu(cases)
        batch = seconds(lambda subject=subject, cases=cases: subject.explainer.ciu(cases), 3)
        shapley, path = shap_seconds(subject, count), "trees" if subject.runner.trees else "general"
        against = [ms(count * rival), times(count * rival / batch), ms(shapley), times(shapley / batch)]
        many.append([subject.name, path, ms(batch), *against])
    table(["one case", "inputs", "first call", "saywhy", "py-ciu", "faster", "saywhy's error", "py-ciu's error"], *one)
    table([f"{count:,} cases", "path", "saywhy", "py-ciu", "faster", "shap", "faster"], *many)


def concept(subjects, python):
    subjects, rows = [subject for subject in subjects if subject.runner.space.concepts], []
    theirs = speed_py_ciu.run(python(), [subject.py_ciu_job(CONCEPT) for subject in subjects])
    for subject, (rival, their_ci) in zip(subjects, theirs, strict=True):
        runner, ours = subject.runner, subject.ci(subject.checked, ["concept"])[:, 0]
        members = runner.space.members("concept")
        low, high, _ = joint_span(runner, subject.codes, runner.outputs(subject.codes), members, effort=100)
        errors = [f"{max(0, ((high - low)[:, 1] - ci).max()):.4f}" for ci in (ours, their_ci[:, 0])]
        rows.append([subject.name, ms(one_case(subject, ["concept"])), ms(rival), *errors])
    table(["a concept of ten inputs", "saywhy", "py-ciu", "saywhy's error", "py-ciu's error"], *rows)


def scaling(subjects, count):
    rows = []
    for subject in subjects:
        few, lots = subject.batch(count), subject.batch(10 * count)
        subject.explainer.ciu(few)
        short = seconds(lambda subject=subject, few=few: subject.explainer.ciu(few), 3)
        long = seconds(lambda subject=subject, lots=lots: subject.explainer.ciu(lots), 1 if short > 0.1 else 3)
        rows.append([subject.name, times(long / short), *(f"{working_memory(subject, c):.0f} MB" for c in (few, lots))])
    table(["ten times the cases", "time", f"working memory, {count:,} cases", f"{10 * count:,} cases"], *rows)


def working_memory(subject, cases):
    """The peak of what is allocated, less the table that is returned."""
    tracemalloc.start()
    result = subject.explainer.ciu(cases)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del result
    return (peak - kept) / 1e6


def process_seconds(*arguments):
    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = used()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return used() - start


def cold_start():
    commands = {"`import pandas, sklearn.ensemble`": ("-c", "import pandas, sklearn.ensemble")}
    commands |= {f"`saywhy explain {name}`": ("-m", "saywhy", "explain", name) for name in ("iris", "loan", "tumour")}
    taken = np.median([[process_seconds(*command) for command in commands.values()] for _ in range(3)], axis=0)
    rows = ([name, ms(each), times(each / taken[0])] for name, each in zip(commands, taken, strict=True))
    table(["cold start", "time", "against the imports"], *rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--cases", type=int, default=500, help="the size of a batch")
    parser.add_argument("--checked", type=int, default=5, help="cases that are timed alone and checked for error")
    given = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    with threadpool_limits(1), tempfile.TemporaryDirectory() as folder:
        python = cache(lambda: speed_py_ciu.install(folder))
        subjects = [Subject(name, given.checked) for name in given.models if list(given.parts) != ["start"]]
        if "singles" in given.parts:
            singles(subjects, python, given.cases)
        if "concept" in given.parts:
            concept(subjects, python)
        if "scaling" in given.parts:
            scaling(subjects, given.cases)
        if "start" in given.parts:
            cold_start()


if __name__ == "__main__":
    main()
