import json
import subprocess
import sys

import pytest


def saywhy(*arguments, typed=""):
    command = [sys.executable, "-m", "saywhy", *arguments]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=False)


def test_json_is_a_line_for_each_question_and_nothing_else():
    done = saywhy("chat", "--json", typed="why not Versicolor?\n\nwhat about petal size?\n")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["intent"], each["features"]) for each in answers] == [("why_not", []), ("feature", ["petal size"])]


def test_explain_takes_a_case_as_json():
    case = {"sepal_length": 5.1, "sepal_width": 3.5, "petal_length": 1.4, "petal_width": 0.2}
    assert "as a Setosa" in saywhy("explain", "iris", "--case", json.dumps(case)).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--row", "150"], "149"), (["--case", '{"sepal_length": 5}'], "sepal_width"), (["--audience", "x"], "layperson")],
)
def test_a_mistake_names_its_cause_without_a_traceback(arguments, cause):
    done = saywhy("explain", "iris", *arguments)
    assert done.returncode != 0 and cause in done.stderr and "Traceback" not in done.stderr
