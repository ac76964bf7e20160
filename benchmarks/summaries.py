"""How fast `summarize` goes on one core, in Python and as a command.

    python benchmarks/summaries.py
    python benchmarks/summaries.py --data german_credit.csv --target default --preferred 1

The model and the cases are those of letters.py. Python's figure is the best of three, after a first call. The
command's is of one whole run, start-up included, and memory is its peak.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from timeit import repeat

import pandas as pd
from letters import write_cases, write_profile

from saywhy import Explainer
from saywhy.examples.loan import applications


def command(folder, out):
    """Seconds and peak megabytes."""
    arguments = [sys.executable, "-m", "saywhy", "summarize", folder, folder / "cases.csv", "--out", folder / out]
    started, run = (
        time.perf_counter(),
        subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL),
    )
    _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(f"saywhy summarize ended with status {os.waitstatus_to_exitcode(status)}.")
    return time.perf_counter() - started, usage.ru_maxrss / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", help="a CSV file with two outcomes")
    parser.add_argument("--target", default="outcome")
    parser.add_argument("--preferred", default="repaid", help="the outcome that is an approval")
    parser.add_argument("--rows", type=int, nargs="*", default=[10_000, 100_000], help="the size of each run")
    parser.add_argument("--formats", nargs="*", default=["csv", "parquet", "xlsx"])
    arguments = parser.parse_args()
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    data = pd.read_csv(arguments.data) if arguments.data else applications(1000)
    inputs = data.drop(columns=arguments.target)
    print("| How | Rows | Seconds | Rows a second | Peak MB |\n|---|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        write_profile(folder := Path(scratch), data, arguments.target, arguments.preferred)
        write_cases(folder / "cases.csv", inputs, 10_000)
        explainer, cases = Explainer.load(folder), pd.read_csv(folder / "cases.csv")
        seconds = min(repeat(lambda: explainer.summarize(cases), number=1, repeat=4)[1:])
        print(f"| Python | {len(cases):,} | {seconds:.1f} | {len(cases) / seconds:,.0f} | |", flush=True)
        for rows in arguments.rows:
            write_cases(folder / "cases.csv", inputs, rows)
            for ending in arguments.formats:
                seconds, peak = command(folder, f"out.{ending}")
                print(
                    f"| command, {ending} | {rows:,} | {seconds:.1f} | {rows / seconds:,.0f} | {peak:.0f} |", flush=True
                )


if __name__ == "__main__":
    main()
