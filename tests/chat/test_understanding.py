"""Understanding may not fall on the fixed sets that need no outside data. The floors are a little under the scores."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("arguments", "least_right", "most_wrong"),
    [
        ("benchmarks.understanding benchmarks/questions/dev-loan2.jsonl loan", 93, 3),
        ("benchmarks.understanding benchmarks/questions/dev-cars.jsonl cars", 88, 6),
        ("benchmarks.understanding benchmarks/questions/dev-off_topic.txt loan", 97, 3),
        ("benchmarks.left_out", 83, 5),
        ("benchmarks.left_out --conversations", 68, 13),
    ],
)
def test_a_fixed_set_is_read_as_well_as_it_was(arguments, least_right, most_wrong):
    run = subprocess.run([sys.executable, "-m", *arguments.split()], cwd=CHECKOUT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    right, _, wrong = map(float, re.findall(r"([\d.]+)%", run.stdout.splitlines()[-1]))
    assert right >= least_right and wrong <= most_wrong, run.stdout
