"""How fast `saywhy justify` writes letters, how much memory it takes, and how easy the letters are to read.

    python benchmarks/letters.py
    python benchmarks/letters.py --data german_credit.csv --target default --preferred 1 --rows 10000 100000

A 100-tree random forest is trained on the table, by default the synthetic loan applications. The cases are its rows,
drawn at random, with the numbers nudged so that hardly any two are the same. Each run is the whole command, start-up
included, writing text files. Memory is the peak of the sum over all of its processes.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import skops.io
import yaml
from reading_grade import grade_of
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from saywhy.examples.loan import applications


def write_profile(folder, data, target, preferred):
    inputs = data.drop(columns=target)
    text = (OneHotEncoder(handle_unknown="ignore", sparse_output=False), list(inputs.select_dtypes(exclude="number")))
    forest = RandomForestClassifier(100, random_state=0)
    model = make_pipeline(make_column_transformer(text, remainder="passthrough"), forest).fit(inputs, data[target])
    skops.io.dump(model, folder / "model.skops")
    data.to_csv(folder / "reference.csv", index=False)
    approved, declined = {"label": "approved", "preferred": True}, {"label": "declined"}
    profile = {
        **{"version": 1, "model": "model.skops", "data": "reference.csv", "target": target, "subject": "application"},
        "outcomes": {each: dict(approved if str(each) == preferred else declined) for each in model.classes_.tolist()},
        "letter": {"sender": "Example Bank", "contact": "reviews@example.org"},
    }
    (folder / "saywhy.yaml").write_text(yaml.safe_dump(profile))


def write_cases(path, inputs, rows):
    random = np.random.default_rng(0)
    cases = inputs.sample(rows, replace=True, random_state=0)
    for name, column in inputs.select_dtypes("number").items():
        if column.nunique() > 20:
            nudged = (cases[name] * random.uniform(0.95, 1.05, rows)).clip(column.min(), column.max())
            cases[name] = nudged.round(0 if column.dtype.kind == "i" else 4).astype(column.dtype)
    cases.assign(name=[f"Applicant {row}" for row in range(rows)]).to_csv(path, index=False)


def justify(folder, out, options):
    """Seconds, CPU seconds and peak megabytes."""
    command = [sys.executable, "-m", "saywhy", "justify", folder, folder / "cases.csv", "--out", out, *options]
    started, peak, cpu = time.perf_counter(), 0, {}
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                processes = [run, *run.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in processes))
                cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in processes}
            time.sleep(0.1)
        if run.returncode not in (0, 3):
            sys.exit(f"saywhy justify ended with status {run.returncode}. {run.stderr.read().decode()}")
    return time.perf_counter() - started, sum(cpu.values()), peak / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", help="a CSV file with two outcomes")
    parser.add_argument("--target", default="outcome")
    parser.add_argument("--preferred", default="repaid", help="the outcome that is an approval")
    parser.add_argument("--rows", type=int, nargs="*", default=[10_000], help="the size of each run without advice")
    parser.add_argument("--advice-rows", type=int, nargs="*", default=[2000], help="and of each run with it")
    arguments = parser.parse_args()
    data = pd.read_csv(arguments.data) if arguments.data else applications(1000)
    runs = [(rows, "--no-advice") for rows in arguments.rows] + [(rows, "--advice") for rows in arguments.advice_rows]
    print("| Rows | Advice | Seconds | CPU seconds | Letters a second | Peak MB | Median grade | Highest grade |")
    print("|---:|---|---:|---:|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_profile(folder, data, arguments.target, arguments.preferred)
        for number, (rows, advice) in enumerate(runs):
            write_cases(folder / "cases.csv", data.drop(columns=arguments.target), rows)
            seconds, cpu, peak = justify(folder, out := folder / f"run{number}", [advice])
            with (out / "record.jsonl").open(encoding="utf-8") as record:
                grades = [grade_of(json.loads(line)["text"]) for line in islice(record, 2000)]
            print(
                f"| {rows:,} | {'yes' if advice == '--advice' else 'no'} | {seconds:.1f} | {cpu:.1f} "
                f"| {rows / seconds:.0f} | {peak:.0f} | {statistics.median(grades):.1f} | {max(grades):.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
